"""The slow tasks, which read or write takes. They run in a worker's process."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from ...capture import write_motion
from ...characters.cast.human import make_move
from ...library.retrieval import RATE, Library, Recogniser, Templates, cut
from ...motion import BunrakuError, Clip, Take
from ...motion.chaining import chain
from ..worker import tell_progress
from .shelf import LibraryShelf
from .stored import library_of, templates_of

BUILT_IN = "Built-in moves"
TAUGHT = ("kick", "squat", "wave", "jump", "walk")  # Or else a walk would pass for a kick.
# The tempo, the size and the moves of each take.
REHEARSALS = (
    (1.0, 1.0, "wave walk kick squat jump"),
    (1.2, 0.9, "squat jump walk kick wave"),
    (0.9, 1.1, "kick wave jump run squat"),
    (1.1, 1.2, "jump squat turn wave kick"),
    (0.85, 0.85, "walk kick jump squat wave"),
    (1.25, 1.05, "dance squat wave kick jump"),
)


def furnish(shelf: LibraryShelf) -> None:
    """Give a new library some generated takes and templates, so that there is something to try."""
    folder = shelf.folder.shelf("library/files") / BUILT_IN
    folder.mkdir(exist_ok=True)
    for seed, (tempo, size, names) in enumerate(REHEARSALS, 1):
        moves = [make_move(name, tempo=tempo, size=size, seed=seed) for name in names.split()]
        write_motion(chain(moves), folder / f"Rehearsal {seed}.bvh")
        tell_progress(seed / len(REHEARSALS))
    if not shelf.templates.exists():
        manners = ((0, 1.0), (11, 0.85), (12, 1.15))
        classes = {
            name: [make_move(name, seed=seed, size=size).to_take() for seed, size in manners]
            for name in TAUGHT
        }
        Templates.learn(classes).save(shelf.templates)
    Library().save(shelf.index)


def index(
    shelf: LibraryShelf, files: list[Path], present: set[Path] | None
) -> tuple[dict[Path, str], list[Path]]:
    """Read `files`, and keep only those `present`, if given. Returns the skipped and the gone."""

    def counted(paths: list[Path]) -> Iterator[Path]:
        for done, path in enumerate(paths):
            if len(paths) > 1:
                tell_progress(done / len(paths))
            yield path

    before = library_of(shelf)
    library, changes = before.updated(files, counted)
    gone = [] if present is None else [file for file in library.files if file not in present]
    library = library.without(gone)
    if changes.added or library.files != before.files:
        shelf.folder.shelf("library/files")
        library.save(shelf.index)
    causes = {
        file: shelf.plain(cause.removeprefix(f"{file}: "))
        for file, cause in changes.skipped.items()
    }
    return causes, gone


def export(shelf: LibraryShelf, name: str, start: int, end: int, output: Path) -> None:
    write_motion(_cut(shelf, name, start, end), output)


def clip(shelf: LibraryShelf, name: str, start_s: float | None, end_s: float | None) -> Take:
    """A stretch of a take, to be played."""
    end = None if end_s is None else round(end_s * RATE)
    part = _cut(shelf, name, round((start_s or 0) * RATE), end)
    return part.to_take() if isinstance(part, Clip) else part


def rehearse(shelf: LibraryShelf) -> None:
    """Run the live kernels once, so that no performer's frame has to wait for them."""
    take = make_move("kick").to_take()
    for mirrored in (False, True):
        recogniser = Recogniser(templates_of(shelf), mirrored=mirrored)
        for frame in range(0, len(take), 4):
            recogniser.step(take.frame(frame))
        recogniser.finish()
        recogniser.recent(1.0)


def _cut(shelf: LibraryShelf, name: str, start: int, end: int | None) -> Take | Clip:
    motion = library_of(shelf).motion(file := shelf.find(name))
    end = len(motion) if end is None else min(end, len(motion))
    if start >= end:
        raise BunrakuError(f"{name}: it lasts {len(motion) / RATE:.1f} s. Choose a stretch of it.")
    return cut(file, *motion.span(start, end))
