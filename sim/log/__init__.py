"""The match log, and exports from it. Reading one needs neither the engine nor numba."""

from .codec import decode_match, encode_match
from .files import load_match, save_match
from .metrica import export_metrica
from .summary import summarise
from .tables import export_csv

__all__ = [
    "decode_match",
    "encode_match",
    "export_csv",
    "export_metrica",
    "load_match",
    "save_match",
    "summarise",
]
