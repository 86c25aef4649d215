"""A whole take on a humanoid. It is the live path, with what the future tells."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...characters.rig import RigPose
from ...motion import BunrakuError, Take
from ...motion.arrays import Floats
from ...motion.fitting.gaps import bridge
from ...motion.human.reader import HumanReader
from ...motion.rotations import make_continuous
from ...motion.timing import frame_times
from .figure import Figure
from .footing import LIFT, ON_BALL, Footing
from .humanoid import Humanoid

LONGEST_GAP_S = 0.3  # Shorter ones are bridged by a straight line.
TREMBLE_S = 0.04
SHORTEST_STEP_S = 1e-4


def retarget_take(take: Take, humanoid: Humanoid) -> RigPose:
    """One pose for each frame. A T-pose that was added before the motion shows its first frame.

    Raises:
        BunrakuError: The take holds no person.
    """
    turns, legs, noisy = _read(take)
    times = frame_times(take)
    steps = np.maximum(np.r_[1 / take.rate, np.diff(times), 1 / take.rate], SHORTEST_STEP_S)
    # The way back learns the floor and the feet's level for the start. The way there notices each
    # step a little late, and the way back as much too early.
    footing, frames = Footing(), range(len(take))
    passes = []
    for order in (frames[::-1], frames, frames[::-1]):
        footing.forget()
        levelled, late = turns.copy(), order.step < 0
        watched = {
            at: footing.step(levelled[at], legs[at], steps[at + late], noisy) for at in order
        }
        passes.append((levelled, [watched[at] for at in frames]))
    (levelled, there), (_, back) = passes[1:]

    figure, poses = Figure(humanoid), []
    for at in frames:
        stance, at_once = (there[at][0] + back[at][0]) / 2, at == 0 or (there[at][1] and not noisy)
        # Each way sees at once that the floor falls, as on stairs, and only later that it rises.
        stance[LIFT:ON_BALL] = np.minimum(there[at][0], back[at][0])[LIFT:ON_BALL]
        poses.append(figure.show(levelled[at], stance, steps[at], noisy=noisy, at_once=at_once))
    return RigPose(
        make_continuous(np.stack([pose.rotations for pose in poses])),
        np.stack([pose.translations for pose in poses]),
        np.tile(humanoid.rig.rest.weights, (len(take), 1)),
    )


def _read(take: Take) -> tuple[Floats, Floats, bool]:
    """The turns (T, roles, 4), the legs (T, 2, 3, 3), and whether a camera guessed them."""
    if not len(take):
        raise BunrakuError("The take has no frames. Record or export it again.")
    take, reader = take if take.joints else take.markers(), HumanReader()
    for at in range(0, len(take), len(take) // 400 + 1):  # It learns hinges and a headband's tilt.
        reader.sense(take.frame(at))
    if not take.joints:
        take = replace(take, points=_tidied(take, TREMBLE_S * reader.noisy))
    readings = [reader.sense(take.frame(at)) for at in range(len(take))]
    turns, legs = (np.stack(part) for part in zip(*readings, strict=True))
    seen = np.flatnonzero(~np.isnan(turns).all(axis=(1, 2)))
    if not len(seen):
        raise BunrakuError(
            "No one is seen in any frame of the take. Use a take that shows a person."
        )
    if _starts_in_added_pose(turns):
        turns[0], legs[0] = turns[1], legs[1]
    return turns, legs, reader.noisy


def _tidied(take: Take, blur_s: float) -> Floats:
    """The points with short gaps bridged, and blurred in time without any lag."""
    from scipy.ndimage import binary_opening, gaussian_filter1d

    points = np.array(take.points, float)
    missing = np.isnan(points).any(axis=2)
    longest = np.ones((round(LONGEST_GAP_S * take.rate) + 1, 1), bool)
    lost = np.asarray(binary_opening(missing, longest), bool)
    for point in np.flatnonzero(missing.any(axis=0) & ~missing.all(axis=0)):
        points[:, point] = bridge(points[:, point])
    points[lost] = np.nan
    if blur_s:
        there, frames = ~np.isnan(points), blur_s * take.rate
        total, weight = (
            gaussian_filter1d(each, frames, axis=0) for each in (np.nan_to_num(points), 1.0 * there)
        )
        points[there] = total[there] / weight[there]
    return points


def _starts_in_added_pose(turns: Floats) -> bool:
    if len(turns) < 3:
        return False
    cosines = np.abs(np.einsum("tri,tri->tr", turns[:2], turns[1:3]))
    first, second = np.nansum(np.arccos(np.minimum(cosines, 1)), axis=1)
    return bool(first > 1 and first > 2 * second)
