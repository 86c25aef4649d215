"""A match that is played a tick at a time, or all at once."""

from __future__ import annotations

import hashlib
from typing import get_type_hints

import numpy as np

from ...motion import BunrakuError
from ..record import AWAY, HOME, NOBODY, SHOOT_OUT, EventType, MatchRecord, Weather
from ..teams import Team
from .coach import Coach
from .intentions import Intention, give
from .soccer.loop import Row, play
from .soccer.tuning import SURFACES, Tuning
from .soccer.world import ABSENT, World
from .sport.compiling import layout, new
from .squad import Squad
from .timekeeper import MINUTE, Timekeeper
from .transcript import as_xy, by_column

_FIRST_ROWS = 110 * MINUTE


class Match:
    """The same seed and the same intentions at the same ticks give the same match."""

    def __init__(
        self, home: Team, away: Team, *, seed: int, weather: Weather = "dry", cup: bool = False
    ) -> None:
        if weather not in SURFACES:
            raise BunrakuError(f"No weather '{weather}'. Choose from {', '.join(SURFACES)}.")
        self._teams, self._seed, self._cup = (home, away), seed, cup
        self._weather: Weather = weather
        self._world = world = _new_world(seed, weather)
        self._rows = np.zeros(_FIRST_ROWS, layout(Row))
        self._shirts: list[tuple[int, int]] = []
        self._squads = [
            Squad(world, side, self._teams[side], self._shirts) for side in (HOME, AWAY)
        ]
        self._coaches = [Coach(world, squad) for squad in self._squads]
        self._timekeeper = Timekeeper(world, self._squads, cup)
        self.over = False
        self._start_period()

    @property
    def tick(self) -> int:
        """How many ticks have been played."""
        return int(self._world.tick)

    @property
    def score(self) -> tuple[int, int]:
        return int(self._squads[HOME].side.goals), int(self._squads[AWAY].side.goals)

    @property
    def holder(self) -> tuple[int, int] | None:
        """The side and shirt of the player who has the ball."""
        side, slot = divmod(int(self._world.ball.holder), 11)
        player = None if side == NOBODY else self._squads[side].fielded[slot]
        return (side, player.shirt) if player else None

    def on_pitch(self, side: int) -> list[int]:
        """The shirts that the side has on the pitch."""
        return [player.shirt for player in self._squad(side).fielded if player]

    def intend(self, side: int, shirt: int, intention: Intention | None) -> None:
        """Take a player over from his agent, or with None hand him back."""
        give(self._world, self._squad(side), shirt, intention)

    def step(self, ticks: int = 1) -> None:
        """Play that many tenths of a second, or to the end if it comes sooner."""
        world, until = self._world, self.tick + ticks
        while not self.over and self.tick < until:
            next_minute = (self.tick // MINUTE + 1) * MINUTE
            if next_minute > len(self._rows):
                self._rows = np.concatenate([self._rows, np.zeros(45 * MINUTE, layout(Row))])
            play(world, self._rows, min(until, next_minute))
            if world.interrupted or self.tick == next_minute:
                self._look_up()

    def record(self, *, since: int = 0, player_intentions: bool = False) -> MatchRecord:
        """The match so far, or its rows and events from the tick `since` on.

        Events keep their ticks. A pass or shot that is still under way reads as lost or wide.
        """
        since = max(since, 0)
        rows, columns = self._rows[since : self.tick], len(self._shirts)
        spells = [spell for squad in self._squads for spell in squad.spells]
        events = np.asarray(self._world.events[: self._world.noted])
        events = events[(events["tick"] >= since) & (events["tick"] < self.tick)]
        places = by_column(rows["places"], spells, columns, since, ABSENT)
        roles = behaviours = None
        if player_intentions:
            roles = by_column(rows["roles"], spells, columns, since, 0) * (places != ABSENT)
            behaviours = by_column(rows["behaviours"], spells, columns, since, 0) * (
                places != ABSENT
            )
        events["end_tick"] = np.minimum(events["end_tick"], self.tick - 1)
        return MatchRecord(
            teams=self._teams,
            seed=self._seed,
            weather=self._weather,
            cup=self._cup,
            shirts=tuple(self._shirts),
            period=rows["period"].copy(),
            in_play=rows["in_play"].copy(),
            ball=np.column_stack([as_xy(rows["ball"]), rows["height"]]),
            players=as_xy(places),
            referee=as_xy(rows["referee"]),
            events=events[np.argsort(events["tick"], kind="stable")],
            strategies=rows["strategies"].copy(),
            line_goals=rows["line_goals"].reshape(-1, 2, 3).copy(),
            groups=rows["groups"].copy(),
            roles=roles,
            behaviours=behaviours,
            first_tick=since,
        )

    def _squad(self, side: int) -> Squad:
        if side not in (HOME, AWAY):
            raise BunrakuError(f"No side {side!r}. Give {HOME} for home or {AWAY} for away.")
        return self._squads[side]

    def _look_up(self) -> None:
        """What is rare is left to Python: the coaches' decisions, and the change of periods."""
        world, clock = self._world, self._timekeeper
        if world.period == SHOOT_OUT:
            self.over = not world.in_play and not clock.next_kick() and not clock.end_period()
        elif world.period_over:
            self.over = not clock.end_period()
            if not self.over:
                self._start_period()
        else:
            stopped = not world.in_play and world.restart.since == self.tick - 1
            self._consult_coaches(stopped, in_break=False)
        world.interrupted = False

    def _start_period(self) -> None:
        self._timekeeper.start_period()
        if self._world.period != SHOOT_OUT:
            self._consult_coaches(self._world.period > 1, in_break=True)
        self._timekeeper.line_up()
        self._world.interrupted = False

    def _consult_coaches(self, stopped: bool, in_break: bool) -> None:
        world, minute, (home, away) = self._world, self._timekeeper.minute, self.score
        last = world.events[max(world.noted - 8, 0) : world.noted]
        sent_off = stopped and EventType.RED in np.asarray(last)["type"]
        for coach, lead in zip(self._coaches, (home - away, away - home), strict=True):
            coach.review(minute, lead)
            if sent_off:
                coach.fill_gap()
            if stopped:
                coach.substitute(minute, lead, in_break)
            coach.send_on(at_once=in_break)


def _new_world(seed: int, weather: Weather) -> World:
    world = new(World)
    for name in get_type_hints(Tuning):
        setattr(world.tuning, name, getattr(Tuning, name))
    world.surface.rolling, world.surface.bounce, world.surface.skid = SURFACES[weather]
    mixed = int.from_bytes(hashlib.sha256(str(seed).encode()).digest(), "big")
    world.dice.first, world.dice.second = 1 + mixed % 2147483562, 1 + (mixed >> 64) % 2147483398
    world.ball.open_kick = NOBODY
    world.referee.fresh_speed, world.referee.acceleration, world.referee.energy = 7.5, 5.0, 1.0
    return world


def simulate(
    home: Team,
    away: Team,
    *,
    seed: int,
    weather: Weather = "dry",
    cup: bool = False,
    player_intentions: bool = False,
) -> MatchRecord:
    """Play a whole match. A cup tie that is level goes to extra time, and then to a shoot-out."""
    match = Match(home, away, seed=seed, weather=weather, cup=cup)
    while not match.over:
        match.step(_FIRST_ROWS)
    return match.record(player_intentions=player_intentions)


def shoot_out(home: Team, away: Team, *, seed: int) -> MatchRecord:
    """Only the kicks from the penalty mark, for measuring them."""
    match = Match(home, away, seed=seed, cup=True)
    match._world.period = SHOOT_OUT - 1
    match._start_period()
    while not match.over:
        match.step(_FIRST_ROWS)
    return match.record()
