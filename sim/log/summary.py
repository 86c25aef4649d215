"""What a match adds up to."""

from __future__ import annotations

from collections import Counter
from typing import Any

import numpy as np

from ..record import NOBODY, RATE, SHOOT_OUT, SIDES, EventType, MatchRecord, Outcome

_KICK_OFF_MINUTE = {1: 0, 2: 45, 3: 90, 4: 105, SHOOT_OUT: 120}
_COUNTED = {
    "goals": (EventType.GOAL, None),
    "shots": (EventType.SHOT, None),
    "shots_on_target": (EventType.SHOT, (Outcome.GOAL, Outcome.SAVED)),
    "passes": (EventType.PASS, None),
    "passes_complete": (EventType.PASS, (Outcome.COMPLETE,)),
    "corners": (EventType.CORNER, None),
    "offsides": (EventType.OFFSIDE, None),
    "fouls": (EventType.FOUL, None),
    "yellow_cards": (EventType.YELLOW, None),
    "red_cards": (EventType.RED, None),
}


def summarise(record: MatchRecord) -> dict[str, Any]:
    """Plain values, fit for JSON. A shoot-out counts only under `shoot_out`."""
    events = record.events[record.period[record.events["tick"]] != SHOOT_OUT]
    summary: dict[str, Any] = {
        "seed": int(record.seed),
        "weather": record.weather,
        "result": _result(record),
        "score": list(record.score),
        "extra_time": record.extra_time,
        "shoot_out": list(kicks) if (kicks := record.shoot_out) else None,
        "minutes": round(len(record.period) / RATE / 60, 1),
    }
    for side, name in enumerate(SIDES):
        own = events[events["side"] == side]
        summary[name] = {"name": record.teams[side].name}
        for figure, (kind, outcomes) in _COUNTED.items():
            found = own["outcome"][own["type"] == kind]
            summary[name][figure] = int(np.isin(found, outcomes).sum()) if outcomes else len(found)
    summary["goals"] = [
        {
            "minute": match_minute(record, int(goal["tick"])),
            "team": SIDES[goal["side"]],
            "scorer": None if goal["player"] == NOBODY else record.player(goal["player"]).name,
            "own_goal": bool(goal["outcome"] == Outcome.OWN_GOAL),
        }
        for goal in events[events["type"] == EventType.GOAL]
    ]
    played: Counter[tuple[str, str]] = Counter()
    for spell in record.spells:
        played[spell.name, SIDES[record.shirts[spell.player][0]]] += spell.ticks
    summary["performers"] = [
        {"name": name, "team": team, "minutes": round(ticks / RATE / 60, 1)}
        for (name, team), ticks in played.items()
    ]
    return summary


def _result(record: MatchRecord) -> str:
    score = "{}-{}".format(*record.score)
    if kicks := record.shoot_out:
        return "{}, {}-{} on penalties".format(score, *kicks)
    return f"{score} after extra time" if record.extra_time else score


def match_minute(record: MatchRecord, tick: int) -> str:
    """As a scoreboard has it: "1" for the first minute, and "45+2" in added time."""
    period = int(record.period[tick])
    played = tick - int(np.searchsorted(record.period, period))
    minute = _KICK_OFF_MINUTE[period] + played // (60 * RATE) + 1
    end = _KICK_OFF_MINUTE.get(period + 1, minute)
    return str(minute) if minute <= end else f"{end}+{minute - end}"
