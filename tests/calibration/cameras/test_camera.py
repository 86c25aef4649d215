import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sighting_files import write_sightings

from bunraku.calibration.cameras import (
    Camera,
    Rig,
    Sightings,
    coverage_grid,
    read_sightings,
    triangulate,
    usable_volume,
)
from bunraku.calibration.cameras.simulation import film, film_sightings, ring_rig, waved_wand
from bunraku.motion import BunrakuError

RIG = ring_rig(4)
HEADER = "frame,camera,point,x,y\n"


def test_projection_agrees_with_opencv_and_undistort_undoes_it():
    camera, points = RIG[1], waved_wand(50, reach=(1, 0.5, 1)).reshape(-1, 3)
    turn = cv2.Rodrigues(camera.rotation)[0]
    theirs = cv2.projectPoints(points, turn, camera.translation, camera.matrix, camera.distortions)
    assert np.allclose(camera.project(points), theirs[0][:, 0], atol=1e-6)
    local = points @ camera.rotation.T + camera.translation
    assert np.allclose(camera.undistort(camera.project(points)), local[:, :2] / local[:, 2:])


def test_what_lies_behind_or_beyond_the_lens_is_missing():
    camera = Camera("wide", (640, 480), [[400, 0, 320], [0, 400, 240], [0, 0, 1]], [-0.3])
    assert np.isnan(camera.project(np.array([[0, 0, -1.0], [1.7, 0, 1]]))).all()
    assert np.isnan(camera.undistort(np.array([639.0, 479.0]))).all()


def test_a_moved_rig_sees_the_moved_points_alike():
    turn, points = RIG[2].rotation, waved_wand(5)
    moved = RIG.moved(turn, np.array([1, 2, 3.0]), 2.0)
    assert np.allclose(moved.project(2 * points @ turn.T + [1, 2, 3]), RIG.project(points))


def test_cameras_are_found_by_name():
    assert RIG.select(["Cam03", "cam_01"]).names == ("cam_03", "cam_01")
    with pytest.raises(BunrakuError, match="no camera 'left' among cam_01"):
        RIG["left"]
    with pytest.raises(BunrakuError, match="two cameras are called"):
        Rig([RIG[0], RIG[0]])
    with pytest.raises(BunrakuError, match=r"cam_01.*mirrors"):
        RIG[0].posed(-np.eye(3), np.zeros(3))


@pytest.mark.parametrize("names", [("=a", "b, c"), None])
def test_image_points_come_back_from_their_file(tmp_path, names):
    seen = film_sightings(RIG, waved_wand(20), names)
    write_sightings(seen, tmp_path / "points.csv")
    back = read_sightings(tmp_path / "points.csv")
    assert ",=a" not in (tmp_path / "points.csv").read_text()
    assert set(back.points) == set(seen.points)
    order = [back.cameras.index(name) for name in seen.cameras]
    assert np.allclose(back.blobs()[:, order], seen.blobs(), atol=1e-3, equal_nan=True)


def test_a_spreadsheets_file_reads_like_a_clean_one(tmp_path):
    text = "Wand\r\n\r\nX;Y;Frame;Camera;Point\r\n1,5;2,25;7;Süd;a\r\n;;8;Süd;b\r\n3;4;9;Süd;\r\n"
    (tmp_path / "points.csv").write_bytes(text.encode("utf-16"))
    seen = read_sightings(tmp_path / "points.csv")
    assert (seen.cameras, seen.points, seen.point.tolist()) == (("Süd",), ("a",), [0, -1])
    assert (seen.frame.tolist(), seen.pixels.tolist()) == ([7, 9], [[1.5, 2.25], [3, 4]])


@given(st.lists(st.text('0123456789,.-ea"#; ', max_size=14), max_size=4))
def test_any_rows_are_read_or_refused_by_name(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text(HEADER + "0,c,a,1,2\n" * 3 + "\n".join(rows))
    try:
        assert np.isfinite(read_sightings(path).pixels).all()
    except BunrakuError as error:
        assert str(path) in str(error)


def test_a_label_in_two_places_counts_as_unseen():
    zeros = np.zeros(3, int)
    pixels = np.array([[1.0, 1], [5, 5], [2, 2]])
    dense = Sightings(("c",), ("a", "b"), zeros, zeros, np.array([0, 0, 1]), pixels).labeled()
    assert np.array_equal(dense[0, 0], [[np.nan, np.nan], [2, 2]], equal_nan=True)


def test_coverage_counts_the_cells_of_the_picture():
    grid = coverage_grid(RIG[0], np.array([[0, 0], [1919, 1079], [1919, 1079], [np.nan] * 2]))
    assert (grid.shape, grid[0, 0], grid[-1, -1], grid.sum()) == ((6, 8), 1, 2, 3)


def test_the_usable_volume_foretells_the_error_of_triangulation():
    volume = usable_volume(RIG, least_cameras=3)
    chosen = slice(None, None, len(volume.centres) // 300)
    points = np.tile(volume.centres[chosen], (20, 1, 1))
    found = triangulate(RIG, film(RIG, points, dropouts=0)).points
    errors_mm = 1000 * np.sqrt(np.nanmean(((found - points) ** 2).sum(axis=-1), axis=0))
    assert np.nanmedian(errors_mm / volume.error_mm[chosen]) == pytest.approx(1, abs=0.1)
    assert volume.cameras.min() == 3 and volume.centres[:, 1].min() > 0
