"""A first pass over a take: who is in it, and when their frames were captured."""

from __future__ import annotations

from array import array
from dataclasses import dataclass, field

from ...motion.wording import listed
from ..formats import limits
from ..formats.job import Job, quoted
from . import messages
from .scan import Bytes, Scan
from .timeline import Timeline


@dataclass(eq=False)
class Performance:
    """One performer's frames. Each array has an entry for each intact frame.

    Attributes:
        name: The latest of `names`.
        places: Which of the file's messages the frames are.
        times: Seconds from the first frame, by the source's clock.
        arrivals: Unix seconds, by the recorder's.
    """

    number: int
    name: str = ""
    names: set[str] = field(default_factory=set)
    places: array[int] = field(default_factory=lambda: array("q"))
    layouts: array[int] = field(default_factory=lambda: array("q"))
    point_counts: array[int] = field(default_factory=lambda: array("q"))
    times: array[float] = field(default_factory=lambda: array("d"))
    arrivals: array[float] = field(default_factory=lambda: array("d"))
    timeline: Timeline = field(default_factory=Timeline)


@dataclass(frozen=True, eq=False)
class Survey:
    """Attributes:
    performances: By number. Those who never had a point come last.
    """

    performances: list[Performance]
    layouts: dict[int, messages.Layout]
    damaged: bool
    closed: bool

    def choose(self, wanted: str, job: Job) -> Performance:
        """The performer of this name or number, or the first if it is blank."""
        everyone = self.performances
        if not everyone:
            raise job.error(
                "the take is damaged, and holds no whole frame. Copy it again."
                if self.damaged
                else "the take is empty: no source sent a frame while it was recorded. "
                "Check that the performer is live, and record again."
            )
        if not wanted:
            if others := everyone[1:]:
                job.warn(
                    f"{_listed(everyone[:1])} was read. The take also holds {_listed(others)}: "
                    f"choose by name or number, as in {job.path.name}#{others[0].number}."
                )
            return everyone[0]
        found = (
            [each for each in everyone if wanted == str(each.number)]
            or [each for each in everyone if wanted in each.names]
            or [each for each in everyone if wanted.casefold() == each.name.casefold()]
        )
        if len(found) != 1:
            cause = "several performers are" if found else "no performer is"
            raise job.error(f"{cause} called {quoted(wanted)}. Choose from {_listed(everyone)}.")
        return found[0]


def survey(data: Bytes, job: Job) -> Survey:
    scan = Scan(data, job)
    layouts: dict[int, messages.Layout] = {}
    performances: dict[int, Performance] = {}
    shared: dict[messages.Layout, messages.Layout] = {}  # A source may flit between a few.
    for place, (topic, time_ns, content) in enumerate(scan):
        if place >= limits.MAX_TAKE_MESSAGES:
            raise job.error(
                f"the take is over the limit of {limits.MAX_TAKE_MESSAGES:,} messages. "
                "Cut it with `mcap filter`, or record shorter takes."
            )
        if topic == messages.LAYOUT_TOPIC:
            if decoded := messages.decode_layout(content):
                layouts[decoded[0]] = shared.setdefault(decoded[1], decoded[1])
            else:
                scan.damaged = True
        elif topic.startswith(messages.INPUT_TOPIC):
            head = messages.decode_frame_head(content)
            if head is None or head[0] not in layouts:
                scan.damaged = True
                continue
            number, t, count = head
            layout = layouts[number]
            if (who := performances.get(layout.performer)) is None:
                who = performances[layout.performer] = Performance(layout.performer)
            who.name = layout.name
            who.names.add(layout.name)
            who.places.append(place)
            who.layouts.append(number)
            who.point_counts.append(count)
            who.times.append(who.timeline.advance(t, time_ns / 1e9))
            who.arrivals.append(time_ns / 1e9)
    ordered = sorted(performances.values(), key=lambda who: (not any(who.point_counts), who.number))
    return Survey(ordered, layouts, scan.damaged, scan.closed)


def _listed(performances: list[Performance]) -> str:
    return listed((f"{quoted(who.name)} (#{who.number})" for who in performances), 12)
