"""The manual's videos, photos and rigs. Boards and markers are drawn; people have to be real."""

import shutil
from dataclasses import replace
from itertools import islice

import numpy as np
from calibration_scenes import board_pictures, desk_rig
from pictures import cv2
from sighting_files import write_sightings

from bunraku.benchmarks.triangulation import photograph
from bunraku.calibration.cameras import Board, Rig, read_rig, simulation, write_rig
from bunraku.capture.tracking.video_file import VideoFile
from tests.conftest import DATA

RING = simulation.ring_rig(4)
CAMERAS = ("left", "right", "back", "front")
WAND = simulation.waved_wand(reach=(0.3, 0.3, 0.3))[1000:1050]


class NoRealDataError(Exception):
    """The tracker sees nobody in a drawing, and its models are a download."""


def real(name):
    if not DATA.is_dir():
        raise NoRealDataError
    return DATA / name


def write_video(path, pictures, rate=20):
    size = pictures[0].shape[1::-1]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), rate, size)
    for picture in pictures:
        writer.write(picture if picture.ndim == 3 else np.dstack([picture] * 3))
    writer.release()


def pictures_of(name, count, stride):
    with VideoFile(real(name)) as video:
        return [picture for _, picture in islice(video, 0, count * stride, stride)]


def performer(path):
    write_video(path, pictures_of("footage/body/squats.mp4", 30, 3), 10)


def close_up(path):
    write_video(path, pictures_of("footage/face/expressions.mp4", 30, 3), 10)


def group(path):
    portrait = cv2.imread(str(real("footage/face/photo_astronaut.png")))[:300, 80:380]
    cv2.imwrite(str(path), np.hstack([portrait, portrait[:, ::-1]]))


def board(path):
    camera = desk_rig((-20, 20, 0))[CAMERAS.index(path.stem)]
    write_video(path, list(board_pictures(camera, Board.parse("charuco:5x7:35mm"), 30)))


def filming_rig():
    """Around the real performer if there is one, so that one rig serves bodies and markers."""
    rig = read_rig(real("multicam/pose2sim/Calib.qca.txt")) if DATA.is_dir() else RING
    return Rig([replace(each, name=name) for each, name in zip(rig, CAMERAS, strict=True)])


def body_videos(path):
    for number, name in enumerate(CAMERAS, 1):
        pictures = pictures_of(f"multicam/pose2sim/cam0{number}.mp4", 12, 6)
        small = [cv2.resize(each[:, :1080], (360, 640)) for each in pictures]
        write_video(path / f"{name}.mp4", small, 10)
    write_rig(filming_rig(), path / "rig.toml")


def marker_videos(path):
    """An empty second for the mask, then a wand."""
    rng = np.random.default_rng(0)
    for camera in filming_rig():
        size = tuple(each // 4 for each in camera.size)
        seen = [np.empty((0, 2))] * 22 + list((camera.project(WAND) + 0.5) / 4 - 0.5)
        write_video(path / f"{camera.name}.mp4", [photograph(size, each, 2, rng) for each in seen])


def sightings(rig, points, names=None):
    return lambda path: write_sightings(simulation.film_sightings(rig(), points, names), path)


MAKERS = {
    "left.mp4": board,
    "right.mp4": board,
    "back.mp4": board,
    "close-up.mp4": close_up,
    "*.mp4": performer,
    "group.jpg": group,
    "*.jpg": lambda path: shutil.copy(real("footage/face/photo_official_portrait.jpg"), path),
    "VIDEOS/": body_videos,
    "MARKERS/": marker_videos,
    "rig.toml": lambda path: write_rig(filming_rig(), path),
    "lenses.toml": lambda path: write_rig(RING, path),
    "wand.csv": sightings(lambda: RING, simulation.waved_wand(300)),
    "l.csv": sightings(lambda: RING, simulation.lying_l_frame(), list(simulation.L_FRAME)),
    "points.csv": sightings(filming_rig, WAND),
}
