"""A made-up performer in our own marker set, whose true joints are known."""

import functools

import numpy as np
from scipy.spatial.transform import Rotation

from bunraku.calibration import calibrate_subject
from bunraku.calibration.subjects.marker_set import MARKER_SETS
from bunraku.motion import Take

SET = MARKER_SETS["bunraku-44"]
RATE = 60.0
# Each part's parent, its pivot in the T-pose, and the middle and the swing of its rotation vector.
_LEFT = {
    "UpperLeg": ("hips", (0.09, 0.89, 0.02), (-0.3, 0, 0.15), (0.6, 0.3, 0.25)),
    "LowerLeg": ("UpperLeg", (0.1, 0.493, 0), (0.7, 0, 0), (0.65, 0, 0)),
    "Foot": ("LowerLeg", (0.11, 0.075, -0.035), (0, 0, 0), (0.4, 0.15, 0)),
    "Shoulder": ("upperChest", (0.03, 1.43, -0.02), (0, 0, 0), (0, 0, 0)),
    "UpperArm": ("Shoulder", (0.175, 1.43, -0.02), (0, -0.2, -0.6), (0.4, 0.5, 0.6)),
    "LowerArm": ("UpperArm", (0.465, 1.425, -0.02), (0, -0.9, 0), (0, 0.8, 0)),
    "Hand": ("LowerArm", (0.71, 1.43, -0.01), (0, 0, 0), (0, 0.2, 0.5)),
}
PARTS = {
    "hips": (None, (0, 0.9, 0), (0, 0, 0), (0.2, 2.5, 0.15)),
    "upperChest": ("hips", (0, 1.12, 0), (0, 0, 0), (0.3, 0.4, 0.25)),
    "head": ("upperChest", (0, 1.53, 0), (0, 0, 0), (0.35, 0.7, 0.2)),
}
for _side, _sign in (("left", 1), ("right", -1)):
    for _part, (_parent, _pivot, _middle, _swing) in _LEFT.items():
        PARTS[_side + _part] = (
            _parent if _parent in PARTS else _side + _parent,
            np.multiply(_pivot, (_sign, 1, 1)),
            np.multiply(_middle, (1, _sign, _sign)),
            _swing,
        )


def exercise(seed=0, frames=400, size=1.0):
    """A take in which every joint swings, and each part's true pivot (T, 3) and rotations."""
    rng, t = np.random.default_rng(seed), np.arange(frames)[:, None] / RATE
    points, pivots, turns = np.empty((frames, len(SET.names), 3)), {}, {}
    for part, (parent, pivot, middle, swing) in PARTS.items():
        waves = np.sin(t * rng.uniform(1.2, 3.5, 3) + rng.uniform(0, 6, 3))
        local = Rotation.from_rotvec(middle + swing * waves)
        if parent is None:
            pivots[part], turns[part] = pivot + t * (0.2, 0, 0.1), local
        else:
            pivots[part] = pivots[parent] + turns[parent].apply(
                np.subtract(pivot, PARTS[parent][1])
            )
            turns[part] = turns[parent] * local
    for at, part in enumerate(SET.carriers):
        points[:, at] = pivots[part] + turns[part].apply(SET.points[at] - PARTS[part][1])
    points = size * points + rng.normal(0, 0.0005, points.shape)
    return Take(points, SET.names, RATE), {k: size * v for k, v in pivots.items()}, turns


@functools.cache
def performer():
    return calibrate_subject(exercise()[0], "Ann")


def carried_prop(frames=120):
    """Five markers on a pole of 1.5 m, and its true rotations."""
    t = np.arange(frames)[:, None] / RATE
    shape = [(0, 0, 0), (0.1, 0.5, 0), (0, 1.5, 0), (0, 0.9, 0.15), (-0.2, 1.2, 0)]
    turns = Rotation.from_rotvec(t * (1.0, 2.0, 0.5))
    points = np.stack([turns.apply(each) + t * (1, 0.2, 0) for each in shape], axis=1)
    return Take(points, tuple("abcde"), RATE), turns


VST = """<?xml version="1.0" encoding="UTF-8"?>
<KinematicModel VERSION="3.2">
 <Parameters><Parameter NAME="Längd" VALUE="300"/><Parameter NAME="W" PRIOR="50"/></Parameters>
 <Skeleton><Segment NAME="Base"><JointFree PRE-POSITION="0 0 0"/>
  <Segment NAME="Arm">
   <JointHinge PRE-POSITION="0 0 Längd" PRE-ORIENTATION="0 1.5707963 0"/>
  </Segment>
 </Segment></Skeleton>
 <MarkerSet><Markers>
  <Marker NAME="a"/><Marker NAME="b"/><Marker NAME="old" SEGMENT="Base" POSITION="0 'W' 0"/>
 </Markers></MarkerSet>
 <TargetSet><Targets>
  <TargetLocalPointToWorldPoint MARKER="b" SEGMENT="Arm" POSITION="0 0 Längd"/>
  <TargetLocalPointToWorldPoint MARKER="a" SEGMENT="Base" POSITION="-W 0 0"/>
 </Targets></TargetSet>
</KinematicModel>"""
