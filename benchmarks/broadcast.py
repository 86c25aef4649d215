"""What a live match costs on the wire, on the server and on a graphics card."""

from __future__ import annotations

import dataclasses
import json
import time

import numpy as np

from ..characters.cast.human import move_reel
from ..server.demo import demo_avatar
from ..server.match.reporter import Reporter
from ..server.match.rows import HEADER
from ..sim.engine import Match
from ..sim.log import encode_match
from ..sim.play import Mime
from ..sim.record import RATE
from ..sim.spells import Poses, Spell
from ..sim.teams import default_teams
from .draw_calls import stadium_figure
from .figure import Figure

PERFORMERS = 3
PERFORMED_TICKS = 300 * RATE


def measure() -> list[Figure]:
    match = Match(*default_teams(), seed=1)
    live, past, cpu_s = _on_the_wire(match)
    seconds = np.add.reduceat(live, np.arange(0, len(live), RATE)) / 1000
    record = match.record()
    places = record.players[::100].astype(float).round(2)
    plain = RATE * float(np.mean([len(json.dumps(row.tolist())) for row in places])) / 1000
    note = "only the players' places, as JSON"

    poses = _poses()
    spells = [
        Spell(player, f"Performer {player}", 0, len(poses), np.roll(poses, 70 * player, axis=0))
        for player in range(PERFORMERS)
    ]
    performed = _on_the_wire(Match(*default_teams(), seed=1), spells)[0]
    rates = [RATE * float(np.mean(each)) / 1000 for each in (performed, live[: len(performed)])]
    sizes = [
        len(encode_match(dataclasses.replace(record, spells=tuple(spells[:n])))) for n in (0, 1)
    ]
    a_minute = (sizes[1] - sizes[0]) / 1000 / (len(poses) / RATE / 60)
    return [
        Figure("A live match on the wire", float(seconds.mean()), "KB/s", plain, note, 5),
        Figure("Its busiest second", float(seconds.max()), "KB", limit=5),
        Figure(f"With {PERFORMERS} performers' bodies", rates[0], "KB/s", rates[1], "with none", 5),
        Figure("A minute of one body in the log", a_minute, "KB"),
        Figure("Catching up at full time", past / 1e6, "MB", sum(live) / 1e6, "row by row"),
        Figure("Encoding a tick, once for all viewers", 1000 * cpu_s / len(live), "ms"),
        stadium_figure(),
    ]


def _on_the_wire(match: Match, spells: list[Spell] | None = None) -> tuple[list[int], int, float]:
    """Each tick's bytes, those of all the blocks, and CPU seconds. It ends with any `spells`."""
    reporter = Reporter(match, "")
    live: list[int] = []
    past, cpu_s = 0, 0.0
    while not match.over and not (spells and match.tick == PERFORMED_TICKS):
        match.step()
        start = time.process_time()
        messages = reporter.report(spells or ())
        cpu_s += time.process_time() - start
        live.append(0)
        for message in messages:
            if not isinstance(message, bytes):
                live[-1] += _framed(len(message.model_dump_json()))
            elif HEADER.unpack_from(message)[2] == 1:
                live[-1] += _framed(len(message))
            else:
                past += _framed(len(message))
    return live, past, cpu_s


def _poses() -> Poses:
    """The built-in human's moves, over and over, with 5 mm of a tracker's noise on each point."""
    take, mime, rng = move_reel(), Mime(demo_avatar("human")), np.random.default_rng(0)
    poses = []
    for tick in range(PERFORMED_TICKS):
        frame = take.frame(round(tick * take.rate / RATE) % len(take.points))
        points = frame.points + rng.normal(0, 0.005, frame.points.shape)
        poses.append(mime.step(dataclasses.replace(frame, t=tick / RATE, points=points)))
    return np.array(poses)


def _framed(size: int) -> int:
    """With the header of a WebSocket frame."""
    return size + (2 if size < 126 else 4)
