"""Values and maths that every other layer shares."""

from .axes import Axes
from .clip import Clip
from .errors import BunrakuError, BunrakuWarning
from .side_data import Analog, Event, Timecode
from .skeleton import Skeleton, Tip
from .take import Frame, Joints, PointKind, Take, Weights

__all__ = [
    "Analog",
    "Axes",
    "BunrakuError",
    "BunrakuWarning",
    "Clip",
    "Event",
    "Frame",
    "Joints",
    "PointKind",
    "Skeleton",
    "Take",
    "Timecode",
    "Tip",
    "Weights",
]
