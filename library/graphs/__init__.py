"""Collaborative motion graphs: endless, steerable motion for halves of a body, couples and crowds.

graph = build(clips, Settings(groups=halves(clips[0])))
player = Player(graph, seed=1, constraints=[twist(0.8), balance(0.3)])
frame = player.step().frame
"""

from .building import build, halves
from .constraint_files import read_constraints, run_constraints
from .constraints import Constraint, balance, clearance, distance, facing, rhythm, twist
from .dissection import Edge, GroupGraph, Node
from .floor import Floor
from .graph import Graph
from .graph_file import load, save
from .players import Couple, Player
from .poses import Poses
from .recording import record
from .results import Recording, Softening, Step
from .settings import Cut, Edits, Group, Settings

__all__ = [
    "Constraint",
    "Couple",
    "Cut",
    "Edge",
    "Edits",
    "Floor",
    "Graph",
    "Group",
    "GroupGraph",
    "Node",
    "Player",
    "Poses",
    "Recording",
    "Settings",
    "Softening",
    "Step",
    "balance",
    "build",
    "clearance",
    "distance",
    "facing",
    "halves",
    "load",
    "read_constraints",
    "record",
    "rhythm",
    "run_constraints",
    "save",
    "twist",
]
