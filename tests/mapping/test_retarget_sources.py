"""Every kind of source on one rig, and what happens when it is lost."""

import warnings
from dataclasses import replace

import numpy as np
import pytest
from humanoid_samples import (
    BODY,
    NODE,
    clip,
    degrees_apart,
    frames_of,
    gesture,
    moved,
    places,
    plain_rig,
    turn_of,
)
from landmark_samples import person
from scipy.spatial.transform import Rotation

from bunraku.capture import read_motion, read_take
from bunraku.capture.protocols.vmc_decoder import VmcDecoder
from bunraku.capture.protocols.vmc_encoder import encode_vmc
from bunraku.characters.cast import demo_performance
from bunraku.mapping.retarget import Retargeter, find_humanoid, retarget_take
from bunraku.motion import BunrakuError, Clip, Frame, Joints, Skeleton, Take, Weights
from bunraku.motion.human.reader import HumanReader

pytestmark = pytest.mark.filterwarnings("error")

LIMB_ENDS = [
    NODE[side + part]
    for side in ("left", "right")
    for part in ("LowerArm", "Hand", "LowerLeg", "Foot")
]
NOD = Rotation.from_euler("YX", [30, 15], degrees=True)


@pytest.fixture(scope="module")
def humanoid():
    return find_humanoid(plain_rig())


def shown(take, humanoid):
    return places(plain_rig(), retarget_take(take, humanoid))


def hidden(take, frames, *words):
    points = take.points.copy()
    points[frames, [any(word in name for word in words) for name in take.names]] = np.nan
    return replace(take, points=points)


def test_a_folded_rest_pose_gives_the_same_motion(humanoid):
    """Each bone lies along its own X axis, and is rolled by some quarter turns."""
    motion = clip(
        40, leftLowerArm=(0, -60, 0), rightLowerArm=(0, 60, 0), leftLowerLeg=(50, 0, 0),
        rightUpperLeg=(-20, 0, 0), rightLowerLeg=(40, 0, 0), head=(0, 20, 0),
    )  # fmt: skip
    bones, rng = motion.skeleton, np.random.default_rng(0)
    onward = {parent: joint for joint, parent in reversed(list(enumerate(bones.parents)))}
    axes = []
    for joint, name in enumerate(bones.names):
        along = (0, 1, 0) if name == "head" else bones.offsets[onward.get(joint, joint)]
        roll = Rotation.from_euler("x", 90 * rng.integers(4), degrees=True)
        second = (0, 0, 1) if abs(along[0]) > abs(along[1]) + abs(along[2]) else (1, 0, 0)
        aimed = Rotation.align_vectors([along, second], np.eye(3)[:2], [np.inf, 1])[0]
        axes.append(aimed * roll)
    above = Rotation.concatenate(
        [axes[p] if p >= 0 else Rotation.identity() for p in bones.parents]
    )
    local = above.inv() * Rotation.from_quat(motion.rotations[0]) * Rotation.concatenate(axes)
    offsets = above.inv().apply(bones.offsets)
    folded = Clip(
        replace(bones, offsets=offsets),
        np.tile(local.as_quat(), (40, 1, 1)),
        np.tile(offsets, (40, 1, 1)),
        60,
    )
    ours, theirs = (shown(each.to_take(), humanoid) for each in (folded, motion))
    np.testing.assert_allclose(ours, theirs, atol=0.02)


def test_an_added_t_pose_does_not_disturb_the_rest(humanoid):
    motion, t_pose = gesture(), clip(hips=(1, 0.9, 0))
    rotations = np.concatenate([t_pose.rotations, motion.rotations])
    translations = np.concatenate([t_pose.translations, motion.translations])
    added = replace(motion, rotations=rotations, translations=translations)
    np.testing.assert_allclose(
        shown(added.to_take(), humanoid)[1:], shown(motion.to_take(), humanoid), atol=1e-3
    )


def test_joints_without_rotations_give_the_limbs(humanoid):
    take = gesture().to_take()
    at = shown(Take(take.points, take.names, take.rate), humanoid)
    np.testing.assert_allclose(at[:, LIMB_ENDS], take.points[:, LIMB_ENDS], atol=0.03)


def test_the_demo_performer_bows_and_steps(humanoid):
    take = demo_performance()
    take = replace(take, points=take.points[::3], rate=take.rate / 3)
    at = shown(take, humanoid)
    for role, name in (("head", "head"), ("leftFoot", "left_ankle"), ("rightHand", "right_wrist")):
        heights = at[:, NODE[role], 1], take.points[:, take.names.index(name), 1]
        assert np.corrcoef(heights)[0, 1] > 0.95, role


def test_what_is_shown_comes_back_through_vmc(humanoid):
    retargeter, decoder, frames = Retargeter(humanoid), VmcDecoder(), []
    retargeter.step(gesture().to_take().frame(15))
    for packet in encode_vmc(retargeter.human, None, 0.0):
        frames += decoder.receive(packet, 0.0)
    back = HumanReader().read((frames + decoder.flush())[-1])
    for role in ("hips", "head", "leftHand", "leftIndexDistal", "leftLowerLeg", "rightUpperArm"):
        assert degrees_apart(turn_of(back, role), turn_of(retargeter.human, role)) < 3, role


