"""A pose and a face as the datagrams of one VMC frame."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator

import numpy as np

from ...motion import Weights
from ...motion.roles import HumanPose
from ...motion.rotations import identity, inverse, multiply
from ..face_names import ARKIT, PRESETS, our_name
from . import osc
from .unity import BONES, OTHER_HAND, PARENTS, USUAL_OFFSETS

_CHEST, _UPPER_CHEST = BONES.index("Chest"), BONES.index("UpperChest")
_ARKIT = frozenset(ARKIT)


def encode_vmc(
    pose: HumanPose | None, weights: Weights | None, seconds: float, *, omit: Collection[str] = ()
) -> list[bytes]:
    """Args:
    weights: If they hold no VRM preset, the plainest ones are derived from their ARKit shapes.
    seconds: The sender's clock.
    omit: "arkit" or "presets", for a model that has both and would add them up.
    """
    messages = [osc.encode("/VMC/Ext/OK", 1), osc.encode("/VMC/Ext/T", float(seconds))]
    if pose is not None:
        messages += _body(pose)
    if weights is not None:
        messages += _face(weights, omit)
    return osc.bundles(messages)


def _body(pose: HumanPose) -> Iterator[bytes]:
    turns = np.array(pose.turns, float)
    # Many models have no upper chest, and would lose its turn for the head and the arms too.
    turns[_CHEST] = turns[_UPPER_CHEST]
    local = multiply(inverse(np.vstack([turns, identity()])[list(PARENTS)]), turns)
    rows = np.hstack([USUAL_OFFSETS, local])
    rows[0, :3] = pose.hips
    yield osc.encode("/VMC/Ext/Root/Pos", "root", 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0)
    for bone, row in zip(BONES, (rows * OTHER_HAND).tolist(), strict=True):
        if bone != "Jaw" and math.isfinite(sum(row)):  # Unity often takes a lock of hair for a jaw.
            yield osc.encode("/VMC/Ext/Bone/Pos", bone, *row)


def _face(weights: Weights, omit: Collection[str]) -> Iterator[bytes]:
    # A face that is out of sight relaxes, where a receiver would hold its last values.
    values = np.clip(np.nan_to_num(weights.values), 0, 1).tolist()
    face = dict(zip(map(our_name, weights.names), map(float, values), strict=True))
    if face.keys().isdisjoint(PRESETS) and not _ARKIT.isdisjoint(face):
        face |= _presets(face)
    for name, value in face.items():
        kind = "arkit" if name in _ARKIT else "presets" if name in PRESETS else "own"
        if kind not in omit and name != "_neutral":
            yield osc.encode("/VMC/Ext/Blend/Val", PRESETS.get(name, name), value)
    yield osc.encode("/VMC/Ext/Blend/Apply")


def _presets(face: dict[str, float]) -> dict[str, float]:
    """Blinks, vowels and a smile. Gaze is left to the eyes' bones."""

    def of(*shapes: str) -> float:
        return sum(face.get(shape, 0.0) for shape in shapes) / len(shapes)

    opened = max(of("jawOpen") - of("mouthClose"), 0.0)
    rounded = max(of("mouthFunnel"), of("mouthPucker"))
    spread = of("mouthStretchLeft", "mouthStretchRight") * (1 - rounded)
    return {
        "blinkLeft": of("eyeBlinkLeft"),
        "blinkRight": of("eyeBlinkRight"),
        "aa": opened * (1 - rounded - spread),
        "ih": spread * (1 - opened),
        "ou": rounded * (1 - opened),
        "ee": spread * opened,
        "oh": rounded * opened,
        "relaxed": of("mouthSmileLeft", "mouthSmileRight"),  # "happy" often shuts the eyes.
    }
