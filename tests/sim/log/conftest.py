import numpy as np
import pytest

from bunraku.sim.record import (
    AWAY,
    EVENT,
    HOME,
    NOBODY,
    BodyPart,
    EventType,
    MatchRecord,
    Outcome,
    Technique,
)
from bunraku.sim.teams import default_teams

ROWS = 600


def event(tick, kind, side, player, outcome=Outcome.NONE, other=NOBODY, end=(np.nan,) * 3):
    body = BodyPart.HEAD if kind == EventType.SHOT else BodyPart.NONE
    words = (kind, outcome, body, Technique.NONE)
    return (tick, tick + 12 * np.isfinite(end[0]), *words, side, player, other, 3.33, -7, 0, *end)


def invented_match():
    """A minute of wandering in five periods, with a substitution, an own goal and a shoot-out."""
    rng = np.random.default_rng(0)
    velocity = rng.normal(0, 0.25, (ROWS, 24, 2)).cumsum(axis=0).clip(-6, 6)
    people = (rng.uniform(-30, 30, (24, 2)) + velocity.cumsum(axis=0) / 10).astype(np.float32)
    period = np.repeat(np.uint8([1, 2, 3, 4, 5]), [200, 200, 50, 50, 100])
    people[period % 2 == 0] *= -1
    people[300:, 10] = people[:300, 22] = np.nan
    t = np.arange(ROWS) / 10
    flight = 0.11 + 4.9 * (t % 2) * (2 - t % 2) * (t % 6 < 2)
    events = [
        event(0, EventType.KICK_OFF, HOME, 9),
        event(0, EventType.PASS, HOME, 9, Outcome.COMPLETE, 5, (20.04, 1, 0.11)),
        event(12, EventType.RECEPTION, HOME, 5),
        event(90, EventType.SHOT, HOME, 10, Outcome.GOAL, end=(52.5, 2, 1)),
        event(102, EventType.GOAL, HOME, 10),
        event(199, EventType.PERIOD_END, NOBODY, NOBODY),
        event(250, EventType.GOAL, AWAY, 3, Outcome.OWN_GOAL),
        event(300, EventType.SUBSTITUTION, HOME, 10, other=22),
        event(520, EventType.SHOT, HOME, 9, Outcome.WIDE),
        event(595, EventType.SHOT, AWAY, 20, Outcome.GOAL, end=(52.5, 0, 2)),
    ]

    def states(*shape):
        return rng.integers(0, 4, (ROWS // 30, *shape), np.uint8).repeat(30, axis=0)

    return MatchRecord(
        teams=default_teams(),
        seed=7,
        weather="rain",
        cup=True,
        shirts=(*((side, shirt) for side in (HOME, AWAY) for shirt in range(1, 12)), (HOME, 17)),
        period=period,
        in_play=t % 20 < 13,
        ball=np.column_stack([45 * np.sin(t / 3), 4 * abs(t % 9 - 4), flight]).astype(np.float32),
        players=people[:, :23],
        referee=people[:, 23],
        events=np.array(events, EVENT),
        strategies=states(2),
        line_goals=states(2, 3),
        groups=states(2),
        roles=states(23),
        behaviours=states(23),
    )


@pytest.fixture(scope="module")
def record():
    return invented_match()
