"""Random teams and tactics, and what must hold in any match between them."""

import numpy as np

from bunraku.sim.engine import simulate
from bunraku.sim.record import RATE, EventType
from bunraku.sim.teams import (
    BUILT_IN,
    FORMATIONS,
    SKILLS,
    AttackSide,
    Duties,
    Holding,
    Level,
    Mentality,
    Passing,
    Rule,
    Score,
    Shooting,
    Skills,
    Tactics,
    built_in_team,
)

CHOICES = {
    "formation": FORMATIONS,
    "mentality": Mentality,
    "passing": Passing,
    "shooting": Shooting,
    "side": AttackSide,
    "holding": Holding,
    "pressing": Level,
}
LONGEST_STOPPAGE_S, LONGEST_WITHOUT_KICK_S = 240, 90


def random_team(draw):
    team = built_in_team(draw.choice(BUILT_IN))
    middle, spread = draw.randint(15, 85), draw.choice([5, 20, 60])

    def settings():
        return {name: draw.choice(list(values)) for name, values in CHOICES.items()}

    def varied(player):
        skills = {s: min(max(middle + draw.randint(-spread, spread), 1), 99) for s in SKILLS}
        levels = {name: draw.choice(list(Level)) for name in ("aggressiveness", "effort")}
        return player.but(skills=Skills(**skills), **levels)

    eleven = tuple(map(varied, team.eleven))
    bench = tuple(map(varied, team.bench[: draw.choice([0, 3, 9, 9])]))
    rules = []
    for _ in range(draw.randint(0, 6)):
        change = settings()
        if bench and draw.random() < 0.5:
            change = {"off": draw.choice(eleven).shirt, "on": draw.choice(bench).shirt}
        rules.append(Rule(minute=draw.randint(0, 110), score=draw.choice(list(Score)), **change))
    duties = Duties(**{duty: draw.choice(eleven + bench).shirt for duty in Duties.model_fields})
    return team.but(
        eleven=eleven, bench=bench, tactics=Tactics(**settings()), rules=tuple(rules), duties=duties
    )


def random_match(draw):
    return simulate(
        random_team(draw),
        random_team(draw),
        seed=draw.getrandbits(32),
        weather=draw.choice(["dry", "rain", "snow"]),
        cup=draw.random() < 0.3,
    )


def faults(record):
    events, present = record.events, np.isfinite(record.players[..., 0])
    kinds = events["type"]
    kicks = events["tick"][np.isin(kinds, (EventType.PASS, EventType.SHOT))]
    live = np.flatnonzero(record.in_play)
    steps = np.abs(np.diff(record.players, axis=0)[np.diff(record.period) == 0])
    sides = np.array([side for side, _ in record.shirts])
    count = {
        kind: np.bincount(events["side"][kinds == kind], minlength=2)
        for kind in (EventType.RED, EventType.SUBSTITUTION)
    }
    holds = {
        "NaN": np.isfinite(record.ball).all() and np.isfinite(record.referee).all(),
        "players missing": (np.bincount(sides[present[-1]]) == 11 - count[EventType.RED]).all()
        and present[live].sum(axis=1).min() >= 22 - count[EventType.RED].sum(),
        "too many substitutes": count[EventType.SUBSTITUTION].max() <= 5,
        "length": 90 <= (record.period <= 2).sum() / RATE / 60 <= 125,
        "stalled restart": np.diff(live).max() < LONGEST_STOPPAGE_S * RATE,
        "stalled play": np.diff(np.searchsorted(live, kicks)).max() < LONGEST_WITHOUT_KICK_S * RATE,
        "a player jumps": np.nanmax(steps) < 2,
        "out of the ground": np.nanmax(np.abs(record.players)) < 65 and abs(record.ball).max() < 65,
        "undecided": not record.cup or len(set(record.shoot_out or record.score)) == 2,
    }
    return [fault for fault, fine in holds.items() if not fine]
