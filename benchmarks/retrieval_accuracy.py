"""Search and templates on an actor who was left out, for each actor in turn.

The clips are generated, unless BUNRAKU_BENCH_CLIPS names a folder of CLASS/clips. There, clips
with the same skeleton are taken to be of the same actor.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..capture import read_take
from ..library.retrieval import Motion, Templates
from ..library.retrieval.search import Corpus
from ..library.retrieval.takes import takes_in
from ..motion import BunrakuError, Take
from ..motion.human.places import PLACES, PlaceReader
from .figure import Figure
from .retrieval_takes import CLASSES, joined, performed, varied

OVERLAP = 0.4  # The least intersection over union of a span that is found.


class Example(NamedTuple):
    kind: str
    actor: object
    take: Take


def generated(rng: np.random.Generator, actors: int = 3, each: int = 4) -> list[Example]:
    plain = [(kind, a, performed(kind, a, rng)) for kind in CLASSES for a in range(actors)]
    return [Example(kind, a, varied(take, rng)) for kind, a, take in plain for _ in range(each)]


def accuracy(rng: np.random.Generator) -> list[Figure]:
    folder = os.environ.get("BUNRAKU_BENCH_CLIPS")
    examples = _captured(Path(folder)) if folder else generated(rng)
    motions = [Motion.of(example.take) for example in examples]
    kinds = np.array([example.kind for example in examples])
    ours, plain, named, found, spans = [], [], [], 0, 0
    for actor in dict.fromkeys(example.actor for example in examples):
        mine = np.array([example.actor == actor for example in examples])
        own, others = np.flatnonzero(mine), np.flatnonzero(~mine)
        corpus = Corpus([motions[at] for at in others])
        classes = {k: [motions[at] for at in others[kinds[others] == k]] for k in kinds[others]}
        templates = Templates.learn(classes)
        for at in own:
            right = kinds[others] == kinds[at]
            for scores, distance in ((ours, "pose"), (plain, "cloud")):
                hits = corpus.search(motions[at], 3 * len(others), distance=distance)
                scores.append(_precision([hit.motion for hit in hits], right))
            named.append([span.name for span in templates.annotate(motions[at])[:1]] == [kinds[at]])
        order = rng.permutation([at for k in classes for at in own[kinds[own] == k][:3]])
        take, truth = joined([examples[at].take for at in order])
        claims = templates.annotate(take)
        for at, (start, end) in zip(order, truth, strict=True):
            alike = [(s.start, s.end) for s in claims if s.name == kinds[at]]
            shares = [
                (min(b, end) - max(a, start)) / (max(b, end) - min(a, start)) for a, b in alike
            ]
            found += max(shares, default=0) >= OVERLAP
        spans += len(claims) + len(truth)
    (first, mean), (plain_first, plain_mean) = np.mean(ours, axis=0), np.mean(plain, axis=0)
    clips = f"{len(examples)} {'captured' if folder else 'generated'} clips"
    note = f"DTW of point clouds; {clips}"
    return [
        Figure("First hit right", 100 * first, "%", 100 * plain_first, note, 95, "at least"),
        Figure("Mean average precision", mean, "", plain_mean, note, 0.9, "at least"),
        Figure("Clips named right", 100 * float(np.mean(named)), "%", None, clips, 93, "at least"),
        Figure("Spans in a long take, F1", 2 * found / spans, "", None, clips, 0.85, "at least"),
    ]


def _precision(hits: Sequence[int], right: np.ndarray) -> tuple[bool, float]:
    ranks = np.flatnonzero(right[list(dict.fromkeys(hits))]) + 1
    return 1 in ranks, float((np.arange(1, len(ranks) + 1) / ranks).sum() / max(right.sum(), 1))


def _captured(folder: Path) -> list[Example]:
    examples = []
    for file in takes_in(folder):
        take = read_take(file)
        actor = take.joints and take.joints.skeleton.offsets[1:].round(4).tobytes()
        joints = Take(PlaceReader(take.frame(0)).read(take.points), PLACES, take.rate)
        examples.append(Example(file.parent.name, actor, joints))
    if len({example.actor for example in examples}) < 2:
        raise BunrakuError(
            f"{folder}: BUNRAKU_BENCH_CLIPS needs the clips of two skeletons or more."
        )
    return examples
