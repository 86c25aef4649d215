"""Make docs/pictures/studio.png: the demo performer, about to take the second pose of a lesson."""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx
from pictures import ROOT, fresh_demo, photograph, record, save
from websockets.sync.client import connect

HEIGHT = 720
SHOWN_AT_S = 1.8  # Left of the countdown.


def await_state(url: str, wanted: Callable[[dict[str, Any]], bool]) -> str | bytes:
    with connect(url, proxy=None) as socket:
        return next(message for message in socket if wanted(json.loads(message)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--at", type=float, default=5.4, help="seconds into the demo")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "docs/pictures/studio.png")
    arguments = parser.parse_args()
    with fresh_demo() as server, httpx.Client(base_url=server.url, trust_env=False) as api:
        studio = server.socket_url("/ws/studio")
        api.patch("/api/performers/0", json={"paused": True, "position_s": 0})
        api.put("/api/studio", json={"performer": 0, "character": 0, "fresh": True})
        api.post("/api/studio/capture", json={"trigger": "countdown"})
        await_state(studio, lambda state: state["selected"] == 1)
        api.patch("/api/performers/0", json={"position_s": arguments.at})
        state = await_state(studio, lambda state: state["capture"]["seconds_left"] < SHOWN_AT_S)
        sockets = {"view": record(server.socket_url("/ws/view"), 0), "studio": [state]}
        save(photograph(f"{server.url}/studio", HEIGHT, sockets), arguments.output)


if __name__ == "__main__":
    main()
