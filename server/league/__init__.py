"""The leagues behind the League page."""

from .guide import coach_guide
from .office import Office

__all__ = ["Office", "coach_guide"]
