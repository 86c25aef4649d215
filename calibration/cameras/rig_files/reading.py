"""Any rig file as cameras in metres with Y up."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

import numpy as np

from ....capture.files import blaming
from ....capture.formats.units import UNITS_M, unit_named
from ....capture.text import read_text
from ....motion import Axes, BunrakuError
from ....motion.axes import Up
from ....motion.errors import warn
from ..camera import Rig
from ..triangulation import is_posed
from .toml_rigs import parse_toml
from .vendors import parse_xml

_KINDS = (
    "Name a rig of Bunraku, Anipose, Pose2Sim or Caliscope (.toml), of Qualisys (.qca.txt) or of "
    "Vicon (.xcp)."
)
MAX_BYTES = 20_000_000
WIDEST_M = 150.0  # Cameras that seem farther apart are in millimetres.


@dataclass(frozen=True, eq=False)
class RigFile:
    """Attributes:
    rig: In metres, and with Y up if the file has a floor.
    program: Whose layout the file has.
    axes: The file's own.
    has_floor: False if the origin is just some camera's or a board's, or there are no poses.
    """

    rig: Rig
    program: str
    axes: Axes
    has_floor: bool


def read_rig(
    path: str | os.PathLike[str], *, up: Up | None = None, units: str | None = None
) -> Rig:
    """The cameras of an Anipose, Pose2Sim, Caliscope, Qualisys or Vicon file, in metres, Y up.

    Those of a lens file, which has no poses, all stand at the origin.

    Args:
        up, units: The file's, if it does not say and they are guessed wrongly.

    Raises:
        BunrakuError: The file is no rig, or a camera in it is incomplete.
    """
    return read_rig_file(path, up=up, units=units).rig


def read_rig_file(
    path: str | os.PathLike[str], *, up: Up | None = None, units: str | None = None
) -> RigFile:
    """As `read_rig`, with what was found out about the file."""
    path = Path(path)
    text = normalize("NFC", read_text(path, MAX_BYTES).strip())  # macOS parts accents from letters.
    with blaming(path):
        if not text.startswith("<") and "=" not in text and path.suffix.lower() != ".toml":
            raise BunrakuError(f"this is no rig, and EasyWand's files are not read. {_KINDS}")
        stated = parse_xml(text) if text.startswith("<") else parse_toml(text)
        rig = Rig(stated.cameras)
        if not len(rig):
            raise BunrakuError(f"it holds no calibrated camera. {_KINDS}")
        units = units or stated.units
        if units is None and np.ptp([each.position for each in rig], axis=0).max() > WIDEST_M:
            units = "mm"
            stated.remarks.append("it names no unit, and is read as millimetres.")
        if not (unit_m := unit_named(units or "m")):
            raise BunrakuError(f"'{units}' is no unit. Use one of {', '.join(UNITS_M)}.")
    for remark in stated.remarks:
        warn(f"{path}: {remark}")
    axes = Axes(up or stated.up or _guess_up(rig, unit_m) or "y", unit_m)
    rig = rig.moved(Axes(axes.up).to_world(np.eye(3)).T, np.zeros(3), unit_m)
    return RigFile(rig, stated.program, axes, bool(up) or has_floor(rig))


def has_floor(rig: Rig) -> bool:
    """Whether the cameras stand as they would over a floor at y = 0."""
    return _height(rig, 1, 1.0) > 0


def _guess_up(rig: Rig, unit_m: float) -> Up | None:
    y, z = _height(rig, 1, unit_m), _height(rig, 2, unit_m)
    return None if max(y, z) <= 0 else "y" if y >= z else "z"


def _height(rig: Rig, axis: int, unit_m: float) -> float:
    """Above 0 if this axis may be up: cameras are over the floor, upright or looking down."""
    heights = np.array([camera.position[axis] for camera in rig]) * unit_m
    if not is_posed(rig) or heights.min() < 0.02:
        return 0.0
    # Whether a camera is upright or on its side, one side of its picture is level.
    right, down, ahead = np.array([camera.rotation[:, axis] for camera in rig]).T
    tilted = np.minimum(np.abs(right), np.abs(down)).mean()
    if tilted > 0.25 or ahead.mean() > 0.3:
        return 0.0
    return max(float(1 - down.mean() - 2 * tilted), 0.0)
