"""Generated motion for the benchmarks of retrieval: actors, their clips, and hours of takes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..characters.cast.human import MOVE_NAMES, make_move
from ..motion import Take
from ..motion.arrays import Floats
from ..motion.human.places import PLACES, PlaceReader
from ..motion.rotations import from_rotvec, rotate

RATE = 120.0
BRIDGE = 60  # Frames that ease one clip into the next.
CLASSES = tuple(
    name for name in MOVE_NAMES if name not in ("idle", "dance")
)  # Those have no order.
_SHOULDERS, _ARMS, _HIPS = slice(1, 3), slice(3, 7), slice(7, 9)
_BONES = [(top + at, top + at + 2) for top, count in ((1, 4), (7, 6)) for at in range(count)]


def performed(name: str, actor: int, rng: np.random.Generator, mirrored: bool = False) -> Take:
    """The main joints of one move, with the habits of `actor` and a tempo and size of its own."""
    tempo, size = rng.uniform(0.75, 1.35), rng.uniform(0.7, 1.3)
    take = make_move(name, tempo=tempo, size=size, seed=actor + 1, mirrored=mirrored).to_take()
    return Take(PlaceReader(take.frame(0)).read(take.points), PLACES, take.rate)


def varied(take: Take, rng: np.random.Generator, arms: Take | None = None) -> Take:
    """At `RATE`, unevenly paced, with each bone up to 15 degrees astray, and perhaps other arms."""
    count = round(len(take) / take.rate * RATE * rng.uniform(0.8, 1.25))
    points = _paced(take.points, count, rng)
    if arms:
        other = _paced(arms.points, count, rng)
        reach = other[:, _ARMS] - np.tile(other[:, _SHOULDERS], (1, 2, 1))
        reach = _turned(reach, (_heading(points) - _heading(other))[:, None])
        points[:, _ARMS] = np.tile(points[:, _SHOULDERS], (1, 2, 1)) + reach
    tops, ends = np.transpose(_BONES)
    astray = _paced(rng.uniform(-0.15, 0.15, (4, len(_BONES), 3)), count, rng)
    bones = rotate(from_rotvec(astray), points[:, ends] - points[:, tops])
    for at, (top, end) in enumerate(_BONES):
        points[:, end] = points[:, top] + bones[:, at]
    return Take(points * rng.uniform(0.85, 1.15), PLACES, RATE)


def joined(clips: Sequence[Take]) -> tuple[Take, list[tuple[int, int]]]:
    """One take in which each clip goes on where the last one ended, and the frames of each."""
    parts, spans, floor = [clips[0].points], [(0, len(clips[0]))], np.array([1, 0, 1])
    for clip in clips[1:]:
        last, bridge = parts[-1][-1], round(BRIDGE * clip.rate / RATE)
        points = clip.points - clip.points[0, _HIPS].mean(axis=0) * floor
        points = _turned(points, _heading(last) - _heading(points[0]))
        points += last[_HIPS].mean(axis=0) * floor
        ease = (1 - np.cos(np.linspace(0, np.pi, bridge)))[:, None, None] / 2
        parts += [last + ease * (points[0] - last), points]
        spans.append((spans[-1][1] + bridge, spans[-1][1] + bridge + len(clip)))
    return replace(clips[0], points=np.concatenate(parts)), spans


def long_takes(moves: Sequence[Take], frames: int, rng: np.random.Generator) -> Iterator[Take]:
    """Takes of 25 varied moves each, `frames` in all. Half the moves have the arms of another."""
    while frames > 0:
        pairs = rng.integers(len(moves), size=(25, 2))
        clips = [varied(moves[a], rng, moves[b] if rng.random() < 0.5 else None) for a, b in pairs]
        take = joined(clips)[0]
        yield replace(take, points=take.points[:frames])
        frames -= len(take)


def _paced(values: Floats, count: int, rng: np.random.Generator) -> Floats:
    even = np.linspace(0, 1, count)
    at = (even + rng.uniform(-0.05, 0.05) * np.sin(2 * np.pi * even)) * (len(values) - 1)
    before = np.minimum(at.astype(int), len(values) - 2)
    return values[before] + (at - before)[:, None, None] * (values[before + 1] - values[before])


def _heading(points: Floats) -> Floats:
    left = points[..., _HIPS.start, :] - points[..., _HIPS.start + 1, :]
    return np.arctan2(-left[..., 2], left[..., 0])


def _turned(points: Floats, radians: Floats) -> Floats:
    flat = (points[..., 2] + 1j * points[..., 0]) * np.exp(1j * radians)
    return np.stack([flat.imag, points[..., 1], flat.real], axis=-1)
