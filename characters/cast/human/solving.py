"""From an act to the rotations of the joints."""

from __future__ import annotations

import math

import numpy as np
from scipy.ndimage import gaussian_filter1d, maximum_filter1d

from ....motion import Clip
from ....motion.arrays import Floats, unit
from ....motion.rotations import from_matrix, from_rotvec, make_continuous, to_matrix
from ..posing import Poses
from ..vectors import rotation, vector
from .acting import RATE, Act, Arm
from .footwork import toe_pitch
from .skeleton import ARMATURE, FINGERS, MIRROR, OPPOSITES, SIDES, SKELETON

# A share of the body's mass, and the two joints between which it lies.
_SEGMENTS = [(0.2, "Hips", "Spine"), (0.3, "Spine1", "Neck"), (0.08, "Head", "Head")] + [
    (share, side + start, side + end)
    for side, _ in SIDES
    for share, start, end in (
        (0.028, "Arm", "ForeArm"),
        (0.022, "ForeArm", "Hand"),
        (0.1, "UpLeg", "Leg"),
        (0.046, "Leg", "Foot"),
        (0.014, "Foot", "ToeBase"),
    )
]
_STANDING_MASS_Y = 0.977
_LEG_M = sum(math.hypot(*SKELETON.offsets[ARMATURE.index[j]]) for j in ("LeftLeg", "LeftFoot"))
_PLANTED_REACH_M, _SLACK_M = 0.997 * _LEG_M, 0.002 * _LEG_M  # A locked knee would snap.
# Each part of an arm trails the one that carries it: seconds, for each of its channels.
_TRAIL_S = Arm(0, 0, 0.02, 0.035, 0.05, 0.06, 0.06, 0.06)
_FIST = (1.35, 1.6, 0.9)
_CURL_LEAD = {"Index": -0.25, "Middle": 0.0, "Ring": 0.2, "Pinky": 0.4}


def perform(act: Act) -> Clip:
    """The clip in which the centre of mass and the feet are where the act has them."""
    poses = Poses(ARMATURE, len(act.t))
    _pose_trunk(poses, act)
    for (side, sign), channels in zip(SIDES, act.arms, strict=True):
        _pose_arm(poses, side, sign, channels)
    mass = act.mass + vector(y=_STANDING_MASS_Y)
    poses.shift("Hips", mass - _center_of_mass(poses))
    for adjustment in range(8):
        if adjustment in (3, 5):
            mass[:, 1] -= (drop := _drop(poses, act))
            poses.shift("Hips", vector(y=-drop))
        _pose_legs(poses, act)
        poses.shift("Hips", mass - _center_of_mass(poses))
    poses.shift("Hips", vector(y=-np.maximum(_overreach(poses, act, _SLACK_M), 0)))
    _pose_legs(poses, act)

    turns = poses.T_world_rest[..., :3].copy()
    turns[:, 1:] = turns[:, list(SKELETON.parents[1:])].swapaxes(2, 3) @ turns[:, 1:]
    translations = np.tile(SKELETON.offsets, (len(act.t), 1, 1))
    translations[:, 0] = poses.position("Hips")
    return Clip(SKELETON, make_continuous(from_matrix(turns)), translations, RATE)


def mirror_image(clip: Clip) -> Clip:
    """The same move with left and right exchanged."""
    rotations = clip.rotations[:, OPPOSITES] * (1, -1, -1, 1)
    return Clip(SKELETON, rotations, clip.translations[:, OPPOSITES] * MIRROR, clip.rate)


def _pose_trunk(poses: Poses, act: Act) -> None:
    heading = vector(y=act.heading)
    spine = [("Hips", 0.0), ("Spine", 0.35), ("Spine1", 0.72), ("Spine2", 1.0)]
    angles = {joint: act.pelvis + share * (act.chest - act.pelvis) for joint, share in spine}
    angles |= {"Neck": (act.chest + act.head) / 2, "Head": act.head}
    for joint, turn in angles.items():
        poses.orient(joint, rotation(*(turn + heading).T))
    # The eyes get to where the head is going before it does.
    ahead = _delayed(act.head, -0.15) - act.head
    pitch, yaw, _ = (0.3 * np.tanh(ahead / 0.3) + 0.15 * (act.head - act.chest) * (0, 1, 0)).T
    for side, _ in SIDES:
        poses.turn(f"{side}Eye", pitch, yaw)


