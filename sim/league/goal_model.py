"""Each side's goals as a Poisson count, whose logarithm is linear in skills and tactics."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..teams import FORMATIONS, Line, Team, strength
from ..teams.values import Value
from .views import Odds

DIALS = ("mentality", "passing", "shooting", "holding", "pressing")
MOST_GOALS = 20
# How far a fit expects a weight to be from where it starts. Skills count in tens of points.
_SPREADS = {"base": 1.0, "home": 0.2, "outfield": 0.3}
_USUAL_SPREAD = 0.05


class GoalModel(Value):
    format: Literal["bunraku.goal-model"] = "bunraku.goal-model"
    version: Literal[1] = 1
    matches: int = 0
    """How many it was fitted to."""
    weights: dict[str, float] = {}  # noqa: RUF012

    def odds(self, home: Team, away: Team) -> Odds:
        means = [
            np.exp(sum(self.weights.get(term, 0) * value for term, value in side.items()))
            for side in _terms(home, away)
        ]
        counts = [np.cumprod([1, *(mean / np.arange(1, MOST_GOALS))]) for mean in means]
        scores = np.outer(*counts) / (counts[0].sum() * counts[1].sum())
        return Odds(
            home=np.tril(scores, -1).sum(),
            draw=np.trace(scores),
            away=np.triu(scores, 1).sum(),
            home_goals=means[0],
            away_goals=means[1],
            likeliest_score=divmod(int(scores.argmax()), MOST_GOALS),
        )

    def fitted(
        self, pairs: Sequence[tuple[Team, Team]], scores: Sequence[tuple[int, int]]
    ) -> GoalModel:
        """The most probable weights by Newton's method, under a normal prior about these."""
        rows = [side for pair in pairs for side in _terms(*pair)]
        terms = list(rows[0])
        x, goals = np.array([list(row.values()) for row in rows]), np.ravel(scores)
        prior: NDArray[np.float64] = np.array([self.weights.get(term, 0.0) for term in terms])
        precision = (
            np.array([_SPREADS.get(term.split()[-1], _USUAL_SPREAD) for term in terms]) ** -2
        )
        weights = prior.copy()
        for _ in range(100):
            means = np.exp(x @ weights)
            slope = x.T @ (goals - means) - precision * (weights - prior)
            step = np.linalg.solve((x.T * means) @ x + np.diag(precision), slope)
            weights += step / max(1, np.abs(x @ step).max())  # An exponential overshoots easily.
            if np.abs(step).max() < 1e-8:
                break
        found = dict(zip(terms, weights.round(4).tolist(), strict=True))
        return GoalModel(matches=len(pairs), weights=found)


def _terms(home: Team, away: Team) -> list[dict[str, float]]:
    """For the goals of each side."""
    traits = _traits(home), _traits(away)
    return [
        {"base": 1.0, "home": 0.5 - side}
        | {f"own {trait}": value for trait, value in traits[side].items()}
        | {f"their {trait}": value for trait, value in traits[1 - side].items()}
        for side in (0, 1)
    ]


def _traits(team: Team) -> dict[str, float]:
    lines: dict[Line, list[float]] = {line: [] for line in Line}
    for player, slot in zip(team.eleven, FORMATIONS[team.tactics.formation], strict=True):
        as_placed = player.model_copy(update={"position": slot.position})  # Only skills play.
        lines[slot.line].append((strength(as_placed) - 55) / 10)
    (keeper,) = lines.pop(Line.GOAL)
    outfield = sum(map(sum, lines.values())) / 10
    return {
        "outfield": outfield,
        "keeper": keeper,
        "attack": sum(lines[Line.ATTACK]) / len(lines[Line.ATTACK]) - outfield,
        "defence": sum(lines[Line.DEFENCE]) / len(lines[Line.DEFENCE]) - outfield,
        "forwards": len(lines[Line.ATTACK]) - 2,
        "defenders": len(lines[Line.DEFENCE]) - 4,
        "effort": sum(player.effort for player in team.eleven) / 11,
        "aggressiveness": sum(player.aggressiveness for player in team.eleven) / 11,
    } | {dial: float(getattr(team.tactics, dial)) for dial in DIALS}
