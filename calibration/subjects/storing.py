"""Subject files."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import numpy as np

from ...capture.archive import Arrays, read_archive, write_archive
from ...capture.stored_arrays import check_indices, check_numbers
from ...motion import BunrakuError, Skeleton, Tip
from ...motion.roles import ROLE_PARENTS
from ..model import Model
from ..subject import Subject
from .templates import vicon_subject
from .vicon import VICON_SUFFIXES

VERSION = 1
_MEASURES = ("poses", "distances", "spreads")
_MODEL_MEASURES = ("offsets", "ranges", "wobbles")


def save_subject(subject: Subject, path: str | os.PathLike[str]) -> None:
    """Write the file whole or not at all. One subject always gives the same bytes."""
    manifest: dict[str, Any] = {
        "format": "bunraku.subject",
        "version": VERSION,
        "name": subject.name,
        "names": subject.names,
        "segments": subject.segments,
        "absent": subject.absent,
        "aliases": dict(subject.aliases),
    }
    arrays = {key: getattr(subject, key) for key in _MEASURES}
    if subject.seen is not None:
        arrays["seen"] = subject.seen
    if model := subject.model:
        manifest["model"] = {
            "anatomical": model.anatomical,
            "joints": model.skeleton.names,
            "parents": model.skeleton.parents,
            "tips": [(tip.joint, tip.offset) for tip in model.skeleton.tips],
        }
        arrays |= {key: getattr(model, key) for key in ("bones", *_MODEL_MEASURES)}
        arrays["joint_offsets"] = model.skeleton.offsets
    write_archive(Path(path), manifest, arrays)


def load_subject(path: str | os.PathLike[str]) -> Subject:
    """Read a subject file, or a Vicon VSK or VST as a subject that stands.

    Raises:
        BunrakuError: The file is missing, damaged, or of a newer version.
    """
    path = Path(path)
    if path.suffix.lower() in VICON_SUFFIXES:
        return vicon_subject(path)
    manifest, arrays = read_archive(path, "subject", VERSION)
    try:
        return _checked(_subject(manifest, arrays))
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
        raise BunrakuError(
            f"{path}: this subject is damaged. Copy it again, or calibrate the subject anew."
        ) from None


def _subject(manifest: dict[str, Any], arrays: Arrays) -> Subject:
    poses, distances, spreads = (arrays[key].astype(float) for key in _MEASURES)
    return Subject(
        str(manifest["name"]),
        tuple(map(str, manifest["names"])),
        poses,
        distances,
        spreads,
        tuple(tuple(map(int, segment)) for segment in manifest["segments"]),
        seen=arrays.get("seen"),
        absent=tuple(map(str, manifest.get("absent", ()))),
        aliases={own: str(usual) for own, usual in manifest.get("aliases", {}).items()},
        model=_model(manifest["model"], arrays) if "model" in manifest else None,
    )


def _model(entry: dict[str, Any], arrays: Arrays) -> Model:
    names, parents = tuple(map(str, entry["joints"])), tuple(map(int, entry["parents"]))
    tips = tuple(Tip(int(at), (float(x), float(y), float(z))) for at, (x, y, z) in entry["tips"])
    skeleton = Skeleton(names, parents, arrays["joint_offsets"].astype(float), tips)
    above = [None, *(names[parent] for parent in parents[1:])]
    if entry["anatomical"] and above != [ROLE_PARENTS[name] for name in names]:
        raise ValueError
    if not all(0 <= tip.joint < len(names) for tip in tips):
        raise ValueError
    offsets, ranges, wobbles = (arrays[key].astype(float) for key in _MODEL_MEASURES)
    check_indices(arrays["bones"], len(names), len(offsets))
    bones = arrays["bones"].astype(np.int64)
    return Model(skeleton, bones, offsets, bool(entry["anatomical"]), ranges, wobbles)


def _checked(subject: Subject) -> Subject:
    count = len(subject.names)
    if not len(set(subject.names)) == count >= 3:
        raise ValueError
    check_numbers(subject.poses, len(subject.poses), count, 3, gaps=True)
    check_numbers(subject.poses[0], count, 3)
    for pairs in (subject.distances, subject.spreads):
        check_numbers(pairs, count, count)
    for segment in subject.segments:
        check_indices(np.array(segment, np.int64), count, len(segment))
    if subject.seen is not None:
        check_numbers(subject.seen, count, largest=1)
    if model := subject.model:
        check_numbers(model.offsets, count, 3)
        tips = [at for tip in model.skeleton.tips for at in tip.offset]
        others = np.concatenate([model.ranges, model.wobbles, model.skeleton.offsets.ravel(), tips])
        check_numbers(others, len(others))
    return subject
