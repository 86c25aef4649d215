"""Takes: what performers did and what viewers saw, as MCAP. See docs/reference/recording.md."""

from .contents import Output, read_output, take_performers, take_seconds
from .recorder import Recorder

__all__ = ["Output", "Recorder", "read_output", "take_performers", "take_seconds"]
