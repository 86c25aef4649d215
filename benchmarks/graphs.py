"""Motion graphs of 20,000 generated frames: building, an hour of play, smoothness and a crowd."""

from __future__ import annotations

import time
import tracemalloc
from collections.abc import Sequence

import numpy as np

from ..characters.cast.human import make_move
from ..library import graphs
from ..library.graphs.distances import SAMPLES
from ..motion import Clip
from ..motion.arrays import Floats
from ..motion.chaining import chain, cropped
from .figure import Figure
from .graphs_measures import accelerations, foot_slide, used_share

FRAMES, CLIPS = 20_000, 10
TWIST, IMBALANCE_M = np.radians(30), 0.25
CROWD, CROWD_S = 100, 30
_ON_THE_SPOT = ("idle", "turn", "jump", "wave", "squat", "kick", "dance")


def measure() -> list[Figure]:
    clips = improvisations()
    halves = graphs.Settings(groups=graphs.halves(clips[0]))
    whole, split = graphs.build(clips), graphs.build(clips, halves)
    return [*building(clips, halves), *hour(split), *smoothness(whole, split), *crowd(whole)]


def improvisations() -> list[Clip]:
    """The built-in human's moves in random orders, each time at another tempo and size."""
    rng, clips = np.random.default_rng(0), []
    for _ in range(CLIPS):
        moves: list[Clip] = []
        while sum(len(move) - 1 for move in moves) < FRAMES // CLIPS:
            tempo, size, side = rng.uniform(0.85, 1.15), rng.uniform(0.8, 1.1), rng.random() < 0.5
            walks = len(moves) > 0 and rng.random() < 0.35
            name, veer = (
                ("walk", rng.uniform(-1, 1)) if walks else (str(rng.choice(_ON_THE_SPOT)), 0.0)
            )
            move = make_move(
                name, tempo=tempo, size=size, mirrored=side, seed=int(rng.integers(99)), veer=veer
            )
            moves += [move] * (3 if walks else 1)
        clips.append(cropped(chain(moves), 0, FRAMES // CLIPS))
    return clips


def building(clips: Sequence[Clip], settings: graphs.Settings) -> list[Figure]:
    start = time.perf_counter()
    graph = graphs.build(clips, settings)
    seconds, frames = time.perf_counter() - start, int(graph.starts[-1])
    tracemalloc.start()
    graphs.build(clips, settings)
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()

    # The baseline is given no more work: the same cuts, frames, poses of a window and joints.
    rng, points = np.random.default_rng(0), clips[0].world_poses()[0]
    points = points[:, np.flatnonzero(graph.material.dancers[0].weights)]
    offsets = np.linspace(0, graph.blend - 1, SAMPLES).astype(int)
    sample = rng.integers(len(points) - graph.blend, size=(3000, 2))
    start = time.perf_counter()
    for a, b in sample:
        aligned_distance(points[a + offsets].reshape(-1, 3), points[b + offsets].reshape(-1, 3))
    plain = (time.perf_counter() - start) / len(sample) * frames**2 / graph.groups[0].gap
    note = f"each pair of windows aligned in NumPy, timed on {len(sample):,}"
    return [
        Figure(f"Build from {frames:,} frames, split", seconds, "s", plain, note, 5),
        Figure("The same, times as fast", plain / seconds, "x", 1, note, 20, "at least"),
        Figure("The same, peak memory", megabytes, "MB", note="by tracemalloc", limit=1000),
    ]


def aligned_distance(a: Floats, b: Floats) -> float:
    """Metres RMS between clouds (P, 3), once `b` is turned about Y and shifted onto `a`."""
    a, b = a - a.mean(axis=0) * (1, 0, 1), b - b.mean(axis=0) * (1, 0, 1)
    yaw = np.arctan2(a[:, 0] @ b[:, 2] - a[:, 2] @ b[:, 0], a[:, 0] @ b[:, 0] + a[:, 2] @ b[:, 2])
    sine, cosine = np.sin(yaw), np.cos(yaw)
    turned = b @ np.array([[cosine, 0, -sine], [0, 1, 0], [sine, 0, cosine]])
    return float(np.sqrt(((a - turned) ** 2).sum(axis=1).mean()))


def hour(
    graph: graphs.Graph, most_twist: float = TWIST, imbalance_m: float = IMBALANCE_M
) -> list[Figure]:
    """Twist and balance are measured again on the frames that come out."""
    limits = [graphs.twist(most_twist), graphs.balance(imbalance_m)]
    figures, count = [], round(3600 * graph.rate)
    softened, broken, used = _play(
        graphs.Player(graph, seed=1, constraints=limits), graph, limits, count
    )
    free = _play(graphs.Player(graph, seed=1, choice="random"), graph, limits, count // 10)[1] * 10
    held = f"within {np.degrees(most_twist):.0f} degrees and {imbalance_m} m"
    figures = [
        Figure("An hour split, at a dead end", softened, "frames", note=held, limit=0),
        Figure(
            "The same, violations", broken, "frames", free, "a free random walk, from 6 minutes", 0
        ),
    ]
    kept = 100 * min(group.kept for group in graph.groups)
    return [
        *figures,
        Figure("The same, input kept", kept, "%", None, "the lesser group", 60, "at least"),
        Figure("The same, of that used", 100 * used, "%", None, "the lesser group", 80, "at least"),
    ]


def _play(
    player: graphs.Player, graph: graphs.Graph, limits: Sequence[graphs.Constraint], count: int
) -> tuple[int, int, float]:
    softened = broken = 0
    states = []
    for start in range(0, count, 1000):
        steps = [player.step() for _ in range(min(1000, count - start))]
        points, turns = (np.array([step.pose[at] for step in steps]) for at in (0, 1))
        poses = graphs.Poses(graph.material.dancers[0], points, turns)
        broken += int(
            (np.max([each.excess(each.values(poses)) for each in limits], axis=0) > 1e-9).sum()
        )
        softened += sum(bool(step.softened) for step in steps)
        states += [step.frames for step in steps]
    return softened, broken, used_share(graph, np.array(states))


def smoothness(whole: graphs.Graph, split: graphs.Graph) -> list[Figure]:
    figures = []
    for name, graph, peak_limit in (("Whole body", whole, 1.5), ("Split body", split, 2)):
        clips = [graph.clip_motion(each) for each in graph.names]
        played = graphs.record(graphs.Player(graph, seed=2), 300).motions[0]
        ours, theirs = accelerations(graph, [played]), accelerations(graph, clips)
        peak = float((ours.max(axis=0) / theirs.max(axis=0)).max())
        slide = foot_slide(graph, [played]) / foot_slide(graph, clips)
        figures += [
            Figure(
                f"{name}, peak acceleration", peak, "x", 1, "the clips, worst joint", peak_limit
            ),
            Figure(
                f"{name}, mean acceleration",
                float(ours.mean() / theirs.mean()),
                "x",
                1,
                "the clips",
                1.5,
            ),
            Figure(f"{name}, foot slide", slide, "x", 1, "the clips", 1.5),
        ]
    return figures


def crowd(graph: graphs.Graph) -> list[Figure]:
    """Every pose of every dancer is made on every frame, by this one thread."""
    floor = graphs.Floor([graphs.Player(graph, seed=seed) for seed in range(CROWD)])
    times, collisions = [], 0
    for _ in range(CROWD_S * 60):
        start = time.perf_counter()
        floor.skip(round(graph.rate / 60) - 1)
        steps = floor.steps()
        times.append(time.perf_counter() - start)
        collisions += any(step.softened for step in steps)
    slowest = f"99 % of frames within {1000 * np.quantile(times, 0.99):.1f} ms"
    return [
        Figure(
            f"{CROWD} characters on a floor",
            len(times) / sum(times),
            "fps",
            None,
            slowest,
            60,
            "at least",
        ),
        Figure(
            "The same, with a collision", collisions, "frames", note=f"of {len(times):,}", limit=0
        ),
    ]
