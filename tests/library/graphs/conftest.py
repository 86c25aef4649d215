from dataclasses import replace

import numpy as np
import pytest

from bunraku.characters.cast.human import make_move
from bunraku.library.graphs import Settings, build, halves
from bunraku.motion import Take
from bunraku.motion.chaining import chain
from bunraku.motion.chaining.conforming import moved
from bunraku.motion.rotations import from_rotvec, multiply, rotate

MARKERS = {  # A joint, and an offset that is mirrored on the right.
    "ASI": ("UpLeg", (0.03, 0.08, 0.09)),
    "PSI": ("UpLeg", (-0.03, 0.1, -0.1)),
    "KNE": ("Leg", (0.05, 0, 0)),
    "ANK": ("Foot", (0.04, 0, 0)),
    "HEE": ("Foot", (0, -0.03, -0.05)),
    "TOE": ("ToeBase", (0, 0.02, 0)),
    "SHO": ("Arm", (0, 0.05, 0)),
    "ELB": ("ForeArm", (0, 0, -0.03)),
    "WRB": ("Hand", (0, 0.02, 0)),
}


@pytest.fixture(scope="session")
def walks():
    """Straight on, to the left and to the right. The second twists its waist for a second."""
    clips = [chain([make_move("walk", veer=veer)] * 4) for veer in (0, 0.9, -0.9)]
    rotations, spine = clips[1].rotations.copy(), clips[1].names.index("Spine")
    turn = from_rotvec(np.outer(np.radians(50) * np.hanning(60), (0, 1, 0)))
    rotations[100:160, spine] = multiply(turn, rotations[100:160, spine])
    return [clips[0], replace(clips[1], rotations=rotations), clips[2]]


@pytest.fixture(scope="session")
def dances():
    return [make_move("dance", seed=seed) for seed in (0, 1)]


@pytest.fixture(scope="session")
def walker(walks):
    return build(walks, names=["straight", "left", "right"])


@pytest.fixture(scope="session")
def split_walker(walks):
    return build(walks, Settings(groups=halves(walks[0])))


@pytest.fixture(scope="session")
def split_dancer(dances):
    return build(dances, Settings(groups=halves(dances[0])))


@pytest.fixture(scope="session")
def duet(dances):
    return build(dances[:1], partners=[moved(dances[0], np.pi, np.array([0, 0, 1.4]))])


@pytest.fixture(scope="session")
def marker_walk(walks):
    clip, names, points = walks[0], [], []
    at, turns = clip.world_poses()
    for side, sign in (("Left", 1), ("Right", -1)):
        for name, (bone, offset) in MARKERS.items():
            joint = clip.names.index(side + bone)
            carrier = 0 if bone == "UpLeg" else joint
            names.append(side[0] + name)
            points.append(
                at[:, joint] + rotate(turns[:, carrier], np.multiply(offset, (sign, 1, 1)))
            )
    return Take(np.stack(points, axis=1), tuple(names), clip.rate)
