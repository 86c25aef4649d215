"""Rigs and lenses in our own files and in other programs'."""

from .reading import RigFile, read_rig, read_rig_file
from .toml_rigs import write_rig

__all__ = ["RigFile", "read_rig", "read_rig_file", "write_rig"]
