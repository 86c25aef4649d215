import json
from dataclasses import replace

import numpy as np
import pytest
from khronos import validate_glb
from running import bunraku
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation
from subject_samples import SET, carried_prop, exercise, performer

from bunraku.calibration import WrongSubjectError, calibrate_subject, save_subject, solve
from bunraku.calibration.solving.exporting import write_solved
from bunraku.calibration.solving.kinematics import OUTLIER_M, fit_pose
from bunraku.calibration.solving.solver import Solver
from bunraku.calibration.solving.tracking import Tracker
from bunraku.calibration.solving.tree_system import solve_tree
from bunraku.capture import read_motion, read_take, write_motion
from bunraku.characters.rig import read_rig
from bunraku.motion import Analog, BunrakuWarning, Event, PointKind
from bunraku.motion.human.reader import HumanReader
from bunraku.motion.roles import LIMBS, ROLE_INDEX, SIDES

JOINTS = [side + part for side in SIDES for limb in LIMBS.values() for part in limb]


def misses(clip, pivots):
    """(T, joints), metres."""
    places = clip.world_poses()[0][:, [clip.names.index(joint) for joint in JOINTS]]
    return np.linalg.norm(places - np.stack([pivots[joint] for joint in JOINTS], axis=1), axis=2)


def test_the_tree_solver_agrees_with_a_dense_one():
    rng, parents = np.random.default_rng(0), np.array([-1, 0, 1, 0, 3, 3])
    rows = np.zeros((60, 7, 3))
    for at, row in enumerate(rows):
        chain = [at % 6]
        while chain[-1] >= 0:
            chain.append(parents[chain[-1]])
        row[np.add(chain, 1)] = rng.normal(size=(len(chain), 3))
    normal, values = rows.reshape(60, -1).T @ rows.reshape(60, -1), rng.normal(size=21)
    expected = np.linalg.solve(normal, values)
    solve_tree(parents, np.tril(normal), values)
    assert values == pytest.approx(expected)


def test_the_fit_ends_where_scipy_finds_nothing_better():
    subject, rng = performer(), np.random.default_rng(0)
    model, points = subject.model, subject.poses[5] + rng.normal(0, 0.004, (44, 3))
    tracker = Tracker(model, subject.names, subject.poses)
    tracker.follow(points)
    bare = tracker.linkage._replace(stiffness=np.zeros(22), guided=np.zeros(0, np.int64))
    for _ in range(100):
        cost = fit_pose(bare, points, tracker.rotations, tracker.root, 10)[0]

    def residuals(values):
        local = Rotation.from_rotvec(values[3:].reshape(-1, 3)).as_quat()
        places, turns = model.skeleton.forward_kinematics(local)
        markers = places[model.bones] + Rotation(turns[model.bones]).apply(model.offsets)
        return (markers - places[0] + values[:3] - points).ravel()

    start = np.r_[tracker.root, Rotation(tracker.rotations).as_rotvec().ravel()]
    best = least_squares(residuals, start, loss="cauchy", f_scale=OUTLIER_M, max_nfev=8)
    assert cost == pytest.approx(2 * best.cost, rel=0.05)


@pytest.mark.parametrize("size", [1.0, 0.6])
def test_joints_of_an_adult_and_a_child_lie_at_the_true_ones(size):
    take, pivots, _ = exercise(1, 200, size)
    clip = solve(take, calibrate_subject(exercise(0, 200, size)[0], "x"))
    assert misses(clip, pivots).mean() < 0.012
    assert (clip.translations[:, 1:] == clip.skeleton.offsets[1:]).all()


def test_unknown_names_give_centres_of_rotation():
    take, pivots, turns = exercise()
    take = replace(take, names=tuple(f"m{at}" for at in range(44)))
    places = solve(take, calibrate_subject(take, "x")).world_poses()[0]
    axes = {
        "UpperLeg": (0, 0, 0),
        "UpperArm": (0, 0, 0),
        "LowerLeg": (1, 0, 0),
        "LowerArm": (0, 1, 0),
    }
    for joint, axis in ((side + part, axes[part]) for side in SIDES for part in axes):
        off, hinge = places - pivots[joint][:, None], turns[joint].apply(axis)[:, None]
        along = (off * hinge).sum(axis=2, keepdims=True).clip(-0.07, 0.07)  # No movement tells it.
        assert np.linalg.norm(off - along * hinge, axis=2).mean(axis=0).min() < 0.03, joint


def test_a_prop_is_one_joint_with_its_place_and_rotation():
    take, turns = carried_prop()
    subject = calibrate_subject(take, "pole")
    first = np.abs(take.points - subject.poses[0]).sum(axis=(1, 2)).argmin()
    centres = take.points.mean(axis=1)
    take.points[40:60, :2] = np.nan
    clip = solve(take, subject)
    assert clip.translations[:, 0] == pytest.approx(centres, abs=0.001)
    assert (Rotation(clip.rotations[:, 0]) * turns[first] * turns.inv()).magnitude().max() < 0.005


