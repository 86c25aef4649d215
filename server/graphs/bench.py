"""The open project: its graph, its history and its dance. Each call may be slow."""

from __future__ import annotations

import contextlib
from dataclasses import replace
from pathlib import Path

from ...capture import read_motion
from ...library import graphs
from ...library.graphs.settings import Cut, Edits
from ...motion import BunrakuError
from ..folder import safe_stem
from ..messages.graphs import GraphClips, GraphPiece, GraphPlay, GraphSettings
from ..show import Show
from . import project as projects
from .dance import Dance
from .project import BUILT_IN_PLAY, Motion, Places, Project, built_in
from .shelf import GRAPHS, SKELETONS, SUFFIX, saved_graph

MOST_UNDONE = 100


class Bench:
    """Use it from one thread at a time. A refused change leaves it as it was.

    Attributes:
        graph: None while the project makes none, for the reason in `problem`.
        revision: Counts the graphs.
    """

    def __init__(self, show: Show) -> None:
        self._show, self._arrivals = show, dict[str, Motion]()
        self.project, self.play = built_in(), BUILT_IN_PLAY
        self.graph: graphs.Graph | None = self.project.graph()
        self.problem, self.revision = "", 0
        self.past: list[tuple[Project, GraphPlay]] = []
        self.future: list[tuple[Project, GraphPlay]] = []
        self._saved, self._dance = (self.project, self.play), None

    @property
    def unsaved(self) -> bool:
        return self._saved != (self.project, self.play)

    def whole(self) -> graphs.Graph:
        if self.graph is None:
            raise BunrakuError(self.problem)
        return self.graph

    def receive(self, path: Path) -> None:
        """Take a file from a scratch folder on the shelf. A clip waits there for `choose`."""
        folder = self._show.folder
        if path.suffix == ".asf":
            path.replace(folder.shelf(SKELETONS) / path.name)
        elif path.suffix == SUFFIX:
            project, graph, play = projects.load(path)
            kept = path.rename(folder.unused(GRAPHS, path.stem, SUFFIX))
            self._open(replace(project, name=kept.stem, path=kept), graph, play)
        elif path.suffix == ".amc" and not any((folder.root / SKELETONS).glob("*.asf")):
            raise BunrakuError(f"{path.name}: an AMC file needs its skeleton. Drop its ASF too.")
        else:
            self._arrivals[path.name] = read_motion(path)

    def choose(self, choice: GraphClips) -> None:
        known = {**self.project.files, **self._arrivals}
        for name in set(choice.files) - known.keys():
            raise BunrakuError(f"The project has no clip '{name}'. Add it again.")
        files = {name: known[name] for name in choice.files}
        if choice.fresh:
            self._change(projects.new(files, choice.couples), play=GraphPlay())
        else:
            self._change(self.project.with_files(files, choice.couples))
        self._arrivals.clear()

    def open(self, name: str | None) -> None:
        """A saved project, or else the built-in one."""
        if name is None:
            self._open(built_in(), None, BUILT_IN_PLAY)
        else:
            self._open(*projects.load(saved_graph(self._show.folder, name)))

    def save(self, name: str, overwrite: bool) -> Path:
        graph, folder = self.whole(), self._show.folder.shelf(GRAPHS)
        path = folder / (safe_stem(name) + SUFFIX)
        if path.exists() and path != self.project.path and not overwrite:
            raise BunrakuError(f"There is another project called {path.stem}. Choose a new name.")
        projects.save(self.project, graph, self.play, path)
        self.project = replace(self.project, name=path.stem, path=path, built_in=False)
        self._saved = self.project, self.play
        return path

    def saved_file(self) -> Path:
        """Saves it first if need be: under a free name, if it has none of its own yet."""
        if (path := self.project.path) and path.exists() and not self.unsaved:
            return path
        path = path or self._show.folder.unused(GRAPHS, self.project.name, SUFFIX)
        return self.save(path.stem, overwrite=True)

    def configure(self, given: GraphSettings) -> None:
        groups = tuple(graphs.Group(**dict(group)) for group in given.groups)
        cuts = tuple(Cut(**dict(cut)) for cut in given.cuts)
        self._configure(graphs.Settings(**(dict(given) | {"groups": groups, "cuts": cuts})))

    def halve(self) -> None:
        first = next(iter(self.project.files.values()))
        lower, upper = graphs.halves(
            self.graph.clip_motion(self.graph.names[0]) if self.graph else first
        )
        rest = replace(self.project.settings.all_groups[0], name=lower.name)
        self._configure(replace(self.project.settings, groups=(rest, upper)))

    def delete(self, piece: GraphPiece) -> None:
        whole = self.whole()
        without = whole.without_node if piece.kind == "node" else whole.without_edge
        graph = without(piece.group, piece.id)
        self._change(replace(self.project, edits=graph.edits), graph)

    def restore(self) -> None:
        self._change(replace(self.project, edits=Edits()))

    def place(self, places: Places) -> None:
        self._change(replace(self.project, places=places))

    def step(self, back: bool) -> None:
        """Undo or redo."""
        source, other = (self.past, self.future) if back else (self.future, self.past)
        if not source:
            raise BunrakuError(f"There is nothing to {'undo' if back else 'redo'}.")
        other.append((self.project, self.play))
        project, play = source.pop()
        if project.files is self.project.files:  # Neither saving nor playing is undone.
            now, play = self.project, self.play
            project = replace(project, name=now.name, path=now.path, built_in=now.built_in)
        self._adopt(project, play, *self._attempt(project))

    def steer(self, play: GraphPlay) -> None:
        if not (self._dance and self._dance.steer(play)):
            self._dance = Dance(self.whole(), play, self._show, strict=False)
        self.play = play

    def dance(self) -> Dance:
        """Of the present graph. Controls that it cannot follow, as for a lost group, are let go."""
        if self._dance is None:
            for play in (self.play, self.play.model_copy(update={"live": None, "style": None})):
                with contextlib.suppress(BunrakuError):
                    self.steer(play)
                    break
            else:
                self.steer(GraphPlay())
        assert self._dance
        return self._dance

    def _configure(self, settings: graphs.Settings) -> None:
        project = replace(self.project, settings=settings)
        self._change(project, self.graph and project.graph(self.graph))

    def _open(self, project: Project, graph: graphs.Graph | None, play: GraphPlay) -> None:
        self._change(project, graph, play)
        self._saved = project, play

    def _change(
        self, project: Project, graph: graphs.Graph | None = None, play: GraphPlay | None = None
    ) -> None:
        made = (graph, "") if graph else self._attempt(project)
        self.past, self.future = [*self.past, (self.project, self.play)][-MOST_UNDONE:], []
        self._adopt(project, play or self.play, *made)

    def _attempt(self, project: Project) -> tuple[graphs.Graph | None, str]:
        try:
            return project.graph(self.graph if project.files is self.project.files else None), ""
        except BunrakuError as error:
            return None, str(error)

    def _adopt(
        self, project: Project, play: GraphPlay, graph: graphs.Graph | None, problem: str
    ) -> None:
        if graph is None or graph is not self.graph or play != self.play:
            self.revision, self._dance = self.revision + 1, None
        self.project, self.play, self.graph, self.problem = project, play, graph, problem
