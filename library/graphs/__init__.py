"""Collaborative motion graphs: endless, steerable motion for halves of a body, couples and crowds.

graph = build(clips, Settings(groups=halves(clips[0])))
player = Player(graph, seed=1, constraints=[twist(0.8), balance(0.3)])
frame = player.step().frame
"""

from .building import build, halves
from .constraints import Constraint, balance, clearance, distance, facing, rhythm, twist
from .floor import Floor
from .graph import Graph
from .graph_file import load, save
from .players import Couple, Player
from .poses import Poses
from .recording import record
from .results import Recording, Step
from .settings import Group, Settings

__all__ = [
    "Constraint",
    "Couple",
    "Floor",
    "Graph",
    "Group",
    "Player",
    "Poses",
    "Recording",
    "Settings",
    "Step",
    "balance",
    "build",
    "clearance",
    "distance",
    "facing",
    "halves",
    "load",
    "record",
    "rhythm",
    "save",
    "twist",
]
