"""Rigs whose truth is known, and a board drawn as their cameras would see it."""

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from bunraku.calibration.cameras import Camera, Rig
from bunraku.calibration.cameras.boards.printing import board_picture
from bunraku.calibration.cameras.simulation import aimed_rig, film, waved_wand

SQUARE_PX = 48


def worst(rig, truth):
    """Millimetres and degrees."""
    places = [np.linalg.norm(rig[true.name].position - true.position) for true in truth]
    turns = Rotation.from_matrix([rig[true.name].rotation @ true.rotation.T for true in truth])
    return 1000 * max(places), np.degrees(turns.magnitude().max())


def spacing_error(rig, truth):
    """The worst error in the distance between two cameras, millimetres."""
    ours, true = (np.array([each[name].position for name in truth.names]) for each in (rig, truth))
    apart = [np.linalg.norm(each[:, None] - each, axis=-1) for each in (ours, true)]
    return 1000 * np.abs(apart[0] - apart[1]).max()


def chain(frames, seed=0):
    """Eight cameras along a corridor, their pixels, and which link sees each frame."""
    step = np.arange(8)
    aims = np.c_[(step - 3.5) * 1.5, np.full(8, 0.8), np.zeros(8)]
    rig = aimed_rig(aims + np.c_[np.zeros(8), np.full(8, 1.7), 3.5 * (-1) ** step], aims, seed=seed)
    pixels = film(rig, waved_wand(frames, reach=(5.25, 0.9, 1), seed=seed), outliers=0.02)
    link = np.arange(frames) * 7 // frames
    pixels[~np.isin(step - link[:, None], [0, 1])] = np.nan
    return rig, pixels, link


def desk_rig(headings=(-20, 20, 180)):
    """Small cameras 0.6 m from the origin. At 180 degrees one sees the board's back."""
    cameras = []
    for number, heading in enumerate(headings):
        turn = Rotation.from_euler("y", heading, degrees=True).as_matrix()
        focal = 520 + 25 * number
        matrix = [[focal, 0, 322], [0, focal, 236], [0, 0, 1]]
        cameras.append(Camera(f"cam{number}", (640, 480), matrix, [-0.12, 0.03], turn, [0, 0, 0.6]))
    return Rig(cameras)


def board_poses(count, seed=0):
    rng = np.random.default_rng(seed)
    turns = Rotation.from_rotvec(rng.uniform(-1, 1, (count, 3)) * [0.5, 0.4, 0.9])
    return turns.as_matrix(), rng.uniform(-1, 1, (count, 3)) * [0.16, 0.1, 0.06]


def board_pixels(rig, board, count, seed=0, noise_px=0.15):
    turns, places = board_poses(count, seed)
    points = board.corners @ turns.swapaxes(1, 2) + places[:, None]
    pixels = rig.project(points)
    return pixels + np.random.default_rng(seed).normal(0, noise_px, pixels.shape)


def board_pictures(camera, board, count, inverted=False):
    """Grey pictures of a board that is printed through, so that its back is its mirror image."""
    print_ = cv2.GaussianBlur(board_picture(board, SQUARE_PX), (0, 0), 0.9)
    print_ = 255 - print_ if inverted else print_
    grid = np.stack(np.meshgrid(*map(np.arange, camera.size)), axis=-1).astype(float)
    flat = camera.undistort(grid).astype(np.float32)
    scale, (y, x) = board.square / SQUARE_PX, (np.array(print_.shape) - 1) / 2
    to_board = np.array([[scale, 0, -scale * x], [0, scale, -scale * y], [0, 0, 1]])
    for turn, place in zip(*board_poses(count), strict=True):
        plane = camera.pose @ np.vstack([np.c_[turn[:, :2], place], [0, 0, 1]]) @ to_board
        where = cv2.perspectiveTransform(flat, np.linalg.inv(plane))
        yield cv2.remap(print_, where, None, cv2.INTER_LINEAR, borderValue=128)
