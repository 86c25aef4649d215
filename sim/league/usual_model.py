"""The goal model of a league that has fitted none: `python -m bunraku.sim.league.sparring`."""

from .goal_model import GoalModel

USUAL_MODEL = GoalModel(
    matches=617,
    weights={
        "base": 0.2485,
        "home": 0.1426,
        "own outfield": 0.4645,
        "own keeper": 0.0088,
        "own attack": 0.1009,
        "own defence": -0.017,
        "own forwards": 0.0667,
        "own defenders": -0.159,
        "own effort": 0.0548,
        "own aggressiveness": 0.0141,
        "own mentality": 0.1438,
        "own passing": 0.005,
        "own shooting": -0.0999,
        "own holding": -0.0835,
        "own pressing": 0.1214,
        "their outfield": -0.2721,
        "their keeper": -0.0656,
        "their attack": 0.0351,
        "their defence": -0.0118,
        "their forwards": 0.048,
        "their defenders": -0.0885,
        "their effort": 0.0389,
        "their aggressiveness": -0.0902,
        "their mentality": 0.029,
        "their passing": 0.0197,
        "their shooting": -0.024,
        "their holding": -0.0093,
        "their pressing": -0.1255,
    },
)
