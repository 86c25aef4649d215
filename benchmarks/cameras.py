"""Camera calibration: a simulated wand beside aniposelib, and a board in real videos."""

from __future__ import annotations

import os
import time
from importlib import import_module
from pathlib import Path

import numpy as np

from ..calibration import cameras
from ..calibration.cameras import Rig, simulation
from ..calibration.cameras.fitting.bundle import apart, median
from ..calibration.cameras.verdict.judging import side_errors
from ..calibration.solving.rigid import fit_rigid
from ..motion.arrays import Floats
from ..motion.rotations import from_matrix, from_rotvec, to_matrix, to_rotvec
from .figure import Figure

ANIPOSE = "aniposelib"
HEAD_START_M, HEAD_START_RAD = 0.01, 0.002
VIDEOS, BOARD = "multicam/caliscope_4cam", "charuco:4x5:54mm"


def measure() -> list[Figure]:
    return [*_wand(), *_board()]


def _wand() -> list[Figure]:
    truth = simulation.ring_rig()
    waved = simulation.film_sightings(
        truth, simulation.waved_wand(), simulation.WAND_ENDS, outliers=0.02
    )
    lying = simulation.film_sightings(truth, simulation.lying_l_frame(600), [*simulation.L_FRAME])
    lenses = Rig(camera.posed(np.eye(3), np.zeros(3)) for camera in truth)
    cameras.calibrate_wand(waved, simulation.WAND_LENGTH, lenses)  # Loads OpenCV and the kernels.
    start = time.process_time()
    rig = cameras.calibrate_wand(waved, simulation.WAND_LENGTH, lenses, lying).rig
    seconds = time.process_time() - start
    off_mm, off_deg = _worst(rig, truth)
    figures = [
        Figure("8 cameras, 3,000 wand frames, CPU time", seconds, "s", limit=5),
        Figure("Worst camera's position", off_mm, "mm", limit=2),
        Figure("Worst camera's direction", off_deg, "degrees", limit=0.05),
    ]
    title = f"Speed over {ANIPOSE}'s"
    try:
        theirs, their_s = _anipose(truth, waved.labeled())
    except ImportError:
        return [*figures, Figure(title, None, "times", note=f"run: pip install {ANIPOSE}")]
    ours, plain = (_worst(_laid_on(each, truth), truth)[0] for each in (rig, theirs))
    note = f"{ANIPOSE} took {their_s:.1f} s"
    return [
        *figures,
        Figure(title, their_s / seconds, "times", 1, note, 5, "at least"),
        Figure("Worst position, laid on the truth", ours, "mm", plain, ANIPOSE, plain),
    ]


def _anipose(truth: Rig, pixels: Floats) -> tuple[Rig, float]:
    """It finds no first poses from a wand, so it starts next to the truth, with the true lenses."""
    library, rng = import_module(f"{ANIPOSE}.cameras"), np.random.default_rng(0)
    points = pixels.swapaxes(0, 1).reshape(len(truth), -1, 2)
    group = library.CameraGroup(
        [
            library.Camera(
                camera.matrix.copy(),
                camera.distortions.copy(),
                camera.size,
                to_rotvec(from_matrix(camera.rotation)) + rng.normal(0, HEAD_START_RAD, 3),
                camera.translation + rng.normal(0, HEAD_START_M, 3),
                camera.name,
            )
            for camera in truth
        ]
    )
    group.copy().bundle_adjust(points[:, ::200], only_extrinsics=True, max_nfev=1, verbose=False)
    np.random.seed(0)  # It draws its samples from NumPy's global generator.
    start = time.process_time()
    group.bundle_adjust_iter(points, only_extrinsics=True)
    seconds = time.process_time() - start
    turns, shifts = to_matrix(from_rotvec(group.get_rotations())), group.get_translations()
    return Rig(c.posed(*pose) for c, *pose in zip(truth, turns, shifts, strict=True)), seconds


def _laid_on(rig: Rig, truth: Rig) -> Rig:
    """Moved and scaled to fit, since aniposelib knows neither the wand's length nor the floor."""
    own, true = (np.array([camera.position for camera in each]) for each in (rig, truth))
    scale = float(np.sqrt(true.var(axis=0).sum() / own.var(axis=0).sum()))
    return rig.moved(*fit_rigid(scale * own, true), scale)


def _worst(rig: Rig, truth: Rig) -> tuple[float, float]:
    """Millimetres and degrees."""
    pairs = list(zip(rig, truth, strict=True))
    shifts = [a.position - b.position for a, b in pairs]
    turns = to_rotvec(from_matrix(np.array([a.rotation @ b.rotation.T for a, b in pairs])))
    metres, radians = (float(np.linalg.norm(each, axis=1).max()) for each in (shifts, turns))
    return 1000 * metres, float(np.degrees(radians))


def _board() -> list[Figure]:
    title = "A board in four real videos, median reprojection"
    folder = Path(os.environ.get("BUNRAKU_TEST_DATA", "")) / VIDEOS
    if not folder.is_dir():
        return [Figure(title, None, "px", note=f"set BUNRAKU_TEST_DATA to a folder with {VIDEOS}")]
    start = time.process_time()
    seen = cameras.find_board(cameras.Board.parse(BOARD), [folder])
    result = cameras.calibrate_board(seen)
    seconds = time.process_time() - start
    errors_px, sides = [], []
    for rig in (result.rig, cameras.read_rig(folder / "camera_array.toml").select(seen.names)):
        points = cameras.triangulate(rig, seen.pixels).points
        errors_px.append(median(apart(rig.project(points), seen.pixels)))
        sides.append(
            100 * median(np.abs(side_errors(seen.board.corners, points))) / seen.board.square
        )
    held_out, own = result.length_error_mm / 10 / seen.board.square, "the videos' own rig"
    return [
        Figure(title, errors_px[0], "px", errors_px[1], f"{own} on the same corners", 0.46),
        Figure("Its squares in frames left out, median error", held_out, "%", sides[1], own, 0.5),
        Figure("From the videos to the verdict, CPU time", seconds, "s"),
    ]