def test_live_poses_drive_a_humanoid_from_any_start_and_after_a_loss():
    (take, _, turns), solver, reader = exercise(2), Solver(performer()), HumanReader()
    nothing = np.full((44, 3), np.nan)
    assert np.isnan(solver.step(nothing).points).all()
    upside_down = Rotation.from_euler("x", 170, degrees=True)
    for at in range(0, 400, 40):
        whole = upside_down if at % 80 else Rotation.identity()
        pose = solver.step(whole.apply(take.points[at]))
        read = reader.read(pose.frame(0.0)).turns
        for role in ("hips", "leftUpperLeg", "rightLowerLeg", "rightUpperArm", "leftLowerArm"):
            off = Rotation(read[ROLE_INDEX[role]]) * (whole * turns[role][at]).inv()
            assert np.degrees(off.magnitude()) < 20, (at, role)
        assert (solver.step(nothing).points == pose.points).all()


def test_gaps_and_a_stray_marker_neither_flip_nor_drag_the_limbs():
    (take, pivots, _), rng = exercise(3), np.random.default_rng(0)
    for start, marker in zip(rng.integers(400, size=60), rng.integers(44, size=60), strict=True):
        take.points[start : start + 20, marker] = np.nan
    take.points[:3] = take.points[200:204] = np.nan
    take.points[100:150, SET.names.index("LTHI")] += 0.6
    take.points[300, 0] = np.inf
    clip = solve(take, performer())
    assert np.quantile(misses(clip, pivots)[3:], 0.99) < 0.04
    steps = np.abs((clip.rotations[1:] * clip.rotations[:-1]).sum(axis=2))
    assert np.degrees(2 * np.arccos(steps.min())) < 45


def test_other_people_and_other_names_are_the_wrong_subject():
    with pytest.raises(WrongSubjectError, match="mm nearer or farther"):
        solve(exercise(size=0.92)[0], performer())
    with pytest.raises(WrongSubjectError, match="under half"):
        solve(carried_prop()[0], performer())
    with pytest.warns(BunrakuWarning, match="never shows C7"):
        solve(exercise(frames=5)[0].select(range(1, 44)), performer())


@pytest.mark.filterwarnings("ignore:.*holds only positions")
def test_exports_hold_the_joints_and_keep_the_rest_of_the_take(tmp_path):
    analog = Analog(np.arange(60.0)[:, None], ("EMG",), ("V",), 120.0)
    take = replace(exercise(frames=30)[0], analog=analog, events=(Event(0.25, "Strike"),))
    clip = solve(take, performer())
    joints = clip.world_poses()[0]
    for suffix in (".bvh", ".trc", ".c3d"):
        write_solved(clip, take, path := tmp_path / f"out{suffix}")
        back = read_take(path, up="y" if suffix != ".c3d" else None)
        found = back.points[:, [back.names.index(name) for name in clip.names]]
        assert found == pytest.approx(joints, abs=1e-4)
    assert (back.markers().names, back.kinds[-1]) == (take.names, PointKind.VIRTUAL)
    assert back.analog.values == pytest.approx(analog.values)
    assert [(event.t, event.label) for event in back.events] == [(0.25, "Strike")]

    write_solved(clip, take, path := tmp_path / "out.glb")
    rig = read_rig(path)
    assert rig.world(rig.clips[0].sample(np.array([5.0])))[0, :22, :3, 3] == pytest.approx(
        joints[10], abs=1e-4
    )
    assert validate_glb(path) == []


def test_the_commands_end_in_their_verdicts(tmp_path):
    still, subject, out = (tmp_path / name for name in ("ü.c3d", "Ann.subject", "out.bvh"))
    write_motion(exercise(frames=2)[0], still)
    done = bunraku("calibrate", "subject", still, "-o", subject, "--json")
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (3, "fail")
    assert bunraku("solve", still, "--subject", subject, "-o", out).returncode == 0
    assert len(read_motion(out)) == 2

    out.unlink()
    save_subject(calibrate_subject(carried_prop()[0], "pole"), subject)
    done = bunraku("solve", still, "--subject", subject, "-o", out)
    assert (done.returncode, "wrong subject" in done.stderr, out.exists()) == (3, True, False)


def test_real_joints_lie_near_the_labs_own(real_data):
    folder = real_data / "mocap" / "paired" / "cmu-02_01"
    take, lab = read_take(folder / "markers.c3d"), read_take(folder / "motion.amc")
    places = solve(take, calibrate_subject(take, "x")).world_poses()[0]
    bones = [s + bone for s in "lr" for bone in ("femur", "tibia", "foot", "humerus", "radius")]
    truth = lab.points[:, [lab.names.index(bone) for bone in bones], None]
    quarters = Rotation.from_euler("y", [[0], [90], [180], [270]], degrees=True).as_matrix()
    gaps = [np.linalg.norm(truth - (places @ turn)[:, None], axis=3) for turn in quarters]
    assert min(gap.mean(axis=0).min(axis=1).mean() for gap in gaps) < 0.035
