"""A set of motion templates: its file, and annotating a take with it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...capture.archive import Arrays, read_archive, write_archive
from ...capture.stored_arrays import check_numbers
from ...motion import BunrakuError, Take
from .body import WIDTH
from .features import FEATURES
from .fuzzy import near_keyframes
from .index import parted
from .learning import Template, learn_template
from .likeness import BELIEF, template_scores
from .motion import Motion
from .pattern import Pattern
from .search import Corpus
from .takes import PathLike
from .warping import best_stretches, separate

VERSION = 1
SHORT_STEPS = 900  # A take of under a minute is scanned in no time.
_WIDTHS = {"shares": len(FEATURES), "rows": WIDTH, "weights": WIDTH}


@dataclass(frozen=True)
class Span:
    """Frames `start` up to `end` hold the class `name`. `score` is at most 1."""

    name: str
    start: int
    end: int
    score: float
    mirrored: bool = False


class Templates:
    """`Template`s by name. Of two with one name, the later is kept."""

    def __init__(self, templates: Iterable[Template] = ()) -> None:
        self._templates = list({each.name: each for each in templates}.values())

    def __iter__(self) -> Iterator[Template]:
        return iter(self._templates)

    def __len__(self) -> int:
        return len(self._templates)

    @classmethod
    def learn(cls, classes: Mapping[str, Sequence[Take | Motion]]) -> Templates:
        """From each class's examples, each cut to one move. One is enough, and five are good."""
        return cls(learn_template(name, [*map(Motion.of, each)]) for name, each in classes.items())

    @classmethod
    def load(cls, path: PathLike) -> Templates:
        manifest, arrays = read_archive(Path(path), "templates", VERSION)
        try:
            return cls(_template(at, each, arrays) for at, each in enumerate(manifest["classes"]))
        except (KeyError, OverflowError, TypeError, ValueError):
            raise BunrakuError(f"{path}: these templates are damaged. Learn them again.") from None

    def save(self, path: PathLike) -> None:
        classes = [{"name": t.name, "examples": t.examples} for t in self]
        arrays = {f"{part}{at}": getattr(t, part) for at, t in enumerate(self) for part in _WIDTHS}
        manifest = {"format": "bunraku.templates", "version": VERSION, "classes": classes}
        write_archive(Path(path), manifest, arrays)

    def annotate(
        self,
        take: Take | Motion,
        *,
        mirror: bool = False,
        belief: float = BELIEF,
        scan: bool = False,
    ) -> list[Span]:
        """The spans that are believed, best first. Where classes compete, the best one stays.

        Args:
            mirror: Find the mirror images of the classes too.
            belief: The least score of a span.
            scan: Match every step of a long take, and not only those near a template's keyframes.
        """
        motion, found = Motion.of(take), []
        for mirrored in (False, True)[: 1 + mirror]:
            seen = motion.mirrored() if mirrored else motion
            corpus = Corpus([seen])
            for template in self:
                matches = _matches(corpus, template.pattern, scan or len(seen) < SHORT_STEPS)
                found += [(*each, template.name, mirrored) for each in matches if each[0] >= belief]
        found.sort(key=lambda each: -each[0])
        firsts, lasts = (np.array([each[at] for each in found], np.int64) for at in (1, 2))
        kept = (found[at] for at in separate(firsts, lasts, len(found)))
        return [Span(name, *motion.span(a, b), score, flip) for score, a, b, name, flip in kept]


def _matches(corpus: Corpus, pattern: Pattern, scan: bool) -> Iterator[tuple[float, int, int]]:
    """Scores, first steps and last steps."""
    count = len(corpus.rows)
    steps = np.arange(count) if scan else parted(near_keyframes(corpus.index, pattern))
    costs = pattern.costs(corpus.rows, corpus.index.words, steps)
    firsts, lasts, _ = best_stretches(costs, count)
    scores = template_scores(pattern, costs, corpus.rows, steps, firsts, lasts)
    return zip(
        scores.tolist(), steps[firsts].tolist(), (steps[lasts - 1] + 1).tolist(), strict=True
    )


def _template(at: int, described: dict, arrays: Arrays) -> Template:
    size = len(arrays[f"rows{at}"])
    for part, width in _WIDTHS.items():
        check_numbers(arrays[f"{part}{at}"], size, width)
    parts = {part: arrays[f"{part}{at}"].astype(np.float32) for part in _WIDTHS}
    if not (size and (parts["weights"] >= 0).all()):
        raise ValueError
    return Template(str(described["name"]), **parts, examples=int(described["examples"]))
