"""The goal model of a league that has fitted none: `python -m bunraku.sim.league.sparring`."""

from .goal_model import GoalModel

USUAL_MODEL = GoalModel(
    matches=0,
    weights={"base": 0.4, "home": 0.15, "own outfield": 0.25, "their outfield": -0.25},
)
