"""`bunraku match watch`, and the routes of the Match page."""

import json

import httpx
from match_wire import EXHIBITION, read_rows
from running import bunraku, running
from websockets.sync.client import connect

from bunraku.sim.log import decode_match


def next_text(socket, **wanted):
    while True:
        message = socket.recv(timeout=300)
        if isinstance(message, str) and wanted.items() <= (found := json.loads(message)).items():
            return found


def next_rows(socket):
    return read_rows(next(each for each in socket if isinstance(each, bytes)))


def test_a_log_is_served_and_a_live_match_only_once_it_is_over(home):
    with (
        running("match", "watch", EXHIBITION) as server,
        httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client,
        connect(server.socket_url("/ws/match"), proxy=None, max_queue=None) as socket,
    ):
        assert f"{server.url}/match" in server.output()
        featured = next_text(socket, state="idle")["featured"]
        assert client.get(featured).content == EXHIBITION.read_bytes()
        assert client.get("/matches/MatchPage.tsx").status_code == 404
        (home / "matches").mkdir(parents=True, exist_ok=True)
        (link := home / "matches/linked.match").symlink_to(EXHIBITION)
        assert client.get("/matches/linked.match").status_code == 404
        link.unlink()
        assert "Choose from" in client.post("/api/match", json={"home": "x"}).json()["detail"]

        key, name = list(client.get("/api/match").json()["teams"].items())[-1]
        client.post("/api/match", json={"away": key, "weather": "snow"})
        fixture = next_text(socket, type="fixture")
        assert (fixture["teams"][1]["name"], fixture["weather"]) == (name, "snow")
        assert client.post("/api/match", json={}).json()["state"] == "live"
        assert [next_rows(socket).first for _ in range(3)] == [0, 1, 2]
        assert client.get(fixture["log"]).status_code == 404
        assert not list(home.glob("matches/*"))

        assert client.delete("/api/match").json() | {"featured": None} == {
            "type": "on_air",
            "state": "over",
            "problem": "",
            "featured": None,
            "performed": [],
        }
        assert client.get("/api/match").json()["kept"] == [fixture["log"]]
        assert decode_match(client.get(fixture["log"]).content).teams[1].name == name
        assert "Traceback" not in server.output()


def test_a_log_on_the_air_is_not_served(home):
    with (
        running("match", "watch", EXHIBITION, "--live") as server,
        connect(server.socket_url("/ws/match"), proxy=None, max_queue=None) as socket,
    ):
        assert next_text(socket, state="live")["featured"] is None
        assert next_rows(socket).first == 0
        address = f"{server.url}/matches/{EXHIBITION.name}"
        assert httpx.get(address, trust_env=False).status_code == 404
        assert server.interrupt() == 0
        assert "Traceback" not in server.output()


def test_a_damaged_log_is_named_before_a_server_starts(tmp_path):
    (cut := tmp_path / "cut.match").write_bytes(EXHIBITION.read_bytes()[:5000])
    result = bunraku("match", "watch", cut, "--no-browser")
    assert result.returncode
    assert "cut.match: the file is damaged" in result.stderr
