"""A session as the page sees it."""

from __future__ import annotations

import asyncio
import functools

import numpy as np

from ...calibration.cameras import Camera, Rig, usable_volume
from ...calibration.cameras.triangulation import is_posed
from ...motion.arrays import Floats
from ..messages import volume as wire
from .markers import MarkerCameras
from .session import Session

MOST_BLOBS = 300  # A camera that faces a window has thousands.


class View:
    def __init__(self, session: Session) -> None:
        self._session, self._revision = session, 0
        self._facts: tuple[object, ...] = ()

    def revision(self) -> int:
        session = self._session
        session.catch_up()
        facts = (session.cameras, session.rig, session.name, session.result, session.doing)
        facts += (session.shelf.changes, session.cameras and session.cameras.problem)
        if isinstance(cameras := session.cameras, MarkerCameras):
            scene = cameras.simulation and cameras.simulation.scene
            facts += (cameras.bumped, id(cameras.masks), cameras.last_recovery, scene)
        self._revision += facts != self._facts
        self._facts = facts
        return self._revision

    async def state(self) -> wire.VolumeState:
        revision, session = self.revision(), self._session
        rig, result, cameras = session.rig, session.result, session.cameras
        markers = cameras if isinstance(cameras, MarkerCameras) else None
        posed, masks = bool(rig and is_posed(rig)), markers.masks if markers else {}
        recovery = markers and markers.last_recovery
        state = wire.VolumeState(
            revision=revision,
            sees=cameras and ("markers" if markers else "body"),
            scene=markers.simulation.scene if markers and markers.simulation else None,
            doing=session.doing,
            masked=bool(masks),
            calibrated=posed,
            has_floor=session.has_floor,
            cameras=[
                _camera(each, posed, masks[each.name].spots if each.name in masks else None)
                for each in rig or ()
            ],
            problem=cameras.problem if cameras else "",
            bumped=list(markers.bumped if markers else ()),
            recovery=f"The {recovery}" if recovery else "",
            report=result and wire.RigVerdict.model_validate(result.report()),
            usable=None,
            rig=session.name,
            rigs=list(session.shelf.paths()),
            dropped=[path.name for path in session.shelf.dropped()],
        )
        if state.has_floor:
            state.usable = await asyncio.to_thread(_usable, rig)
        return state

    def glimpse(self) -> wire.Glimpse:
        revision, cameras = self.revision(), self._session.cameras
        markers = cameras if isinstance(cameras, MarkerCameras) else None
        waving = self._session.doing == "waving"
        seen = {
            name: wire.CameraGlimpse(
                blobs=_pixels(markers and markers.blobs[name]),
                residual_px=cameras and cameras.residuals_px.get(name),
                grid=markers.coverage[name].tolist() if markers and waving else [],
            )
            for name in (cameras.names if cameras else ())
        }
        return wire.Glimpse(revision=revision, cameras=seen)


def _camera(camera: Camera, posed: bool, masks: Floats | None) -> wire.RigCamera:
    return wire.RigCamera(
        name=camera.name,
        size=camera.size,
        position=camera.position.tolist() if posed else None,
        corners=camera.corners().tolist() if posed else [],
        masks=_pixels(masks),
    )


def _pixels(pixels: Floats | None) -> list[tuple[int, int]]:
    return [] if pixels is None else np.rint(pixels[:MOST_BLOBS]).astype(int).tolist()


@functools.lru_cache(maxsize=1)
def _usable(rig: Rig) -> wire.UsableVolume:
    volume = usable_volume(rig)
    return wire.UsableVolume(
        cell_m=volume.cell_m,
        cubic_metres=volume.cubic_metres,
        centres=volume.centres.round(3).tolist(),
    )
