import numpy as np
import pytest
from gltf_samples import TRIANGLE, RandomRig, Sample, vrm
from rig_samples import glb_json, real_models, wriggle
from scipy.spatial.transform import Rotation

from bunraku.characters import load_character, load_rig, performance_glb
from bunraku.characters.rig import Morph, rig_from_glb
from bunraku.motion import BunrakuError


def unscaled_rig(seed):
    """A random rig whose clip leaves the scales alone, as a rig's poses do."""
    made = RandomRig(seed)
    clip = made.sample.json["animations"][0]
    clip["channels"] = [c for c in clip["channels"] if c["target"]["path"] != "scale"]
    return made


@pytest.mark.parametrize("seed", range(3))
def test_world_and_skin_follow_the_formulas_of_gltf(seed):
    made = unscaled_rig(seed)
    rig = rig_from_glb(made.sample.glb(), "random")
    pose = rig.clips[0].sample(made.times * 30)
    for key in range(4):
        world = []
        for joint, parent in enumerate(made.parents):
            local = np.eye(4)
            turn = Rotation.from_quat(made.rotations[joint, key]).as_matrix()
            local[:3, :3], local[:3, 3] = (
                turn * made.scales[joint, 0],
                made.translations[joint, key],
            )
            world.append(local if parent < 0 else world[parent] @ local)
        np.testing.assert_allclose(rig.world(pose)[key, :5], world, atol=1e-4)

        morphed = made.positions + np.tensordot(made.morph_weights[key], made.targets, 1)
        shares = made.weights / made.weights.sum(axis=1, keepdims=True)
        bones = (np.array(world)[made.skin] @ made.binds)[made.joints]
        expected = np.einsum("vb,vbij,vj->vi", shares, bones, np.c_[morphed, np.ones(12)])
        np.testing.assert_allclose(rig.skin(pose)[key], expected[:, :3], atol=1e-4)
    np.testing.assert_allclose(rig.skin(rig.rest), rig.vertices, atol=1e-5)
    assert sorted(rig.joints) == [0, 1, 2, 3, 4]
    assert rig.bones.tolist() == made.skin[made.joints[range(12), shares.argmax(axis=1)]].tolist()
    assert rig.morphs == (Morph("morph0", 5, 0), Morph("morph1", 5, 1))


def test_a_mirrored_matrix_above_a_rigid_part():
    matrix = np.eye(4)
    matrix[:3] = np.c_[Rotation.from_rotvec([1, 2, 3]).as_matrix() * [2, -3, 4], [5, 6, 7]]
    sample = Sample()
    part = sample.show()
    above = sample.add("nodes", matrix=matrix.T.ravel().tolist(), children=[part])
    rig = rig_from_glb(sample.glb(), "mirrored")
    assert (rig.order, rig.joints.tolist()) == ((above, part), [part])
    np.testing.assert_allclose(rig.world(rig.rest), [matrix, matrix], atol=1e-12)
    assert "matrix" not in glb_json(rig.glb)["nodes"][above]
    expected = TRIANGLE @ matrix[:3, :3].T + matrix[:3, 3]
    np.testing.assert_allclose(rig_from_glb(rig.glb, "again").vertices, expected, atol=1e-5)


@pytest.mark.parametrize(
    ("kind", "share"), [("STEP", 0), ("LINEAR", 0.25), ("CUBICSPLINE", 5 / 32)]
)
def test_clips_are_sampled_between_frames(kind, share):
    ends = {"translation": np.array([[0, 0, 0], [8, 0, 0]])}
    if kind == "CUBICSPLINE":  # With flat tangents.
        ends = {"translation": np.insert(ends["translation"], [0, 1, 1, 2], 0, axis=0)}
    else:
        ends["rotation"] = Rotation.from_rotvec([[0, 0, 0], [0, 2, 0]]).as_quat() * [[1], [-1]]
    sample = Sample()
    node = sample.show()
    sample.animate({(node, path): ([0, 1], values) for path, values in ends.items()}, kind)
    clip = rig_from_glb(sample.glb(), kind).clips[0]
    pose = clip.sample(np.array([7.5]))
    assert clip.frames == 31
    assert pose.translations[0, 0, 0] == pytest.approx(8 * share)
    turn = Rotation.from_quat(pose.rotations[0, 0]).as_rotvec()
    np.testing.assert_allclose(turn, [0, 2 * share * ("rotation" in ends), 0], atol=1e-6)


@pytest.mark.parametrize("version", [0, 1])
def test_both_versions_of_vrm_give_the_same_roles_and_expressions(version):
    sample = vrm(version)
    rig = rig_from_glb(sample.glb(), "avatar")
    thumb = {"leftThumbMetacarpal": 1, "leftThumbProximal": 2, "leftThumbDistal": 3}
    assert (rig.vrm_version, rig.roles) == (version, {"hips": 0} | thumb)
    weights = {name: values.tolist() for name, values in rig.expressions.items()}
    assert weights == {"happy": [0.5, 0], "blinkLeft": [0, 1], "Smirk": [0, 0.25]}
    assert glb_json(rig.glb)["extensions"] == sample.json["extensions"]
    assert rig_from_glb(performance_glb(rig, wriggle(rig), 30), "export").roles == rig.roles


def test_what_has_no_rig_is_refused(tmp_path):
    (tmp_path / "one.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    for spec in (tmp_path, tmp_path / "one.obj", "horse"):
        with pytest.raises(BunrakuError, match="has no rig"):
            load_rig(spec)
    with pytest.raises(BunrakuError, match="no such file"):
        load_rig("humna")


def test_a_built_in_rig_opens_as_a_rig_and_as_a_mesh(monkeypatch):
    monkeypatch.setattr("bunraku.characters.cast.build_glb", lambda _: RandomRig(0).sample.glb())
    rig, character = load_rig("Human"), load_character("human")
    assert rig.name == character.name == "human"
    np.testing.assert_array_equal(rig.mesh.vertices, character.mesh.vertices)


def test_real_rigs_move_as_their_meshes_do(real_data):
    for path in real_models(real_data):
        rig, character = load_rig(path), load_character(path)
        close = {"atol": 1e-4 * np.ptp(rig.vertices), "err_msg": path.name}
        again = rig_from_glb(rig.glb, "again")
        np.testing.assert_allclose(again.vertices, character.mesh.vertices, **close)
        assert (again.names, again.morphs, again.roles) == (rig.names, rig.morphs, rig.roles)
        for clip, animation in list(zip(again.clips, character.animations, strict=True))[:3]:
            frames = np.array([0, clip.frames // 2])
            assert (clip.name, clip.frames) == (animation.name, animation.frames)
            np.testing.assert_allclose(
                rig.skin(clip.sample(frames)), animation.bake(frames), **close
            )
