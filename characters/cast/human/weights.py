"""Which joints move each point of the human.

The weights depend on the place alone, so layers of clothing bend as one and never cross.
"""

from __future__ import annotations

import numpy as np

from ....motion.arrays import Floats, Ints, ease
from .skeleton import ANKLE, ARMATURE, BALL, SIDES, WRIST

_REST = ARMATURE.rest


def body_weights(points: Floats) -> Floats:
    """(V, J) for `points` (V, 3) of the T-pose. Each hand counts as one piece."""
    weights = np.zeros((len(points), len(ARMATURE.index)))
    weights[:, 0] = 1

    def hand_down(joint: str, share: Floats) -> None:
        """Give `joint` a share of what its parent holds."""
        parent = weights[:, ARMATURE.index[ARMATURE.parent[joint] or joint]]
        weights[:, ARMATURE.index[joint]] = parent * share
        parent *= 1 - share

    x, y, z = points.T
    # The crease of the hip climbs outwards from the crotch, and the seat stretches widely.
    behind = ease(0.5 - z / 0.16)
    crease = 0.85 + 0.3 * np.minimum(np.abs(x), 0.13) - 0.03 * behind
    legs = _past(crease - y, 0.075 + 0.035 * behind)
    left = _past(x, 0.004 + 0.05 * ease((y - 0.74) / 0.1))
    weights[:, 0] -= legs
    for side, sign in SIDES:
        weights[:, ARMATURE.index[f"{side}UpLeg"]] = legs * (left if sign > 0 else 1 - left)
        hand_down(f"{side}Leg", _past(_REST["LeftLeg"][1] - y, 0.045 + 0.02 * ease(0.5 - z / 0.1)))
        hand_down(f"{side}Foot", _past(ANKLE[1] + 0.04 - y, 0.03))
        hand_down(f"{side}ToeBase", _past(z - BALL[2], 0.012 + 0.3 * np.minimum(y, 0.1)))

    up_or_out = y + np.maximum(
        np.abs(x) - 0.17, 0
    )  # The arms hang from the top of the spine alone.
    for joint in ("Spine", "Spine1", "Spine2"):
        hand_down(joint, _past(up_or_out - _REST[joint][1], 0.075))
    hand_down("Neck", _past(y - 1.47, 0.025) * _past(0.09 - np.abs(x), 0.02))
    hand_down("Head", _past(y - 1.51, 0.025))
    below = _REST["LeftArm"][1] - y
    for side, sign in SIDES:
        out = sign * x
        beside_ribs = _past(0.12 - below, 0.06)
        hand_down(f"{side}Shoulder", _past(out - 0.09, 0.06) * beside_ribs)
        hand_down(f"{side}Arm", _past(out - 0.182, 0.066))
        hand_down(f"{side}ForeArm", _past(out - _REST["LeftForeArm"][0], 0.04))
        hand_down(f"{side}Hand", _past(out - WRIST[0] + 0.005, 0.03))
    return weights


def with_fingers(weights: Floats, by_lumps: Floats) -> Floats:
    """`weights` (V, J) with the left hand's share dealt out to its fingers as in `by_lumps`."""
    hand, *fingers = ARMATURE.subtree["LeftHand"]
    result = weights.copy()
    result[:, fingers] = weights[:, [hand]] * by_lumps[:, fingers]
    result[:, hand] -= result[:, fingers].sum(axis=1)
    return result


def strongest_four(weights: Floats) -> tuple[Ints, Floats]:
    """The joints (V, 4) and their weights (V, 4), which sum to one, from `weights` (V, J)."""
    joints = np.argsort(-weights, axis=1, kind="stable")[:, :4]
    kept = np.take_along_axis(weights, joints, axis=1)
    kept[kept < 1e-3] = 0
    return np.where(kept > 0, joints, 0), kept / kept.sum(axis=1, keepdims=True)


def _past(distance: Floats, half_width: float | Floats) -> Floats:
    return ease(0.5 + distance / (2 * half_width))
