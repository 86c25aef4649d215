"""What a rig file says, before its axes and its unit are settled."""

from __future__ import annotations

from dataclasses import dataclass, field

from ....motion.axes import Up
from ..camera import Camera


@dataclass
class Stated:
    """Attributes:
    up, units: None if the file does not say.
    remarks: What the user should know was left out or approximated.
    """

    program: str
    up: Up | None = None
    units: str | None = None
    cameras: list[Camera] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
