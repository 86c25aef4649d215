"""What commands print, and the checks that they make before long work."""

from __future__ import annotations

import contextlib
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")
POINT_SUFFIXES = (".c3d", ".trc", ".csv")


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*(_printable(str(cell)) for cell in row))
    width = None if sys.stdout.isatty() else 200
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)


def progress(items: Iterable[Item], doing: str) -> Iterable[Item]:
    """Show a bar on stderr while `items` are used up, if it is a terminal."""
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, doing, console=Console(stderr=True), transient=True)


@contextlib.contextmanager
def progress_bars(*doings: str) -> Iterator[list[Callable[[float], None]]]:
    """For each, a function to tell the share done. Its bar appears on stderr, if a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    # Forced, because stderr is briefly a file while MediaPipe's log is being dropped.
    console = Console(stderr=True, force_terminal=sys.stderr.isatty())
    with Progress(console=console, transient=True, disable=not sys.stderr.isatty()) as bars:
        tasks = [bars.add_task(doing, total=1, visible=False) for doing in doings]
        yield [
            lambda share, task=task: bars.update(task, completed=share, visible=share < 1)
            for task in tasks
        ]


@contextlib.contextmanager
def working(doing: str) -> Iterator[None]:
    """Show a spinner on stderr, if it is a terminal."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status(Text(doing)):
        yield


def check_output(output: Path, *inputs: Path | str | None) -> None:
    """Refuse, before any work is done, an output that cannot be written or that is an input."""
    from ...motion import BunrakuError

    if not output.parent.is_dir():
        raise BunrakuError(f"{output}: the folder {output.parent} does not exist. Create it first.")
    if output.is_dir():
        raise BunrakuError(f"{output}: this is a folder. Name a file.")
    for path in (Path(each) for each in inputs if each):
        if output.exists() and path.exists() and output.samefile(path):
            raise BunrakuError(f"{output}: this is also an input. Name another output.")


def check_points_output(output: Path, work: str) -> None:
    from ...motion import BunrakuError

    if output.suffix.lower() not in POINT_SUFFIXES:
        raise BunrakuError(f"{output}: {work} gives points. Use {', '.join(POINT_SUFFIXES)}.")


def make_folder(folder: Path) -> None:
    from ...motion import BunrakuError

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BunrakuError(f"{folder}: cannot be made ({error.strerror}). Name another.") from None


@contextlib.contextmanager
def blaming(path: Path | str) -> Iterator[None]:
    """Name `path` in errors from code that sees only the file's content."""
    from ...motion import BunrakuError

    try:
        yield
    except BunrakuError as error:
        raise BunrakuError(f"{path}: {error}") from None


@contextlib.contextmanager
def failing_wrong_subject(source: Path, as_json: bool) -> Iterator[None]:
    """Another performer's subject is a verdict, not bad input."""
    import typer

    from ...calibration import WrongSubjectError

    try:
        yield
    except WrongSubjectError as error:
        print(f"bunraku: {source}: {error}", file=sys.stderr)
        if as_json:
            print_json({"verdict": "fail", "error": str(error)})
        raise typer.Exit(3) from None


def _printable(text: str) -> str:
    """Names come from files, and must not steer the terminal."""
    return "".join(each if each.isprintable() or each == "\n" else "?" for each in text)
