"""Lenses and poses together, from a board's corners."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ....motion import BunrakuError
from ..camera import Camera, Rig
from ..fitting.adjustment import FREEDOM, Lenses, Refine, adjust
from ..fitting.bundle import Bundle
from ..fitting.linking import Link, flipped, join
from ..floor import on_board, stand
from ..sightings import Sightings
from ..verdict.findings import Calibration, Finding
from ..verdict.judging import finish
from .filming import LEAST_VIEWS, BoardViews
from .posing import Views, first_lens, link_by_board, locate_board

_ALL_MIRRORED = (
    "Every camera shows the board mirrored, which would change left and right in the world. "
    "Turn off mirroring in their settings, or show them the front of the board."
)


def calibrate_board(
    seen: BoardViews,
    lenses: Rig | None = None,
    l_frame: Sightings | None = None,
    *,
    refine: Refine | None = None,
    floor_frame: int | None = None,
) -> Calibration:
    """Find and judge the rig.

    Args:
        lenses: If known. They are then held, unless `refine` says otherwise.
        l_frame, floor_frame: The L-frame, or a frame in which the board lies on the floor.
    """
    board, refine = seen.board, refine or ("none" if lenses else "all")
    if refine == "none" and not lenses:
        raise BunrakuError("lenses that are not refined must be given. Add a lenses' file.")
    first = Rig(_lens(seen, at, lenses) for at in range(len(seen.names)))
    views = _views(seen, first)

    def link(one: int, other: int, mirrored: bool) -> Link:
        its = views[other]
        if mirrored:
            its = Views.of(its.camera, board, flipped(its.camera, its.pixels))
        return link_by_board(views[one], its, board)

    rig = join(first, np.column_stack([each.found for each in views]), link, "board", LEAST_VIEWS)
    free = Lenses(first, FREEDOM[refine])
    # The second time, better lenses put right the boards that seemed to lean the other way.
    bundle = _fitted(seen, _fitted(seen, rig, free).rig, free)
    offered = np.isfinite(seen.pixels[..., 0]).sum(axis=2)
    bundle, result = finish(bundle, free, offered, seen.frames, "board")
    if board.dictionary and len(rig) > 1 and _share_from_behind(bundle) > 0.95:
        result = result.noting(Finding("fail", _ALL_MIRRORED, rig.names))
    if floor_frame is None:
        return stand(result, bundle, l_frame)
    lying = bundle[seen.frames == floor_frame]
    if not lying.seen.any():
        raise BunrakuError(f"no camera sees the board in frame {floor_frame}. Name another.")
    return on_board(result, lying.turns[0], lying.places[0])


def calibrate_lenses(seen: BoardViews) -> Calibration:
    """Each camera's lens alone, from pictures that need not be of the same instants."""
    alone = [
        calibrate_board(replace(seen, names=(name,), sizes=(size,), pixels=seen.pixels[:, [at]]))
        for at, (name, size) in enumerate(zip(seen.names, seen.sizes, strict=True))
    ]
    return Calibration(
        Rig(each.rig[0].posed(np.eye(3), np.zeros(3)) for each in alone),
        tuple(each.cameras[0] for each in alone),
        tuple(finding for each in alone for finding in each.findings),
        float(np.median([each.error_px for each in alone])),
        floor="none",
    )


def _views(seen: BoardViews, rig: Rig) -> list[Views]:
    return [Views.of(camera, seen.board, seen.pixels[:, at]) for at, camera in enumerate(rig)]


def _fitted(seen: BoardViews, rig: Rig, lenses: Lenses) -> Bundle:
    bundle = locate_board(rig, seen.board, _views(seen, rig))
    if not bundle.seen.any():
        raise BunrakuError("the board's corners fit no lens. Check the board and the lenses.")
    return adjust(bundle, lenses, tolerance=1e-3)


def _share_from_behind(bundle: Bundle) -> float:
    toward = np.array([camera.position for camera in bundle.rig]) - bundle.places[:, None]
    behind = np.einsum("tci,ti->tc", toward, bundle.turns[:, :, 2]) > 0
    return float(behind[bundle.views].mean())


def _lens(seen: BoardViews, at: int, lenses: Rig | None) -> Camera:
    name, size = seen.names[at], seen.sizes[at]
    if lenses is None:
        return first_lens(name, size, seen.board, seen.pixels[:, at])
    lens = lenses[name]
    if lens.size != size:
        cause = "turned by a quarter" if lens.size == size[::-1] else "of another size"
        raise BunrakuError(
            f"the pictures of {name} are {size[0]} x {size[1]}, but its lens is for ones {cause}, "
            f"{lens.size[0]} x {lens.size[1]}. Leave out the lenses, and they are found anew."
        )
    return lens
