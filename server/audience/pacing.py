"""How often something may happen: a viewer's frames, a guest's requests, a sender's bytes."""

from __future__ import annotations

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Rate:
    a_second: float
    burst: float


class Allowance:
    """A token bucket, which starts full."""

    __slots__ = ("_left", "_then", "rate")

    def __init__(self, rate: Rate) -> None:
        self.rate, self._left, self._then = rate, rate.burst, time.monotonic()

    def wait_s(self, amount: float = 1.0) -> float:
        """How long until `amount` is there."""
        now, rate = time.monotonic(), self.rate
        self._left = min(self._left + (now - self._then) * rate.a_second, rate.burst)
        self._then = now
        return max(amount - self._left, 0.0) / rate.a_second

    def spend(self, amount: float = 1.0) -> None:
        self._left -= amount

    def take(self, amount: float = 1.0) -> bool:
        """Spend `amount` if it is there."""
        if there := not self.wait_s(amount):
            self.spend(amount)
        return there
