import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from motion_samples import AMC, ASF, BVH
from scipy.spatial.transform import Rotation

from bunraku.capture import read_motion, read_take, write_motion
from bunraku.motion import Axes, BunrakuError, BunrakuWarning, Clip, Skeleton

CMU_M = 0.0254 / 0.45


def test_bvh_poses_match_scipy_and_names_keep_their_spaces(saved):
    take = read_take(saved("a.bvh", BVH))
    assert take.names == ("Hips", "Left Foot", "Left Arm", "Left Arm Tip")
    assert (take.rate, take.axes, take.links) == (30, Axes("y", 0.01), ((0, 1), (0, 2), (2, 3)))
    hips = Rotation.from_euler("ZXY", [10, 20, 30], degrees=True)
    arm = hips * Rotation.from_euler("ZYX", [-40, 50, 60.25], degrees=True)
    tip = np.array([20, 96, 3]) + hips.apply([20, 50, 0]) + arm.apply([55, 0, 0])
    np.testing.assert_allclose(take.points[2, 3], tip / 100)


@pytest.mark.parametrize(
    "text",
    [
        BVH.replace(".", ","),
        BVH.replace(" 95.00 ", "\n95.00\t"),
        BVH.replace("\n", "  \n\n"),
        BVH.rstrip(),
        re.sub(r"\n\s*\{", " {", BVH),
        "# Exported today\n" + BVH.lower(),
    ],
    ids=["commas", "wrapped", "blank lines", "no last line end", "braces", "lower case"],
)
def test_bvh_forms_read_alike(saved, text):
    expected = read_take(saved("a.bvh", BVH)).points
    np.testing.assert_allclose(read_take(saved("b.bvh", text)).points, expected)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("95.00 0.00 0.00 0.00 90.00", "95.00", "12 values"),
        ("96.00", "nan", "line 31"),
        ("CHANNELS 3 X", "CHANNELS 4 X", "line 9"),
        ("}\nMOTION", "MOTION", "never closed"),
        ("0.033333", "0", "rate"),
    ],
)
def test_bvh_faults_are_named(saved, old, new, cause):
    with pytest.raises(BunrakuError, match=cause):
        read_motion(saved("a.bvh", BVH.replace(old, new)))


@pytest.mark.parametrize("unit_m", [1.0, 0.01, 0.001, 0.0254, CMU_M])
@pytest.mark.parametrize("up", "xyz")
def test_bvh_unit_and_up_axis_are_inferred_and_kept(saved, tmp_path, up, unit_m):
    clip = read_motion(saved("a.bvh", BVH.replace("Left Arm Tip", "Head")))
    first, second = tmp_path / "first.bvh", tmp_path / "second.bvh"
    write_motion(
        Clip(clip.skeleton, clip.rotations, clip.translations, 30.0, axes=Axes(up, unit_m)), first
    )
    back = read_motion(first)
    assert back.axes == Axes(up, unit_m)
    np.testing.assert_allclose(back.to_take().points, clip.to_take().points, atol=1e-5)
    write_motion(back, second)
    assert second.read_text().partition("MOTION")[0] == first.read_text().partition("MOTION")[0]


@given(st.integers(1, 8), st.integers(0, 1000))
def test_any_tree_survives_bvh(folder, count, seed):
    rng = np.random.default_rng(seed)
    parents = tuple(int(rng.integers(-1, joint)) for joint in range(count))
    skeleton = Skeleton(tuple(f"J {n}" for n in range(count)), parents, rng.normal(size=(count, 3)))
    turns = Rotation.random(3 * count, rng=rng).as_quat().reshape(3, count, 4)
    shifts = skeleton.offsets + rng.normal(size=(3, count, 3)) * rng.integers(2, size=(count, 1))
    clip = Clip(skeleton, turns, shifts, 59.94)
    write_motion(clip, folder / "tree.bvh")
    back = read_take(folder / "tree.bvh", up="y", units="cm")
    back = back.select([back.names.index(name) for name in clip.names])
    assert back.rate == pytest.approx(59.94)
    np.testing.assert_allclose(back.points, clip.to_take().points, atol=1e-6)


@pytest.mark.parametrize(
    "text",
    [AMC, AMC.replace(".", ","), AMC.replace("thigh 0.0 0.0 0.0\n", ""), AMC.upper() + "# End\n"],
    ids=["plain", "commas", "bone left out", "capitals"],
)
def test_amc_poses_match_scipy(saved, text):
    saved("any.ASF", ASF)
    clip = read_motion(saved("a.amc", text))
    assert (clip.names, clip.rate) == (("root", "thigh", "shin", "back"), 120)
    root, axis, thigh = Rotation.from_euler("xyz", [[10, 20, 30], [0, 0, 20], [-40, 15, 5]], True)
    knee = np.array([1, 16.5, 2]) + (root * axis * thigh * axis.inv()).apply([0, -8, 0])
    np.testing.assert_allclose(clip.to_take().points[1, 2], knee * CMU_M)


@pytest.mark.parametrize("place", ["clips", "clips/skeletons", "skeletons"])
def test_amc_finds_the_skeleton_with_the_longest_common_start(saved, place):
    saved(f"{place}/HDM_bd.asf", "not this one")
    saved(f"{place}/HDM_bk.asf", ASF)
    assert len(read_motion(saved("clips/HDM_bk_walk.amc", AMC))) == 2


def test_amc_asks_for_a_skeleton_when_it_has_none_or_two(saved):
    path = saved("walk.amc", AMC)
    with pytest.raises(BunrakuError, match=r"no ASF.*--skeleton"):
        read_motion(path)
    right, wrong = saved("a.asf", ASF), saved("b.asf", ASF.replace("shin", "calf"))
    with pytest.raises(BunrakuError, match=r"a\.asf and b\.asf"):
        read_motion(path)
    with pytest.raises(BunrakuError, match="'shin' is no bone"):
        read_motion(path, skeleton=wrong)
    assert len(read_motion(path, skeleton=right)) == 2


@pytest.mark.parametrize("cut", [3, 8, 30])
def test_a_cut_amc_loads_its_whole_frames(saved, cut):
    saved("a.asf", ASF)
    with pytest.warns(BunrakuWarning, match="cut off"):
        assert len(read_motion(saved("a.amc", AMC[: -cut - 2]))) == 1
