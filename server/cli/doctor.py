"""bunraku doctor."""

from __future__ import annotations

import os
import platform
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from .console import print_json, print_table, progress_bars, working
from .options import Json

LEAST_FREE_BYTES = 200e6  # The models, the cast and some minutes of recording.

# A note is something that work can start without. What is missing raises a BunrakuError.
Finding = tuple[Literal["ok", "note", "missing"], str]


def doctor(
    download: Annotated[
        bool, typer.Option("--download", help="Fetch the tracking models that are missing.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Say what is missing on this machine, and how to get it."""
    from ...capture.tracking.settings import PARTS

    failed = {part: _download(part) for part in PARTS} if download else {}
    checks: dict[str, Callable[[], Finding]] = {
        "python": lambda: ("ok", f"{platform.python_version()} on {platform.machine()}"),
        "web client": _web_client,
        "opencv": _opencv,
        "mediapipe": _mediapipe,
        **{f"{part} model": partial(_model, part, failed.get(part, "")) for part in PARTS},
        "cameras": _cameras,
        "cache": _cache,
        "disk": _disk,
    }
    with working("Checking"):
        rows = [(name, *_examine(check)) for name, check in checks.items()]
    ready = all(state != "missing" for _, state, _ in rows)
    if as_json:
        found = [dict(zip(("name", "state", "detail"), row, strict=True)) for row in rows]
        print_json({"ok": ready, "checks": found})
    else:
        print_table(("Check", "State", "Detail"), rows)
    if not ready:
        raise typer.Exit(3)


def _examine(check: Callable[[], Finding]) -> Finding:
    from ...motion import BunrakuError

    try:
        return check()
    except (BunrakuError, OSError) as error:
        return "missing", str(error)


def _download(part: str) -> str:
    """Why it failed, or nothing."""
    from ...capture.tracking.models import fetch_models
    from ...motion import BunrakuError

    try:
        with progress_bars(f"Downloading the {part} model") as (progress,):
            fetch_models([part], progress)
    except BunrakuError as error:
        return str(error)
    return ""


def _web_client() -> Finding:
    from ..pages import STATIC

    if (STATIC / "index.html").is_file():
        return "ok", "built"
    return "missing", "It is not built. In the repository, run: python3 dev.py demo"


def _opencv() -> Finding:
    from ...capture.tracking.libraries import load_opencv

    return "ok", f"{load_opencv().__version__}, with its system libraries"


def _mediapipe() -> Finding:
    from ...capture.tracking.libraries import MEDIAPIPE, load_mediapipe

    version = load_mediapipe().__version__
    if f"mediapipe=={version}" != MEDIAPIPE:
        return "note", f"{version} is untested, and may send usage metrics: pip install {MEDIAPIPE}"
    return "ok", version


def _model(part: str, download_failure: str) -> Finding:
    from ...capture.tracking.landmarker import Landmarker
    from ...capture.tracking.models import MODELS, find_model

    if download_failure:
        return "missing", download_failure
    if not (path := find_model(part)):
        size = f"{MODELS[part].size_bytes / 1e6:.0f} MB"
        return "note", f"It downloads on first use ({size}), or now: bunraku doctor --download"
    if _examine(_mediapipe)[0] != "missing":
        Landmarker(part, path).close()
    return "ok", str(path)


def _cameras() -> Finding:
    from ...capture.sources import list_cameras

    if cameras := list_cameras():
        return "ok", "\n".join(f"{spec} {label}" for spec, label in cameras)
    return "note", "None found. Plug one in, or use a phone's: bunraku serve --lan"


def _cache() -> Finding:
    from ...capture.tracking.models import cache_folder

    nearest = _nearest_existing(folder := cache_folder())
    if nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK):
        return "ok", str(folder)
    return "missing", f"{folder} cannot be written. Set BUNRAKU_CACHE to a folder that can."


def _disk() -> Finding:
    from ...capture.tracking.models import cache_folder

    places = (_nearest_existing(cache_folder()), Path.cwd())
    free, place = min((shutil.disk_usage(place).free, place) for place in places)
    if free < LEAST_FREE_BYTES:
        return "missing", f"Only {free / 1e6:.0f} MB are free at {place}. Delete what you can."
    return "ok", f"{free / 1e9:.1f} GB free"


def _nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.absolute().parents) if os.access(each, os.F_OK))
