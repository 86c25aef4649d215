"""A thread that works until it is told to stop."""

from __future__ import annotations

import threading
from collections.abc import Callable


class Worker:
    """Attributes:
    stopping: The work should wait on this, and return once it is set.
    """

    def __init__(self) -> None:
        self.stopping = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, work: Callable[[], None], name: str | None = None) -> None:
        self._thread = threading.Thread(target=work, name=name, daemon=True)
        self._thread.start()

    def stop(self, longest_s: float | None = None) -> None:
        """Wait for the work to end, or after `longest_s` leave it behind."""
        self.stopping.set()
        if self._thread:
            self._thread.join(longest_s)
