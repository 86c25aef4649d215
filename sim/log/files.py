"""FILE.match on disk, and FILE.intentions beside it."""

from __future__ import annotations

import os
from pathlib import Path

from ...capture.files import atomic_output, blaming, read_bytes
from ...motion import BunrakuError
from ..record import MatchRecord
from .codec import decode_match, encode_match, encode_player_intentions, with_player_intentions
from .container import MAX_BYTES


def side_file(path: Path) -> Path:
    return path.with_suffix(".intentions")


def save_match(record: MatchRecord, path: str | os.PathLike[str]) -> None:
    """With the side file, if the record has the players' intentions."""
    if record.first_tick or not len(record.period):
        raise BunrakuError(
            f"{path}: a log starts at the kick-off, and this record lacks it. "
            "Play a tick or more, and save `match.record()` without `since`."
        )
    path, log = Path(path), encode_match(record)
    with atomic_output(path) as partial:
        partial.write_bytes(log)
        if record.roles is not None:
            with atomic_output(side_file(path)) as beside:
                beside.write_bytes(encode_player_intentions(record, log))


def load_match(path: str | os.PathLike[str], *, player_intentions: bool = False) -> MatchRecord:
    """`player_intentions` reads the side file too, if there is one."""
    path = Path(path)
    log = read_bytes(path, MAX_BYTES)
    with blaming(path):
        record = decode_match(log)
    if not (player_intentions and (beside := side_file(path)).exists()):
        return record
    intentions = read_bytes(beside, MAX_BYTES)
    with blaming(beside):
        return with_player_intentions(record, log, intentions)
