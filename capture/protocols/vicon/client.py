"""Reads frames from Nexus, Shogun or Tracker."""

from __future__ import annotations

import math

import numpy as np

from ....motion import Axes, Frame
from ....motion.axes import Up
from ..cloud import NO_POINTS, Cloud, Places
from ..conversation import Heard
from ..decoder import BadPacket
from ..fields import Fields
from . import wire

_LASTING = (wire.STREAM_INFO, wire.SUBJECT, wire.APPLICATION)
_PASSING = (wire.FRAME_INFO, wire.LABELED, wire.UNLABELED, wire.SEGMENTS)


class ViconClient:
    remark = ""

    def __init__(self, up: Up | None = None) -> None:
        self._up: Up | None = up
        self._packets, self._cloud = wire.Packets(), Cloud()
        self._requests: list[bytes] = []
        self._lasting: wire.Objects = {}
        self._passing: wire.Objects = {}
        self._describe({})

    def requests(self, t: float) -> list[bytes]:
        requests, self._requests = self._requests, []
        return requests

    @np.errstate(all="ignore")  # Any bits may stand where a number should.
    def receive(self, data: bytes, t: float) -> Heard:
        heard: Heard = []
        for objects in self._packets.feed(data):
            try:
                heard += [objects] if isinstance(objects, BadPacket) else self._read(objects, t)
            except BadPacket as error:
                heard.append(error)
        return heard

    def _read(self, objects: wire.Objects, t: float) -> list[Frame]:
        if wire.KINDS in objects:
            offered = Fields(objects[wire.KINDS][0]).array(wire.NUMBER).tolist()
            wanted = {*_LASTING, *_PASSING}.intersection(offered) | {wire.CONTENTS}
            push = (wire.REQUEST_FRAME, b"\1")
            self._requests = [wire.packet([wire.kinds_object(wanted)]), wire.packet([push])]
        unchanged = _unchanged(objects)
        if any(kind in objects for kind in _LASTING):
            lasting = _updated(self._lasting, objects, _LASTING, unchanged)
            if lasting != self._lasting:
                self._describe(lasting)
                self._lasting = lasting
        if wire.FRAME_INFO not in objects:
            return []
        self._passing = _updated(self._passing, objects, _PASSING, unchanged)
        return [self._frame(self._passing, t)]

    def _describe(self, objects: wire.Objects) -> None:
        ticks, y_up = 0, False
        for payload in objects.get(wire.STREAM_INFO, ()):
            (ticks,) = Fields(payload).unpack("<q")
        for payload in objects.get(wire.APPLICATION, ()):
            y_up = Fields(payload).take(1) == b"\1"
        labels: list[str] = []
        markers: dict[int, int] = {}
        props: dict[int, int] = {}
        for fields in map(Fields, objects.get(wire.SUBJECT, ())):
            subject, name, segments = fields.u32(), fields.counted_name(), fields.u32()
            for _ in range(segments):
                fields.take(32)  # Its parent, its number and its bounds.
                fields.counted_name()
            for _ in range(fields.u32()):
                markers[wire.marker_key(subject, fields.u32())] = len(labels)
                labels.append(f"{name}:{fields.counted_name()}")
            if segments == 1:
                props[subject] = len(labels)
                labels.append(name)
        self._cloud.label(labels)
        self._count, self._markers, self._props = len(labels), Places(markers), props
        self._period_s = ticks / wire.TICKS_A_SECOND if ticks > 0 else math.nan
        self._axes = Axes(self._up or ("y" if y_up else "z"), wire.UNIT_M)

    def _frame(self, objects: wire.Objects, t: float) -> Frame:
        labeled, unlabeled = np.full((self._count, 3), np.nan), [NO_POINTS]
        for payload in objects[wire.UNLABELED]:
            unlabeled.append(Fields(payload).array(wire.UNLABELED_POINT)["at"])
        for payload in objects[wire.LABELED]:
            points = Fields(payload).array(wire.LABELED_POINT)
            places = self._markers.of(points["key"])
            known = places >= 0
            labeled[places[known]] = points["at"][known]
            unlabeled.append(points["at"][~known])
        for fields in map(Fields, objects[wire.SEGMENTS]):
            place = self._props.get(fields.u32())
            if place is not None and len(segments := fields.array(wire.SEGMENT)):
                labeled[place] = segments["at"][0]
        stamp_s = Fields(objects[wire.FRAME_INFO][0]).u32() * self._period_s
        return self._cloud.frame(labeled, np.concatenate(unlabeled), self._axes, stamp_s, t)


def _unchanged(objects: wire.Objects) -> list[int]:
    if wire.CONTENTS not in objects:
        return []
    fields = Fields(objects[wire.CONTENTS][0])
    fields.take(8 * fields.u32())  # How many objects of each kind follow.
    return fields.array(wire.NUMBER).tolist()


def _updated(
    old: wire.Objects, new: wire.Objects, kinds: tuple[int, ...], unchanged: list[int]
) -> wire.Objects:
    """A kind that a packet leaves out is gone, unless the packet calls it unchanged."""
    return {kind: new.get(kind, old.get(kind, []) if kind in unchanged else []) for kind in kinds}