def test_a_face_app_turns_only_head_neck_and_eyes(humanoid):
    bones = Skeleton(("Head", "LeftEye", "RightEye"), (-1, 0, 0), np.zeros((3, 3)))
    gaze = NOD * Rotation.from_euler("y", 20, degrees=True)
    turns = Rotation.concatenate([NOD, gaze, gaze]).as_quat()
    frame = Frame(0.0, bones.offsets, bones.names, joints=Joints(bones, turns))
    rig, pose = plain_rig(), Retargeter(humanoid).step(frame)
    for role, turn in (("head", NOD), ("leftEye", gaze), ("neck", NOD**0.45), ("chest", NOD**0)):
        assert degrees_apart(moved(rig, pose, NODE[role]), turn) < 1e-3, role


def test_a_tracked_face_looks_where_its_weights_say():
    face = NOD.apply([[0.07, 0, 0], [-0.07, 0, 0], [0, -0.1, 0.08], [0, 0.07, 0.08]])
    ways = ("Out", "In", "Up", "Down")
    names = tuple(f"eyeLook{way}{side}" for way in ways for side in ("Left", "Right"))
    leftward = Weights(names, np.array([1.0, 0, 0, 1, 0, 0, 0, 0]))
    frame = Frame(0.0, face, ("face_454", "face_234", "face_152", "face_10"), weights=leftward)
    human = HumanReader().read(frame)
    gaze = NOD * Rotation.from_euler("y", 25, degrees=True)
    for eye in ("leftEye", "rightEye"):
        assert degrees_apart(turn_of(human, eye), gaze) < 1e-4


def test_landmarks_give_limbs_hands_and_fingers(humanoid):
    take, truth = person(
        head=(10, 30, 0),
        left_shoulder=(0, -20, 40),
        left_elbow=(0, -70, 0),
        left_wrist=(50, 0, 10),
        left_hand_index_finger_mcp=(0, 0, -60),
        left_hip=(-70, 0, 0),
        left_knee=(90, 0, 0),
    )
    retargeter = Retargeter(humanoid)
    retargeter.step(take.frame(0))
    for role, name in {
        "head": "head",
        "leftUpperArm": "left_shoulder",
        "leftHand": "left_wrist",
        "leftIndexProximal": "left_hand_index_finger_mcp",
        "leftLowerLeg": "left_knee",
    }.items():
        assert degrees_apart(turn_of(retargeter.human, role), truth[name]) < 1, role


def test_a_seated_performer_drives_the_upper_body_while_the_legs_rest(humanoid):
    take, _ = person(
        30, pelvis=(20, 10, 0), left_shoulder=(0, 0, 70), travel=np.linspace(0, 0.2, 30)[:, None]
    )
    at = shown(hidden(take, slice(None), "knee", "ankle", "heel", "foot"), humanoid)
    feet = [NODE["leftFoot"], NODE["rightFoot"]]
    np.testing.assert_allclose(
        at[:, feet] - places(plain_rig(), plain_rig().rest)[feet], 0, atol=1e-3
    )
    assert (at[:, NODE["leftHand"], 1] > 1.7).all() and (at[:, NODE["head"], 2] > 0.1).all()


def test_a_hand_that_flips_for_a_moment_stays_as_it_was(humanoid):
    flip = np.isin(np.arange(30), (15, 16))[:, None] * (170, 0, 0)
    retargeter = Retargeter(humanoid)
    for frame in frames_of(person(30, left_hand_wrist=flip)[0]):
        retargeter.step(frame)
        for role in ("leftHand", "leftIndexDistal"):
            assert degrees_apart(turn_of(retargeter.human, role), Rotation.identity()) < 1


def test_noisy_landmarks_do_not_slide_the_feet(humanoid):
    take, _ = person(90)
    noisy = replace(
        take, points=take.points + np.random.default_rng(0).normal(0, 0.005, take.points.shape)
    )
    retargeter = Retargeter(humanoid)
    ankle = np.array(
        [places(plain_rig(), retargeter.step(f))[NODE["leftFoot"]] for f in frames_of(noisy)]
    )
    assert ankle.std(axis=0).max() < 0.005 and ankle[:, 1].mean() == pytest.approx(0.08, abs=0.01)


def test_a_lost_performer_is_held_then_relaxes_and_returns_without_a_snap(humanoid):
    rig, retargeter, frame = plain_rig(), Retargeter(humanoid), gesture().to_take().frame(15)
    relaxed = places(rig, Retargeter(humanoid).coast(0.1))
    assert relaxed[NODE["leftHand"], 1] < 1.0 and relaxed[NODE["leftFoot"], 1] == pytest.approx(
        0.08
    )
    at = [places(rig, retargeter.step(frame))]
    assert retargeter.confidence == 1
    at += [places(rig, retargeter.coast(1 / 60)) for _ in range(300)]
    assert retargeter.confidence == 0
    at += [places(rig, retargeter.step(replace(frame, t=5 + step / 60))) for step in range(60)]
    np.testing.assert_allclose(at[25], at[0], atol=1e-3)
    np.testing.assert_allclose(at[300], relaxed, atol=5e-3)
    np.testing.assert_allclose(at[-1], at[0], atol=5e-3)
    assert np.linalg.norm(np.diff(at, axis=0), axis=2).max() < 0.12


