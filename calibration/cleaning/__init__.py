"""Clean-up of labeled markers: faults, gaps and noise."""

from .faults import Fault, find_faults, repair
from .filling import fill
from .live import Filler
from .smoothing import automatic_cutoff, smooth
from .spans import gaps

__all__ = [
    "Fault",
    "Filler",
    "automatic_cutoff",
    "fill",
    "find_faults",
    "gaps",
    "repair",
    "smooth",
]
