"""Play kept as clips."""

from __future__ import annotations

import numpy as np

from ...motion import BunrakuError
from .act import Act
from .floor import Floor
from .results import Recording, Softening, as_motion

MAX_POSES = 30_000_000  # Of joints. They take 56 bytes each.


def record(players: Act | Floor, seconds: float) -> Recording:
    """The next `seconds` of a player, a couple or a floor.

    Raises:
        BunrakuError: They are under a frame, or too many to hold.
    """
    rate = players.rate
    if not 1 <= seconds * rate < MAX_POSES:
        raise BunrakuError(
            f"{seconds:g} s cannot be played. Ask for at least a frame, and under a day."
        )
    count, steps = round(seconds * rate), players.steps()
    joints = sum(len(step.pose[0]) for step in steps)
    if count * joints > MAX_POSES:
        raise BunrakuError(
            f"{seconds:g} s of {joints} joints are too much to hold. "
            f"Ask for up to {MAX_POSES // joints / rate:.0f} s."
        )
    stores = [[np.empty((count, *each.shape)) for each in step.pose] for step in steps]
    spans: list[list] = []
    latest: dict[str, list] = {}
    falls, fell = [], [False] * len(steps)
    for frame in range(count):
        steps = players.steps() if frame else steps
        for dancer, (step, (points, turns)) in enumerate(zip(steps, stores, strict=True)):
            points[frame], turns[frame] = step.pose
            for name in step.softened:
                if name not in latest or latest[name][2] < frame:
                    latest[name] = [name, frame, frame]
                    spans.append(latest[name])
                latest[name][2] = frame + 1
            if step.falling and not fell[dancer]:
                falls.append(frame / rate)
            fell[dancer] = step.falling
    motions = (
        as_motion(s.material, s.dancer, *store) for s, store in zip(steps, stores, strict=True)
    )
    softened = (Softening(name, start / rate, stop / rate) for name, start, stop in spans)
    return Recording(tuple(motions), tuple(softened), tuple(falls))
