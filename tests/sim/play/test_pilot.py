"""From a body to a stick. The bodies are joint positions, built here by plain trigonometry."""

from pathlib import Path

import numpy as np
import pytest

from bunraku.capture import read_take
from bunraku.capture.archive import write_archive
from bunraku.motion import BunrakuError, Frame
from bunraku.server.demo import demo_avatar
from bunraku.sim.play import Lesson, Mime, Pilot, Stick, unmirrored
from bunraku.sim.spells import POSED_JOINTS, TURN_STEP

RATE = 30


def bone(length, forward=0.0, left=0.0):
    x, z = np.sin(np.radians([left, forward]))
    return np.array([abs(length) * x, length * np.sqrt(1 - x * x - z * z), abs(length) * z])


def person(lean=(0, 0), left=(0, 0), right=(0, 0), arm=0, heading=0.0, size=1.0):
    """Degrees: the trunk's lean forward and left, each thigh's and shin's, and the left arm's."""
    points = {}
    for side, sign, (thigh, shin) in (("left", 1, left), ("right", -1, right)):
        hip = np.array([0.1 * sign, 0.9, 0])
        across = np.array([np.cos(np.radians(lean[1])), -np.sin(np.radians(lean[1])), 0])
        shoulder = np.array([0, 0.9, 0]) + bone(0.5, *lean) + 0.18 * sign * across
        reach = bone(-0.28, arm if sign > 0 else 0, 5 * sign)
        knee = hip + bone(-0.42, thigh)
        joints = {"hip": hip, "knee": knee, "ankle": knee + bone(-0.42, shin), "shoulder": shoulder}
        joints |= {"elbow": shoulder + reach, "wrist": shoulder + 2 * reach}
        points |= {f"{side}_{name}": at for name, at in joints.items()}
    cos, sin = np.cos(heading), np.sin(heading)
    turn = size * np.array([[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]])
    return {name: at @ turn for name, at in points.items()}


class Player:
    def __init__(self):
        self.pilot, self.t = Pilot(), 0.0

    def hold(self, body, seconds=1.0, seen=lambda frame: frame):
        sticks = []
        for _ in range(round(seconds * RATE)):
            self.t += 1 / RATE
            frame = Frame(self.t, np.array(list(body.values())), tuple(body))
            sticks.append(self.pilot.step(seen(frame)))
        return sticks


def kicks(sticks):
    return sum(stick.kick is not None for stick in sticks)


@pytest.mark.parametrize(("heading", "size"), [(0, 1), (2.0, 0.7)])
@pytest.mark.parametrize(
    ("lean", "way"), [((20, 0), (1, 0)), ((-20, 0), (-1, 0)), ((0, 18), (0, 1)), ((3, 2), (0, 0))]
)
def test_a_lean_runs_that_way_whoever_leans_and_wherever_they_face(lean, way, heading, size):
    player = Player()
    assert player.hold(person(heading=heading, size=size))[-1] == Stick()
    stick = player.hold(person(lean, heading=heading, size=size))[-1]
    assert (stick.forward, stick.left) == pytest.approx(way, abs=0.15)


def test_a_stoop_becomes_the_rest_and_a_mirror_is_undone():
    player = Player()
    assert player.hold(person((12, 0)))[-1] == Stick()
    assert player.hold(person((12, -18)), seen=unmirrored)[-1].left > 0.8


def test_a_swing_kicks_once_and_sitting_or_coming_into_view_does_not():
    player, out = Player(), (40, 55)
    assert kicks(player.hold(person(left=out)) + player.hold(person())) == 0
    assert kicks(player.hold(person(right=out)) + player.hold(person())) == 1
    assert kicks(player.hold(person(left=out, right=out))) == 0
    assert player.hold({name: at * np.nan for name, at in person().items()}, 0.1)[-1] is None


def test_running_on_the_spot_goes_by_its_cadence_and_stops():
    player, knee = Player(), (45, -30)
    for step_s, pace in ((0.6, 0.5), (0.3, 1.0)):
        sticks = [
            stick
            for side in ["left", "right"] * 3
            for stick in player.hold(person(**{side: knee}), step_s)
        ]
        assert (sticks[-1].chase, kicks(sticks)) == (pytest.approx(pace, abs=0.02), 0)
    assert player.hold(person())[-1] == Stick()


def test_someone_whose_legs_are_hidden_teaches_an_arm_to_kick():
    def seated(**pose):
        hidden = ("knee", "ankle")
        return {k: at * np.nan if k.endswith(hidden) else at for k, at in person(**pose).items()}

    player = Player()
    with pytest.raises(BunrakuError, match="Nobody"):
        player.pilot.teach("rest")
    player.hold(seated())
    player.pilot.teach("rest")
    with pytest.raises(BunrakuError, match="looks like"):
        player.pilot.teach("left_kick")
    assert kicks(player.hold(seated(arm=80))) == 0
    player.pilot.teach("left_kick")
    assert kicks(player.hold(seated())) == 0
    assert kicks(player.hold(seated(arm=75))) == 1
    assert player.hold(seated(lean=(0, 18)))[-1].left > 0.8


def test_a_saved_lesson_kicks_again_and_a_wrong_one_is_refused(tmp_path):
    Lesson.load(Path(__file__).with_name("version1.lesson")).save(file := tmp_path / "a.lesson")
    player = Player()
    player.pilot = Pilot(Lesson.load(file))
    assert kicks(player.hold(person()) + player.hold(person(arm=75))) == 1
    for version, stance, cause in ((2, np.zeros((9, 3)), "Upgrade"), (1, np.zeros(3), "damaged")):
        write_archive(file, {"format": "bunraku.lesson", "version": version}, {"left": stance})
        with pytest.raises(BunrakuError, match=cause):
            Lesson.load(file)


def test_a_mimed_pose_keeps_the_kick_and_drops_the_heading():
    mime, body = Mime(demo_avatar("human")), person(left=(50, 50), heading=2.0)
    poses = [mime.step(Frame(n / RATE, np.array([*body.values()]), tuple(body))) for n in range(30)]
    turns = dict(
        zip(POSED_JOINTS, np.degrees(TURN_STEP * poses[-1][:-1].reshape(-1, 3)), strict=True)
    )
    assert turns["Hips"][1] == pytest.approx(0, abs=2)
    assert (turns["LeftUpLeg"] - turns["RightUpLeg"])[0] == pytest.approx(-50, abs=6)


@pytest.mark.parametrize(("move", "count"), [("kickLFront1Reps", 1), ("squat1Reps", 0)])
def test_captured_kicks_are_kicks(real_data, move, count):
    for file in sorted((real_data / "mocap/retrieval" / move).glob("*.amc"))[:3]:
        take, pilot = read_take(file), Pilot()
        assert kicks(pilot.step(take.frame(at)) for at in range(0, len(take), 4)) == count
