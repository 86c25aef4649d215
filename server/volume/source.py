"""The source `cameras:...`."""

from __future__ import annotations

import re
from pathlib import Path

from ...calibration.cameras.camera import Rig
from ...calibration.cameras.rig_files import read_rig
from ...calibration.cameras.rig_files.footage import name_videos
from ...motion import BunrakuError
from .body import SHORT_S, BodyCameras
from .eyes import Devices, Eyes, Videos
from .markers import MarkerCameras
from .masks import read_masks
from .simulated import SimulatedRig
from .spec import SIMULATED, CamerasSpec, parse_spec
from .watching import Cameras


def open_cameras(spec: str, base: Path | None = None) -> Cameras:
    """`MarkerCameras` or `BodyCameras`, not yet started. Files are looked for from `base`."""
    try:
        return _open(parse_spec(spec), base or Path())
    except BunrakuError as error:
        raise BunrakuError(f"cameras: {error}") from None


def _open(spec: CamerasSpec, base: Path) -> Cameras:
    if spec.rig == SIMULATED:
        if spec.films or spec.videos:
            raise BunrakuError("the simulated rig takes no videos or devices. Name a rig's file.")
        eyes, label = SimulatedRig(spec.show), "Simulated cameras"
        rig = eyes.rig if spec.calibrated == "yes" else eyes.lenses
    else:
        rig, eyes = _eyes(spec, base)
        label = f"{len(rig)} cameras of {Path(spec.rig).name}"
        if spec.see == "body":
            return BodyCameras(rig, eyes, label)
    cameras = MarkerCameras(rig, eyes, label, spec.tolerance)
    cameras.threshold, cameras.recovers_by_itself = round(spec.threshold), spec.recover == "auto"
    cameras.masks = {} if cameras.simulation else read_masks(base / spec.rig)
    cameras.mask(spec.mask)
    return cameras


def _eyes(spec: CamerasSpec, base: Path) -> tuple[Rig, Eyes]:
    """The cameras that have a video or a device, and those in the same order."""
    rig = read_rig(base / spec.rig)
    devices = [re.fullmatch("camera:([0-9]{1,2})", film) for film in spec.films.values()]
    if any(devices):
        numbers, rig = [int(each[1]) for each in devices if each], rig.select(spec.films)
        if len(set(numbers)) < max(len(rig), 2):
            raise BunrakuError(
                "give two or more cameras a device each, as in cam_01=camera:0&cam_02=camera:1, "
                "or give all of them videos."
            )
        return rig, Devices({number: c.size for number, c in zip(numbers, rig, strict=True)})
    folder = base / spec.videos if spec.videos else (base / spec.rig).parent
    named = [(name, base / film) for name, film in spec.films.items()]
    videos = name_videos(rig, named or [(None, folder)])
    starts_s = {rig[name].name: start_s for name, start_s in spec.starts_s.items()}
    starts, short_s = [starts_s.get(name, 0.0) for name in videos], SHORT_S * (spec.see == "body")
    return rig.select(videos), Videos([*videos.values()], starts, short_s)
