"""A capture volume from cameras: calibration, its verdict, and triangulation."""

from .boards.board import Board
from .boards.calibrating import calibrate_board, calibrate_lenses
from .boards.filming import find_board
from .boards.printing import write_board
from .camera import Camera, Rig
from .rig_files import read_rig, write_rig
from .sightings import Sightings
from .sightings_file import read_sightings
from .triangulation import triangulate
from .verdict.coverage import coverage_grid, usable_volume
from .verdict.findings import Calibration
from .wand import calibrate_wand

__all__ = [
    "Board",
    "Calibration",
    "Camera",
    "Rig",
    "Sightings",
    "calibrate_board",
    "calibrate_lenses",
    "calibrate_wand",
    "coverage_grid",
    "find_board",
    "read_rig",
    "read_sightings",
    "triangulate",
    "usable_volume",
    "write_board",
    "write_rig",
]