def test_recentring_comes_back_faces_the_audience_and_levels_the_head(humanoid):
    frame = clip(hips=(2, 0.98, 1), head=(20, 0, 5)).to_take().frame(0)
    away = Rotation.from_euler("y", 120, degrees=True)
    turns = (away * Rotation.from_quat(frame.joints.turns)).as_quat()
    frame = replace(
        frame, points=away.apply(frame.points), joints=replace(frame.joints, turns=turns)
    )
    retargeter = Retargeter(humanoid)
    retargeter.step(frame)
    np.testing.assert_allclose(retargeter.travel, away.apply([2, 0, 1])[::2], atol=1e-6)
    for given, turn in ((None, away), (frame, Rotation.identity())):
        retargeter.recentre(given)
        retargeter.step(frame)
        np.testing.assert_allclose(retargeter.travel, 0, atol=1e-6)
        assert degrees_apart(turn_of(retargeter.human, "hips"), turn) < 1e-3
    assert degrees_apart(turn_of(retargeter.human, "head"), Rotation.identity()) < 1e-3


def test_what_is_no_person_is_refused(humanoid):
    for names, message in ((None, "no names"), (("a", "b"), "no hips, leftUpperArm")):
        frame = Frame(0.0, np.zeros((2, 3)), names)
        with pytest.raises(BunrakuError, match=message):
            Retargeter(humanoid).step(frame)
        assert HumanReader().read(frame) is None
    with pytest.raises(BunrakuError, match="No one is seen"):
        retarget_take(hidden(person(3)[0], slice(None), ""), humanoid)


@pytest.mark.parametrize("with_joints", [True, False])
def test_wild_frames_leave_every_pose_finite(humanoid, with_joints):
    rng, retargeter, frame = (
        np.random.default_rng(0),
        Retargeter(humanoid),
        gesture().to_take().frame(0),
    )
    for step in range(300):
        points = frame.points + rng.normal(size=frame.points.shape) * rng.choice([0, 0.1, 100])
        points[rng.random(len(BODY)) < rng.random() ** 3] = rng.choice([np.nan, 0])
        turns = Rotation.random(len(BODY), rng=rng).as_quat() + 0 * points[:, :1]
        joints = replace(frame.joints, turns=turns) if with_joints else None
        pose = retargeter.step(replace(frame, t=step // 2 / 30, points=points, joints=joints))
        assert np.isfinite(pose.translations).all()
        np.testing.assert_allclose(np.linalg.norm(pose.rotations, axis=1), 1, atol=1e-6)


def test_markers_agree_with_the_labs_own_solve_even_with_gaps(real_data, humanoid):
    folder = real_data / "mocap/paired/cmu-02_01"
    markers = hidden(read_take(folder / "markers.c3d"), slice(100, 200), "LFWT", "RBHD", "LHEE")
    solved = shown(read_motion(folder / "motion.amc").to_take(), humanoid)
    ours = shown(markers, humanoid)[..., ::-1] * (-1, 1, 1)  # The files differ by a quarter turn.
    starts = [plain_rig().parents[node] for node in LIMB_ENDS]
    a, b = (each[:, LIMB_ENDS] - each[:, starts] for each in (ours, solved))
    assert np.degrees(np.arccos(np.sum(a * b, axis=2) / np.sum(a * a, axis=2))).mean() < 8


@pytest.mark.parametrize(
    "name",
    [
        "labeling/pig-35/take-walk.c3d",
        "c3d/qualisys-fullbody.c3d",
        "c3d/motionanalysis-walk.c3d",
        "c3d/theia-rotations.c3d",
        "csv/motive-1.25-skeleton.csv",
        "trc/opensim-walk.trc",
        "bvh/vendors/bandai-namco-bye.bvh",
    ],
)
def test_real_walkers_stand_upright_on_the_floor(real_data, humanoid, name):
    with warnings.catch_warnings(action="ignore"):  # One file is cut short.
        motion = read_motion(real_data / "mocap" / name)
    at = shown(motion.to_take() if isinstance(motion, Clip) else motion, humanoid)
    lower_ankle = at[:, [NODE["leftFoot"], NODE["rightFoot"]], 1].min(axis=1)
    assert np.median(lower_ankle) == pytest.approx(0.08, abs=0.02)
    assert np.median(at[:, NODE["head"], 1]) > 1.5
    assert 0.85 < np.median(at[:, [NODE["leftHand"], NODE["rightHand"]], 1].min(axis=1)) < 1.25
