"""The motion library: indexing and searching 1.2 million frames, templates, and the live path."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from ..characters.cast.human import MOVE_NAMES
from ..library.retrieval import Motion, Recogniser, Templates
from ..library.retrieval.body import RATE as STEP_RATE
from ..library.retrieval.pattern import Pattern
from ..library.retrieval.search import Corpus
from ..library.retrieval.warping import best_stretches
from ..motion import Take
from .figure import Figure, median_ms
from .retrieval_accuracy import accuracy
from .retrieval_takes import CLASSES, RATE, long_takes, performed, varied

FRAMES = 1_200_000
ACTORS = 6
LIVE_TEMPLATES = 20
Result = TypeVar("Result")


def measure() -> list[Figure]:
    rng = np.random.default_rng(0)
    moves = [performed(name, a, rng, a % 2 == 1) for name in MOVE_NAMES for a in range(ACTORS)]
    queries = [varied(performed(n, ACTORS + a, rng), rng) for n in CLASSES for a in range(3)]
    Corpus([Motion.of(moves[0])]).search(Motion.of(queries[0]), 1)  # Loads the kernels.
    timed = [_timed(lambda take=take: Motion.of(take)) for take in long_takes(moves, FRAMES, rng)]
    motions = [motion for motion, _ in timed]
    corpus, seconds = _timed(lambda: Corpus(motions))
    seconds += sum(each for _, each in timed)
    segments = f"the paper's; {sum(len(lists.firsts) for lists in corpus.index.groups):,} segments"
    return [
        Figure("Index 1.2 million frames", seconds, "s", 376, "the paper's", 10),
        Figure("Its inverted lists", corpus.index.nbytes / 1e6, "MB", 7.54, segments, 4),
        *_searching(corpus, queries),
        *accuracy(rng),
        *_recognising(moves, rng),
    ]


def _timed(work: Callable[[], Result]) -> tuple[Result, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def _searching(corpus: Corpus, queries: list[Take]) -> list[Figure]:
    def search(query: Take, scan: bool = False) -> list[float]:
        return [hit.cost for hit in corpus.search(Motion.of(query), 10, scan=scan)]

    search(queries[0])
    (indexed,) = median_ms([search], queries * 5)
    scans = [_timed(lambda query=query: search(query, scan=True)) for query in queries]
    scanned = 1000 * float(np.median([seconds for _, seconds in scans]))
    tenths = [costs[-1] + 1e-3 for costs, _ in scans]
    kept = [np.less(search(query), tenth) for query, tenth in zip(queries, tenths, strict=True)]
    every_frame = _scan_of_every_frame_ms(corpus, sorted(queries, key=len)[len(queries) // 2])
    return [
        Figure("A ranked query", indexed, "ms", scanned, f"a scan at {STEP_RATE:g} Hz", 10),
        Figure(
            "Times as fast as a scan of every frame", every_frame / indexed, "x", None,
            f"which takes {every_frame / 1000:.1f} s", 100, "at least",
        ),
        Figure("Hits as good as the scan's ten best", 100 * float(np.mean(kept)), "%"),
    ]  # fmt: skip


def _scan_of_every_frame_ms(corpus: Corpus, query: Take) -> float:
    """The same kernels with a row for each frame, of the query and of all the takes."""
    times, pattern = round(RATE / STEP_RATE), Pattern.of(Motion.of(query))
    pattern = pattern.picked(np.arange(len(pattern)).repeat(times))
    start = time.perf_counter()
    for steps in np.array_split(np.arange(len(corpus.rows)).repeat(times), 100):
        best_stretches(pattern.costs(corpus.rows, corpus.index.words, steps), 10)
    return 1000 * (time.perf_counter() - start)


def _recognising(moves: list[Take], rng: np.random.Generator) -> list[Figure]:
    chosen = [moves[at] for at in rng.permutation(len(moves))[:LIVE_TEMPLATES]]
    examples = {str(at): [varied(move, rng) for _ in range(4)] for at, move in enumerate(chosen)}
    templates = Templates.learn(examples)
    takes = list(long_takes(moves, round(600 * RATE), rng))
    take = replace(takes[0], points=np.concatenate([each.points for each in takes]))
    motion = Motion.of(take)
    works = [
        lambda scan, scans=scans: templates.annotate(motion, scan=scans) for scans in (False, True)
    ]
    keyed, scanned = median_ms(works, range(3), 3)
    frames, recogniser = (
        [take.frame(at) for at in range(0, len(takes[0]), 4)],
        Recogniser(templates),
    )
    live = min(_timed(lambda: [*map(recogniser.step, frames)])[1] for _ in range(3)) / len(frames)
    return [
        Figure("Annotate ten minutes, 20 templates", keyed, "ms", scanned, "without keyframes"),
        Figure("Live, 20 templates, mean for a frame at 30 Hz", 1000 * live, "ms", limit=0.2),
    ]
