"""One group's graph as its user sees it: named nodes and edges."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Ints
from .distances import Windows
from .material import Material
from .naming import index_of
from .network import Network, choose_threshold, pruned
from .parts import Part
from .settings import Edits, Settings
from .transitions import find_candidates

GAP_S = 0.2
_MOST_NODES = 5000
PLAIN = "plain"  # The style of a clip that was given none.


@dataclass(frozen=True)
class Node:
    """Frames `start:stop` of a clip.

    Attributes:
        id: Its first frame in all clips end to end, so it outlasts edits.
        move: The id of the first node that does the same move. The others do it in other styles.
    """

    id: int
    clip: str
    start: int
    stop: int
    style: str
    move: int


@dataclass(frozen=True)
class Edge:
    """From the end of the node `source` into the node `target`, both by id.

    Attributes:
        blended: False if the clip just plays on.
        distance: Metres RMS between the two runs that are blended.
    """

    id: int
    source: int
    target: int
    blended: bool
    distance: float


@dataclass(frozen=True, eq=False)
class GroupGraph:
    """Attributes:
    joints: The names of its joints or markers.
    threshold: As given or chosen, metres, and likewise `gap`, frames.
    kept: The share of all frames that some path plays.
    """

    name: str
    joints: tuple[str, ...]
    threshold: float
    gap: int
    kept: float
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    network: Network

    def node_number(self, node: int) -> int:
        return self._number("node", node, self.nodes)

    def edge_number(self, edge: int) -> int:
        return self._number("edge", edge, self.edges)

    def _number(self, kind: str, wanted: int, among: Sequence[Node | Edge]) -> int:
        for at, each in enumerate(among):
            if each.id == wanted:
                return at
        raise BunrakuError(f"'{self.name}' has no {kind} {wanted}. It may have been pruned.")


class Dissection:
    """All about a group that deleting nodes and edges leaves as it is."""

    def __init__(
        self, material: Material, part: Part, names: Sequence[str], settings: Settings, blend: int
    ) -> None:
        self._material, self._part, self._names, self._blend = material, part, names, blend
        self._name = part.group.name
        least = -(-len(material) // _MOST_NODES)
        self._gap = part.group.gap or settings.gap or max(round(GAP_S * material.rate), least)
        if self._gap < least:
            raise BunrakuError(
                f"A gap of {self._gap} would cut {len(material):,} frames into over "
                f"{_MOST_NODES:,} nodes. Use {least} or more."
            )
        self._styles = [PLAIN] * len(names)
        originals = len(names) // (2 if settings.mirror else 1)
        for clip, style in settings.styles:
            for at in range(index_of(clip, names, "clip"), len(names), originals):
                self._styles[at] = style
        self.windows = Windows(material, part, blend)
        styles, spans = np.unique(self._styles, return_inverse=True)[1], self._spans(settings)
        self._found = find_candidates(
            material, self.windows, styles, spans, gap=self._gap, blend=blend
        )
        given = part.group.threshold or settings.threshold
        self._threshold = given or choose_threshold(self._found, material.starts, blend)

    def graph(self, edits: Edits) -> GroupGraph:
        material, starts = self._material, self._material.starts
        spans, jumps = (
            [e[1:] for e in each if e[0] == self._name] for each in (edits.nodes, edits.edges)
        )
        network = pruned(self._found, starts, self._threshold, self._blend, spans, jumps)
        if network is None:
            raise BunrakuError(self._why_no_loop())
        ids = network.start.tolist()
        clips: list[int] = material.clip_of(network.start).tolist()
        moves = self._moves(network, clips)
        nodes = tuple(
            Node(
                id_,
                self._names[c],
                id_ - int(starts[c]),
                stop - int(starts[c]),
                self._styles[c],
                ids[move],
            )
            for id_, c, stop, move in zip(ids, clips, network.stop.tolist(), moves, strict=True)
        )
        columns = (
            network.leave * len(material) + network.enter,
            network.start[network.source],
            network.start[network.target],
            network.blended,
            network.distance,
        )
        edges = tuple(map(Edge, *(column.tolist() for column in columns)))
        dancer, own = material.dancers[0], self._part.joints[~self._part.sockets]
        joints = tuple(dancer.names[at] for at in own if dancer.hidden <= at < len(dancer.names))
        kept = float(network.played.mean())
        return GroupGraph(
            self._name, joints, self._threshold, self._gap, kept, nodes, edges, network
        )

    def _moves(self, network: Network, clips: list[int]) -> list[int]:
        """For each node the first of its move. The nearest join first, one of each style."""
        members = [[node] for node in range(len(clips))]
        styles = np.array([self._styles[clip] for clip in clips])
        if len(set(styles)) > 1:
            firsts: Ints = network.start
            apart = self.windows.distances(firsts, firsts)
            pairs = np.argwhere((apart < self._threshold) & (styles[:, None] != styles))
            for a, b in pairs[np.argsort(apart[pairs[:, 0], pairs[:, 1]], kind="stable")].tolist():
                joined = members[a] + members[b]
                if len(set(styles[joined])) == len(joined):
                    for node in joined:
                        members[node] = joined
        return [min(each) for each in members]

    def _spans(self, settings: Settings) -> list[tuple[int, int]]:
        """The hand cuts, less what the blends into and out of them need at the ends of a clip."""
        spans, groups = [], [group.name for group in settings.all_groups]
        for cut in settings.cuts:
            if cut.group and groups[index_of(cut.group, groups, "group")] != self._name:
                continue
            clip = index_of(cut.clip, self._names, "clip")
            first, end = self._material.starts[clip : clip + 2].tolist()
            margin = self._blend + 1
            start, stop = first + max(cut.start, margin), min(first + cut.stop, end - margin)
            if cut.start < 0 or first + cut.stop > end or start >= stop:
                raise BunrakuError(
                    f"{cut.clip}: frames {cut.start} to {cut.stop} make no node. "
                    f"Cut between frames {margin} and {end - first - margin}."
                )
            if any(start < b and a < stop for a, b in spans):
                raise BunrakuError(f"{cut.clip}: two cuts overlap at frame {cut.start}. Move one.")
            spans.append((start, stop))
        return spans

    def _why_no_loop(self) -> str:
        starts, rate = self._material.starts, self._material.rate
        if pruned(self._found, starts, self._threshold, self._blend):
            return f"Without that, '{self._name}' has no loop left. Delete something else."
        tried = np.unique(self._found.distance[self._found.distance > self._threshold])
        for threshold in tried[:: len(tried) // 50 + 1].tolist() + tried[-1:].tolist():
            if pruned(self._found, starts, threshold, self._blend):
                return (
                    f"'{self._name}' cannot loop: no pose comes back to within "
                    f"{self._threshold:.3g} m. Add longer clips, or raise the threshold to "
                    f"{threshold + 0.001:.3f}."
                )
        longest = int(np.diff(starts).argmax())
        return (
            f"{self._names[longest]}: at {np.diff(starts).max() / rate:.2f} s it is too short to "
            f"loop. Give a clip that comes back to one of its poses, more than {self._gap} frames "
            f"later and with {self._blend / rate:.1f} s to spare, or lower the gap."
        )
