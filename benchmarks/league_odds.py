"""The odds, from one season's players, against the next season's results."""

from __future__ import annotations

import csv
import os
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from ..capture.text import read_text
from ..sim.league import Workers
from ..sim.league.goal_model import GoalModel
from ..sim.league.sparring import spar
from ..sim.league.usual_model import USUAL_MODEL
from ..sim.teams import Player, pick_team, read_season
from .figure import Figure

DIVISIONS = ("D1", "E0")
MATCHES = 1000
LIMIT = 0.220
Squads = dict[str, tuple[Player, ...]]


def measure() -> list[Figure]:
    folder = Path(os.environ.get("BUNRAKU_TEST_DATA", "")) / "soccer"
    if not (folder / "names.csv").is_file():
        note = "set BUNRAKU_TEST_DATA to a folder with soccer/"
        return [Figure("The odds' ranked probability score", None, "", note=note)]
    squads = read_squads(folder)
    with Workers() as workers:
        own = spar(USUAL_MODEL, list(squads.values()), MATCHES, workers)
    return [
        judged("The usual model", USUAL_MODEL, squads, folder),
        judged(f"Fitted to {MATCHES} matches of 2024/25 players", own, squads, folder),
    ]


def read_squads(folder: Path) -> Squads:
    """Of 2024/25, by the names that results use."""
    names = {row["stats_name"]: row["results_name"] for row in _rows(folder / "names.csv")}
    seasons = [read_season(folder / "players" / f"{each}_2425.csv") for each in DIVISIONS]
    return {names[club]: squad for season in seasons for club, squad in season.items()}


def judged(title: str, model: GoalModel, squads: Squads, folder: Path) -> Figure:
    teams = {name: pick_team(name, squad) for name, squad in squads.items()}
    forecasts, base_rates, outcomes = [], [], []
    for division in DIVISIONS:
        before, after = (_rows(folder / "results" / f"{division}_{y}.csv") for y in (2425, 2526))
        shares = [np.mean([row["FTR"] == each for row in before]) for each in "HDA"]
        for row in after:
            if row["HomeTeam"] in teams and row["AwayTeam"] in teams:
                odds = model.odds(teams[row["HomeTeam"]], teams[row["AwayTeam"]])
                forecasts.append((odds.home, odds.draw, odds.away))
                base_rates.append(shares)
                outcomes.append("HDA".index(row["FTR"]))
    score, baseline = (ranked_probability_score(each, outcomes) for each in (forecasts, base_rates))
    title = f"{title}: ranked probability score on {len(outcomes)} results"
    return Figure(title, score, "", baseline, "the base rates of 2024/25", LIMIT)


def ranked_probability_score(forecasts: ArrayLike, outcomes: list[int]) -> float:
    """`forecasts` is (N, 3), for a home win, a draw and an away win. Lower is better."""
    misses = np.cumsum(np.asarray(forecasts) - np.eye(3)[outcomes], axis=1)
    return float(np.mean(misses[:, :2] ** 2))


def _rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(read_text(path, 10_000_000).splitlines()))
