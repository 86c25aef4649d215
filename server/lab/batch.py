"""The same steps over many takes, with one report."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from ...capture.files import atomic_output
from ...motion import BunrakuError
from ..access.discretion import without_folders
from ..messages.lab import BatchChoice, BatchRow, Edit
from .editing import Editor
from .exporting import export
from .history import read_history
from .replaying import LABELING, replay
from .view import gap_spans, timecode_text

REPORT = "report.csv"


def run_batch(
    takes: Sequence[Path],
    known: Mapping[str, Path],
    choice: BatchChoice,
    folder: Path,
    progress: Callable[[float], None],
) -> list[BatchRow]:
    """A take that fails is a row with a problem, and the others go on."""
    Editor(known).subjects(choice.subjects or ())  # A bad one is no take's fault.
    stems, rows = Counter(path.stem.casefold() for path in takes), []
    for done, path in enumerate(takes):
        progress(done / len(takes))
        editor = Editor(known, lambda share, done=done: progress((done + 0.8 * share) / len(takes)))
        stem = path.name if stems[path.stem.casefold()] > 1 else path.stem
        try:
            rows.append(_finish(path, editor, choice, folder, stem))
        except BunrakuError as error:
            problem = without_folders(str(error).replace(f"{path}: ", ""), path.parent)
            rows.append(BatchRow(take=path.name, problem=problem))
    _write_report(rows, folder / REPORT)
    return rows


def _finish(path: Path, editor: Editor, choice: BatchChoice, folder: Path, stem: str) -> BatchRow:
    """Its own edits come first, and then the steps that those have not taken."""
    history = read_history(path)
    draft = replay(path, history, editor, caching=False)
    taken = {edit.kind for edit in history.standing if edit.kind != "fill" or not edit.marker}
    if not taken & {*LABELING, "relabel", "repair", "fill", "smooth"}:
        draft = editor.apply(draft, Edit(kind="label", subjects=choice.subjects))
    faults = 0 if "repair" in taken else len(editor.faults(draft))
    if faults:
        draft = editor.apply(draft, Edit(kind="repair"))
    if faults or "fill" not in taken:
        draft = editor.apply(draft, Edit(kind="fill", longest_s=choice.longest_s))
    if choice.cutoff_hz and "smooth" not in taken:
        draft = editor.apply(draft, Edit(kind="smooth", cutoff_hz=choice.cutoff_hz))
    filled = draft.filled
    return BatchRow(
        take=path.name,
        timecode=timecode_text(draft.take),
        frames=len(draft.take),
        percent_labeled=round(draft.percent_labeled, 2),
        unused_points=round(draft.unused_points, 2),
        faults=faults,
        gaps_filled=int(filled[0].sum() + (filled[1:] & ~filled[:-1]).sum()),
        gaps_left=len(gap_spans(draft)),
        files=export(draft, editor, choice, folder, stem),
    )


def _write_report(rows: list[BatchRow], path: Path) -> None:
    # The mark at the start tells spreadsheets that it is UTF-8.
    with (
        atomic_output(path) as partial,
        partial.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(BatchRow.model_fields)
        for row in rows:
            cells = row.model_dump() | {"files": " | ".join(row.files)}
            if row.problem:  # It has no figures.
                cells = dict.fromkeys(cells, "") | {"take": row.take, "problem": row.problem}
            writer.writerow(map(_as_text, cells.values()))


def _as_text(cell: object) -> object:
    """A spreadsheet would run what begins like a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
