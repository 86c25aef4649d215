"""How good a calibration is, as plain data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...motion.arrays import Floats
from ...motion.human.marker_names import find_sites
from ...motion.wording import listed
from ..model import Model
from ..solving.solver import model_of
from ..subject import Subject
from .distances import measure_pairs
from .marker_set import MARKER_SETS

# Skin slides by up to 18 mm in hard exercise, and nothing should on a prop. A loose marker strays
# more than that, and also so many times more than the subject's usual one.
LOOSE_ON_SKIN_M, LOOSE_ON_PROP_M, LOOSE_TIMES = 0.022, 0.004, 2.0
UNTIED_M = 0.016  # A marker whose distance to every other varies by this much is on no bone.
LEAST_RANGE_DEG, LEAST_SEEN = 20.0, 0.5
LIMB_JOINTS = ("UpperLeg", "LowerLeg", "Foot", "UpperArm", "LowerArm")

Row = dict[str, Any]


def quality_report(subject: Subject) -> Row:
    """What JSON can hold. The `verdict` is "good", "fair" or "fail", and `advice` says why.

    It fails with a loose marker, or if most joints moved too little.
    """
    model = model_of(subject)
    markers, joints = _markers(subject, model), _joints(model)
    report: Row = {
        "name": subject.name,
        "kind": "human" if model.anatomical else "jointed" if joints else "rigid",
        "loose": [row["name"] for row in markers if row["loose"]],
        "still": [row["name"] for row in joints if row["still"]],
        "seldom_seen": [row["name"] for row in markers if row["seen"] < LEAST_SEEN],
        "absent": list(subject.absent),
        "unmatched": _unmatched(subject) if subject.aliases else [],
    }
    failed = report["loose"] or 2 * len(report["still"]) > len(joints)
    doubted = report["still"] or report["seldom_seen"] or report["absent"]
    return report | {
        "verdict": "fail" if failed else "fair" if doubted else "good",
        "advice": list(_advice(report)),
        "markers": markers,
        "joints": joints,
        "segments": [[subject.names[at] for at in segment] for segment in subject.segments],
    }


def _markers(subject: Subject, model: Model) -> list[Row]:
    deviations = measure_pairs(subject.poses).deviations
    np.fill_diagonal(deviations, np.inf)
    untied = np.nan_to_num(deviations, posinf=np.inf).min(axis=1)
    least = LOOSE_ON_SKIN_M if len(model.skeleton) > 1 else LOOSE_ON_PROP_M
    loose = model.wobbles > max(least, LOOSE_TIMES * float(np.median(model.wobbles)))
    seen: Floats = np.ones(len(loose)) if subject.seen is None else subject.seen
    return [
        {
            "name": name,
            "bone": model.skeleton.names[model.bones[at]],
            "seen": round(float(seen[at]), 3),
            "wobble_mm": round(1000 * float(max(model.wobbles[at], untied[at])), 1),
            "loose": bool(loose[at] or untied[at] > UNTIED_M),
        }
        for at, name in enumerate(subject.names)
    ]


def _joints(model: Model) -> list[Row]:
    """Of a human, those of the limbs: a back or a collarbone moves little at best."""
    degrees = np.degrees(model.ranges).round(1).tolist()
    return [
        {"name": name, "range_deg": degrees[at], "still": degrees[at] < LEAST_RANGE_DEG}
        for at, name in enumerate(model.skeleton.names)
        if at and (name.endswith(LIMB_JOINTS) or not model.anatomical)
    ]


def _unmatched(subject: Subject) -> list[str]:
    usual = subject.usual_names
    known = {at for markers in find_sites(usual).values() for at in markers}
    ours = {name for each in MARKER_SETS.values() for name in each.names}
    return [
        own for at, own in enumerate(subject.names) if at not in known and usual[at] not in ours
    ]


def _advice(report: Row) -> Iterator[str]:
    sentences: Sequence[tuple[str, str]] = (
        ("loose", "Loose: {}. Fasten each again or check its label, then calibrate anew."),
        (
            "still",
            "Moved too little: {}. The subject can be used, but labels and joints are surer "
            "after a take that bends every joint.",
        ),
        ("seldom_seen", "Hidden most of the time: {}. Keep each in view of the cameras."),
        ("absent", "Never seen, and left out: {}."),
        ("unmatched", "No usual name: {}. Each keeps its own, on the bone that it moves with."),
    )
    return (sentence.format(listed(report[key])) for key, sentence in sentences if report[key])
