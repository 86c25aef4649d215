"""A small file for each name that the manual's commands read."""

import functools
import json
import shutil
from dataclasses import replace
from fnmatch import fnmatch

import numpy as np
from landmark_samples import person
from league_samples import saved, statistics_rows
from lessons import acting, joined
from small_show import bar
from subject_samples import SET, carried_prop, exercise

from bunraku.calibration import calibrate_subject, save_subject
from bunraku.capture import write_motion
from bunraku.capture.recording import Recorder
from bunraku.characters import Mesh, load_character
from bunraku.characters.cast import build_glb
from bunraku.characters.cast.human import make_move
from bunraku.characters.gltf.builder import GlbBuilder
from bunraku.characters.rig import Part, assemble_glb, rig_from_glb
from bunraku.library import graphs
from bunraku.mapping import save_puppet, teach
from bunraku.motion import Clip, Skeleton, Take
from bunraku.motion.chaining import chain
from bunraku.sim.engine import simulate
from bunraku.sim.log import save_match
from bunraku.sim.teams import default_teams
from tests.docs import footage

MOVES = {"walk": "walk", "cartwheel": "kick", "squat": "squat", "wave": "wave"}


@functools.cache
def markers(who="ann", frames=400):
    if who == "sword":
        return carried_prop(frames)[0]
    return exercise(seed=1, frames=frames, size=0.85)[0] if who == "bo" else exercise(0, frames)[0]


@functools.cache
def subject_of(who):
    return calibrate_subject(markers(who), who.title())


def nameless(points):
    shuffled = np.random.default_rng(0).permuted(np.indices(points.shape[:2])[1], axis=1)
    points = np.take_along_axis(points, shuffled[..., None], axis=1)
    return Take(points, tuple(f"*{at}" for at in range(points.shape[1])), markers().rate)


def raw(path):
    """A second of standing still in the marker set's own pose, then the exercise."""
    standing = np.tile(SET.points, (60, 1, 1))
    write_motion(nameless(np.r_[standing, markers().points[:120]]), path)


def duet(path):
    places = enumerate(("ann", "bo", "sword"))
    apart = [markers(who).points[:120] + np.array([2 * at, 0, 0]) for at, who in places]
    write_motion(nameless(np.hstack(apart)), path)


def labeled(path):
    take = markers(frames=1600 if path.stem == "session" else 120)
    points = take.points.copy()
    points[50:60, 3] = np.nan
    write_motion(replace(take, points=points), path)


def dance(path):
    """At rest, a bow at frame 120, arms up at 260, and marching from 360 on."""
    bow, arms = (lambda t, at=at: np.exp(-4 * (t - at / 60) ** 2) for at in (120, 260))
    marching = acting(5, 60, walk=1, cycles=lambda t: t)
    write_motion(joined(acting(6, 60, bow=bow, arms=arms), marching), path)


def move(path, seed=0):
    name = MOVES.get(path.stem.rstrip("0123456789"), "dance")
    veers = (0, 0.6, 0, -0.6, 0) if name == "walk" else (0,)
    clip = chain([make_move(name, seed=seed, veer=veer) for veer in veers])
    if path.stem.startswith("follower"):
        clip = replace(clip, translations=clip.translations + _beside(clip))
    write_motion(clip, path)


def _beside(clip):
    return np.outer(np.arange(len(clip.skeleton)) == 0, [1.2, 0, 0])


def several_moves(path):
    for seed in (1, 2):
        move(path.with_name(path.name.replace("*", str(seed))), seed)


def clips(path):
    for name in ("walk", "cartwheel", "squat"):
        move(path / f"{name}.bvh")


def classes(path):
    for name in ("squat", "wave"):
        (path / name).mkdir()
        several_moves(path / name / f"{name}*.bvh")


