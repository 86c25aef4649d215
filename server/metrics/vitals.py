"""What the status panel shows: the present, and a minute of the past."""

from __future__ import annotations

import asyncio
import time
from collections import Counter, defaultdict, deque
from weakref import WeakKeyDictionary

import psutil

from ..messages.status import SourceHealth, Spread, Trends, Vitals
from ..performing.performer import LivePerformer
from ..show import Show
from .durations import Durations
from .refusals import refusals

KEPT_SECONDS = 60


class _Past:
    """Series by name, with a value for each second."""

    def __init__(self) -> None:
        self._series: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=KEPT_SECONDS))
        self._totals: dict[str, float] = {}

    def __getitem__(self, name: str) -> list[float]:
        return list(self._series[name])

    def note(self, **values: float) -> None:
        for name, value in values.items():
            self._series[name].append(value)

    def note_growth(self, **totals: float) -> None:
        """A total falls when a source leaves, which is no growth."""
        if before := self._totals:
            self.note(**{name: max(total - before[name], 0) for name, total in totals.items()})
        self._totals = totals

    def ratios(self, name: str, to: str, scale: float = 1.0) -> list[float | None]:
        pairs = zip(self[name], self[to], strict=True)
        return [round(scale * value / base, 3) if base else None for value, base in pairs]

    def a_second(self, name: str, scale: float = 1.0) -> list[float]:
        return [each or 0.0 for each in self.ratios(name, "seconds", scale)]


class Monitor:
    """Use it on the show's event loop."""

    def __init__(self, show: Show) -> None:
        self._show, self._process, self._began = show, psutil.Process(), time.monotonic()
        self._past = _Past()
        self._pasts: WeakKeyDictionary[LivePerformer, _Past] = WeakKeyDictionary()

    async def run(self) -> None:
        while True:
            self.sample(time.monotonic())
            await asyncio.sleep(1)

    def sample(self, now: float) -> None:
        memory_mb = round(self._process.memory_info().rss / 1e6, 1)
        self._past.note(viewers=self._viewers(), memory_mb=memory_mb)
        self._past.note_growth(seconds=now, cpu=time.process_time(), drops=self._dropped().total())
        for performer in self._show.performers.values():
            journey = performer.runner.journey
            self._pasts.setdefault(performer, _Past()).note_growth(
                seconds=now,
                arrived=journey.arrived,
                sent=journey.whole.count,
                delay_s=journey.whole.sum_s,
            )

    def _viewers(self) -> int:
        return len(self._show.broadcast.viewers) + len(self._show.meters.match_viewers)

    def vitals(self) -> Vitals:
        show, past, status = self._show, self._past, self._show.status()
        return Vitals(
            sources=[self._health(performer) for performer in show.performers.values()],
            viewers=self._viewers(),
            dropped=self._dropped(),
            refusals={reason: count for reason, count in refusals.items() if count},
            trends=Trends(
                viewers=past["viewers"],
                dropped=past["drops"],
                cpu_percent=past.a_second("cpu", 100),
                memory_mb=past["memory_mb"],
            ),
            recording=status.recording,
            unrecorded=show.taping.lost_frames,
            notice=status.notice,
            uptime_s=round(time.monotonic() - self._began),
        )

    def _dropped(self) -> Counter[str]:
        places: Counter[str] = Counter()
        for performer in self._show.performers.values():
            places.update(performer.dropped)
        places["viewers"] = self._show.broadcast.skipped
        return places

    def _health(self, performer: LivePerformer) -> SourceHealth:
        journey, status = performer.runner.journey, performer.status()
        past = self._pasts.get(performer) or _Past()
        stages = {**journey.stages, "fan_out": self._show.meters.fan_out} if status.rate else {}
        return SourceHealth(
            name=performer.name,
            source=performer.heard.label,
            status=status,
            malformed=performer.malformed,
            reconnects=journey.reconnects,
            delay=_spread(journey.whole) if status.rate else None,
            stages={name: found for name, each in stages.items() if (found := _spread(each))},
            rates=past.a_second("arrived"),
            delays_ms=past.ratios("delay_s", "sent", 1000),
        )


def _spread(durations: Durations) -> Spread | None:
    if not (ranked := durations.recent()):
        return None
    median, p99 = (round(1000 * ranked[len(ranked) * share // 100], 4) for share in (50, 99))
    return Spread(median_ms=median, p99_ms=p99)
