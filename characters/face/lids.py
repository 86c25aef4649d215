"""How the eyelids move: over the eyeball, and far enough to meet."""

from __future__ import annotations

import numpy as np

from ...motion.arrays import Floats, ease, unit
from .skin import EYE_ANGLES, EYE_RINGS, LID_THICKNESS, Skin

# A morph moves in a straight line, so half way a lid would cut into the ball. The ball gives way.
RETREAT = 0.11  # Of its radius, in a blink.
_CARRIED = np.interp(EYE_RINGS, (0, 0.15, 0.21, 1), (1, 0.95, 0.9, 0))
_UPPER = np.sin(EYE_ANGLES) > 1e-6


def lid_offsets(skin: Skin, eye: int) -> dict[str, Floats]:
    """Offsets (V, 3) for the left eye, 0, or the right, by ARKit names without their side."""
    outward = (1 - 2 * eye) * np.cos(EYE_ANGLES)
    inner, outer = ease((0.9 - outward) / 1.8), ease((0.9 + outward) / 1.8)
    # The shares of the opening that the upper and the lower lid cover.
    moves = {
        "eyeBlink": (0.76, 0.27),
        "eyeSquint": (0.1, 0.22),
        "eyeWide": (-0.2, -0.06),
        "eyeLookDown": (0.2, -0.04),
        "eyeLookUp": (-0.1, 0.05),
        "cheekSquint": (0.0, 0.2),
        "browDown": (0.42 * inner, 0.0),
        "browInnerUp": (0.3 * outer - 0.1 * inner, 0.0),
        "browOuterUp": (-0.28 * outer, 0.0),
        "noseSneer": (0.0, 0.15 * inner),
    }
    return {name: _covering(skin, eye, np.where(_UPPER, *move)) for name, move in moves.items()}


def lid_stiffness(skin: Skin) -> Floats:
    """(V,), 1 on the rims of the eyes, which must stay on the ball, and 0 beyond their rings."""
    stiffness = np.zeros(len(skin.vertices))
    stiffness[skin.lids] = 1 - ease((EYE_RINGS[:, None] - 0.15) / 0.85)
    stiffness[skin.tucks] = 1
    return stiffness


def _covering(skin: Skin, eye: int, shares: Floats) -> Floats:
    ball, rings = skin.eyeballs[eye], skin.vertices[skin.lids[eye]]
    rim, opposite = rings[0], rings[0, -np.arange(len(shares))]
    aimed = rim + shares[:, None] * (opposite - rim) - ball.center
    # The upper lid passes before the lower, so that more than a full blink does no harm.
    lift = 0.08 * np.maximum(shares, 0) * _UPPER
    step = ball.center + unit(aimed) * (ball.radius * (1 + LID_THICKNESS + lift))[:, None] - rim
    step[np.abs(np.sin(EYE_ANGLES)) < 1e-6] = 0
    offsets = np.zeros_like(skin.vertices)
    offsets[skin.lids[eye]] = ball.under(rings + _CARRIED[:, None, None] * step) - rings
    offsets[skin.tucks[eye]] = 0.85 * step
    return offsets
