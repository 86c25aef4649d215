"""Reads frames from QTM."""

from __future__ import annotations

import math

import numpy as np

from ....motion import Axes, Frame
from ....motion.arrays import Floats
from ....motion.axes import Up
from ...formats.names import printable
from ..cloud import NO_POINTS, Cloud
from ..conversation import DeadEnd, Heard
from ..decoder import BadPacket
from ..fields import Fields
from . import wire
from .parameters import Parameters, read_parameters

VERSIONS = ("1.25", "1.19", "1.13", "1.8")  # What is read here is the same in all of them.
ASK_EVERY_S = 0.5
_HALF_TURNS = {"x": (-1, -1, 1), "y": (1, -1, -1), "z": (1, -1, -1)}


class QtmClient:
    def __init__(self, up: Up | None = None) -> None:
        self.remark = ""
        self._up: Up | None = up
        self._packets, self._cloud = wire.Packets(), Cloud()
        self._parameters = Parameters()
        self._versions = list(VERSIONS)
        self._commands = [f"Version {VERSIONS[0]}"]
        self._agreed = self._stale = self._streaming = False
        self._asked_at = -math.inf

    def requests(self, t: float) -> list[bytes]:
        commands, self._commands = self._commands, []
        if self._stale and abs(t - self._asked_at) > ASK_EVERY_S:
            self._asked_at = t
            commands.append("GetParameters General 3D 6D")
        return [wire.text_packet(wire.COMMAND, command) for command in commands]

    @np.errstate(all="ignore")  # Any bits may stand where a number should.
    def receive(self, data: bytes, t: float) -> Heard:
        heard: Heard = []
        try:
            for kind, body in self._packets.feed(data):
                try:
                    if kind == wire.DATA:
                        heard.append(self._frame(Fields(body), t))
                    else:
                        self._note(kind, wire.text_of(body))
                except DeadEnd:
                    raise
                except BadPacket as error:
                    heard.append(error)
        except DeadEnd as error:
            heard.append(error)
        return heard

    def _note(self, kind: int, text: str) -> None:
        if kind == wire.COMMAND and text.lower().startswith("version set"):
            self._agreed = self._stale = True
        elif kind == wire.ERROR and not self._agreed and "version" in text.lower():
            self._versions = self._versions[1:]
            if not self._versions:
                raise DeadEnd(f"they refuse the protocol versions {', '.join(VERSIONS)}")
            self._commands.append(f"Version {self._versions[0]}")
        elif kind == wire.ERROR:
            self.remark = f'answers "{printable(text)[:100]}"'
        elif kind == wire.XML:
            parameters = read_parameters(text)
            self._cloud.label(parameters.markers + parameters.bodies)
            self._parameters, self._stale = parameters, False
            if not self._streaming:
                self._commands.append("StreamFrames AllFrames 3D 3DNoLabels 6D")
                self._streaming = True
        elif kind == wire.NO_MORE_DATA:
            self.remark, self._streaming = "is not measuring", False
        elif kind == wire.EVENT:  # Such as a new measurement, which may have other markers.
            self._stale = self._agreed

    def _frame(self, fields: Fields, t: float) -> Frame:
        microseconds, _, components = fields.unpack(wire.FRAME_HEAD)
        found: dict[int, Floats] = {}
        for _ in range(components):
            size, kind = fields.u32(), fields.u32()
            if size < wire.HEAD.size:
                raise BadPacket("a component of theirs has no size")
            component = Fields(fields.take(size - wire.HEAD.size))
            if kind in wire.ITEMS:
                count, _ = component.unpack("<II")
                found[kind] = component.array(wire.ITEMS[kind], count)["at"]
        known = self._parameters
        markers, bodies = found.get(wire.LABELED, NO_POINTS), found.get(wire.BODIES, NO_POINTS)
        unlabeled = found.get(wire.UNLABELED, NO_POINTS)
        # Until the new names come, no name is better than a wrong one.
        if len(markers) != len(known.markers):
            self._stale |= wire.LABELED in found
            unlabeled = np.concatenate([markers, unlabeled])
            markers = np.full((len(known.markers), 3), np.nan)
        if len(bodies) != len(known.bodies):
            self._stale |= wire.BODIES in found
            bodies = np.full((len(known.bodies), 3), np.nan)
        labeled = np.concatenate([markers, bodies])
        if known.upside_down and not self._up:
            labeled, unlabeled = labeled * _HALF_TURNS[known.up], unlabeled * _HALF_TURNS[known.up]
        self.remark = ""
        axes = Axes(self._up or known.up, wire.UNIT_M)
        return self._cloud.frame(labeled, unlabeled, axes, microseconds / 1e6, t)
