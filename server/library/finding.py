"""The quick tasks, which need only the index and the templates. They run in a worker's process."""

from __future__ import annotations

import functools
import itertools
import time
from pathlib import Path

import numpy as np

from ...library.retrieval import (
    FEATURE_GROUPS,
    RATE,
    Hit,
    Library,
    Motion,
    Template,
    Templates,
    matched_part,
    self_similarity,
    warping_path,
)
from ...motion import BunrakuError
from ..messages.library import (
    LibraryAnswer,
    LibraryCatalogue,
    LibraryHit,
    LibraryLesson,
    LibrarySearch,
    LibrarySpan,
    LibraryStretch,
    LibraryTemplate,
)
from .shelf import LibraryShelf
from .stored import library_of, templates_of

LIVE, LIVE_KEPT = "live:", 500
PICTURE_STEPS = 300

_performed: dict[str, Motion] = {}
_numbers = itertools.count(1)


def catalogue(shelf: LibraryShelf) -> LibraryCatalogue:
    library = library_of(shelf)
    return LibraryCatalogue(
        rate=RATE,
        groups={group: list(names) for group, names in FEATURE_GROUPS.items()},
        takes={shelf.name(file): len(library.motion(file)) for file in library.files},
        templates=[
            LibraryTemplate(name=each.name, examples=each.examples, matrix=each.matrix().tolist())
            for each in templates_of(shelf)
        ],
    )


def keep_performed(_: LibraryShelf, motion: Motion) -> LibraryStretch:
    """What a performer has just done can then be used as any take is, until the server stops."""
    _performed[name := f"{LIVE}{next(_numbers)}"] = motion
    if len(_performed) > LIVE_KEPT:
        del _performed[next(iter(_performed))]
    return LibraryStretch(file=name, start=0, end=len(motion))


def joints(shelf: LibraryShelf, stretch: LibraryStretch) -> bytes:
    return _part(shelf, stretch).joints().points.astype("<f4").tobytes()


def features(shelf: LibraryShelf, stretch: LibraryStretch) -> bytes:
    return _part(shelf, stretch).features().tobytes()


def similarity(shelf: LibraryShelf, stretch: LibraryStretch) -> bytes:
    return self_similarity(_part(shelf, stretch), most=PICTURE_STEPS).astype("<f4").tobytes()


def annotate(shelf: LibraryShelf, name: str, mirror: bool) -> list[LibrarySpan]:
    motion, spans = _motion(shelf, name), []
    for span in templates_of(shelf).annotate(motion, mirror=mirror):
        start, end = _steps(motion, span.start, span.end)
        found = {"name": span.name, "score": span.score, "mirrored": span.mirrored}
        spans.append(LibrarySpan(start=start, end=end, **found))
    return spans


def search(shelf: LibraryShelf, asked: LibrarySearch) -> LibraryAnswer:
    library = _narrowed(library_of(shelf), *(shelf.root / name for name in asked.without))
    query, stretch = _part(shelf, asked.query), asked.query
    began = time.perf_counter()
    options = asked.model_dump(include={"features", "tolerance", "mirror"})
    found = library.search(query, 2 * asked.top, **options) if library.files else []
    ms = 1000 * (time.perf_counter() - began)
    hits = [_described(shelf, hit) for hit in found]
    hits = [hit for hit in hits if not _overlap(hit, stretch)][: asked.top]
    motions = [_part(shelf, hit) for hit in hits]
    part = matched_part(query, motions, features=asked.features, tolerance=asked.tolerance)
    if len(part) < len(query):
        start, end = _steps(_motion(shelf, stretch.file), int(part.edges[0]), part.frames)
        query = _part(shelf, stretch := LibraryStretch(file=stretch.file, start=start, end=end))
    for hit, motion in zip(hits, motions, strict=True):
        hit.path = warping_path(motion, query.mirrored() if hit.mirrored else query)
    return LibraryAnswer(query=stretch, hits=hits, ms=ms)


def learn(shelf: LibraryShelf, lesson: LibraryLesson) -> None:
    new = Templates.learn({lesson.name: [_part(shelf, each) for each in lesson.examples]})
    _save(shelf, [*templates_of(shelf), *new])


def forget(shelf: LibraryShelf, name: str) -> None:
    _save(shelf, [each for each in templates_of(shelf) if each.name != name])


@functools.lru_cache(maxsize=2)
def _narrowed(library: Library, *without: Path) -> Library:
    return library.without(without) if without else library


def _save(shelf: LibraryShelf, templates: list[Template]) -> None:
    shelf.folder.shelf("library/files")
    Templates(templates).save(shelf.templates)


def _motion(shelf: LibraryShelf, name: str) -> Motion:
    if name in _performed:
        return _performed[name]
    library = library_of(shelf)
    alike = (
        (file for file in library.files if shelf.name(file) == name) if "?" in name else iter(())
    )
    return library.motion(next(alike, shelf.root / name))


def _part(shelf: LibraryShelf, stretch: LibraryStretch) -> Motion:
    motion = _motion(shelf, stretch.file)
    if not stretch.start < stretch.end <= len(motion):
        raise BunrakuError(f"{stretch.file}: choose a stretch within its {len(motion)} steps.")
    return motion.steps(stretch.start, stretch.end)


def _steps(motion: Motion, start: int, end: int) -> tuple[int, int]:
    """The steps that these frames are in: at least one."""
    first, last = np.searchsorted(motion.edges, [start, end]).tolist()
    first = min(first, len(motion) - 1)
    return first, min(max(last, first + 1), len(motion))


def _described(shelf: LibraryShelf, hit: Hit) -> LibraryHit:
    start, end = _steps(library_of(shelf).motion(hit.file), hit.start, hit.end)
    file = shelf.name(hit.file)
    return LibraryHit(
        file=file, start=start, end=end, score=hit.score, mirrored=hit.mirrored, path=[]
    )


def _overlap(a: LibraryStretch, b: LibraryStretch) -> bool:
    shared = min(a.end, b.end) - max(a.start, b.start)
    return a.file == b.file and 2 * shared > a.end - a.start
