"""Live sources of frames."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ...motion import BunrakuError
from ...motion.axes import Up
from .. import read_take
from ..tracking import VIDEO_SUFFIXES, TrackingSettings
from .apps import LiveLinkSource, VmcSource
from .camera import Camera
from .devices import list_cameras
from .marker_systems import QtmSource, ViconSource
from .mqtt import MqttSource
from .natnet import NatNetSource
from .playback import Playback
from .push import Push
from .source import Source
from .video import Video
from .vmc_sender import VmcSender

__all__ = [
    "Camera",
    "Playback",
    "Push",
    "Source",
    "Video",
    "VmcSender",
    "list_cameras",
    "open_source",
]

_STREAMS = {"vicon": ViconSource, "natnet": NatNetSource, "qtm": QtmSource, "mqtt": MqttSource}


def open_source(
    spec: str | os.PathLike[str],
    *,
    tracking: TrackingSettings | None = None,
    up: Up | None = None,
    units: str | None = None,
    skeleton: Path | None = None,
) -> Source:
    """The source that a user names: a camera, `push:NAME`, a stream, a video or a motion file.

    Args:
        tracking: For pictures. By default the body, mirrored.
        up, units, skeleton: For a motion file, as in `read_take`.
    """
    spec = os.fspath(spec)
    if spec.startswith("push:"):
        return Push(spec.removeprefix("push:"), tracking)
    if spec.startswith("vmc:"):
        return VmcSource(spec)
    if spec.startswith("livelink:"):
        return LiveLinkSource(spec)
    if ":" in spec and (stream := _STREAMS.get(spec.partition(":")[0])):
        return stream(spec)
    if spec.startswith("camera:"):
        if not re.fullmatch(r"camera:[0-9]{1,2}", spec):
            raise BunrakuError(
                f"{spec}: a camera goes by its number, as in camera:0. bunraku doctor lists them."
            )
        return Camera(int(spec.removeprefix("camera:")), tracking)
    path = Path(spec)
    if re.match(r"[a-z]{2,}:", spec) and not path.exists():
        raise BunrakuError(
            f"{spec}: no such kind of source. Name a motion file, a video, camera:0, push:NAME, "
            "vicon://HOST, natnet://HOST, qtm://HOST, mqtt://HOST/TOPIC, vmc://:39539 or "
            "livelink://:11111."
        )
    if path.suffix.lower() in VIDEO_SUFFIXES:
        return Video(path, tracking)
    return Playback(read_take(path, up=up, units=units, skeleton=skeleton).markers(), path.name)
