"""What a process counts and times. See docs/reference/status.md.

Counting is plain Python, and prometheus_client loads at the first scrape. A process that has only
a Broadcast needs `app.include_router(Meters(broadcast).routes())`.
"""

from .durations import Durations
from .meters import Meters
from .refusals import refusals

__all__ = ["Durations", "Meters", "refusals"]
