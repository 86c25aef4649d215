"""Sources of motion: files, trackers and streams."""

from typing import TYPE_CHECKING

from ..motion.lazy import lazy_names

if TYPE_CHECKING:
    from .formats import MOTION_SUFFIXES, read_motion, read_take, write_motion
    from .sources import Source, open_source
    from .tracking import TrackingSettings, track_video
else:
    __getattr__, __dir__ = lazy_names(__name__)

__all__ = [
    "MOTION_SUFFIXES",
    "Source",
    "TrackingSettings",
    "open_source",
    "read_motion",
    "read_take",
    "track_video",
    "write_motion",
]
