"""The cameras' masks, kept beside their rig as NAME.masks.json."""

from __future__ import annotations

import json
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel, FiniteFloat

from ...calibration.cameras.markers.blobs import Mask
from ...capture.files import atomic_output, read_bytes
from ...motion import BunrakuError, BunrakuWarning

VERSION = 1
MAX_BYTES = 20_000_000


class _Stored(BaseModel):
    format: Literal["bunraku.masks"] = "bunraku.masks"
    version: int = VERSION
    cameras: dict[str, list[tuple[FiniteFloat, FiniteFloat]]]  # Pixels, by the camera's name.


def write_masks(masks: Mapping[str, Mask], rig: Path) -> None:
    stored = _Stored(cameras={name: mask.spots.round(2).tolist() for name, mask in masks.items()})
    with atomic_output(_beside(rig)) as partial:
        partial.write_text(stored.model_dump_json(), encoding="utf-8")


def read_masks(rig: Path) -> dict[str, Mask]:
    """Damaged ones are only warned of, since it takes a second to mask again."""
    if not (path := _beside(rig)).exists():
        return {}
    try:
        document = json.loads(read_bytes(path, MAX_BYTES))
        if document["format"] == "bunraku.masks" and document["version"] > VERSION:
            raise BunrakuError(f"{path}: a newer Bunraku wrote this file. Upgrade, or delete it.")
        cameras = _Stored.model_validate(document).cameras
    except (ValueError, TypeError, KeyError, RecursionError):
        message = f"{path}: these masks are damaged. Mask the reflections again."
        warnings.warn(message, BunrakuWarning, stacklevel=2)
        return {}
    return {name: Mask(np.reshape(spots, (-1, 2))) for name, spots in cameras.items()}


def _beside(rig: Path) -> Path:
    return rig.with_suffix(".masks.json")
