import math

import numpy as np
import pytest

from bunraku.library.graphs import Poses
from bunraku.library.graphs.constraint_files import read_constraints, run_constraints
from bunraku.motion import BunrakuError

TEXT = """
[[constraint]]
kind = "Twist"
max = 40

[[constraint]]
name = "gestreckt, höflich"
kind = "angle"
joints = ["LeftUpLeg", "LeftLeg", "LeftFoot"]
min = 90

[[constraint]]
kind = "apart"
joints = ["leftHand", "rightHand"]
partners = true
max = 0.5
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_gives_its_measures_and_limits(tmp_path, walker, encoding):
    (tmp_path / "a.toml").write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    twist, knee, hands = read_constraints(tmp_path / "a.toml")
    assert (twist.high, knee.low, knee.name) == (
        math.radians(40),
        math.pi / 2,
        "gestreckt, höflich",
    )
    material = walker.material
    one, other = (
        Poses(material.dancers[0], material.points[at], material.turns[at]) for at in ([5], [40])
    )
    hip, bend, ankle = (one.joint("Left" + part)[0] for part in ("UpLeg", "Leg", "Foot"))
    a, b, c = (np.linalg.norm(side) for side in (hip - bend, ankle - bend, hip - ankle))
    assert knee.values(one) == pytest.approx(np.arccos((a * a + b * b - c * c) / (2 * a * b)))
    assert hands.values(one, other) == pytest.approx(
        np.linalg.norm(one.joint("LeftHand") - other.joint("RightHand"))
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Twist", "spin", "constraint 1: there is no kind 'spin'"),
        ("max = 40", "", "least value"),
        ("min = 90", "least = 90", "constraint 2: 'least' means nothing"),
        ("0.5", '"0.5"', "without quotes"),
        ("0.5", "0,5", "not valid TOML"),
        (', "LeftFoot"', "", "takes 3 names"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, message):
    (tmp_path / "a.toml").write_text(TEXT.replace(old, new), encoding="utf-8")
    with pytest.raises(BunrakuError, match=f"a.toml: .*{message}"):
        read_constraints(tmp_path / "a.toml")


def test_a_python_file_must_list_its_constraints(tmp_path):
    (tmp_path / "a.py").write_text("CONSTRAINTS = [3]")
    with pytest.raises(BunrakuError, match="set CONSTRAINTS to a list"):
        run_constraints(tmp_path / "a.py")
