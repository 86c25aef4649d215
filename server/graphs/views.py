"""What the page is shown of a project: its sheet, its motions and the frames of its dance."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import count

import numpy as np
from pydantic import BaseModel

from ...library import graphs
from ...motion import Clip, Frame, Take
from ...motion.arrays import Floats
from ...motion.human import Tree, find_roles
from ...motion.rotations import rotate
from ..cast import NotInShowError
from ..messages import graphs as wire
from .bench import Bench
from .dance import Dance
from .project import Motion, in_pairs

REEL_RATE = 30
MOST_POISES = 12
MATRIX_SIZE = 400


def sheet(bench: Bench, saved: list[str], warnings: list[str]) -> wire.GraphSheet:
    project, graph = bench.project, bench.graph
    names = graph.names if graph else [files[0] for files in project.clips]
    lengths = [len(project.files[files[0]]) for files in project.clips]
    files = project.clips + [[]] * (len(names) - len(project.clips))
    settings = replace(project.settings, groups=project.settings.all_groups)
    frames = np.diff(graph.starts).tolist() if graph else lengths
    return wire.GraphSheet(
        name=project.name,
        revision=bench.revision,
        built_in=project.built_in,
        unsaved=bench.unsaved,
        saved=saved,
        clips=[
            wire.GraphClip(name=name, files=own, frames=length)
            for name, own, length in zip(names, files, frames, strict=True)
        ],
        couples=project.couples,
        pairable=project.couples or bool(in_pairs(project.files)),
        rate=project.rate,
        settings=wire.GraphSettings.model_validate(asdict(settings)),
        bodies=[_body(_take(motion), bench) for motion in _clip(bench, names[0])],
        networks=[
            wire.GraphNetwork.model_validate(group, from_attributes=True)
            for group in (graph.groups if graph else ())
        ],
        problem=bench.problem,
        deleted=len(project.edits.nodes) + len(project.edits.edges),
        places=project.places,
        play=bench.play,
        can_undo=bool(bench.past),
        can_redo=bool(bench.future),
        warnings=warnings,
    )


def clip_reel(bench: Bench, name: str) -> bytes:
    return _reel(_clip(bench, name), bench)


def piece_reel(bench: Bench, piece: wire.GraphPiece) -> bytes:
    graph = bench.whole()
    motion = graph.node_motion if piece.kind == "node" else graph.edge_motion
    return _reel([motion(piece.group, piece.id, at) for at in range(graph.dancers)], bench)


def matrix(bench: Bench, group: str) -> bytes:
    return bench.whole().distances(group, MATRIX_SIZE).astype("<f4").tobytes()


def beat(dance: Dance, revision: int) -> bytes:
    steps = dance.now()
    poises = [
        wire.GraphPoise(x=x, z=z, imbalance=step.imbalance, twist=math.degrees(step.twist))
        for step in steps[:MOST_POISES]
        for x, _, z in [step.centre]
    ]
    nodes, edges = _lit(dance, steps)
    head = wire.GraphBeat(
        revision=revision,
        t=steps[0].t,
        nodes=nodes,
        edges=edges,
        poises=poises,
        softened=sorted({name for step in steps for name in step.softened}),
        collisions=dance.collisions,
        advice=dance.unheard,
    )
    return _packet(head, np.concatenate([_with_tips(step.frame) for step in steps]))


def _lit(dance: Dance, steps: Sequence[graphs.Step]) -> tuple[list[int | None], list[int | None]]:
    """The active nodes and edges of the first dancer who is not wholly a live performer."""
    step = next((step for step in steps if set(step.nodes) != {None}), steps[0])
    if dance.graph.dancers == 1 or dance.play.live is None:
        return list(step.nodes), list(step.edges)
    # A performer's partner plays a graph of its own, so only its frames tell where it is.
    frame, nodes = step.frames[0] or 0, dance.graph.groups[0].nodes
    return [next((n.id for n in nodes if 0 <= frame - n.id < n.stop - n.start), None)], [None]


def _clip(bench: Bench, name: str) -> list[Motion]:
    if graph := bench.graph:
        return [graph.clip_motion(name, dancer) for dancer in range(graph.dancers)]
    for files in bench.project.clips:
        if files[0] == name:
            return [bench.project.files[each] for each in files]
    raise NotInShowError(f"The project has no clip '{name}'.")


def _take(motion: Motion) -> Take:
    return motion.to_take() if isinstance(motion, Clip) else motion.markers()


def _reel(motions: Sequence[Motion], bench: Bench) -> bytes:
    takes = [_take(motion) for motion in motions]
    stride, frames = max(round(takes[0].rate / REEL_RATE), 1), min(map(len, takes))
    points = np.concatenate([_with_tips(take)[:frames:stride] for take in takes], axis=1)
    bodies = [_body(take, bench) for take in takes]
    head = wire.GraphReel(rate=takes[0].rate / stride, frames=len(points), bodies=bodies)
    return _packet(head, points)


def _body(take: Take, bench: Bench) -> wire.GraphBody:
    names, settings = list(take.names), bench.project.settings
    groups = bench.graph.groups if bench.graph else settings.all_groups
    owners = {joint: at for at, group in enumerate(groups) for joint in group.joints}
    skeleton = take.joints and take.joints.skeleton
    carriers = [tip.joint for tip in skeleton.tips] if skeleton else []
    edges = [(names.index(a), names.index(b)) for a, b in settings.links if {a, b} <= {*names}]
    return wire.GraphBody(
        names=names,
        points=len(names) + len(carriers),
        links=[*(skeleton.links if skeleton else edges), *zip(carriers, count(len(names)))],
        roles=find_roles(Tree.of(skeleton)) if skeleton else {},
        groups=[owners.get(names[at], 0) for at in (*range(len(names)), *carriers)],
        markers=not skeleton,
    )


def _with_tips(motion: Take | Frame) -> Floats:
    """(..., P + tips, 3). Without its tip, a foot that has no toe joint would have no length."""
    if not motion.joints or not (tips := motion.joints.skeleton.tips):
        return motion.points
    joints, offsets = [tip.joint for tip in tips], np.array([tip.offset for tip in tips])
    ends = motion.points[..., joints, :] + rotate(motion.joints.turns[..., joints, :], offsets)
    return np.concatenate([motion.points, ends], axis=-2)


def _packet(head: BaseModel, points: Floats) -> bytes:
    """The length of the JSON, the JSON padded to four bytes, and the points."""
    text = head.model_dump_json().encode()
    text += b" " * (-len(text) % 4)
    return len(text).to_bytes(4, "little") + text + points.astype("<f4").tobytes()
