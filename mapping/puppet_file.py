"""The .puppet file: a whole repertoire and its lesson. See docs/reference/puppets.md."""

from __future__ import annotations

from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ..capture.archive import Arrays, read_archive, write_archive
from ..capture.tracking import TrackingSettings
from ..characters.character import Material, Mesh
from ..characters.rig import Rig, RigPose, rig_from_glb
from ..characters.shape.space import ShapeSpace
from ..characters.shape.surface import Surface
from ..motion import BunrakuError
from .global_motion import GlobalMotion
from .latent import LatentVolume
from .lesson import Lesson, Pair
from .mesh_repertoire import MeshRepertoire
from .puppet import Puppet
from .puppet_checks import check_puppet
from .repertoire import Move, Repertoire
from .rig_repertoire import RigRepertoire
from .rig_shape import Channels
from .rig_space import RigSpace
from .vertex_basis import VertexBasis

VERSION = 1
Record = TypeVar("Record")


def save_puppet(puppet: Puppet, path: str | Path) -> None:
    arrays: Arrays = {}
    manifest = {"format": "bunraku.puppet", "version": VERSION}
    manifest["form"] = "rig" if isinstance(puppet.repertoire, RigRepertoire) else "mesh"
    manifest["repertoire"] = _pack(puppet.repertoire, "repertoire", arrays)
    manifest["lesson"] = _pack(puppet.lesson, "lesson", arrays)
    write_archive(Path(path), manifest, arrays)


def load_puppet(path: str | Path) -> Puppet:
    manifest, arrays = read_archive(Path(path), "puppet", VERSION)
    try:
        stored = _unpack(manifest, arrays)
        repertoire = {"mesh": _mesh_repertoire, "rig": _rig_repertoire}[stored["form"]]
        puppet = Puppet(repertoire(stored["repertoire"]), _lesson(stored["lesson"]))
        check_puppet(puppet)
    except (
        ArithmeticError,
        AttributeError,
        BunrakuError,
        LookupError,
        TypeError,
        ValueError,
    ) as error:
        raise BunrakuError(f"{path}: the puppet is damaged ({error}). Teach it again.") from None
    return puppet


def _pack(value: Any, name: str, arrays: Arrays) -> Any:
    """A record as JSON, in which each array is replaced by the name that it gets in `arrays`."""
    if isinstance(value, Rig):
        value = value.glb
    if isinstance(value, bytes):
        value = np.frombuffer(value, np.uint8)
    if isinstance(value, np.ndarray):
        arrays[name] = value
        return {"array": name}
    if isinstance(value, tuple):
        return [_pack(item, f"{name}/{at}", arrays) for at, item in enumerate(value)]
    if hasattr(value, "__dataclass_fields__"):
        keys = [field.name for field in fields(value)]
        return {key: _pack(getattr(value, key), f"{name}/{key}", arrays) for key in keys}
    return value


def _unpack(value: Any, arrays: Arrays) -> Any:
    if isinstance(value, list):
        return tuple(_unpack(item, arrays) for item in value)
    if isinstance(value, dict):
        if "array" in value:
            return arrays[value["array"]]
        return {key: _unpack(item, arrays) for key, item in value.items()}
    return value


def _build(record: type[Record], stored: dict[str, Any], **parts: Any) -> Record:
    return record(**{**stored, **parts})


def _shared(stored: dict[str, Any]) -> dict[str, Any]:
    return stored | {
        "volume": LatentVolume(**stored["volume"]),
        "moves": tuple(Move(**move) for move in stored["moves"]),
        "global_motion": GlobalMotion(**stored["global_motion"]),
    }


def _rig_repertoire(stored: dict[str, Any]) -> Repertoire:
    space = RigSpace(Channels(**stored["space"]["channels"]), RigPose(**stored["space"]["home"]))
    rig = rig_from_glb(stored["rig"].tobytes(), stored["name"])
    return _build(RigRepertoire, _shared(stored), rig=rig, space=space)


def _mesh_repertoire(stored: dict[str, Any]) -> Repertoire:
    materials = tuple(
        _build(
            Material, each, texture=None if each["texture"] is None else each["texture"].tobytes()
        )
        for each in stored["resting_mesh"]["materials"]
    )
    return _build(
        MeshRepertoire,
        _shared(stored),
        resting_mesh=_build(Mesh, stored["resting_mesh"], materials=materials),
        space=_build(ShapeSpace, stored["space"], surface=Surface(**stored["space"]["surface"])),
        basis=VertexBasis(**stored["basis"]),
    )


def _lesson(stored: dict[str, Any]) -> Lesson:
    pairs = tuple(Pair(**pair) for pair in stored["pairs"])
    tracking = None if stored["tracking"] is None else TrackingSettings(**stored["tracking"])
    return _build(Lesson, stored, pairs=pairs, tracking=tracking)
