"""The goal model of a league that has fitted none: `python -m bunraku.sim.league.sparring`."""

from .goal_model import GoalModel

USUAL_MODEL = GoalModel(
    matches=291,
    weights={
        "base": 0.2738,
        "home": 0.0743,
        "own outfield": 0.4582,
        "own keeper": 0.0295,
        "own attack": 0.0584,
        "own defence": -0.0054,
        "own forwards": 0.0649,
        "own defenders": -0.126,
        "own effort": 0.0202,
        "own aggressiveness": 0.0109,
        "own mentality": 0.0949,
        "own passing": -0.0042,
        "own shooting": -0.0637,
        "own holding": -0.0782,
        "own pressing": 0.0751,
        "their outfield": -0.2487,
        "their keeper": -0.0634,
        "their attack": 0.0405,
        "their defence": -0.0192,
        "their forwards": 0.017,
        "their defenders": -0.0555,
        "their effort": 0.0395,
        "their aggressiveness": -0.0643,
        "their mentality": 0.0129,
        "their passing": 0.0375,
        "their shooting": -0.0107,
        "their holding": -0.0072,
        "their pressing": -0.1091,
    },
)
