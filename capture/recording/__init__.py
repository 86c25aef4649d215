"""Takes: what performers did and what viewers saw, as MCAP. See docs/reference/recording.md."""

from .contents import take_performers, take_seconds
from .recorder import Recorder

__all__ = ["Recorder", "take_performers", "take_seconds"]
