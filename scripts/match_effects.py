"""Print what each skill and setting does, as the table of docs/reference/match-engine.md.

Each seed is played twice between the default teams: home with the high value against away with
the low one, and then the other way round.

    python scripts/match_effects.py [SEEDS] [NAME...]
"""

# pyright: reportMissingImports=false
from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from bunraku.sim.engine import simulate
from bunraku.sim.engine.match import shoot_out
from bunraku.sim.record import RATE, BodyPart, EventType, MatchRecord, Outcome, Technique
from bunraku.sim.teams import Player, Team, default_teams

POINTS = 20  # Added to, and taken from, every player's skill.
SHOOT_OUTS = 10  # For each seed.


class Play:
    """One side's view of a match, in which it attacks +x."""

    def __init__(self, record: MatchRecord, side: int) -> None:
        self.record, self.side = record, side
        self.ends = np.where((record.period % 2 == 1) == (side == 0), 1, -1)

    def events(self, kind: EventType, *, theirs: bool = False, **fields: Any) -> Any:
        events = self.record.events
        events = events[(events["type"] == kind) & ((events["side"] == self.side) != theirs)]
        for field, values in fields.items():
            events = events[np.isin(events[field], values)]
        for field in ("x", "y", "end_x", "end_y"):
            events[field] *= self.ends[events["tick"]]
        return events

    def share(self, kind: EventType, outcome: Any, **fields: Any) -> float:
        return 100 * np.isin(self.events(kind, **fields)["outcome"], outcome).mean()

    def places(self) -> Any:
        """(seconds, outfield players, 2)."""
        ours = [side == self.side and shirt != 1 for side, shirt in self.record.shirts]
        return self.record.players[::RATE, ours] * self.ends[::RATE, None, None]

    def speeds(self) -> Any:
        speeds = np.linalg.norm(np.diff(self.places(), axis=0), axis=2)
        return speeds[np.diff(self.record.period[::RATE]) == 0]

    def hold_s(self) -> float:
        events = self.record.events
        own = events[np.isin(events["type"], (EventType.RECEPTION, PASS))]
        taken = (own["type"][:-1] == EventType.RECEPTION) & (own["side"][:-1] == self.side)
        return np.diff(own["tick"])[taken & (np.diff(own["player"]) == 0)].mean() / RATE

    def completion_when_behind(self) -> float:
        passes = self.events(PASS)
        ours, theirs = (self.events(EventType.GOAL, theirs=each)["tick"] for each in (False, True))
        behind = np.searchsorted(ours, passes["tick"]) < np.searchsorted(theirs, passes["tick"])
        return 100 * (passes["outcome"][behind] == DONE).mean() if behind.sum() > 50 else np.nan


class Effect(NamedTuple):
    low: Any
    high: Any
    statistic: str
    measure: Callable[[Play], Any]
    falls: bool = False


PASS, SHOT, TACKLE, DONE = EventType.PASS, EventType.SHOT, EventType.TACKLE, Outcome.COMPLETE
AERIAL, ON_TARGET = (Technique.LOFTED, Technique.CROSS), (Outcome.GOAL, Outcome.SAVED)
FEET = (BodyPart.LEFT_FOOT, BodyPart.RIGHT_FOOT)


def skill(statistic: str, measure: Callable[[Play], Any], falls: bool = False) -> Effect:
    return Effect(-POINTS, POINTS, statistic, measure, falls)


def length(kicks: Any) -> float:
    return np.nanmean(np.hypot(kicks["end_x"] - kicks["x"], kicks["end_y"] - kicks["y"]))


def shot_distance(play: Play) -> float:
    return np.hypot(52.5 - play.events(SHOT)["x"], play.events(SHOT)["y"]).mean()


def flank(play: Play) -> Any:
    return play.events(PASS)["y"][play.events(PASS)["x"] > 0]


