"""All that a user has decided on the Graphs page. Undo keeps this, and not the large graph."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from pydantic import ValidationError

from ...library import graphs
from ...library.graphs.settings import Edits
from ...motion import BunrakuError, Clip, Take
from ...motion.arrays import present
from ..lab.sticks import sticks
from ..messages.graphs import GraphPlaces, GraphPlay

Motion = Clip | Take
Places = dict[str, dict[int, tuple[float, float]]]

MOST_RATE = 61.0  # Faster clips are thinned: a screen shows no more, and sliders answer sooner.
SAME_LENGTH_S = 0.1
SEEN_SHARE = 0.85
BUILT_IN_PLAY = GraphPlay(twist=60, balance=0.25)
NOTES = "page"


@dataclass(frozen=True, eq=False)
class Project:
    """Attributes:
    files: The motions by their files' names. Of `couples`, each leader and then the follower.
    """

    name: str
    files: Mapping[str, Motion]
    rate: float
    couples: bool = False
    settings: graphs.Settings = field(default_factory=graphs.Settings)
    edits: Edits = field(default_factory=Edits)
    places: Places = field(default_factory=dict)
    built_in: bool = False
    path: Path | None = None

    @property
    def clips(self) -> list[list[str]]:
        """The files that play together."""
        names, size = list(self.files), 1 + self.couples
        return [names[at : at + size] for at in range(0, len(names), size)]

    def graph(self, near: graphs.Graph | None = None) -> graphs.Graph:
        """`near` is a graph of the same files, which saves work."""
        if near is None:
            motions, names = list(self.files.values()), [clip[0] for clip in self.clips]
            leaders, partners = (motions[::2], motions[1::2]) if self.couples else (motions, [])
            near = graphs.build(
                leaders, self.settings, names=names, partners=partners, rate=self.rate
            )
        elif near.settings != self.settings:
            whole = near if near.edits == self.edits else near.with_edits(Edits())
            near = whole.rebuilt(self.settings)
        return near if near.edits == self.edits else near.with_edits(self.edits)

    def with_files(self, files: Mapping[str, Motion], couples: bool) -> Project:
        """Deletions and places go, as they count frames of all clips end to end."""
        files, before = _ordered(files, couples), self.settings
        clips = list(files)[:: 1 + couples]
        shared = _shared_markers(files)  # None, with a take that is about to be removed again.
        markers = {*shared, *(name for name, _ in before.centroids)}
        settings = replace(
            before,
            groups=() if couples else before.groups,  # Partners move as one.
            cuts=tuple(cut for cut in before.cuts if cut.clip in clips),
            styles=tuple(pair for pair in before.styles if pair[0] in clips),
            links=tuple(link for link in before.links if not shared or markers >= {*link}),
        )
        return replace(
            self, files=files, couples=couples, settings=settings, edits=Edits(), places={}
        )


class _Notes(GraphPlaces):
    """What the page keeps in a graph's file."""

    play: GraphPlay = GraphPlay()
    partners: tuple[str, ...] = ()


def in_pairs(files: Mapping[str, Motion]) -> list[str]:
    """The names so that each two were captured together, to judge by their lengths. Or none."""
    seconds = {name: len(motion) / motion.rate for name, motion in files.items()}
    names = sorted(files, key=lambda name: (seconds[name], name))
    pairs = sorted(sorted(pair) for pair in zip(names[::2], names[1::2], strict=False))
    if len(names) % 2 or any(abs(seconds[a] - seconds[b]) > SAME_LENGTH_S for a, b in pairs):
        return []
    return [name for pair in pairs for name in pair]


@cache
def built_in() -> Project:
    """The human's generated moves, each between steps by which it joins the others."""
    from ...characters.cast.human import make_move as move
    from ...motion.chaining import chain

    ahead, left, right = (move("walk", veer=veer) for veer in (0, 1.1, -1.1))
    files = {
        "stroll": chain([ahead, ahead, left, left, ahead, right, right, ahead, ahead]),
        "dance": chain([ahead, ahead, move("dance"), ahead, ahead]),
        "greeting": chain([left, left, move("wave"), move("turn", size=0.6), right, right]),
        "exercise": chain([right, right, move("jump"), move("kick"), move("squat"), left, left]),
    }
    settings = graphs.Settings(groups=graphs.halves(ahead), gap=24)
    return Project("Built-in moves", files, ahead.rate, settings=settings, built_in=True)


def save(project: Project, graph: graphs.Graph, play: GraphPlay, path: Path) -> None:
    partners = tuple(name for clip in project.clips for name in clip[1:])
    notes = _Notes(places=project.places, play=play, partners=partners).model_dump(mode="json")
    graphs.save(graph.with_notes({**graph.notes, NOTES: notes}), path)


def load(path: Path) -> tuple[Project, graphs.Graph, GraphPlay]:
    graph = graphs.load(path)
    try:
        notes = _Notes.model_validate(graph.notes.get(NOTES, {}))
    except ValidationError:
        raise BunrakuError(
            f"{path}: what the page kept in it is damaged, or from a newer Bunraku. "
            "Copy it again, or upgrade."
        ) from None
    leaders, partners = graph.source_names, notes.partners
    if len({*leaders, *partners}) != 2 * len(leaders) or len(partners) != len(leaders):
        partners = [f"partner of {name}" for name in leaders]
    files = {
        names[at]: clips[at].to_take() if graph.has_markers else clips[at]
        for at in range(len(leaders))
        for names, clips in zip((leaders, partners), graph.sources, strict=False)
    }
    decided = graph.dancers > 1, graph.settings, graph.edits, notes.places
    return Project(path.stem, files, graph.rate, *decided, path=path), graph, notes.play


def new(files: Mapping[str, Motion], couples: bool) -> Project:
    """Marker takes start with edges between the markers that keep their distance."""
    files = _ordered(files, couples)
    (name, first), links = next(iter(files.items())), ()
    if isinstance(first, Take) and (names := _shared_markers(files)):
        take = first.markers()
        points = take.points[:, [take.names.index(name) for name in names]]
        links = tuple((names[a], names[b]) for a, b in sticks(names, points))
    rate = first.rate / math.ceil(first.rate / MOST_RATE)
    return Project(Path(name).stem[:60], files, rate, couples, graphs.Settings(links=links))


def _ordered(files: Mapping[str, Motion], couples: bool) -> Mapping[str, Motion]:
    if not files:
        raise BunrakuError("A project needs a clip. Add another before removing this one.")
    if not (order := in_pairs(files) if couples else list(files)):
        raise BunrakuError("These clips make no couples. Each needs a partner of the same length.")
    return {name: files[name] for name in order}


def _shared_markers(files: Mapping[str, Motion]) -> list[str]:
    """Those that every take sees well."""
    takes = [each.markers() for each in files.values() if isinstance(each, Take)]
    seen = [
        [
            name
            for name, share in zip(take.names, present(take.points).mean(axis=0), strict=True)
            if share > SEEN_SHARE
        ]
        for take in takes
    ]
    return [name for name in seen[0] if all(name in own for own in seen)] if seen else []
