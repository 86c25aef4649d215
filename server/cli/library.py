"""bunraku library."""

from __future__ import annotations

import time
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from .console import blaming, check_output, print_json, print_table, progress, working
from .options import Json

if TYPE_CHECKING:
    from ...library.retrieval import Hit, Library, Motion, Span

commands = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Find moves in a folder of takes."
)

Mirror = Annotated[bool, typer.Option("--mirror", help="Find mirror images too.")]
Scan = Annotated[bool, typer.Option("--scan", help="Match every frame, without the index.")]


@commands.command()
def index(
    paths: Annotated[list[Path], typer.Argument(metavar="FOLDER...", show_default=False)],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="LIBRARY")],
    add: Annotated[bool, typer.Option("--add", help="Keep the takes from elsewhere.")] = False,
    as_json: Json = False,
) -> None:
    """Make a library of folders or files, or bring one up to date."""
    from ...library.retrieval import Library
    from ...motion import BunrakuError

    check_output(output, *paths)
    for path in paths:
        if not path.exists():
            raise BunrakuError(f"{path}: no such folder or file. Check the name.")
    old = Library.load(output) if output.exists() else Library()
    library, changes = old.updated(paths, lambda files: progress(files, "Indexing"))
    _warn(f"{cause} It is skipped." for cause in changes.skipped.values())
    found = {*changes.added, *changes.kept, *changes.moved.values()}
    if not found:
        raise BunrakuError(
            f"{paths[0]}: it holds no take that can be indexed, so {output} was not written. "
            "Name a folder of BVH, AMC, C3D, TRC, CSV or recorded takes."
        )
    if not add:
        changes.removed += (others := [file for file in library.files if file not in found])
        library = library.without(others)
    library.save(output)
    frames = sum(library.motion(file).frames for file in library.files)
    if as_json:
        lists = {key: [*map(str, getattr(changes, key))] for key in ("added", "removed")}
        moved = [{"from": str(was), "to": str(now)} for was, now in changes.moved.items()]
        skipped = [{"file": str(file), "error": why} for file, why in changes.skipped.items()]
        totals = {"library": str(output), "files": len(library.files), "frames": frames}
        print_json({**totals, **lists, "moved": moved, "skipped": skipped})
    else:
        counts = map(len, (changes.added, changes.moved, changes.removed, changes.skipped))
        headings = ("Library", "Files", "Frames", "Added", "Moved", "Removed", "Skipped")
        print_table(headings, [(output, len(library.files), f"{frames:,}", *counts)])


@commands.command()
def search(
    library_file: Annotated[Path, typer.Argument(metavar="LIBRARY", show_default=False)],
    queries: Annotated[list[str], typer.Argument(metavar="QUERY...", show_default=False)],
    top: Annotated[int, typer.Option(min=1, max=10**6, metavar="K", help="How many hits.")] = 10,
    start: Annotated[int, typer.Option(min=0, metavar="FRAME", help="The query's first.")] = 0,
    end: Annotated[int | None, typer.Option(min=1, metavar="FRAME", help="Exclusive.")] = None,
    features: Annotated[
        str, typer.Option(metavar="GROUP,...", help="Of upper, lower, whole, and single features.")
    ] = "",
    tolerance: Annotated[
        int | None,
        typer.Option(
            min=0, max=64, metavar="N", help="Allow only N wrong features at a time. 0 is exact."
        ),
    ] = None,
    mirror: Mirror = False,
    distance: Annotated[
        Literal["pose", "cloud", "quaternion"], typer.Option(help="What ranks the hits.")
    ] = "pose",
    scan: Scan = False,
    as_json: Json = False,
) -> None:
    """Find the stretches that are most like a motion file or a video, or a stretch of one."""
    from ...library.retrieval import Library, load_motion

    library, answers = Library.load(library_file), []
    _warn_of_missing(library, library_file)
    chosen = features.replace(",", " ").split()
    for query in progress(queries, "Searching"):
        motion = load_motion(query)
        with blaming(query):
            stretch = motion.stretch(start, end)
            if not answers:
                library.search(stretch)  # The first search loads the index and the kernels.
            began = time.perf_counter()
            hits = library.search(
                stretch, top, features=chosen, tolerance=tolerance, mirror=mirror,
                distance=distance, scan=scan,
            )  # fmt: skip
        ms = round(1000 * (time.perf_counter() - began), 3)
        found = [{"file": str(hit.file), **_placed(hit, library.motion(hit.file))} for hit in hits]
        answers.append({"query": query, "ms": ms, "hits": found})
    _print(answers, "query", "hits", "file", as_json)


