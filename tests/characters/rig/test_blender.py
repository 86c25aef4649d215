"""Blender as the consumer. BUNRAKU_BLENDER_PYTHON names a Python that has `bpy` installed."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from rig_samples import real_models, wriggle
from scipy.spatial import KDTree

from bunraku.capture.formats import write_motion
from bunraku.characters import load_rig, performance_clip, performance_glb

PYTHON = os.environ.get("BUNRAKU_BLENDER_PYTHON", "")
READER = Path(__file__).parents[2] / "support" / "blender_reader.py"
RATE, FRAMES = 24, 3

pytestmark = pytest.mark.skipif(not PYTHON, reason="set BUNRAKU_BLENDER_PYTHON")


def errors_in_blender(specs, folder):
    """The worst BVH joint, GLB joint and vertex of each model, as shares of its size."""
    rigs, names = {str(folder / str(n)): load_rig(spec) for n, spec in enumerate(specs)}, {}
    for stem, rig in rigs.items():
        clip = performance_clip(rig, wriggle(rig, FRAMES), RATE)
        names[stem] = clip.names[-len(rig.joints) :]
        write_motion(clip, Path(f"{stem}.bvh"))
        Path(f"{stem}.glb").write_bytes(performance_glb(rig, wriggle(rig, FRAMES), RATE))
    subprocess.run([PYTHON, READER, str(RATE), str(FRAMES), *rigs], check=True, timeout=600)

    errors = {}
    for stem, rig in rigs.items():
        seen, poses = json.loads(Path(f"{stem}.json").read_text()), wriggle(rig, FRAMES)
        joints = rig.world(poses)[..., :3, 3][:, rig.joints]
        in_bvh = [[frame["places"][name] for name in names[stem]] for frame in seen["bvh"]]
        # Blender renames what has no name or shares one, and orders vertices its own way.
        in_glb = [list(frame["places"].values()) for frame in seen["glb"]]
        skins = [frame["vertices"] for frame in seen["glb"]]
        worst = (
            np.linalg.norm(in_bvh - joints, axis=2).max(),
            max(map(farthest, joints, in_glb)),
            max(map(farthest, skins, rig.skin(poses))),
        )
        errors[rig.name] = np.array(worst) / np.ptp(rig.vertices, axis=0).max()
    return errors


def farthest(points, others):
    return KDTree(others).query(points)[0].max()


def test_blender_reads_the_built_in_rigs_to_our_poses(tmp_path):
    errors = errors_in_blender(["human", "face"], tmp_path)
    assert np.max(list(errors.values())) < 1e-3, errors


def test_blender_reads_every_real_model_to_our_poses(real_data, tmp_path):
    errors = errors_in_blender(real_models(real_data), tmp_path)
    assert np.max(list(errors.values())) < 1e-3, errors
