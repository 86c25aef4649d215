"""The names under which apps send a face: ARKit's blend shapes and VRM's presets."""

from __future__ import annotations


def _both(*shapes: str) -> list[str]:
    return [shape + side for shape in shapes for side in ("Left", "Right")]


_EYE = ("Blink", "LookDown", "LookIn", "LookOut", "LookUp", "Squint", "Wide")

LIVE_LINK_ORDER = (
    *(f"eye{shape}{side}" for side in ("Left", "Right") for shape in _EYE),
    *("jawForward", "jawLeft", "jawRight", "jawOpen", "mouthClose", "mouthFunnel", "mouthPucker"),
    *_both("mouth", "mouthSmile", "mouthFrown", "mouthDimple", "mouthStretch"),
    *("mouthRollLower", "mouthRollUpper", "mouthShrugLower", "mouthShrugUpper"),
    *_both("mouthPress", "mouthLowerDown", "mouthUpperUp", "browDown"),
    *("browInnerUp", *_both("browOuterUp"), "cheekPuff", *_both("cheekSquint", "noseSneer")),
    "tongueOut",
)
ARKIT = tuple(sorted(LIVE_LINK_ORDER))  # Left and right are the face's own: its left is +X.

# From VRM 1.0's names, which we use, to those of 0.x, which VMC does.
PRESETS = {
    **{"aa": "A", "ih": "I", "ou": "U", "ee": "E", "oh": "O"},
    **{"happy": "Joy", "angry": "Angry", "sad": "Sorrow", "relaxed": "Fun"},
    **{"surprised": "Surprised", "neutral": "Neutral"},
    **{"blink": "Blink", "blinkLeft": "Blink_L", "blinkRight": "Blink_R"},
    **{f"look{way}": f"Look{way}" for way in ("Up", "Down", "Left", "Right")},
}

_OURS = {name.lower(): name for name in (*ARKIT, *PRESETS)} | {
    old.lower(): name for name, old in PRESETS.items()
}


def our_name(name: str) -> str:
    """An ARKit or a VRM 1.0 name for any spelling of one. A model's own names stay."""
    return _OURS.get(name.lower(), name)