@commands.command()
def learn(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", show_default=False)],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="NAME.templates")],
    as_json: Json = False,
) -> None:
    """Learn a template from the clips in each FOLDER/CLASS."""
    from ...library.retrieval import Templates
    from ...library.retrieval.takes import examples_in

    check_output(output)
    if output.exists() and output.suffix.lower() != ".templates":
        Templates.load(output)  # Nothing else is overwritten.
    classes = examples_in(folder, lambda files: progress(files, "Reading"))
    with working("Learning"), blaming(folder):
        templates = Templates.learn(classes)
    templates.save(output)
    rows = [(t.name, t.examples, round(float((t.matrix() == 0.5).mean()), 2)) for t in templates]
    if as_json:
        keys = ("class", "examples", "wildcards")
        print_json([dict(zip(keys, row, strict=True)) for row in rows])
    else:
        print_table(("Class", "Examples", "Wildcards"), [(*r[:2], f"{r[2]:.0%}") for r in rows])


@commands.command()
def annotate(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", show_default=False)],
    templates_file: Annotated[Path, typer.Option("--templates", metavar="NAME.templates")],
    mirror: Mirror = False,
    belief: Annotated[
        float | None,
        typer.Option(min=0, max=1, metavar="0..1", help="The least score. By default 0.5."),
    ] = None,
    scan: Scan = False,
    as_json: Json = False,
) -> None:
    """Mark the spans of takes or videos that hold a learnt class."""
    from ...library.retrieval import Templates, load_motion
    from ...library.retrieval.likeness import BELIEF
    from ...motion import BunrakuError

    templates, answers, faults = Templates.load(templates_file), [], []
    least = BELIEF if belief is None else belief
    for file in progress(files, "Annotating"):
        try:
            motion = load_motion(file)
        except BunrakuError as error:
            faults.append(str(error))
            answers.append({"file": file, "error": str(error), "spans": []})
            continue
        spans = templates.annotate(motion, mirror=mirror, belief=least, scan=scan)
        answers.append(
            {"file": file, "spans": [{"class": s.name, **_placed(s, motion)} for s in spans]}
        )
    if len(faults) < len(files):
        _print(answers, "file", "spans", "class", as_json)
    if faults:
        raise BunrakuError("\n".join(faults))


def _placed(found: Hit | Span, motion: Motion) -> dict[str, object]:
    frames = {"start": found.start, "end": found.end, "rate": motion.rate}
    return {**frames, "score": round(found.score, 4), "mirrored": found.mirrored}


def _print(answers: list[dict[str, Any]], about: str, items: str, name: str, as_json: bool) -> None:
    if as_json:
        return print_json(answers)
    rows = []
    for answer in answers:
        cells = [
            (
                _short(each[name]) + " (mirrored)" * each["mirrored"],
                f"{each['start']}-{each['end']}",
                f"{each['start'] / each['rate']:.1f}-{each['end'] / each['rate']:.1f}",
                f"{each['score']:.2f}",
            )
            for each in answer[items]
        ] or [("unreadable" if "error" in answer else "nothing found", "", "", "")]
        rows += [("" if at else _short(answer[about]), *row) for at, row in enumerate(cells)]
    print_table((about.title(), name.title(), "Frames", "Seconds", "Score"), rows)


def _short(name: str) -> str:
    path = Path(name)
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else name


def _warn_of_missing(library: Library, path: Path) -> None:
    if missing := library.missing():
        named = ", ".join(map(str, missing[:20])) + ", ..." * (len(missing) > 20)
        advice = "Run `bunraku library index` on their new folder."
        _warn([f"{path}: {len(missing)} of its files have moved or gone: {named}. {advice}"])


def _warn(messages: Iterable[str]) -> None:
    from ...motion import BunrakuWarning

    for message in messages:
        warnings.warn(message, BunrakuWarning, stacklevel=2)
