"""The projects in the show's folder, each a `.graph` file."""

from __future__ import annotations

from pathlib import Path

from ..cast import NotInShowError
from ..folder import Shelf, ShowFolder

GRAPHS: Shelf = "graphs"
SKELETONS: Shelf = "graphs/skeletons"
SUFFIX = ".graph"


def saved_graphs(folder: ShowFolder) -> dict[str, Path]:
    """By name, which is without the suffix."""
    return {path.stem: path for path in sorted(folder.listed(GRAPHS, (SUFFIX,)))}


def saved_graph(folder: ShowFolder, name: str) -> Path:
    if path := saved_graphs(folder).get(name):
        return path
    raise NotInShowError(f"The show has no graph '{name}'. Save one on the Graphs page.")
