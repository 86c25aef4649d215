"""What the page asks of the worker. `known` is always the file of each subject, by name."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from ... import calibration
from ..messages.lab import BatchChoice, BatchRow, Edit, ExportChoice, LabFault, SubjectSheet
from ..worker import tell_progress
from .batch import run_batch
from .editing import Editor
from .exporting import export
from .history import History, note, read_history, write_history
from .replaying import replay, revision
from .view import View, timecode_text, view_of

Known = Mapping[str, Path]
VERDICTS = {"good": "well calibrated", "fair": "usable", "fail": "calibrate again"}
JOINT_WORDS = {
    "UpperLeg": "hip",
    "LowerLeg": "knee",
    "Foot": "ankle",
    "UpperArm": "shoulder",
    "LowerArm": "elbow",
}
_ROLE = re.compile(rf"\b(left|right)({'|'.join(JOINT_WORDS)})\b")
CHANGED = {"exported": False, "imported": False}


def open_take(path: Path, known: Known) -> View:
    return _settle(path, known, read_history(path))


def check_take(path: Path) -> None:
    replay(path, History(), Editor({}))


def edit_take(path: Path, known: Known, edit: Edit) -> View:
    history = read_history(path)
    edits = [*history.standing, edit]
    change = {"edits": edits, "applied": len(edits), **CHANGED}
    return _settle(path, known, history.model_copy(update=change))


def step_history(path: Path, known: Known, steps: int) -> View:
    history = read_history(path)
    if 0 <= (applied := history.applied + steps) <= len(history.edits):
        history = history.model_copy(update={"applied": applied, **CHANGED})
    return _settle(path, known, history)


def note_take(path: Path, facts: dict[str, object]) -> None:
    note(path, facts)


def find_faults(path: Path, known: Known) -> list[LabFault]:
    editor = Editor(known)
    found = editor.faults(replay(path, read_history(path), editor))
    return [LabFault(**asdict(fault)) for fault in found]


def export_take(path: Path, known: Known, choice: ExportChoice, folder: Path) -> list[str]:
    editor = Editor(known)
    files = export(replay(path, read_history(path), editor), editor, choice, folder, path.stem)
    note(path, {"exported": True})
    return files


def batch(takes: list[Path], known: Known, choice: BatchChoice, folder: Path) -> list[BatchRow]:
    return run_batch(takes, known, choice, folder, tell_progress)


def calibrate(path: Path, known: Known, output: Path, rigid: bool) -> SubjectSheet:
    draft = replay(path, read_history(path), Editor(known))
    subject = calibration.calibrate_subject(draft.measured(), output.stem, rigid=rigid)
    calibration.save_subject(subject, output)
    note(path, {"calibrates": True})
    return describe_subject(output)


def describe_subject(path: Path) -> SubjectSheet:
    from ...calibration.subjects.quality import quality_report

    subject = calibration.load_subject(path)
    report = quality_report(subject)
    joints = ", and every joint moved enough" if report["joints"] else ""
    findings = report["advice"] or [f"No marker is loose{joints}."]
    return SubjectSheet(
        name=path.stem,
        markers=list(subject.names),
        passed=report["verdict"] != "fail",
        verdict=VERDICTS[report["verdict"]],
        findings=[_ROLE.sub(_in_words, finding) for finding in findings],
        ranges={
            _ROLE.sub(_in_words, joint["name"]): joint["range_deg"] for joint in report["joints"]
        },
        still=[_ROLE.sub(_in_words, name) for name in report["still"]],
    )


def _in_words(role: re.Match[str]) -> str:
    return f"{role[1]} {JOINT_WORDS[role[2]]}"


def _settle(path: Path, known: Known, history: History) -> View:
    """The list is written only once its edits are known to work."""
    draft = replay(path, history, Editor(known, tell_progress))
    percent = round(draft.percent_labeled, 1) if draft.take.names else None
    facts = {"timecode": timecode_text(draft.take), "percent_labeled": percent}
    if (history := history.model_copy(update=facts)) != read_history(path):
        write_history(path, history)
    return view_of(path.name, revision(path, history.standing), draft, history)
