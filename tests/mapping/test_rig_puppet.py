import numpy as np
import pytest
from khronos import validate_glb
from lessons import acting, lesson
from rig_puppets import POSES, arm, clip

from bunraku.capture import read_take
from bunraku.characters.loading import load_rig
from bunraku.mapping import animate, load_puppet, save_puppet, teach
from bunraku.motion import BunrakuError


@pytest.fixture(scope="module")
def puppet(tmp_path_factory):
    rig = arm(bow=clip([2.0, 0, 0]), twist=clip([0, 3.5, 0]), slide=clip([0.1, 0, 0], 2.0))
    save_puppet(teach(lesson(), rig, POSES), path := tmp_path_factory.mktemp("rig") / "arm.puppet")
    return load_puppet(path)


def places(performance, name):
    rig = performance.rig
    return rig.world(performance.poses)[:, rig.names.index(name), :3, 3]


def test_a_taught_pose_is_met_and_half_of_it_is_half_the_angle(puppet):
    for bow, angle in ((1, 2.0), (0.5, 1.0)):
        played = animate(acting(0.1, bow=bow), puppet)
        upper = (places(played, "Top") - places(played, "Middle"))[-1]
        assert np.arctan2(upper[2], upper[1]) == pytest.approx(angle, rel=0.08)


def test_bones_keep_their_length_and_the_base_its_spot_whatever_the_input(puppet):
    take = acting(1)
    take.points[:] += np.random.default_rng(0).normal(0, 0.6, take.points.shape)
    played = animate(take, puppet, smoothing=False)
    assert np.linalg.norm(
        places(played, "Top") - places(played, "Middle"), axis=1
    ) == pytest.approx(0.5)
    assert places(played, "Base") - played.translation == pytest.approx(np.zeros((60, 3)), abs=0.01)


def test_its_glb_and_its_bvh_hold_the_same_poses(puppet, tmp_path):
    played = animate(acting(1, 30, bow=lambda t: t, lean=0.5), puppet)
    for name in ("out.glb", "out.bvh"):
        played.save(tmp_path / name)
    assert validate_glb(tmp_path / "out.glb") == []
    again, take = (
        load_rig(tmp_path / "out.glb"),
        read_take(tmp_path / "out.bvh", units="cm", up="y"),
    )
    from_glb = again.world(again.clips[0].sample(np.arange(30.0)))[
        :, again.names.index("Top"), :3, 3
    ]
    for ours in (from_glb, take.points[:, take.names.index("Top")]):
        assert ours == pytest.approx(places(played, "Top"), abs=1e-3)


def test_a_rig_without_animations_is_refused():
    with pytest.raises(BunrakuError, match="no animation"):
        teach(lesson(), arm())
