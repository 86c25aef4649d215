"""A character from OBJ or PLY files that hold one pose each."""

from __future__ import annotations

import re
from pathlib import Path

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Floats, Ints
from ...motion.errors import warn
from ..character import Animation, Character
from .limits import checked_frames
from .obj import ObjFile
from .ply import PlyFile

MESH_SUFFIXES = (".obj", ".ply")
MAX_POSES = 5_000
MAX_POSED_VERTICES = 20_000_000  # Over all poses: 240 MB.


def pose_files(folder: Path) -> list[Path]:
    """The folder's OBJ and PLY files, with `pose2` before `pose10`."""
    try:
        # Hidden files include the `._NAME.obj` that macOS adds to archives.
        paths = [path for path in folder.iterdir() if path.name[0] != "." and not path.is_dir()]
    except OSError as error:
        raise BunrakuError(f"{folder}: cannot be read ({error.strerror}).") from None
    meshes = [path for path in paths if path.suffix.lower() in MESH_SUFFIXES]
    # A pose that was exported in both formats counts once.
    objs = {path.stem for path in meshes if path.suffix.lower() == ".obj"}
    meshes = [path for path in meshes if path.suffix.lower() == ".obj" or path.stem not in objs]
    return sorted(meshes, key=_natural_order)


def read_pose_folder(folder: Path) -> Character:
    """The first file gives the mesh, and all of them the one animation, `poses`."""
    files = pose_files(folder)
    if not files:
        raise BunrakuError(
            f"{folder}: the folder holds no .obj or .ply files. "
            "Name a folder with one such file for each pose, or a model file itself."
        )
    return _read_poses(folder.resolve().name, folder, files)


def read_single_pose(path: Path) -> Character:
    """A character whose one animation, `poses`, has one frame."""
    return _read_poses(path.stem, path, [path])


def _read_poses(name: str, source: Path, files: list[Path]) -> Character:
    first = _open(files[0])
    count = len(first.vertices)
    most = min(MAX_POSES, MAX_POSED_VERTICES // count)
    if len(files) > most:
        raise BunrakuError(
            f"{source}: {len(files):,} poses are over the limit of {most:,} for a mesh of "
            f"{count:,} vertices. Keep fewer poses."
        )
    mesh = first.mesh()
    poses = np.empty((len(files), count, 3), np.float32)
    poses[0] = first.vertices
    differing = []
    for index, path in enumerate(files[1:], 1):
        pose = _open(path)
        if len(pose.vertices) != count:
            raise BunrakuError(
                f"{path}: it has {len(pose.vertices):,} vertices, but {first.path} has {count:,}. "
                "Export every pose from the same mesh, keeping the vertex order."
            )
        poses[index] = pose.vertices
        if not _has_same_faces(pose, first):
            differing.append(path)
    if differing:
        others = f" (and {len(differing) - 1} more)" if len(differing) > 1 else ""
        message = (
            f"{differing[0]}{others}: the faces differ from those of {first.path}, which are used. "
            "Check that no file is cut off and that all have one vertex order."
        )
        warn(message)

    def bake(frames: Ints) -> Floats:
        return poses[checked_frames(source, frames, len(poses))]

    return Character(name, mesh, (Animation("poses", len(poses), bake),))


def _open(path: Path) -> ObjFile | PlyFile:
    return ObjFile(path) if path.suffix.lower() == ".obj" else PlyFile(path)


def _has_same_faces(pose: ObjFile | PlyFile, first: ObjFile | PlyFile) -> bool:
    if isinstance(pose, ObjFile) and pose.repeats_faces_of(first):
        return True
    corners, sizes = pose.polygons()
    if not len(sizes):  # Sequences often store their faces only once.
        return True
    first_corners, first_sizes = first.polygons()
    return np.array_equal(corners, first_corners) and np.array_equal(sizes, first_sizes)


def _natural_order(path: Path) -> tuple[list[int | str], str]:
    parts = re.split(r"([0-9]+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
