"""`cameras:RIG?CAMERA=FILM&option=value`. See docs/reference/triangulation.md."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from ...calibration.cameras.markers.blobs import THRESHOLD
from ...motion import BunrakuError

SIMULATED = "simulated"
SCENES = ("performer", "wand", "frame", "empty")
_CHOICES = {
    "see": ("body", "markers"),
    "recover": ("auto", "manual"),
    "show": SCENES,
    "calibrated": ("yes", "no"),
}
_RANGES = {"threshold": (1, 255), "mask": (0, 60), "tolerance": (0.1, 100)}


@dataclass
class CamerasSpec:
    """Attributes:
    rig: A file, or SIMULATED.
    films: For each camera that is named, a video or `camera:N`.
    starts_s: For each camera that has one, the time at which its video starts to play.
    videos: The folder of the videos, if no camera is named. By default it is the rig's.
    """

    rig: str
    films: dict[str, str] = field(default_factory=dict)
    starts_s: dict[str, float] = field(default_factory=dict)
    videos: str | None = None
    see: str = "body"
    recover: str = "auto"
    show: str = "performer"
    calibrated: str = "yes"
    threshold: float = THRESHOLD
    mask: float = 0.0
    tolerance: float | None = None


def parse_spec(text: str) -> CamerasSpec:
    rig, _, query = text.removeprefix("cameras:").partition("?")
    if not rig:
        raise BunrakuError(f"name a rig, as in cameras:rig.toml, or try cameras:{SIMULATED}.")
    spec = CamerasSpec(rig)
    for part in filter(None, query.split("&")):
        key, _, value = part.partition("=")
        if not value:
            raise BunrakuError(f"'{part}' needs a value, as in cam_01=camera:0 or see=markers.")
        if choices := _CHOICES.get(key):
            if value not in choices:
                raise BunrakuError(f"'{key}' is one of {', '.join(choices)}, not '{value}'.")
            setattr(spec, key, value)
        elif key in _RANGES:
            least, most = _RANGES[key]
            if not (re.fullmatch(r"[0-9]*\.?[0-9]+", value) and least <= float(value) <= most):
                raise BunrakuError(f"'{key}' is a number from {least} to {most}, not '{value}'.")
            setattr(spec, key, float(value))
        elif key == "videos":
            spec.videos = value
        elif key in spec.films:
            raise BunrakuError(f"camera '{key}' is named twice. Give each one video or device.")
        elif start := re.fullmatch(r"(.+)@([0-9]{0,5}\.?[0-9]{1,6})", value):
            spec.films[key], spec.starts_s[key] = start[1], float(start[2])
        else:
            spec.films[key] = value
    return spec


def with_rig(text: str, rig: str) -> str:
    """The same cameras with another rig's file. Videos beside the old one are still found."""
    spec, query = parse_spec(text), text.partition("?")[2]
    if spec.rig == SIMULATED:
        return text
    beside = "" if spec.films or spec.videos else f"videos={PurePath(spec.rig).parent}"
    return f"cameras:{rig}?{'&'.join(filter(None, (query, beside)))}"


def made_absolute(text: str) -> str:
    """With every path from the working folder written out."""
    spec, query = parse_spec(text), text.partition("?")[2]
    if spec.rig == SIMULATED:
        return text
    parts = [
        f"{key}={Path(value).absolute()}"
        if key in ("videos", *spec.films) and not value.startswith("camera:")
        else f"{key}={value}"
        for key, _, value in (part.partition("=") for part in query.split("&") if part)
    ]
    return f"cameras:{Path(spec.rig).absolute()}?{'&'.join(parts)}".removesuffix("?")
