"""A person plays in a match: a `Pilot` reads a body as a `Stick`, and a `StandIn` obeys it."""

from .lesson import Lesson
from .mime import Mime
from .pilot import Pilot
from .stance import unmirrored
from .stand_in import StandIn
from .stick import Stick

__all__ = ["Lesson", "Mime", "Pilot", "StandIn", "Stick", "unmirrored"]
