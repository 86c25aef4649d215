"""People join the live match over HTTP, and viewers are told."""

import json
import time

import httpx
import numpy as np
from match_wire import read_rows
from running import running
from websockets.sync.client import connect

from bunraku.sim.log import decode_match

SEATS = "/api/match/seats"


def test_a_stick_and_two_bodies_play_and_are_logged(home):
    def told(kind, condition=lambda _: True):
        deadline = time.monotonic() + 300
        while True:
            message = socket.recv(timeout=deadline - time.monotonic())
            if (
                isinstance(message, str)
                and (found := json.loads(message))["type"] == kind
                and condition(found)
            ):
                return found

    def rows_with(count):
        deadline = time.monotonic() + 300
        while True:
            message = socket.recv(timeout=deadline - time.monotonic())
            if isinstance(message, bytes) and len((rows := read_rows(message)).spells) == count:
                return rows

    def names():
        return [each["name"] for each in told("on_air")["performed"]]

    def refusal(**choice):
        return client.post(SEATS, json=choice).json()["detail"]

    with (
        running("serve", "--source", "moves") as server,
        httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client,
        connect(server.socket_url("/ws/match"), proxy=None, max_queue=None) as socket,
    ):
        assert "No match" in refusal()
        client.post("/api/match", json={})
        shirt = told("fixture")["teams"][0]["eleven"][5]["shirt"]
        told("scoreboard", lambda board: board["tick"] > 0)
        assert "Choose from" in refusal(shirt=999)
        assert "No performer" in refusal(performer=9)
        seat = client.post(SEATS, json={"shirt": shirt, "name": "Ana"}).json()
        assert "Ana has" in refusal(shirt=shirt)
        stick = f"{SEATS}/{seat['id']}/stick"
        assert client.put(stick, json={"forward": 7}).is_client_error
        assert client.put(stick, json={"forward": 1}).json()["stick"]["forward"] == 1
        assert [names(), names()] == [["Ana"], []]  # The stick has fallen silent.
        assert client.delete(f"{SEATS}/{seat['id']}").json() == []
        assert client.put(stick, json={}).status_code == 404

        seat = client.post(SEATS, json={"side": 1, "performer": 0}).json()
        assert "already playing" in refusal(performer=0)
        other = {"name": "Ben", "source": "demo"}
        client.post("/api/performers", json=other).raise_for_status()
        his = client.post(SEATS, json={"side": 0, "performer": 1}).json()
        both = rows_with(2)
        assert sorted(both.shirts[each.player][0] for each in both.spells) == [0, 1]
        assert not np.array_equal(*(each.poses for each in both.spells))
        client.delete(f"{SEATS}/{his['id']}")

        lesson = client.put(f"{SEATS}/{seat['id']}/lesson", json={"poses": ["rest"]}).json()
        assert (lesson["teaching"], lesson["playing"]) == ("rest", False)
        rows_with(0), rows_with(1)
        client.delete(f"{SEATS}/{seat['id']}")
        (file,) = home.glob("stadium/lessons/*.lesson")
        seat = client.post(SEATS, json={"side": 1, "performer": 0}).json()
        assert seat["taught"] == ["rest"]
        client.put(f"{SEATS}/{seat['id']}/lesson", json={"poses": []})
        assert not file.exists()

        told("on_air", lambda news: news["performed"])
        client.patch("/api/performers/0", json={"source": "push:nobody"}).raise_for_status()
        told("on_air", lambda news: not news["performed"])
        assert not client.get(SEATS).json()[0]["playing"]
        client.delete("/api/match")
        assert client.get(SEATS).json() == []
        log = decode_match(client.get(client.get("/api/match").json()["kept"][0]).content)
        assert (log.spells[0].name, log.spells[0].poses) == ("Ana", None)
        for sent in both.spells:
            kept = next(
                each for each in log.spells if (each.name, each.player) == (sent.name, sent.player)
            )
            np.testing.assert_array_equal(kept.poses[sent.tick - kept.tick], sent.poses[0])
        assert "Traceback" not in server.output()
