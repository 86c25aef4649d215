"""A match in real time. All of it runs on the match's own thread."""

from __future__ import annotations

import dataclasses
import logging
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ...sim.record import RATE, MatchRecord
from ...sim.teams import built_in_team, default_teams
from ..messages.match import KickOff, MatchMessage
from .reporter import Played, Reporter
from .rerun import Rerun

if TYPE_CHECKING:
    from ...sim.engine import Match
    from ...sim.spells import Spell

MOST_BEHIND_S = 1.0  # After a longer halt, as when a laptop sleeps, the match does not race.

log = logging.getLogger(__name__)


def new_match(choice: KickOff) -> Match:
    from ...sim.engine import Match

    home, away = (
        built_in_team(key) if key else default
        for key, default in zip((choice.home, choice.away), default_teams(), strict=True)
    )
    return Match(home, away, seed=secrets.randbits(53), weather=choice.weather, cup=choice.cup)


def play_live(
    what: KickOff | MatchRecord,
    log_path: str,
    *,
    publish: Callable[[MatchMessage | bytes], None],
    hooks: Sequence[Callable[[Match], Sequence[Spell]]],
    stopped: threading.Event,
) -> MatchRecord:
    """Play a new match, or a log again, to its end or until `stopped`. Return what was played."""
    engine = None
    match: Played = (engine := new_match(what)) if isinstance(what, KickOff) else Rerun(what)
    reporter = Reporter(match, log_path)
    failed: set[object] = set()
    playing: list[Spell] = []
    match.step()  # The first one loads the kernel, which takes a while.
    publish(reporter.fixture)
    due = time.monotonic()
    while True:
        for message in reporter.report(playing):
            publish(message)
        due = max(due + 1 / RATE, time.monotonic() - MOST_BEHIND_S)
        if match.over or stopped.wait(due - time.monotonic()):
            return dataclasses.replace(
                match.record(player_intentions=True), spells=reporter.spells()
            )
        playing = []
        for hook in tuple(hooks):
            try:
                if engine:
                    playing += hook(engine)
            except Exception:  # The match goes on.
                if hook not in failed:
                    log.exception("A player could not be taken over")
                failed.add(hook)
        match.step()
