import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from bunraku.benchmarks.labeling import MARKERS, performance
from bunraku.calibration import template_subject
from bunraku.calibration.labeling import label_standing


@pytest.mark.parametrize("stance", ["T-pose", "arms down"])
@pytest.mark.parametrize(("size", "heading"), [((1.0, 0.85, 0.9), 100), ((1.15, 1.08, 1.2), 215)])
def test_another_body_is_labeled_from_the_marker_set(stance, size, heading):
    rng = np.random.default_rng(0)
    pose = MARKERS.points if stance == "T-pose" else performance(60, 0, 0.1)[0]
    pose = pose * size + rng.normal(0, 0.008, pose.shape)
    pose = Rotation.from_euler("y", heading, degrees=True).apply(pose) + np.array([2, 0, -1])
    hidden = [MARKERS.names.index(name) for name in ("T10", "LTIB")]
    pose[hidden] = np.nan
    order = rng.permutation(46)
    cloud = np.vstack([pose, [[2.7, 0.02, -1], [1.5, 1.1, -0.3]]])[order]
    expected = np.argsort(order)[:44]
    expected[hidden] = -1
    assert label_standing(cloud, template_subject(MARKERS.name)).tolist() == expected.tolist()


def test_too_few_points_get_no_labels():
    assert (label_standing(np.zeros((2, 3)), template_subject(MARKERS.name)) == -1).all()
