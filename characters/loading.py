"""Open whatever a user names as a character."""

from __future__ import annotations

import os
from pathlib import Path

from ..motion import BunrakuError
from .character import Character
from .gltf import GLTF_SUFFIXES, read_gltf
from .mesh_files import MESH_SUFFIXES, pose_files, read_pose_folder, read_single_pose
from .rig import Rig, read_rig, rig_from_glb


def load_character(spec: str | Path) -> Character:
    """Load a glTF, GLB, VRM, OBJ or PLY file, a folder of poses, or a built-in character.

    A folder of poses wins over a built-in character of the same name.
    """
    path = Path(spec)
    if _is_built_in(spec) and not _holds_poses(path):
        from . import cast

        name = str(spec).lower()
        if name in _rigged_names():
            return read_gltf(Path(name), cast.build_glb(name))
        return cast.build_character(name)
    if _is_folder(spec):
        return read_pose_folder(path)
    if path.suffix.lower() in GLTF_SUFFIXES:
        return read_gltf(path)
    if path.suffix.lower() in MESH_SUFFIXES:
        return read_single_pose(path)
    kinds = "a .glb, .gltf, .vrm, .obj or .ply file"
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        raise BunrakuError(f"{path}: not a type of character file that can be read. Use {kinds}.")
    raise BunrakuError(
        f"{spec}: no such file, folder or built-in character. "
        f"Name {kinds}, a folder of poses, or one of {', '.join(_cast_names())}."
    )


def load_rig(spec: str | Path) -> Rig:
    """Load a glTF, GLB or VRM file, or a built-in rigged character, with its joints and morphs."""
    path, name = Path(spec), str(spec).lower()
    if _is_built_in(spec) and name in _rigged_names() and not _holds_poses(path):
        from . import cast

        return rig_from_glb(cast.build_glb(name), name)
    if path.suffix.lower() in GLTF_SUFFIXES and not _is_folder(spec):
        return read_rig(path)
    advice = " or ".join(["a .glb, .gltf or .vrm file", *map(repr, _rigged_names())])
    if os.path.exists(spec) or _is_built_in(spec):  # noqa: PTH110 (as in load_character)
        raise BunrakuError(f"{spec} has no rig. Teach it as a mesh, or use {advice}.")
    raise BunrakuError(f"{spec}: no such file or built-in character. Name {advice}.")


def is_character(spec: str | Path) -> bool:
    """Whether `spec` is meant as a character: by its extension, its name or being a folder."""
    suffix = Path(spec).suffix.lower()
    return suffix in GLTF_SUFFIXES + MESH_SUFFIXES or _is_folder(spec) or _is_built_in(spec)


def _is_folder(spec: str | Path) -> bool:
    return os.path.isdir(spec)  # noqa: PTH112 (Path would take "" for the working folder)


def _holds_poses(path: Path) -> bool:
    """A folder called `horse` that holds no poses does not hide the built-in horse."""
    return _is_folder(path) and bool(pose_files(path))


def _is_built_in(spec: str | Path) -> bool:
    name = str(spec).lower()
    return name.isidentifier() and name in _cast_names()


def _cast_names() -> tuple[str, ...]:
    from .cast import CAST_NAMES

    return (*CAST_NAMES, *_rigged_names())


def _rigged_names() -> tuple[str, ...]:
    from .cast import RIGGED_NAMES

    return RIGGED_NAMES
