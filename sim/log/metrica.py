"""Tracking in the layout of Metrica Sports' sample games: 25 Hz, and 0..1 from the top left."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ..record import PITCH_LENGTH, PITCH_WIDTH, RATE, SIDES, MatchRecord
from .cells import Cells, cells, write_cells
from .movement import Places

METRICA_RATE = 25  # Its readers assume this, whatever the time column says.
_PITCH = np.array([PITCH_LENGTH, -PITCH_WIDTH], np.float32)


def export_metrica(record: MatchRecord, folder: Path, stem: str) -> list[Path]:
    """One file a team, each with the ball. Frame n is n / 25 seconds from the start."""
    last = len(record.period) - 1
    frames = np.arange(1, last * METRICA_RATE // RATE + 1)
    before, remainder = np.divmod(frames * RATE, METRICA_RATE)
    after = np.minimum(before + (remainder > 0), last)
    after = np.where(record.period[after] == record.period[before], after, before)
    share = (remainder / METRICA_RATE).astype(np.float32)[:, None]

    def resampled(places: Places) -> Cells:
        """From (T, P, 2) in metres."""
        unit = (0.5 + places / _PITCH).reshape(last + 1, -1)
        return cells(unit[before] * (1 - share) + unit[after] * share, 4, "NaN")

    clock = [cells(record.period[before]), cells(frames), cells(frames / METRICA_RATE, 2)]
    ball = resampled(record.ball[:, None, :2])
    paths = []
    for side, name in enumerate(SIDES):
        shirts = sorted(shirt for team, shirt in record.shirts if team == side)
        columns = [record.shirts.index((side, shirt)) for shirt in shirts]
        headings = [
            ["", "", "", *_pairs([name.title()] * len(shirts) + [""])],
            ["", "", "", *_pairs([*map(str, shirts), ""])],
            ["Period", "Frame", "Time [s]", *_pairs([f"Player{n}" for n in shirts] + ["Ball"])],
        ]
        paths.append(folder / f"{stem}.{name}.csv")
        write_cells(paths[-1], headings, [*clock, resampled(record.players[:, columns]), ball])
    return paths


def _pairs(names: list[str]) -> list[str]:
    """Each name heads an x column, and the y column beside it has none."""
    return [cell for name in names for cell in (name, "")]
