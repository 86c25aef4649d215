"""Cloth: draped on pins, or worn and swinging. See docs/reference/cloth.md."""

from .draping import drape
from .garment import COLUMNS, GARMENTS, ROWS, Garment
from .obj import grid_obj
from .relaxation import stretch

__all__ = ["COLUMNS", "GARMENTS", "ROWS", "Garment", "drape", "grid_obj", "stretch"]
