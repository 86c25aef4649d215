"""The source `NAME.graph?OPTIONS`."""

from __future__ import annotations

import logging
import os
import time
import weakref
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import numpy as np
from pydantic import ValidationError

from ...capture.sources import Source
from ...capture.sources.source import Deliver
from ...capture.sources.worker import Worker
from ...library import graphs
from ...motion import BunrakuError, Clip, Take
from ..messages.graphs import GraphPlay
from ..show import Show
from .dance import Dance
from .shelf import saved_graphs

MOST_RATE = 60.0

log = logging.getLogger(__name__)
# Sources that differ only in `dancer` share a dance, and so keep in step.
_dances: weakref.WeakValueDictionary[object, Dance] = weakref.WeakValueDictionary()


class GraphSource:
    """One dancer of a dance, without end."""

    def __init__(self, dance: Dance, dancer: int, label: str) -> None:
        self.dance, self._dancer, self.label = dance, dancer, label
        self.advice = "The graph is about to play."
        self._worker = Worker()

    @property
    def take(self) -> Take:
        """The graph's longest clip, from which a puppet can be taught to follow it."""
        graph = self.dance.graph
        longest = graph.names[int(np.diff(graph.starts).argmax())]
        motion = graph.clip_motion(longest, self._dancer % graph.dancers)
        return motion.to_take() if isinstance(motion, Clip) else motion

    def start(self, deliver: Deliver) -> None:
        self._worker.start(lambda: self._play(deliver))

    def stop(self) -> None:
        self._worker.stop()

    def _play(self, deliver: Deliver) -> None:
        step_s, last, to_unix = 1 / min(self.dance.graph.rate, MOST_RATE), None, 0.0
        while not self._worker.stopping.wait(step_s - time.monotonic() % step_s):
            try:
                step = self.dance.now()[self._dancer]
            except Exception as error:  # The show goes on, and says why this part does not.
                log.exception("A graph stopped")
                self.advice = f"The graph stopped ({error}). Choose it again."
                return
            if step is not last:
                if abs(time.time() - step.t - to_unix) > 2 * step_s:  # The dance has lost time.
                    to_unix = time.time() - step.t
                deliver(replace(step.frame, t=step.t + to_unix))
                last = step


def open_graph(spec: str, show: Show, base: Path | None) -> Source:
    """The file is looked for from `base`, and then among the show's saved graphs."""
    name, _, query = spec.partition("?")
    path = (base or Path()) / name
    if not os.path.lexists(path) and name == path.name:
        path = saved_graphs(show.folder).get(path.stem, path)
    graph = graphs.load(path)
    try:
        play, dancer = _read_options(query)
        dancers = play.acts * max(graph.dancers, 1 + play.couple)
        if dancer not in map(str, range(1, dancers + 1)):
            raise BunrakuError(f"there is no dancer '{dancer}'. Count from 1 to {dancers}.")
        key = show, path.resolve(), path.stat().st_mtime_ns, play.model_dump_json()
        dance = _dances.get(key) or Dance(graph, play, show, strict=True)
    except BunrakuError as error:
        raise BunrakuError(f"{path.name}: {error}") from None
    _dances[key] = dance
    return GraphSource(dance, int(dancer) - 1, path.name)


def graph_spec(path: Path, play: GraphPlay, dancer: int) -> str:
    """What `open_graph` takes for a saved graph. Dancers count from 1."""
    options = play.model_dump(exclude_defaults=True) | ({"dancer": dancer} if dancer > 1 else {})
    if play.path:
        options["path"] = ";".join(f"{x:.2f},{z:.2f}" for x, z in play.path)
    return f"{path.name}?{urlencode(options, safe=',;')}".removesuffix("?")


def _read_options(query: str) -> tuple[GraphPlay, str]:
    given = {key.lower(): value for key, value in parse_qsl(query, keep_blank_values=True)}
    known = [*GraphPlay.model_fields, "dancer"]
    for key in given.keys() - known:
        raise BunrakuError(f"there is no option '{key}'. Use {', '.join(known)}.")
    dancer = given.pop("dancer", "1")
    path = [point.split(",") for point in given.get("path", "").replace(";", " ").split()]
    try:
        return GraphPlay.model_validate(given | {"path": path}), dancer
    except ValidationError as error:
        fault = error.errors()[0]
        key = str(fault["loc"][0])
        advice = "write X,Z;X,Z in metres" if key == "path" else fault["msg"].lower()
        raise BunrakuError(f"{key}={given[key]}: {advice}.") from None
