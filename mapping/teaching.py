"""Make a puppet from a take, a character and a few pairs."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence

import numpy as np

from ..characters.character import Character
from ..characters.pose_names import find_pose
from ..characters.rig import Rig
from ..motion import BunrakuError, BunrakuWarning, Take
from .coaching import Coach
from .lesson import Kind, Lesson, Pair, pair_at, pair_over
from .mesh_repertoire import learn_mesh_repertoire
from .proposals import key_frames, key_poses
from .puppet import Puppet
from .repertoire import Repertoire
from .rig_repertoire import as_character, learn_rig_repertoire

MAX_PAIRS = 32
PROPOSED_PAIRS = 5
LEAST_MOTION_FRAMES = 6
LONGEST_MOTION_S = 30.0

Wanted = tuple[Kind, range, str]


def teach(
    take: Take,
    character: Character | Rig,
    pairs: Sequence[tuple[int | range, str]] = (),
    *,
    cycles: Sequence[tuple[range, str]] = (),
) -> Puppet:
    """Teach `character` to follow the performer of `take`.

    Args:
        character: A `Rig` is posed by its joints, so that its bones keep their length.
        pairs: Each a frame of the take and a pose of the character, as "ANIMATION:FRAME"; or a
            range of frames and a stretch, as "ANIMATION" or "ANIMATION:START-END". The first is
            the rest pose, and 4 to 8 work best. With none, the take's most distinct poses are
            paired with the character's.
        cycles: Each a range of frames in which a gesture is repeated, and the gait that it drives.
    """
    take = take.markers()
    if not pairs and not cycles:
        return _reviewed(_teach_unaided(take, character), take)
    wanted: list[Wanted] = [
        ("stretch", at, pose) if isinstance(at, range) else ("pose", range(at, at + 1), pose)
        for at, pose in pairs
    ]
    wanted.extend(("cycle", at, gait) for at, gait in cycles)
    _check_frames(wanted, take)
    animated = as_character(character) if isinstance(character, Rig) else character
    spans = [_find_span(animated, kind, pose) for kind, _, pose in wanted]
    keys = [(move, span.start) for move, span in spans if len(span) == 1]
    repertoire = learn_repertoire(character, keys)
    taught = tuple(
        _pair(take, frames, kind, repertoire, *span)
        for (kind, frames, _), span in zip(wanted, spans, strict=True)
    )
    return _reviewed(Puppet(repertoire, Lesson.from_take(take, taught)), take)


def learn_repertoire(
    character: Character | Rig, keys: Sequence[tuple[int, int]] = ()
) -> Repertoire:
    if isinstance(character, Rig):
        return learn_rig_repertoire(character, keys)
    return learn_mesh_repertoire(character, keys)


def _teach_unaided(take: Take, character: Character | Rig) -> Puppet:
    frames = key_frames(take, PROPOSED_PAIRS)
    repertoire = learn_repertoire(character)
    keys = key_poses(repertoire, len(frames))
    if len(keys) < 2:
        raise BunrakuError("the performer or the character never moves. Both need some poses.")
    taught = tuple(
        _pair(take, range(frame, frame + 1), "pose", repertoire, move, range(at, at + 1))
        for frame, (move, at) in zip(frames, keys, strict=False)
    )
    return Puppet(repertoire, Lesson.from_take(take, taught))


def _pair(
    take: Take, frames: range, kind: Kind, repertoire: Repertoire, move: int, span: range
) -> Pair:
    label, latents = repertoire.moves[move].part(span)
    if kind == "pose":
        return pair_at(take, frames.start, label, latents[0])
    return pair_over(take, frames, kind, label, latents)


def _find_span(character: Character, kind: Kind, pose: str) -> tuple[int, range]:
    """The index of an animation, and those of its frames that `pose` names."""
    if kind == "pose":
        move, frame = find_pose(character, pose)
        return move, range(frame, frame + 1)
    if ends := re.fullmatch(r"(.*:)?([0-9]{1,12})-([0-9]{1,12})", pose, re.DOTALL):
        move, start = find_pose(character, f"{ends[1] or ''}{ends[2]}")
        span = range(start, find_pose(character, f"{ends[1] or ''}{int(ends[3]) - 1}")[1] + 1)
    else:
        move = find_pose(character, f"{pose}:0")[0]
        span = range(character.examples[move].frames)
    if len(span) < 2:
        raise BunrakuError(f"'{pose}' is no motion. Name two or more frames of the character.")
    return move, span


def _check_frames(wanted: list[Wanted], take: Take) -> None:
    if not 2 <= len(wanted) <= MAX_PAIRS:
        raise BunrakuError(
            f"teaching takes 2 to {MAX_PAIRS} pairs, not {len(wanted)}: the rest pose, then the "
            "others. 4 to 8 work best."
        )
    if wanted[0][0] != "pose":
        raise BunrakuError("the first pair is the rest pose, so it must be a single frame.")
    for kind, frames, _ in wanted:
        if (
            kind != "pose"
            and not LEAST_MOTION_FRAMES <= len(frames) <= LONGEST_MOTION_S * take.rate
        ):
            raise BunrakuError(
                f"frames {frames.start}-{frames.stop} are no {kind}: it takes from "
                f"{LEAST_MOTION_FRAMES} frames to {LONGEST_MOTION_S:g} seconds."
            )
        for frame in (frames[0], frames[-1]):
            if not 0 <= frame < len(take):
                raise BunrakuError(
                    f"the take has no frame {frame}. Its frames are 0 to {len(take) - 1}."
                )


def _reviewed(puppet: Puppet, take: Take) -> Puppet:
    """Refuse a lesson that teaches nothing, and warn of one that will teach less than it means."""
    lesson, features = puppet.lesson, puppet.features
    if not puppet.gestures and puppet.pose_map.regression.input_power < 1e-8:
        raise BunrakuError("the performer has the same pose in every pair. Pick other frames.")
    usual = np.isfinite(take.points).all(axis=2).mean(axis=0) > 0.3
    if unused := [take.names[at] for at in np.setdiff1d(np.flatnonzero(usual), features.used)]:
        warnings.warn(
            f"{len(unused)} of {len(take.names)} points are missing in a taught frame, and are "
            f"not used: {', '.join(unused[:6])}.",
            BunrakuWarning,
            stacklevel=3,
        )
    for a, b in [] if puppet.pose_map.horizon_s else Coach(lesson, features).alike:
        warnings.warn(
            f"frames {lesson.pairs[a].frame} and {lesson.pairs[b].frame} are too alike to tell "
            "apart, so the puppet will mix their poses. Pick a more different frame for one.",
            BunrakuWarning,
            stacklevel=3,
        )
    return puppet
