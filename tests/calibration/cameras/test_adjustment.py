from dataclasses import replace

import numpy as np
import pytest
from calibration_scenes import board_pixels, board_poses, desk_rig
from scipy.optimize import least_squares

from bunraku.calibration.cameras import Board
from bunraku.calibration.cameras.fitting.adjustment import System, adjust
from bunraku.calibration.cameras.fitting.bundle import Bundle, slopes

BOARD = Board.parse("charuco:4x4:60mm")


def scene(frames, seed=0):
    rig = desk_rig((-20, 20))
    pixels = board_pixels(rig, BOARD, frames, noise_px=0)
    pixels += np.random.default_rng(seed).normal(0, 0.2, pixels.shape)
    return Bundle(rig, BOARD.corners, *board_poses(frames), pixels)


def test_slopes_agree_with_finite_differences():
    bundle = scene(3).stepped(np.full((2, 15), 0.01), np.zeros((3, 6)))
    ours = np.concatenate(slopes(bundle.rig[1], bundle.points, bundle.places, lens=True), axis=-1)
    for term, step in enumerate(1e-6 * np.eye(21)):
        ahead, back = (
            bundle.stepped(np.tile(s[:15], (2, 1)), np.tile(s[15:], (3, 1))).projected()[:, 1]
            for s in (step, -step)
        )
        assert np.allclose(ours[..., term], (ahead - back) / 2e-6, atol=1e-3), term


def test_the_fit_is_scipys_and_shrugs_off_strays():
    true = scene(5)

    def moved(steps):
        cameras = np.zeros((2, 15))
        cameras[1, :6] = steps[:6]
        return true.stepped(cameras, steps[6:].reshape(-1, 6))

    best = least_squares(lambda x: (moved(x).projected() - true.pixels).ravel(), np.zeros(36))
    start = moved(np.random.default_rng(1).normal(0, 0.02, 36))
    start = replace(start, pixels=true.pixels.copy())
    start.pixels[0, 1, 0] += 80
    assert np.allclose(adjust(start).rig[1].position, moved(best.x).rig[1].position, atol=3e-4)


def test_the_doubt_is_the_scatter_of_repeated_calibrations():
    fits = [adjust(scene(8, seed)) for seed in range(25)]
    scatter = np.linalg.norm(np.std([fit.rig[1].position for fit in fits], axis=0))
    doubt = np.linalg.norm(System(fits[0], None).draws(200)[0][:, 1, 3:6].std(axis=0))
    assert doubt == pytest.approx(scatter, rel=0.3)
