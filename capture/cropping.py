"""A stretch of a take, with all that its file held beside the points."""

from __future__ import annotations

from dataclasses import replace

from ..motion import Take
from .formats.c3d.native import Native


def cropped_take(take: Take, start: int, end: int) -> Take:
    """The frames `start` up to `end`. Analog channels, events and timecode stay in step."""
    part, analog, native = slice(start, end), take.analog, take.native
    since, until = take.frame(start).t, take.frame(end - 1).t + 1 / take.rate
    # An event belongs to its nearest frame, since files round its time.
    early = 0.5 / take.rate
    inside = (event for event in take.events if since - early <= event.t < until - early)
    if analog:
        first, last = (round(t * analog.rate) for t in (since, until))
        analog = replace(analog, values=analog.values[first:last])
    if isinstance(native, Native):
        rotations = None if native.rotations is None else native.rotations[part]
        native = replace(native, residuals=native.residuals[part], rotations=rotations)
    return replace(
        take,
        points=take.points[part],
        confidence=None if take.confidence is None else take.confidence[part],
        filled=None if take.filled is None else take.filled[part],
        times=None if take.times is None else take.times[part] - since,
        weights=take.weights and replace(take.weights, values=take.weights.values[part]),
        joints=take.joints and replace(take.joints, turns=take.joints.turns[part]),
        neutrals=tuple((t - since, pose) for t, pose in take.neutrals if t < until),
        events=tuple(replace(event, t=event.t - since) for event in inside),
        first_frame=take.first_frame + start,
        analog=analog,
        native=native,
    )