SKILLS = {
    "pace": skill("Speed, 99.9th percentile, m/s", lambda p: np.nanpercentile(p.speeds(), 99.9)),
    "stamina": skill(
        "Speed after 45 minutes, 99th percentile, m/s",
        lambda p: np.nanpercentile(p.speeds()[2700:], 99),
    ),
    "passing": skill(
        "Ground passes complete, %", lambda p: p.share(PASS, DONE, technique=Technique.GROUND)
    ),
    "vision": skill("Shots", lambda p: len(p.events(SHOT))),
    "crossing": skill(
        "Crosses and long balls complete, %",
        lambda p: p.share(PASS, DONE, technique=AERIAL, body=FEET),
    ),
    "control": skill("Bad touches and blocks", lambda p: len(p.events(EventType.DEFLECTION)), True),
    "dribbling": skill("Tackles survived, %", lambda p: p.share(TACKLE, Outcome.LOST, theirs=True)),
    "finishing": skill("Shots on target, %", lambda p: p.share(SHOT, ON_TARGET)),
    "heading": skill(
        "Headers", lambda p: sum(len(p.events(kind, body=BodyPart.HEAD)) for kind in (PASS, SHOT))
    ),
    "tackling": skill("Tackles won, %", lambda p: p.share(TACKLE, Outcome.WON)),
    "positioning": skill(
        "Opponents' passes complete, %", lambda p: p.share(PASS, DONE, theirs=True), True
    ),
    "keeping": skill("Goals conceded", lambda p: len(p.events(EventType.GOAL, theirs=True)), True),
    "penalties": skill("Shoot-out kicks scored, %", lambda p: p.share(SHOT, Outcome.GOAL)),
}
SETTINGS = {
    "formation": Effect(
        "5-4-1", "3-4-3", "Mean place up the pitch, m", lambda p: np.nanmean(p.places()[..., 0])
    ),
    "mentality": Effect(
        "defensive",
        "attacking",
        "Mean place up the pitch, m",
        lambda p: np.nanmean(p.places()[..., 0]),
    ),
    "passing length": Effect("short", "long", "Mean pass, m", lambda p: length(p.events(PASS))),
    "shooting": Effect("patient", "on_sight", "Mean shot distance, m", shot_distance),
    "side": Effect("right", "left", "Attacking passes, m to the left", lambda p: flank(p).mean()),
    "side width": Effect(
        "centre", "wings", "Attacking passes, m off the middle", lambda p: abs(flank(p)).mean()
    ),
    "holding": Effect("release", "keep", "Time on the ball before a pass, s", Play.hold_s),
    "pressing": Effect(
        "low", "high", "Tackles in the opponents' half", lambda p: (p.events(TACKLE)["x"] > 0).sum()
    ),
    "aggressiveness": Effect("low", "high", "Fouls", lambda p: len(p.events(EventType.FOUL))),
    "effort": Effect(
        "low", "high", "Km a player in 90 minutes", lambda p: 5.4 * np.nanmean(p.speeds())
    ),
    "captain": Effect(
        "worst", "best", "Passes complete while behind, %", Play.completion_when_behind
    ),
}


def changed(team: Team, name: str, value: Any) -> Team:
    def change(player: Player) -> Player:
        if name not in SKILLS:
            return player.but(**{name: value})
        level = min(max(getattr(player.skills, name) + value, 1), 99)
        return player.but(skills=player.skills.but(**{name: level}))

    if name in SKILLS or name in Player.model_fields:
        return team.but(
            eleven=tuple(map(change, team.eleven)), bench=tuple(map(change, team.bench))
        )
    if name == "captain":
        ranked = sorted(team.eleven, key=lambda each: each.skills.vision + each.skills.positioning)
        return team.but(duties=team.duties.but(captain=ranked[-(value == "best")].shirt))
    return team.but(tactics=team.tactics.but(**{name.split()[0]: value}))


def row(name: str, effect: Effect, seeds: int) -> str:
    teams = [team.but(rules=()) for team in default_teams()]
    low, high = ([changed(team, name, value) for team in teams] for value in effect[:2])
    play, seeds = (shoot_out, seeds * SHOOT_OUTS) if name == "penalties" else (simulate, seeds)
    found = np.zeros(
        (seeds, 2, 3)
    )  # By seed and the high side: low, high, and its goal difference.
    for seed in range(seeds):
        for side, pair in enumerate([(high[0], low[1]), (low[0], high[1])]):
            record = play(*pair, seed=seed)
            lead = record.score[side] - record.score[1 - side]
            found[seed, side] = *(effect.measure(Play(record, s)) for s in (1 - side, side)), lead
    lows, highs, lead = np.nanmean(found, axis=1).T
    gain = (highs - lows)[np.isfinite(highs - lows)]
    expected = "yes" if (gain.mean() < 0) == effect.falls else "NO"
    cells = [
        name.split()[0] if name in SKILLS else f"{name.split()[0]}: {effect.low}, {effect.high}",
        effect.statistic,
        f"{np.nanmean(lows):.3g}",
        f"{np.nanmean(highs):.3g}",
        with_error(gain),
        expected,
        "" if name == "penalties" else with_error(lead),
    ]
    return f"| {' | '.join(cells)} |"


def with_error(values: Any) -> str:
    return f"{values.mean():+.2f} ± {values.std(ddof=1) / len(values) ** 0.5:.2f}"


if __name__ == "__main__":
    effects = SKILLS | SETTINGS
    print("| Changed | Statistic | Low | High | Difference | As expected | Goal difference |")
    print("|---" * 7 + "|")
    for chosen in sys.argv[2:] or effects:
        print(row(chosen, effects[chosen], int(sys.argv[1]) if sys.argv[1:] else 12), flush=True)
