"""The first labels, before any subject exists: a generic body fitted to someone who stands."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...motion.arrays import Floats, Ints, present
from ..subject import Subject
from .beam import Beam
from .model import build_model
from .scoring import fits, terms_of

HEADINGS, STANCES, FINALISTS = 16, 8, 6
REACHES_M = (1.0, 0.6, 0.4, 0.3, 0.2)  # How far the pull on one marker spreads, round by round.
STRAY_M = 0.2
WIDTH = 400
LEFTOVERS = 2


def label_standing(points: Floats, template: Subject) -> Ints:
    """Each of the template's M markers' index into `points`, or -1 where none suits it.

    Args:
        points: (N, 3), metres, Y up: an upright body of any size and heading, give or take a few.
    """
    usable = np.flatnonzero(present(points))
    best, most = np.full(len(template.names), -1), 0.0
    if len(usable) < 3:
        return best
    cloud = np.ascontiguousarray(points[usable], float)
    poses = template.poses[present(template.poses).all(axis=1)][:STANCES]
    placed = [
        _placed(pose, cloud, heading)
        for pose in poses
        for heading in np.linspace(0, 2 * np.pi, HEADINGS, endpoint=False)
    ]
    for _, body in sorted(placed, key=lambda each: each[0])[:FINALISTS]:
        labels, score = _matched(template, body, cloud)
        if score > most:
            best, most = labels, score
    return np.append(usable, -1)[best]


def _pairs(body: Floats, cloud: Floats) -> tuple[Ints, Ints, float]:
    """The markers that have a point near, those points, and how poor the match is."""
    from scipy.optimize import linear_sum_assignment

    squares = ((body[:, None] - cloud) ** 2).sum(axis=2)
    costs = squares / (squares + STRAY_M**2)
    markers, points = linear_sum_assignment(costs)
    near = costs[markers, points] <= max(0.7, np.median(costs[markers, points]))
    return markers[near], points[near], float(np.sqrt(costs[markers, points]).sum())


def _placed(pose: Floats, cloud: Floats, heading: float) -> tuple[float, Floats]:
    """The pose turned about Y, scaled and moved onto the cloud, after how poorly it then fits."""
    pose = pose - np.median(pose, axis=0)
    ground, height = pose[:, 0] + 1j * pose[:, 2], pose[:, 1]
    spots = cloud[:, 0] + 1j * cloud[:, 2]
    (low, high), (foot, head) = (np.quantile(y, (0.08, 0.92)) for y in (height, cloud[:, 1]))
    scale = np.clip((head - foot) / max(high - low, 1e-3), 0.4, 1.6)
    turn, lift = np.exp(1j * heading), foot - scale * low
    centre, cost, body = complex(*np.median(cloud, axis=0)[::2]), np.inf, pose
    for _ in range(6):
        flat = scale * turn * ground + centre
        body = np.stack([flat.real, scale * height + lift, flat.imag], axis=1)
        markers, points, cost = _pairs(body, cloud)
        a, b = ground[markers], spots[points]
        turn = np.exp(1j * np.angle(np.vdot(a - a.mean(), b - b.mean())))
        centre = (b - scale * turn * a).mean()
        lift = np.median(cloud[points, 1] - scale * height[markers])
    return cost, body


def _bent(body: Floats, cloud: Floats) -> Floats:
    """The body pulled smoothly towards the cloud, for other proportions and another stance."""
    squares, bent = ((body[:, None] - body) ** 2).sum(axis=2), body
    for reach in np.repeat(REACHES_M, 2):
        markers, points, _ = _pairs(bent, cloud)
        pull = np.exp(-squares[:, markers] / (2 * reach**2))
        stiff = pull[markers] + 0.3 * np.eye(len(markers))
        bent = body + pull @ np.linalg.solve(stiff, cloud[points] - body[markers])
    return bent


def _matched(template: Subject, body: Floats, cloud: Floats) -> tuple[Ints, float]:
    """Labels that keep the body's distances and lie near its bent shape, and their score."""
    terms = terms_of(build_model([replace(template, poses=body[None])]))
    squares = ((_bent(body, cloud)[:, None] - cloud) ** 2).sum(axis=2)
    hints = 6 / (1 + squares / 0.06**2)
    nothing = np.full(len(body), -1)
    root = int(np.argmin(np.linalg.norm(body - np.median(body, axis=0), axis=1)))
    beam = Beam(terms, cloud, nothing, nothing < 0, width=WIDTH, hints=hints, root=root)
    beam.advance()
    labels, score = beam.best()
    scores, most = fits(terms, cloud, labels)
    return _with_leftovers(np.where(scores > 0.2 * most, labels, -1), squares), score


def _with_leftovers(labels: Ints, squares: Floats) -> Ints:
    """A marker worn off its usual place still gets its point, if each has only the other near."""
    if squares.shape[1] - np.count_nonzero(labels >= 0) > LEFTOVERS:
        return labels  # The fit itself is in doubt.
    near = (squares < STRAY_M**2) & (labels < 0)[:, None]
    near[:, labels[labels >= 0]] = False
    alone = near & (near.sum(axis=0) == 1) & (near.sum(axis=1) == 1)[:, None]
    return np.where(alone.any(axis=1), alone.argmax(axis=1), labels)
