"""Reading and writing a motion file by its extension."""

from __future__ import annotations

import math
import os
from pathlib import Path

import numpy as np

from ...motion import Clip, Take
from ...motion.axes import Up
from ...motion.timing import MAX_DRIFT_S, at_steady_rate, drift_s, steady_length
from ..files import atomic_output, read_bytes
from ..recording.reader import read_recording
from ..recording.selection import split_selection
from ..text import read_text
from .amc import check_is_amc, find_skeleton, parse_amc
from .asf import parse_asf
from .bvh import clip_from_points, parse_bvh, write_bvh
from .c3d import parse_c3d, write_c3d
from .job import Job, quoted
from .limits import MAX_C3D_BYTES, MAX_SKELETON_BYTES, MAX_TEXT_BYTES
from .motive import is_motive, parse_motive
from .nexus import is_nexus, parse_nexus, write_nexus
from .numbers import header_number
from .qualisys import is_qualisys, parse_qualisys
from .table import Table
from .trc import is_trc, parse_trc, write_trc
from .units import UNITS_M, unit_named

MOTION_SUFFIXES = (".c3d", ".trc", ".csv", ".tsv", ".bvh", ".amc", ".mcap")

_TABLE_DIALECTS = (
    (is_trc, parse_trc),
    (is_motive, parse_motive),
    (is_qualisys, parse_qualisys),
    (is_nexus, parse_nexus),
)
_POINT_WRITERS = {".c3d": write_c3d, ".trc": write_trc, ".csv": write_nexus}

PathLike = str | os.PathLike[str]


def read_motion(
    path: PathLike,
    *,
    up: Up | None = None,
    units: str | None = None,
    skeleton: PathLike | None = None,
) -> Take | Clip:
    """Read points as a `Take` or a skeleton's motion as a `Clip`, in metres with Y up.

    Args:
        path: A file whose extension is in `MOTION_SUFFIXES`, in any case. A recorded take may
            be followed by a performer and a span of seconds, as in `take.mcap#Ann&t=60,90`.
        up: The file's up axis, where the inferred one is wrong.
        units: The file's unit, where the stated or inferred one is wrong: "mm", "cm", "dm", "m",
            "in", "ft", "cmu", or a number of metres.
        skeleton: The ASF of an AMC file. By default it is looked for nearby.

    Raises:
        BunrakuError: The file cannot be read. What was assumed or left out is a `BunrakuWarning`.
    """
    path, selection = split_selection(path)
    job = _reading_job(path, up, units)
    suffix = job.path.suffix.lower()
    if suffix not in MOTION_SUFFIXES:
        raise job.error(
            "an ASF is only a skeleton. Name the AMC file that moves it."
            if suffix == ".asf"
            else f"this is no motion file by its extension. Use {', '.join(MOTION_SUFFIXES)}."
        )
    with np.errstate(all="ignore"):  # Damaged numbers overflow on their way to being found.
        if suffix == ".c3d":
            return parse_c3d(read_bytes(job.path, MAX_C3D_BYTES), job)
        if suffix == ".mcap":
            return read_recording(job, selection)
        text = read_text(job.path, MAX_TEXT_BYTES)
        if suffix == ".bvh":
            return parse_bvh(text, job)
        if suffix == ".amc":
            check_is_amc(text, job)
            asf = Path(skeleton) if skeleton else find_skeleton(job)
            return parse_amc(text, parse_asf(read_text(asf, MAX_SKELETON_BYTES), Job(asf)), job)
        return _parse_table(Table(text, job), job)


def read_take(
    path: PathLike,
    *,
    up: Up | None = None,
    units: str | None = None,
    skeleton: PathLike | None = None,
) -> Take:
    """As `read_motion`, but a skeleton gives its joints' positions, linked as its bones are."""
    motion = read_motion(path, up=up, units=units, skeleton=skeleton)
    return motion.to_take() if isinstance(motion, Clip) else motion


def write_motion(motion: Take | Clip, path: PathLike) -> None:
    """Write C3D, TRC, CSV or BVH by the extension, whole or not at all, in the source's axes.

    Points are fitted with a skeleton for BVH. Uneven frames go through `at_steady_rate`.

    Raises:
        BunrakuError: The format cannot hold the motion, or the file cannot be written.
    """
    job = Job(Path(path))
    suffix = job.path.suffix.lower()
    if suffix != ".bvh" and suffix not in _POINT_WRITERS:
        raise job.error(
            "motion cannot be written with this extension. Use .c3d, .trc, .csv or .bvh."
        )
    if len(motion) == 0:
        raise job.error("the motion has no frames, so nothing was written.")
    job.check_size(len(motion), len(motion.names))
    if isinstance(motion, Take):
        motion = _steadied(motion, job)
    with atomic_output(job.path) as partial, partial.open("wb") as out, np.errstate(all="ignore"):
        if suffix == ".bvh":
            clip = motion if isinstance(motion, Clip) else clip_from_points(motion, job)
            write_bvh(clip, out, job)
        else:
            take = motion if isinstance(motion, Take) else motion.to_take()
            _POINT_WRITERS[suffix](take, out, job)


def _steadied(take: Take, job: Job) -> Take:
    """These formats know only a rate."""
    job.check_size(frames := steady_length(take), max(len(take.names), 1))
    if (drift := drift_s(take)) > MAX_DRIFT_S:
        job.warn(
            f"the take pauses or changes its rate, which would put frames up to {drift:.2f} s off. "
            f"To keep the timing, its {len(take):,} frames were resampled to {frames:,} at "
            f"{take.rate:.4g} Hz. `convert --keep-frames` writes them as they are."
        )
    return at_steady_rate(take)


def _reading_job(path: Path, up: Up | None, units: str | None) -> Job:
    if up not in (None, "x", "y", "z"):
        raise Job(path).error(f"{quoted(str(up))} is no up axis. Use x, y or z.")
    if units is None:
        return Job(path, up)
    unit_m = unit_named(units) or header_number(units) or math.nan
    if not 1e-9 <= unit_m <= 1e9:
        raise Job(path).error(
            f"{quoted(units)} is no unit. Use {', '.join(UNITS_M)}, or a number of metres."
        )
    return Job(path, up, unit_m)


def _parse_table(table: Table, job: Job) -> Take:
    """Tables go by their content, since several programs share each extension."""
    for matches, parse in _TABLE_DIALECTS:
        if matches(table):
            return parse(table, job)
    raise job.error(
        "this is neither TRC nor an export of Nexus, Motive or Qualisys. "
        "Export the motion again with its header, or as C3D."
    )
