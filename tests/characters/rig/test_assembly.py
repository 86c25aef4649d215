from dataclasses import replace

import numpy as np
import pytest
from gltf_samples import SQUARE, Sample, png
from khronos import validate_glb
from rig_samples import glb_json
from scipy.spatial.transform import Rotation

from bunraku.characters import Mesh
from bunraku.characters.character import Material
from bunraku.characters.rig import Part, assemble_glb, rig_from_glb
from bunraku.motion import BunrakuError, Clip, Skeleton

SKELETON = Skeleton(("hips", "head", "prop"), (-1, 0, -1), np.eye(3) + 0.5)
MESH = Mesh(
    SQUARE.astype(np.float32),
    np.array([[0, 1, 2], [2, 1, 3]]),
    colors=SQUARE,
    uvs=SQUARE[:, :2],
    materials=(Material(texture=png()), Material(color=(1, 0, 0, 1))),
    face_materials=np.array([0, 1]),
)
LIFT = np.outer([0, 0, 0, 1], [0, 0, 1.0])
BODY = Part("body", MESH, np.tile([0, 1, 1, 2], (4, 1)), np.tile([0.5, 0.25, 0.25, 0], (4, 1)))
FACE = replace(BODY, name="face", morphs={"jawOpen": LIFT, "nothing": 0 * LIFT})
TURNS = Rotation.random(12, rng=0).as_quat().reshape(4, 3, 4)
NOD = Clip(SKELETON, TURNS, SKELETON.offsets + np.arange(4)[:, None, None] * np.eye(3)[0], 15)


def test_what_is_assembled_is_valid_and_reads_back(tmp_path):
    roles = {"hips": 0, "head": 1}
    data = assemble_glb("doll", SKELETON, [BODY, FACE], clips={"nod": NOD}, roles=roles)
    rig = rig_from_glb(data, "doll")
    assert rig.names[:5] == ("hips", "head", "prop", "body", "face")
    assert (rig.roles, [morph.name for morph in rig.morphs]) == (roles, ["jawOpen", "nothing"])
    np.testing.assert_allclose(rig.vertices, np.r_[SQUARE, SQUARE], atol=1e-6)
    np.testing.assert_allclose(rig.mesh.colors[:4], SQUARE)
    assert [material.texture for material in rig.mesh.materials] == [png(), None]
    opened = rig.skin(replace(rig.rest, weights=np.array([0.5, 1])))
    np.testing.assert_allclose(opened[4:], SQUARE + LIFT / 2, atol=1e-6)
    world = rig.world(rig.clips[0].sample(np.arange(0, 8, 2)))
    np.testing.assert_allclose(world[:, :3, :3, 3], NOD.world_poses()[0], atol=1e-5)

    document = glb_json(data)
    target = document["meshes"][1]["primitives"][0]["targets"][0]
    assert document["accessors"][target["POSITION"]]["sparse"]["count"] == 1
    assert document["accessors"][target["NORMAL"]]["min"] != [0, 0, 0]
    assert len(document["images"]) == 1
    (tmp_path / "doll.glb").write_bytes(data)
    assert validate_glb(tmp_path / "doll.glb") == []


def test_parts_and_roles_must_fit_the_skeleton():
    with pytest.raises(ValueError, match="tail"):
        assemble_glb("doll", SKELETON, [BODY], roles={"tail": 0})
    with pytest.raises(ValueError, match="skeleton lacks"):
        assemble_glb("doll", SKELETON, [replace(BODY, joints=BODY.joints + 2)])


def test_the_first_version_of_stored_roles_opens_and_a_newer_one_is_refused():
    sample = Sample()
    sample.show()
    sample.json["extras"] = {"bunrakuRoles": {"version": 1, "nodes": {"head": 0}}}
    assert rig_from_glb(sample.glb(), "old").roles == {"head": 0}
    sample.json["extras"]["bunrakuRoles"]["version"] = 2
    with pytest.raises(BunrakuError, match="newer"):
        rig_from_glb(sample.glb(), "new")