def _pose_arm(poses: Poses, side: str, sign: float, channels: Floats) -> None:
    arm = Arm(
        *(_delayed(channel, trail) for channel, trail in zip(channels.T, _TRAIL_S, strict=True))
    )
    lift = 1 - np.cos(arm.forward) * np.cos(arm.out)
    poses.turn(
        f"{side}Shoulder", yaw=-sign * 0.13 * np.sin(arm.forward), roll=sign * (0.17 * lift - 0.1)
    )
    twist = arm.twist - 0.3 * np.logaddexp(0, 3 * (arm.forward - 0.5)) / 3
    swung = rotation(-arm.forward, roll=sign * (arm.out - np.pi / 2)) @ rotation(-twist)
    poses.orient(f"{side}Arm", poses.orientation("Spine2") @ swung)
    poses.turn(f"{side}ForeArm", 0.4 * arm.palm, yaw=-sign * arm.elbow)
    # A loose hand drags behind its arm.
    swing = _delayed(channels, 0.1) - channels
    drag = 0.35 * np.tanh(swing[:, 0] + swing[:, 3])
    poses.turn(f"{side}Hand", 0.6 * arm.palm, yaw=-sign * drag, roll=-sign * arm.wrist)

    curl = np.clip(arm.curl, 0, 1)
    for finger, points in FINGERS.items():
        along = unit(points[1] - points[0])
        if finger == "Thumb":
            across = unit((0.75, -0.45, -0.5))
            bends = [
                unit((0.8, 0.55, -0.2)) * 0.65,
                unit((0.4, 0.8, -0.4)) * 0.7,
                across * (0.5, -1.4, 0.5),
            ]
            amount = np.sqrt(curl + 0.04) - 0.2
        else:
            bends = [np.cross(along, (0, -1, 0)) * angle for angle in _FIST]
            bends[0] += vector(y=1.1 * along[2])  # Fingers close up as they curl.
            amount = curl + _CURL_LEAD[finger] * curl * (1 - curl)
            amount = amount * (1 - arm.point) if finger == "Index" else amount
        for bone, bend in enumerate(bends, 1):
            joint, rotvec = f"{side}Hand{finger}{bone}", np.outer(amount, bend * (1, sign, sign))
            poses.orient(joint, poses.orientation(joint) @ to_matrix(from_rotvec(rotvec)))


def _pose_legs(poses: Poses, act: Act) -> None:
    for (side, _), foot in zip(SIDES, act.feet, strict=True):
        hip = poses.position(f"{side}UpLeg")
        distance = np.linalg.norm(foot.ankle - hip, axis=1)
        excess = np.maximum(distance - _PLANTED_REACH_M, 0)
        pulled_in = np.where(foot.planted, 0, excess - _SLACK_M * np.tanh(excess / _SLACK_M))
        ankle = foot.ankle - unit(foot.ankle - hip) * pulled_in[:, None]
        # The knee points nearly where the foot does.
        knee_yaw = 0.85 * foot.yaw + 0.15 * (act.heading + act.pelvis[:, 1])
        poses.orient(f"{side}UpLeg", rotation(yaw=knee_yaw))
        poses.reach(f"{side}Foot", ankle)
        poses.orient(f"{side}Foot", rotation(foot.pitch, foot.yaw))
        poses.orient(f"{side}ToeBase", rotation(toe_pitch(ankle, foot.pitch), foot.yaw))


def _overreach(poses: Poses, act: Act, slack: float = 0.0) -> Floats:
    """(N,), the metres by which the hips are too high for a planted foot."""
    excess = np.full(len(act.t), -1.0)
    for (side, _), foot in zip(SIDES, act.feet, strict=True):
        x, y, z = (poses.position(f"{side}UpLeg") - foot.ankle).T
        highest = np.sqrt(np.maximum((_PLANTED_REACH_M + slack) ** 2 - x * x - z * z, 0))
        excess = np.where(foot.planted, np.maximum(excess, y - highest), excess)
    return excess


def _drop(poses: Poses, act: Act) -> Floats:
    """(N,), a smooth lowering that lets the legs reach. It adds no acceleration in flight."""
    needed = np.maximum(_overreach(poses, act), 0)[:-1]
    drop = gaussian_filter1d(maximum_filter1d(needed, 9, mode="wrap"), 2.5, mode="wrap")
    grounded = np.flatnonzero((act.feet[0].planted | act.feet[1].planted)[:-1])
    return np.interp(np.arange(len(act.t)), grounded, drop[grounded], period=len(drop))


def _center_of_mass(poses: Poses) -> Floats:
    halves = [share / 2 * poses.position(joint) for share, *ends in _SEGMENTS for joint in ends]
    return np.sum(halves, axis=0)


def _delayed(values: Floats, seconds: float | Floats) -> Floats:
    """A looping curve (N, ...), later by the nearest whole number of frames."""
    loop = len(values) - 1
    return values[(np.arange(loop + 1) - round(float(seconds) * RATE)) % loop]
