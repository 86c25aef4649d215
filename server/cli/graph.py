"""bunraku graph: the group of commands, and `build`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .console import check_output, print_json, print_table, working
from .graph_play import play
from .options import Json, Skeleton, Units, Up

if TYPE_CHECKING:
    from ...library.graphs import Graph, Group
    from ...library.graphs.settings import Cut

commands = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Build motion graphs, and play them."
)
Words = list[str] | None


@commands.command()
def build(
    clips: Annotated[
        list[Path],
        typer.Argument(metavar="CLIP...", help="Of one skeleton, or of one set of markers."),
    ],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="NAME.graph")],
    split: Annotated[
        Words, typer.Option(metavar="JOINT", help="It and all below it get a graph of their own.")
    ] = None,
    halves: Annotated[bool, typer.Option("--halves", help="Split a person at the waist.")] = False,
    group: Annotated[
        Words, typer.Option(metavar="NAME=A,B,...", help="A group of these joints or markers.")
    ] = None,
    heading: Annotated[Words, typer.Option(metavar="GROUP=BACK,FRONT")] = None,
    upright: Annotated[
        Words, typer.Option(metavar="GROUP=BOTTOM,TOP", help="Its up vector.")
    ] = None,
    threshold: Annotated[
        float | None, typer.Option(metavar="METRES", help="By default it is chosen.")
    ] = None,
    gap: Annotated[
        int | None, typer.Option(metavar="FRAMES", help="Between cuts. By default 0.2 s.")
    ] = None,
    mirror: Annotated[bool, typer.Option("--mirror", help="Add each clip's mirror image.")] = False,
    cut: Annotated[
        Words, typer.Option(metavar="CLIP=START,STOP", help="Frames to keep as one node.")
    ] = None,
    style: Annotated[Words, typer.Option(metavar="STYLE=CLIP,...")] = None,
    couples: Annotated[
        bool,
        typer.Option(
            "--couples", help="The second half of the clips are the partners of the first."
        ),
    ] = False,
    centroid: Annotated[
        Words, typer.Option(metavar="NAME=A,B,...", help="A new marker amid these.")
    ] = None,
    link: Annotated[Words, typer.Option(metavar="A=B,...", help="Edges between markers.")] = None,
    contact: Annotated[
        Words, typer.Option(metavar="MARKER", help="One that touches the floor.")
    ] = None,
    rate: Annotated[
        float | None, typer.Option(metavar="HZ", help="By default the first clip's.")
    ] = None,
    up: Up = None,
    units: Units = None,
    skeleton: Skeleton = None,
    as_json: Json = False,
) -> None:
    """Find where clips can be joined, and keep what can go on forever."""
    from ...capture import read_motion
    from ...library import graphs
    from ...motion import BunrakuError

    if output.suffix.lower() != ".graph":
        raise BunrakuError(f"{output}: end the name in .graph.")
    check_output(output, *clips)
    if couples and len(clips) % 2:
        raise BunrakuError(
            f"{len(clips)} clips make no couples. "
            "Name the leaders, then their partners in the same order."
        )
    with working("Building"):
        motions = [read_motion(path, up=up, units=units, skeleton=skeleton) for path in clips]
        groups = list(graphs.halves(motions[0])) if halves else [graphs.Group("body")]
        groups += [graphs.Group(joint, (joint,)) for joint in split or []]
        groups += [graphs.Group(name, joints) for name, joints in _lists("--group", group)]
        settings = graphs.Settings(
            groups=_with_vectors(groups, heading, upright),
            threshold=threshold,
            gap=gap,
            mirror=mirror,
            cuts=_cuts(cut),
            styles=tuple((clip, name) for name, some in _lists("--style", style) for clip in some),
            centroids=tuple(_lists("--centroid", centroid)),
            links=tuple((a, b) for a, others in _lists("--link", link) for b in others),
            contacts=tuple(contact or ()),
        )
        count = len(clips) // 2 if couples else len(clips)
        names = [path.name for path in clips[:count]]
        graph = graphs.build(
            motions[:count], settings, names=names, partners=motions[count:], rate=rate
        )
        graphs.save(graph, output)
    _report(graph, output, as_json)


commands.command()(play)


def _lists(flag: str, words: Words, count: int | None = None) -> list[tuple[str, tuple[str, ...]]]:
    from ...motion import BunrakuError

    found = []
    for word in words or []:
        name, _, rest = word.rpartition("=")
        items = tuple(each.strip() for each in rest.split(","))
        if not name or not all(items) or count not in (None, len(items)):
            raise BunrakuError(f"{flag} {word}: write NAME={'A,B' if count else 'A,B,...'}.")
        found.append((name.strip(), items))
    return found


def _with_vectors(groups: list[Group], headings: Words, ups: Words) -> tuple[Group, ...]:
    from dataclasses import replace

    from ...library.graphs.naming import index_of

    for field, flag, words in (("heading", "--heading", headings), ("up", "--upright", ups)):
        for name, pair in _lists(flag, words, 2):
            at = index_of(name, [each.name for each in groups], "group")
            groups[at] = replace(groups[at], **{field: pair})
    return tuple(groups)


def _cuts(words: Words) -> tuple[Cut, ...]:
    from ...library.graphs.settings import Cut
    from ...motion import BunrakuError

    try:
        return tuple(Cut(clip, int(a), int(b)) for clip, (a, b) in _lists("--cut", words, 2))
    except ValueError:
        raise BunrakuError("--cut takes frames. Write them as in walk.bvh=120,360.") from None


def _report(graph: Graph, output: Path, as_json: bool) -> None:
    rows = [
        (
            each.name,
            len(each.nodes),
            sum(edge.blended for edge in each.edges),
            each.threshold,
            each.kept,
        )
        for each in graph.groups
    ]
    frames = int(graph.starts[-1])
    played = {node.clip for node in graph.groups[0].nodes}
    unused = [name for name in graph.names if name not in played]
    if as_json:
        keys = ("name", "nodes", "transitions", "threshold", "kept")
        groups = [dict(zip(keys, row, strict=True)) for row in rows]
        print_json({"file": str(output), "frames": frames, "groups": groups, "unused": unused})
        return
    print(f"{output}: {frames:,} frames at {graph.rate:.4g} Hz.")
    print_table(
        ("group", "nodes", "transitions", "threshold", "kept"),
        [(*row[:3], f"{row[3]:.3f} m", f"{row[4]:.0%}") for row in rows],
    )
    if unused:
        print(f"No loop passes through {', '.join(unused)}. A higher --threshold may join them.")
