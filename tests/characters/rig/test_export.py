from dataclasses import replace

import numpy as np
import pytest
from gltf_samples import RandomRig, Sample
from rig_samples import faults, glb_json, real_models, wriggle
from scipy.spatial.transform import Rotation

from bunraku.capture.formats import read_motion, write_motion
from bunraku.characters import RigPose, load_rig, performance_clip, performance_glb
from bunraku.characters.gltf.accessors import Accessors
from bunraku.characters.gltf.document import Document
from bunraku.characters.rig import rig_from_glb
from bunraku.motion import BunrakuError


def still(rig, frames):
    rest = (rig.rest.rotations, rig.rest.translations, rig.rest.weights)
    return RigPose(*(np.repeat(values[None], frames, axis=0) for values in rest))


def assert_plays_back(rig, poses, data):
    again = rig_from_glb(data, "export")
    assert again.names[: len(rig.names)] == rig.names
    (clip,) = again.clips
    played = again.skin(clip.sample(np.arange(len(poses.rotations)) * 30 / 24))
    np.testing.assert_allclose(played, rig.skin(poses), atol=1e-4 * np.ptp(rig.vertices))


def test_a_faulty_model_is_exported_validly_and_moves_the_same(tmp_path):
    sample = RandomRig(1).sample  # Its weights do not sum to 1, nor have its normals length 1.
    sample.json["skins"][0]["skeleton"] = 4
    sample.json["nodes"][5]["weights"] = [0.5]
    sample.json["scenes"][0]["nodes"] = [5]
    loose = sample.json["nodes"][0]["children"].pop()
    sample.json["nodes"][loose]["rotation"] = [0, 2, 0, 2]
    assert len(faults(sample.glb(), tmp_path)) > 5
    rig = rig_from_glb(sample.glb(), "faulty")
    data = performance_glb(rig, wriggle(rig), 24)
    assert faults(data, tmp_path) == []
    assert_plays_back(rig, wriggle(rig), data)


def test_only_what_moves_has_a_channel_and_signs_never_jump(tmp_path):
    rig = rig_from_glb(RandomRig(0).sample.glb(), "random")
    poses = still(rig, 40)
    poses.rotations[:, 1] = Rotation.from_rotvec(np.outer(np.arange(40), [0, 0.5, 0])).as_quat(True)
    poses.rotations[::2, 2] *= -1
    poses.weights[:, 0] = 1
    data = performance_glb(rig, poses, 24)
    (clip,) = glb_json(data)["animations"]
    assert [tuple(c["target"].values()) for c in clip["channels"]] == [
        (1, "rotation"),
        (5, "weights"),
    ]
    turns = Accessors(Document(tmp_path, data)).read(clip["samplers"][0]["output"])
    assert ((turns[1:] * turns[:-1]).sum(axis=1) > 0.9).all()
    assert_plays_back(rig, poses, data)


@pytest.mark.parametrize("frames", [1, 31])
def test_a_performance_at_rest_keeps_its_length(tmp_path, frames):
    rig = rig_from_glb(RandomRig(0).sample.glb(), "random")
    data = performance_glb(rig, still(rig, frames), 30)
    assert rig_from_glb(data, "export").clips[0].frames == frames
    assert faults(data, tmp_path) == []


@pytest.mark.parametrize("export", [performance_glb, performance_clip])
def test_empty_and_missing_poses_are_refused(export):
    rig = rig_from_glb(RandomRig(0).sample.glb(), "random")
    with pytest.raises(BunrakuError, match="no frames"):
        export(rig, still(rig, 0), 30)
    with pytest.raises(BunrakuError, match="NaN"):
        export(rig, replace(still(rig, 2), weights=np.full((2, 2), np.nan)), 30)


def test_a_clip_has_one_unturned_root_unique_names_and_the_rigs_places(tmp_path):
    sample, axes = Sample(), Rotation.random(3, rng=0).as_quat().tolist()
    hand = sample.show(name="my arm", translation=[1, 2, 3], rotation=axes[0])
    arm = sample.show(name="my arm", translation=[0, 1, 0], rotation=axes[1], children=[hand])
    sample.add("nodes", scale=[-50, 50, 50], rotation=axes[2], children=[arm])
    sample.show(name="Root", translation=[9, 0, 0])
    sample.show()
    rig = rig_from_glb(sample.glb(), "loose")
    poses = wriggle(rig)
    clip = performance_clip(rig, poses, 60, metres_per_unit=0.01)
    assert clip.names == ("Root_2", "my_arm", "my_arm_2", "Root", "node4")
    assert clip.skeleton.parents == (-1, 0, 1, 0, 0)
    np.testing.assert_allclose(performance_clip(rig, still(rig, 1), 60).rotations[..., 3], 1)

    write_motion(clip, tmp_path / "out.bvh")
    assert (tmp_path / "out.bvh").read_text().count("Xposition") == 2  # The root, and the arm.
    assert len(read_motion(tmp_path / "out.bvh")) == 5
    places, turns = clip.world_poses()
    world, rest = rig.world(poses)[:, rig.joints], rig.world(rig.rest)[rig.joints]
    np.testing.assert_allclose(places[:, 1:], 0.01 * world[..., :3, 3], atol=1e-9)
    turned = Rotation.from_quat(turns[-1, 1:]).as_matrix() @ rest[:, :3, :3]
    np.testing.assert_allclose(turned, world[-1, :, :3, :3], atol=1e-9)


@pytest.mark.slow
def test_every_real_model_is_exported_validly(real_data, tmp_path):
    for path in real_models(real_data):
        rig = load_rig(path)
        poses = wriggle(rig, frames=3)
        data = performance_glb(rig, poses, 24)
        assert faults(data, tmp_path) == [], path.name
        assert_plays_back(rig, poses, data)
        places = performance_clip(rig, poses, 24).world_poses()[0][:, -len(rig.joints) :]
        expected = rig.world(poses)[..., :3, 3][:, rig.joints]
        np.testing.assert_allclose(places, expected, atol=1e-4 * np.ptp(rig.vertices))
