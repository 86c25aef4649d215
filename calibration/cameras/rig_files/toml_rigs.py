"""Rigs as TOML: the layout of Anipose and Pose2Sim, which is ours too, and Caliscope's."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import numpy as np
import tomlkit
from scipy.spatial.transform import Rotation

from ....capture.documents import toml_values
from ....capture.files import atomic_output
from ....motion import Axes, BunrakuError
from ....motion.arrays import Floats
from ....motion.axes import Up
from ..camera import Camera, Rig
from .stated import Stated

FORMAT, VERSION = "bunraku-rig", 1
_CAMERA_KEYS = {"matrix", "distortions", "size", "cam_id"}


def write_rig(rig: Rig, path: str | os.PathLike[str], *, up: Up = "y") -> None:
    """Write TOML that Anipose and Pose2Sim read too, in metres. Pose2Sim expects `up` to be z."""
    path = Path(path)
    if path.suffix.lower() != ".toml":
        raise BunrakuError(f"{path}: a rig is written as TOML. End the name in .toml.")
    # Anipose orders cameras by their tables' keys.
    plain = list(rig.names) == sorted(rig.names) and "metadata" not in rig.names
    keys = rig.names if plain else [f"camera_{at:03}" for at in range(len(rig))]
    turned = rig.moved(Axes(up).to_file(np.eye(3)).T, np.zeros(3))
    document: dict[str, Any] = {
        key: {
            "name": camera.name,
            "size": list(camera.size),
            "matrix": camera.matrix.tolist(),
            "distortions": camera.distortions.tolist(),
            "rotation": Rotation.from_matrix(camera.rotation.copy()).as_rotvec().tolist(),
            "translation": camera.translation.tolist(),
            "fisheye": False,
        }
        for key, camera in zip(keys, turned, strict=True)
    }
    document["metadata"] = {"format": FORMAT, "version": VERSION, "up": up, "units": "m"}
    with atomic_output(path) as partial:
        partial.write_text(tomlkit.dumps(document), encoding="utf-8")


def parse_toml(text: str) -> Stated:
    document = toml_values(text)
    stated = _about(_lowered(_lowered(document).get("metadata")))
    nested = _lowered(document).get("cameras")
    for key, value in (document | (nested if isinstance(nested, dict) else {})).items():
        table = _lowered(value)
        if not _CAMERA_KEYS & table.keys():
            continue
        number = table.get("cam_id", table.get("port"))
        if number is not None:
            stated.program = "Caliscope"
        name = str(table.get("name", "")).strip() or (key if number is None else f"cam_{number}")
        if table.get("ignore") is True:
            stated.remarks.append(f"camera '{name}' is marked as ignored, and is left out.")
        else:
            stated.cameras.append(_camera(name, table))
    return stated


def _about(metadata: dict[str, Any]) -> Stated:
    ours, version = metadata.get("format") == FORMAT, metadata.get("version")
    if ours and str(version) != str(VERSION):
        raise BunrakuError(f"this rig is of version {version}, which needs a newer Bunraku.")
    up, units = metadata.get("up"), metadata.get("units")
    up = up if up is None else str(up).lower()
    if up not in (None, "x", "y", "z"):
        raise BunrakuError(f"its up axis is '{up}'. Make it x, y or z.")
    return Stated("Bunraku" if ours else "Anipose or Pose2Sim", up, units and str(units))


def _camera(name: str, table: dict[str, Any]) -> Camera:
    def numbers(key: str, *counts: int, absent: Floats | None = None) -> Floats:
        given = table.get(key)
        if absent is not None and given in (None, [], "null"):  # Caliscope writes "null".
            return absent
        try:
            values = np.ravel(np.array(given, dtype=float))
        except (TypeError, ValueError, OverflowError):
            values = np.empty(0)
        if len(values) not in counts or not (np.abs(values) < 1e12).all():
            raise BunrakuError(
                f"camera '{name}' needs {counts[0]} numbers as its '{key}'. Correct the file, "
                "or export it again."
            )
        return values

    if table.get("fisheye") is True:
        raise BunrakuError(
            f"camera '{name}' has a fisheye model, which is not supported. Calibrate its lens "
            "with OpenCV's usual model."
        )
    turn = numbers("rotation", 3, 9, absent=np.zeros(3))
    width, height = numbers("size", 2).tolist()
    return Camera(
        name,
        (width, height),
        numbers("matrix", 9).reshape(3, 3),
        numbers("distortions", 5, 1, 2, 4, 8, 12, 14),
        Rotation.from_rotvec(turn).as_matrix() if len(turn) == 3 else turn.reshape(3, 3),
        numbers("translation", 3, absent=np.zeros(3)),
    )


def _lowered(table: object) -> dict[str, Any]:
    return {key.lower(): value for key, value in table.items()} if isinstance(table, dict) else {}
