"""From VMC's messages to frames."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...motion import Frame, Weights
from ..face_names import our_name
from ..point_message import FARTHEST_M, MAX_NAME_LENGTH
from . import osc
from .decoder import BadPacket
from .unity import BONES
from .vmc_body import AT_REST, Body

FORGET_S = 2.0  # A bone or an expression that is not sent for so long has gone with its model.
MAX_WEIGHTS = 512

_BONE_NUMBERS = {bone.lower(): number for number, bone in enumerate(BONES)}
_ROOT, _FACE = -1, -2  # Parts of a frame, beside the bones' numbers.


class VmcDecoder:
    """VMC marks no frames, and apps spread one over any number of packets.

    So a frame ends when all its parts have come, when one comes again, or at `flush`.
    """

    def __init__(self) -> None:
        self.remark = ""
        self._body = Body()
        self._bones: dict[int, list[float]] = {}
        self._root: list[float] = list(AT_REST)
        self._unapplied: dict[str, float] = {}
        self._weights: dict[str, float] = {}
        self._weight_names: tuple[str, ...] = ()
        self._heard: dict[int | str, float] = {}
        self._expected: set[int] = set()
        self._fresh: set[int] = set()
        self._t = 0.0
        self._frames: list[Frame] = []

    def receive(self, packet: bytes, t: float) -> list[Frame]:
        messages = [each for each in osc.decode(packet) if each[0].startswith("/VMC/")]
        if not messages:
            raise BadPacket("they are OSC of another kind than VMC")
        self.remark = "The app sends no bones and no expressions. Load a model in it."
        for address, arguments in messages:
            if address == "/VMC/Ext/Bone/Pos" and (pose := _pose(arguments)):
                if (bone := _BONE_NUMBERS.get(arguments[0].lower())) is not None:
                    self._begin(bone, t)
                    self._bones[bone] = pose
            elif address == "/VMC/Ext/Root/Pos" and (pose := _pose(arguments)):
                self._begin(_ROOT, t)
                self._root = pose
            elif address == "/VMC/Ext/Blend/Val":
                self._hold(arguments)
            elif address == "/VMC/Ext/Blend/Apply" and self._unapplied:
                self._apply(t)
        if self._bones or self._weights:
            self.remark = ""
        if self._expected and self._fresh >= self._expected:
            self._end()
        frames, self._frames = self._frames, []
        return frames

    def flush(self) -> list[Frame]:
        self._end()
        frames, self._frames = self._frames, []
        return frames

    def _begin(self, part: int, t: float) -> None:
        if part in self._fresh:
            self._end()
        self._fresh.add(part)
        self._heard[part] = self._t = t

    def _hold(self, arguments: list[Any]) -> None:
        match arguments:
            case [str(name), float(value) | int(value), *_] if math.isfinite(value):
                if name and len(self._unapplied) < MAX_WEIGHTS:
                    self._unapplied[our_name(name[:MAX_NAME_LENGTH])] = min(max(value, 0.0), 1.0)

    def _apply(self, t: float) -> None:
        self._begin(_FACE, t)
        for name, value in self._unapplied.items():
            if name in self._weights or len(self._weights) < MAX_WEIGHTS:
                self._weights[name], self._heard[name] = value, t
        self._unapplied.clear()

    def _end(self) -> None:
        if not self._fresh:
            return
        self._fresh.clear()
        self._forget()
        self._expected = {part for part in self._heard if isinstance(part, int)}
        weights = None
        if self._weights:
            if (names := tuple(self._weights)) != self._weight_names:
                self._weight_names = names
            weights = Weights(self._weight_names, np.array(list(self._weights.values()), float))
        if self._bones:
            points, joints = self._body.pose(self._bones, self._root)
            names, links = joints.skeleton.names, joints.skeleton.links
            self._frames.append(
                Frame(self._t, points, names, links=links, weights=weights, joints=joints)
            )
        elif weights:
            self._frames.append(Frame(self._t, np.empty((0, 3)), (), weights=weights))

    def _forget(self) -> None:
        for part in [part for part, t in self._heard.items() if abs(self._t - t) > FORGET_S]:
            del self._heard[part]
            if isinstance(part, str):
                del self._weights[part]
            else:
                self._bones.pop(part, None)


def _pose(arguments: list[Any]) -> list[float] | None:
    """The position and the quaternion that follow a name, if they are such."""
    numbers = arguments[1:8]
    try:
        sound = math.hypot(*numbers) < FARTHEST_M and math.hypot(*numbers[3:]) > 1e-3
    except TypeError:
        return None
    return numbers if sound and len(numbers) == 7 and isinstance(arguments[0], str) else None
