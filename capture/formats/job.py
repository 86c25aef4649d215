"""One reading or writing of one file: what the user asked for, and how to tell them things."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ...motion import BunrakuError
from ...motion.axes import Up
from ...motion.errors import warn
from . import limits


@dataclass(frozen=True)
class Job:
    """A file being read or written.

    Attributes:
        path: The file, as messages name it.
        up: The user's word on the up axis, which beats the file's.
        unit_m: The user's word on the unit, metres, which beats the file's.
    """

    path: Path
    up: Up | None = None
    unit_m: float | None = None

    def error(self, cause_and_remedy: str) -> BunrakuError:
        return BunrakuError(f"{self.path}: {cause_and_remedy}")

    def warn(self, message: str) -> None:
        warn(f"{self.path}: {message}")

    def check_size(self, frames: int, points: int) -> None:
        """Refuse a motion that is over the limits."""
        if points > limits.MAX_POINTS:
            raise self.error(
                f"{points:,} points or joints are over the limit of {limits.MAX_POINTS:,}. "
                "Export fewer."
            )
        if frames * points > limits.MAX_SAMPLES:
            raise self.error(
                f"{frames:,} frames of {points:,} points are over the limit of "
                f"{limits.MAX_SAMPLES:,} samples. Export a shorter take or fewer points."
            )

    def checked_rate(self, rate: float | None) -> float:
        """The rate that the file states, if it can be one."""
        if rate is None or not is_rate(rate):
            found = "no frame rate" if rate is None else f"a frame rate of {rate:g}"
            raise self.error(f"the header gives {found}. Correct it, or export the file again.")
        return rate

    def check_frames(self, found: int, promised: int | None, *, broken_end: bool = False) -> None:
        """Refuse a file with no whole frame, and warn of one whose frames do not add up."""
        if found == 0:
            raise self.error(
                "the file holds no whole frame: it is cut off or was exported without data. "
                "Export or copy it again."
            )
        if promised is not None and found < promised:
            self.warn(
                f"the file is cut off: it holds {found:,} whole frames of the {promised:,} that "
                "its header states. Export or copy it again to get the rest."
            )
        elif broken_end:
            self.warn(
                f"the file is cut off inside a frame; the {found:,} whole frames were read. "
                "Export or copy it again to get the rest."
            )
        elif promised and found > promised:
            self.warn(f"the header states {promised:,} frames, but all {found:,} were read.")

    def warn_of_abrupt_end(self) -> None:
        """For formats that state no frame count, where only a line end shows a file to be whole."""
        self.warn("the last line has no line end, so the file may be cut off. Check its length.")

    def split_lines(self, text: str) -> list[str]:
        """The text's lines. The last is empty if the text ends with a line end."""
        if text.count("\n") > limits.MAX_LINES:
            raise self.error(
                f"the file is over the limit of {limits.MAX_LINES:,} lines. Export a shorter take."
            )
        return text.split("\n")


def is_rate(rate: float) -> bool:
    return limits.MIN_RATE <= rate <= limits.MAX_RATE


def quoted(text: str) -> str:
    """A piece of a user's file, made short and printable for a message."""
    text = text.strip()
    return repr(text if len(text) <= 40 else text[:40] + "...")
