"""Labeling of generated motion: 44 shuffled markers, with gaps and ghosts."""

from __future__ import annotations

import time
from functools import cache

import numpy as np
from scipy.interpolate import CubicSpline

from ..calibration import Labeler, Subject, calibrate_subject, label
from ..calibration.subjects.marker_set import MARKER_SETS
from ..characters.cast.human import make_move, move_reel
from ..motion import Take
from ..motion.arrays import Floats, Ints, present
from ..motion.rotations import identity, rotate
from .figure import Figure

MARKERS = MARKER_SETS["bunraku-44"]
RATE, LIVE_RATE, SECONDS = 120.0, 484.0, 30.0
NOISE_M, HIDDEN, GHOSTS, CLEARANCE_M = 0.0004, 0.05, 3, 0.03
NEAREST = "nearest point, from a true first frame"
_JOINTS = {"hips": "Hips", "upperChest": "Spine2", "head": "Head"} | {
    side + role: side.title() + joint
    for side in ("left", "right")
    for role, joint in (
        *(("Shoulder", "Shoulder"), ("UpperArm", "Arm"), ("LowerArm", "ForeArm"), ("Hand", "Hand")),
        *(("UpperLeg", "UpLeg"), ("LowerLeg", "Leg"), ("Foot", "Foot")),
    )
}


def measure() -> list[Figure]:
    rng, subject = np.random.default_rng(0), performer()
    cloud, truth = scrambled(performance(RATE, 0, SECONDS), RATE, rng)
    plain, figures = tally(nearest(cloud, truth[0]), truth), []
    for mode, causal, least, most in (("offline", False, 99.7, 0.1), ("live", True, 99.0, 0.3)):
        right, wrong = tally(label(nameless(cloud, RATE), [subject], causal=causal).points, truth)
        figures += [
            Figure(f"Labels right, {mode}", right, "%", plain[0], NEAREST, least, "at least"),
            Figure(f"Labels wrong, {mode}", wrong, "%", plain[1], NEAREST, most),
        ]
    short, long = (_seconds(cloud[: len(cloud) // part], subject) for part in (10, 1))
    usual, worst = np.percentile(_frame_ms(subject, rng), [50, 99]).tolist()
    budget = (1000 / LIVE_RATE, "a frame at 484 Hz")
    return [
        *figures,
        Figure("Label 44 markers, median", usual, "ms", *budget, 0.7),
        Figure("The same, 99 %", worst, "ms", *budget),
        Figure("Ten times the frames, offline", long / short, "times", 10, "in proportion", 11),
    ]


def _seconds(cloud: Floats, subject: Subject) -> float:
    start = time.thread_time()
    label(nameless(cloud, RATE), [subject])
    return time.thread_time() - start


def _frame_ms(subject: Subject, rng: np.random.Generator) -> list[float]:
    labeler, taken = Labeler([subject]), []
    for frame, points in enumerate(scrambled(performance(LIVE_RATE, 5, 10), LIVE_RATE, rng)[0]):
        start = time.thread_time()
        labeler.step(frame / LIVE_RATE, points)
        taken.append(1000 * (time.thread_time() - start))
    return taken


def worn(take: Take) -> Floats:
    """The markers (T, 44, 3) on the built-in human, whose joints are the take's points."""
    assert take.joints is not None
    skeleton = take.joints.skeleton
    rest = skeleton.forward_kinematics(identity(1, len(skeleton)), skeleton.offsets[None])[0][0]
    joints = [take.names.index(_JOINTS[carrier]) for carrier in MARKERS.carriers]
    offsets = MARKERS.points - rest[joints]
    return take.points[:, joints] + rotate(take.joints.turns[:, joints], offsets)


@cache
def performer(move: str = "idle") -> Subject:
    """Calibrated on one move. `idle` shows nothing of how the joints turn."""
    take = make_move(move, seed=3).to_take()
    return calibrate_subject(Take(worn(take), MARKERS.names, take.rate), "performer")


@cache
def _reel() -> CubicSpline:
    take = move_reel()
    return CubicSpline(np.arange(len(take)) / take.rate, worn(take), extrapolate="periodic")


def performance(rate: float, start: float, seconds: float) -> Floats:
    """(T, 44, 3): waving, dancing, walking, jumping and running."""
    return _reel()(start + np.arange(round(seconds * rate)) / rate)


def scrambled(points: Floats, rate: float, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """A shuffled cloud (T, M + 3, 3), and the markers (T, M, 3) that are in it."""
    frames, count, _ = points.shape
    truth, ghosts = points + rng.normal(0, NOISE_M, points.shape), np.empty((frames, GHOSTS, 3))
    for _ in range(round(HIDDEN * frames * count / (0.275 * rate))):
        start = rng.integers(1, frames)
        truth[start : start + round(rng.uniform(0.05, 0.5) * rate), rng.integers(count)] = np.nan
    for kind in range(GHOSTS):  # One flickers, one stands still, one moves along with a marker.
        start = 0
        while start < frames:
            span = points[start : start + (round(rng.uniform(0.05, 0.5) * rate) if kind else 1)]
            host = span[:, rng.integers(count)]
            path = host + rng.normal(0, 0.06, 3) if kind == 2 else host[:1] + rng.normal(0, 0.25, 3)
            if np.linalg.norm(span - path[:, None], axis=2).min() > CLEARANCE_M:
                ghosts[start : start + len(span), kind] = path
                start += len(span)
    ghosts += rng.normal(0, NOISE_M, ghosts.shape)
    cloud = np.array([rng.permutation(each) for each in np.hstack([truth, ghosts])], float)
    return cloud, truth


def nameless(cloud: Floats, rate: float) -> Take:
    return Take(cloud, tuple(f"*{n}" for n in range(cloud.shape[1])), rate)


def tally(found: Floats, truth: Floats) -> tuple[float, float]:
    """Right and wrong labels, each in per cent of the visible samples."""
    right = np.linalg.norm(found - truth, axis=2) < 1e-5
    visible = present(truth).sum()
    return float(100 * right.sum() / visible), float(
        100 * (present(found) & ~right).sum() / visible
    )


def nearest(cloud: Floats, first: Floats) -> Floats:
    """Each marker follows the nearest point within 5 cm of where it was last seen."""
    found, last = np.full((len(cloud), *first.shape), np.nan), first.copy()
    for frame, points in enumerate(cloud):
        apart = np.nan_to_num(np.linalg.norm(last[:, None] - points, axis=2), nan=np.inf)
        choices: Ints = apart.argmin(axis=1)
        near = apart.min(axis=1) < 0.05
        found[frame, near] = last[near] = points[choices[near]]
    return found
