"""Small leagues, and a stand-in for the engine that plays a match in a millisecond."""

import csv
import os
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bunraku.sim import league
from bunraku.sim.record import EVENT, NOBODY, EventType, MatchRecord, Outcome
from bunraku.sim.teams import BUILT_IN, built_in_team, strength
from bunraku.sim.teams.measures import COLUMNS

ROWS = 20
CODES = ["GK"] * 2 + ["DF"] * 6 + ["MF"] * 4 + ["MF,FW"] * 3 + ["FW"] * 3


def quick_match(home, away, *, seed, weather="dry", cup=False, score=None, cards=()):
    """Poisson goals by strength, while nobody moves. `cards` are (column, type, outcome)."""
    rng, events = np.random.default_rng(seed), []

    def note(tick, column, kind, outcome=Outcome.NONE):
        place = (0, 0, 0, np.nan, np.nan, np.nan)
        events.append((tick, tick, kind, outcome, 0, 0, column // 11, column, NOBODY, *place))

    lead = sum(map(strength, home.eleven)) - sum(map(strength, away.eleven))
    if score is None:
        score = rng.poisson(1.4 * np.exp(np.array([1, -1]) * lead / 400))
    for card in cards:
        note(1, *card)
    for side in (0, 1):
        for _ in range(score[side]):
            note(2, 11 * side + rng.integers(8, 11), EventType.GOAL)
    period = np.ones(ROWS, np.uint8)
    if cup and score[0] == score[1]:
        period[-5:] = 5
        note(ROWS - 2, 11 * rng.integers(2) + 9, EventType.SHOT, Outcome.GOAL)
    return MatchRecord(
        teams=(home, away),
        seed=seed,
        weather=weather,
        cup=cup,
        shirts=tuple((s, p.shirt) for s, team in enumerate((home, away)) for p in team.eleven),
        period=period,
        in_play=np.ones(ROWS, bool),
        ball=np.zeros((ROWS, 3), np.float32),
        players=np.zeros((ROWS, 22, 2), np.float32),
        referee=np.zeros((ROWS, 2), np.float32),
        events=np.array(events, EVENT),
        strategies=np.zeros((ROWS, 2), np.uint8),
        line_goals=np.zeros((ROWS, 2, 3), np.uint8),
        groups=np.zeros((ROWS, 2), np.uint8),
    )


class Gated(NamedTuple):
    """While `folder/shut` exists, a match of that club says who is playing it, and waits."""

    folder: Path
    club: str

    def __call__(self, home, away, **match):
        if self.club in (home.name, away.name) and (self.folder / "shut").exists():
            (self.folder / f"{os.getpid()}.pid").touch()
            while (self.folder / "shut").exists():
                time.sleep(0.02)
        return quick_match(home, away, **match)


def small_league(db, clubs=4, name="Lab League", start=1_000_000, **rules):
    entries = [league.team_entry(built_in_team(key)) for key in BUILT_IN[:clubs]]
    done = league.import_clubs(db, name, entries, rules=league.Rules(**rules), start=start)
    return league.get_league(db, done.league)


def played(db, *which, engine=quick_match, **options):
    with league.Workers(0) as workers:
        return list(league.play(db, workers, *which, engine=engine, **options))


def statistics_rows(clubs=("Köln", "Koln", "=North 🦊"), seed=0):
    rng = np.random.default_rng(seed)
    return [
        {"Player": f"Jörg {club} {number}", "Squad": club, "Pos": code}
        | {column: str(rng.integers(5, 60)) for column in sorted(COLUMNS)}
        | {"Min": str(rng.integers(1000, 3000)), "Injured": "", "Suspended": ""}
        for club in clubs
        for number, code in enumerate(CODES)
    ]


def saved(folder, rows):
    with (folder / "players.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    return folder / "players.csv"
