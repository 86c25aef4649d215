"""A motion graph: the motion, what the user decided, and the nodes and edges that follow."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ...motion import BunrakuError, Clip, Take
from ...motion.arrays import Floats, Ints
from ...motion.chaining.legs import find_legs
from .anatomy import Anatomy, skeleton_anatomy
from .blending import blend_frames
from .dissection import Dissection
from .futures import Foresight
from .markers import rigged
from .material import Material
from .mirroring import mirrored
from .naming import index_of
from .parts import take_apart
from .results import as_motion
from .settings import Edits, Settings
from .steering import walked
from .tape import Tape

Motion = Clip | Take


class Graph:
    """Made by `build` or `load`. It never changes: each edit gives a new one.

    Attributes:
        names: The clips' names, with those of their mirror images last.
        starts: (clips + 1,), where each clip starts if all are laid end to end, and the end.
        groups: Each group's graph. The first is the rest of the body.
        notes: Any JSON that should be saved with it, such as where a page draws the nodes.
        blend: The frames that a transition takes.
    """

    def __init__(
        self,
        sources: Sequence[Sequence[Clip]],
        names: Sequence[str],
        settings: Settings,
        edits: Edits,
        notes: Mapping[str, Any],
    ) -> None:
        if len(sources) > 1 and len(settings.all_groups) > 1:
            raise BunrakuError(
                "Partners who were captured together move as one, and cannot be split. "
                "Build a split graph of each, and play the two as a couple."
            )
        self.sources, self.source_names = sources, tuple(names)
        self.settings, self.edits, self.notes = settings, edits, notes
        self.names = (*names, *(f"{name} mirrored" for name in names if settings.mirror))
        troupe, dancers = zip(*(dancer_of(clips, settings) for clips in sources), strict=True)
        self.material = Material(troupe, dancers)
        self.rate, self.starts = self.material.rate, self.material.starts
        self.blend = blend_frames(self.material)
        self._parts, self._wiring = take_apart(self.material, settings.all_groups)
        self._dissections = [
            Dissection(self.material, part, self.names, settings, self.blend)
            for part in self._parts
        ]
        self.groups = tuple(each.graph(edits) for each in self._dissections)

    @property
    def dancers(self) -> int:
        """2 if it was built from couples, else 1."""
        return len(self.sources)

    @property
    def has_markers(self) -> bool:
        return self.material.dancers[0].hidden > 0

    @cached_property
    def tape(self) -> Tape:
        networks = [group.network for group in self.groups]
        return Tape(self.material, self._parts, self._wiring, networks, self.blend)

    @cached_property
    def foresight(self) -> Foresight:
        return Foresight(self.tape)

    def group_number(self, group: str) -> int:
        return index_of(group, [each.name for each in self.groups], "group")

    def rebuilt(self, settings: Settings) -> Graph:
        """The same motion, edits and notes under other settings."""
        return Graph(self.sources, self.source_names, settings, self.edits, self.notes)

    def with_notes(self, notes: Mapping[str, Any]) -> Graph:
        graph = copy.copy(self)
        graph.notes = notes
        return graph

    def with_edits(self, edits: Edits) -> Graph:
        """With these deletions in place of its own. `Edits()` brings all back.

        Raises:
            BunrakuError: No loop would be left.
        """
        graph = copy.copy(self)
        for cached in ("tape", "foresight"):
            vars(graph).pop(cached, None)
        graph.edits, graph.groups = edits, tuple(each.graph(edits) for each in self._dissections)
        return graph

    def without_node(self, group: str, node: int) -> Graph:
        """Without the node of this id, and without what then leads nowhere."""
        own = self.groups[self.group_number(group)]
        at = own.node_number(node)
        gone = own.name, int(own.network.start[at]), int(own.network.stop[at])
        return self.with_edits(replace(self.edits, nodes=(*self.edits.nodes, gone)))

    def without_edge(self, group: str, edge: int) -> Graph:
        """Without the edge of this id, and without what then leads nowhere."""
        own = self.groups[self.group_number(group)]
        at = own.edge_number(edge)
        gone = own.name, int(own.network.leave[at]), int(own.network.enter[at])
        return self.with_edits(replace(self.edits, edges=(*self.edits.edges, gone)))

    def distances(self, group: str, size: int = 512) -> Floats:
        """(S, S), metres, between S <= `size` evenly spread frames of all clips end to end."""
        count = len(self.material)
        frames = np.linspace(0, count - 1, min(size, count)).round().astype(int)
        return self._dissections[self.group_number(group)].windows.distances(frames, frames)

    def clip_motion(self, name: str, dancer: int = 0) -> Motion:
        """One of `names` as the graph holds it: with its centroids and links, if it is a take."""
        clip = index_of(name, self.names, "clip")
        frames, course = np.arange(*self.starts[clip : clip + 2]), self.material.course
        spot, yaw = course.spot[frames], course.yaw[frames]
        return self._motion(frames, np.stack([spot.imag, spot.real, yaw], axis=1), dancer)

    def node_motion(self, group: str, node: int, dancer: int = 0) -> Motion:
        """The whole body during a node, from the origin."""
        number = self.group_number(group)
        own = self.groups[number]
        rows = self.tape.piece(number, len(own.edges) + own.node_number(node))
        return self._motion(rows, None, dancer)

    def edge_motion(self, group: str, edge: int, dancer: int = 0) -> Motion:
        """The edge's source, its blend and its target. Other groups do as in the clips."""
        number = self.group_number(group)
        own = self.groups[number]
        at = own.edge_number(edge)
        source = self.tape.piece(number, len(own.edges) + int(own.network.source[at]))
        rows = np.r_[source, self.tape.piece(number, at)]
        if not own.edges[at].blended:
            return self._motion(rows, None, dancer)
        # On a tape of its own, all groups take this edge together.
        tape = Tape(
            self.material, self._parts, self._wiring, [own.network] * len(self.groups), self.blend
        )
        for other in range(len(self.groups)):
            tape.piece(other, at)
        return self._motion(rows, None, dancer, tape)

    def _motion(
        self, rows: Ints, places: Floats | None, dancer: int, tape: Tape | None = None
    ) -> Motion:
        tape = tape or self.tape
        places = walked(tape.strides, rows) if places is None else places
        pose = tape.assembled(np.repeat(rows[:, None], len(self.groups), axis=1), places)
        own = slice(*self.material.firsts[dancer : dancer + 2])
        return as_motion(self.material, dancer, pose[0][:, own], pose[1][:, own])


def dancer_of(clips: Sequence[Clip], settings: Settings) -> tuple[list[Clip], Anatomy]:
    markers = max(clips[0].skeleton.parents) < 0
    if settings.mirror:
        legs = [] if markers else find_legs(clips)
        clips = [*clips, *(mirrored(clip, legs) for clip in clips)]
    if markers:
        return rigged(clips, settings)
    if settings.centroids or settings.links or settings.contacts:
        raise BunrakuError("Centroids, links and contacts are for marker takes. Leave them out.")
    return list(clips), skeleton_anatomy(clips, settings.all_groups)
