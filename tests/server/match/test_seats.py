"""People join the live match over HTTP, and viewers are told."""

import base64
import json
import time

import httpx
from running import running
from websockets.sync.client import connect

SEATS = "/api/match/seats"


def test_a_stick_and_a_body_play_and_their_agents_return(home):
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
        (body,) = told("bodies")["bodies"]
        rig = client.get("/stadium/wardrobe").json()["live"]
        size = 8 * len(rig["turning"]) + 12 * len(rig["sliding"]) + 2 * len(rig["morphs"])
        assert (body["side"], len(base64.b64decode(body["values"]))) == (1, size)
        told(
            "bodies", lambda news: news["bodies"] and news["bodies"][0]["values"] != body["values"]
        )

        lesson = client.put(f"{SEATS}/{seat['id']}/lesson", json={"poses": ["rest"]}).json()
        assert (lesson["teaching"], lesson["playing"]) == ("rest", False)
        told("bodies", lambda news: not news["bodies"])
        told("bodies", lambda news: news["bodies"])
        assert client.get(SEATS).json()[0]["taught"] == ["rest"]

        client.patch("/api/performers/0", json={"source": "push:nobody"}).raise_for_status()
        told("on_air", lambda news: not news["performed"])
        assert not client.get(SEATS).json()[0]["playing"]
        client.delete("/api/match")
        assert client.get(SEATS).json() == []
        assert "Traceback" not in server.output()