def creature(path):
    """A bar on three joints, with the animations of the manual's fox."""
    vertices, faces = bar()
    skeleton = Skeleton(("a", "b", "c"), (-1, 0, 1), np.outer([0, 0.4, 0.3], [0, 1, 0]))
    joints = np.tile(np.digitize(vertices[:, 1:2], [0.4, 0.7]), 4)
    weights = np.tile([1.0, 0, 0, 0], (len(vertices), 1))
    part = Part("bar", Mesh(vertices.astype(np.float32), faces), joints, weights)
    animations = {}
    for axis, (name, frames) in enumerate({"Survey": 60, "Walk": 21, "Run": 25}.items()):
        half = 0.3 * np.sin(np.linspace(0, 2 * np.pi, frames))[:, None, None] * [[0], [1], [1]]
        turns = np.concatenate([np.sin(half) * np.eye(3)[axis], np.cos(half)], axis=2)
        animations[name] = Clip(skeleton, turns, np.tile(skeleton.offsets, (frames, 1, 1)), 30)
    path.write_bytes(assemble_glb(path.stem, skeleton, [part], clips=animations))


def avatar(path):
    """The built-in human, with a VRM's table of bones."""
    data = build_glb("human")
    bones = {role: {"node": node} for role, node in rig_from_glb(data, "human").roles.items()}
    length = int.from_bytes(data[12:16], "little")
    glb = GlbBuilder()
    glb.add_view(data[28 + length :])
    glb.json = json.loads(data[20 : 20 + length])
    glb.json["extensions"] = {"VRMC_vrm": {"specVersion": "1.0", "humanoid": {"humanBones": bones}}}
    path.write_bytes(glb.finish())


def puppet(path, line):
    """Taught on the kind of points that the command gives it."""
    if ".graph" in line or ".bvh" in line:
        take = make_move("dance").to_take()
    elif ".mp4" in line or ".mcap" in line:
        swing = np.sin(np.linspace(0, 6, 60))[:, None] * [0, 0, 60]
        take = person(60, left_shoulder=swing, right_shoulder=swing[::-1] / 2)[0]
    else:
        take = markers()
    creature(model := path.with_name(f"{path.stem}-model.glb"))
    save_puppet(teach(take, load_character(model), [(0, "Survey:0"), (15, "Survey:15")]), path)


def take(path):
    with Recorder(path) as recorder:
        for at in range(120):
            recorder.record_input(0, "Ann", markers().frame(at))


def graph(path):
    dances = [make_move("dance", seed=seed) for seed in (1, 2)]
    graphs.save(graphs.build(dances, graphs.Settings(groups=graphs.halves(dances[0]))), path)


def players(path):
    shutil.move(saved(path.parent, statistics_rows(("Amber", "Birch", "Cedar"))), path)


# The first pattern that fits a name makes it. A folder's name ends in a slash.
MAKERS = {
    **footage.MAKERS,
    "raw*.c3d": raw,
    "duet.c3d": duet,
    "dance.c3d": dance,
    "PLAYERS.csv": players,
    "*.c3d": labeled,
    "*.trc": labeled,
    "*.csv": labeled,
    "*[*]*.bvh": several_moves,
    "*.bvh": move,
    "*.mcap": take,
    "*.subject": lambda path: save_subject(subject_of(path.stem.lower()), path),
    "*.glb": creature,
    "*.vrm": avatar,
    "*.graph": graph,
    "*.match": lambda path: save_match(simulate(*default_teams(), seed=7), path),
    "day/": lambda path: write_motion(nameless(markers().points[:120]), path / "walk.c3d"),
    "moves/": classes,
    "takes/": clips,
    "clips/": clips,
}


def provide(name, folder, line):
    """Make what `line` calls `name`, unless it is there or is no known kind of file."""
    path = folder / name
    if path.is_file() or any(path.parent.glob(path.name) if "*" in name else path.glob("*")):
        return
    known = MAKERS | {"*.puppet": functools.partial(puppet, line=line)}
    called = path.name + "/" * name.endswith("/")
    if make := next((make for pattern, make in known.items() if fnmatch(called, pattern)), None):
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        make(path)
