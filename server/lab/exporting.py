"""A draft as files for other programs."""

from __future__ import annotations

import tempfile
from dataclasses import replace
from pathlib import Path

from ... import calibration
from ...capture import write_motion
from ...motion import Axes, BunrakuError, Clip
from ..folder import safe_stem
from ..messages.lab import ExportChoice
from .draft import Draft
from .editing import Editor

POINT_FORMATS = ("c3d", "trc")
MILLIMETRE, CENTIMETRE = 0.001, 0.01


def export(
    draft: Draft, editor: Editor, choice: ExportChoice, folder: Path, stem: str
) -> list[str]:
    """Write all of the files or none, and return their names. Each subject has a skeleton."""
    from ...calibration.solving.exporting import write_solved

    take = draft.take if draft.take.names else draft.cloud()
    axes = take.axes or Axes("y", MILLIMETRE)
    turned = replace(take, axes=replace(axes, up=choice.up or axes.up))
    motions = {f"{stem}.{kind}": turned for kind in choice.formats if kind in POINT_FORMATS}
    clips: dict[str, Clip] = {}
    if kinds := [kind for kind in choice.formats if kind not in POINT_FORMATS]:
        subjects = editor.subjects(draft.subjects or choice.subjects or ())
        if not (subjects and draft.take.names):
            raise BunrakuError("a skeleton needs a subject and a labeled take. Label it first.")
        for subject in subjects:
            clip = replace(
                calibration.solve(take, subject), axes=Axes(choice.up or "y", CENTIMETRE)
            )
            whose = f" {safe_stem(subject.name)}" if len(subjects) > 1 else ""
            clips |= {f"{stem}{whose}.{kind}": clip for kind in kinds}
    try:
        with tempfile.TemporaryDirectory(prefix=".", dir=folder) as scratch:
            for name, motion in motions.items():
                write_motion(motion, Path(scratch, name))
            for name, clip in clips.items():
                write_solved(clip, take, Path(scratch, name))
            for name in (*motions, *clips):
                Path(scratch, name).replace(folder / name)
    except OSError as error:
        raise BunrakuError(f"{folder}: cannot be written ({error.strerror}).") from None
    return [*motions, *clips]
