"""The League page's routes behind the door, as the owner and as a phone without the token."""

import asyncio
import socket
import threading
import time

import pytest
from league_samples import played, saved, small_league, statistics_rows
from starlette.testclient import TestClient

from bunraku.server.access.entrance import Entrance
from bunraku.server.folder import ShowFolder
from bunraku.server.league import calendar, office, vault
from bunraku.server.serving import guarded_app
from bunraku.server.show import Show
from bunraku.sim import league
from bunraku.sim.log import decode_match

LAN = "192.0.2.7"  # Only ever text in a header.


@pytest.fixture
def app(home, monkeypatch):
    monkeypatch.delenv(vault.VARIABLE, raising=False)
    entrance = Entrance((), frozenset({LAN}), "0123456789abcdef" * 2, b"", None)
    return guarded_app(Show(ShowFolder(home)), entrance)


@pytest.fixture
def owner(app):
    with TestClient(app, "http://127.0.0.1", client=("127.0.0.1", 1)) as client:
        yield client


@pytest.fixture
def phone(app):
    return TestClient(app, f"https://{LAN}")


def start(owner, name="Ours"):
    number = owner.post("/api/leagues", json={"name": name}).json()["league"]
    return owner.get(f"/leagues/{number}").json()["league"]


def invite(owner, club):
    secret = owner.post(f"/api/leagues/clubs/{club['id']}/coach", json={"name": "Coach"}).json()
    return {"X-Coach-Secret": secret["secret"]}


def test_looking_makes_no_database_and_a_taken_name_makes_another_league(owner, phone, home):
    assert phone.get("/leagues/").json() == {"leagues": []}
    assert phone.get("/leagues/1").status_code == 404
    assert not (home / "league.db").exists()
    assert phone.post("/api/leagues", json={"name": "Ours"}).status_code == 401
    assert [start(owner)["name"], start(owner)["name"]] == ["Ours", "Ours 2"]
    assert [row["name"] for row in phone.get("/leagues/?search=2").json()["leagues"]] == ["Ours 2"]
    assert phone.get(f"/leagues/clubs/{10**30}").status_code == 404


def test_a_coach_reaches_only_his_own_orders(owner, phone):
    clubs = start(owner)["clubs"]
    mine, theirs = invite(owner, clubs[0]), invite(owner, clubs[1])
    before = phone.get("/coach", headers=theirs).json()["preview"]["orders"]
    usual = phone.get("/coach", headers=mine).json()["preview"]
    orders = {"tactics": {"formation": "5-4-1", "mentality": "defensive"}}
    tried = phone.post("/coach/preview", headers=mine, json=orders).json()
    assert tried["odds"] != usual["odds"]
    assert phone.get("/coach", headers=mine).json()["preview"] == usual
    assert phone.put("/coach/orders", headers=mine, json=orders).status_code == 200
    assert phone.get("/coach", headers=mine).json()["preview"] == tried
    assert phone.get("/coach", headers=theirs).json()["preview"]["orders"] == before
    assert "5-4-1" not in phone.get(f"/leagues/clubs/{clubs[0]['id']}").text

    for bad in ({"club": clubs[1]["id"]}, {"bench": [98]}, {"tactics": {"passing": "wild"}}):
        assert phone.put("/coach/orders", headers=mine, json=bad).status_code == 400
    assert phone.put("/coach/orders", headers=mine, content=b" " * 70_000).status_code == 413
    owner.delete(f"/api/leagues/clubs/{clubs[0]['id']}/coach")
    for headers in ({}, mine):
        assert phone.get("/coach", headers=headers).status_code == 403
        assert phone.put("/coach/orders", headers=headers, json={}).status_code == 403


def test_a_round_is_played_once_and_anybody_gets_its_logs(owner, phone, home, monkeypatch):
    ours = start(owner, "--help")
    address = f"/api/leagues/{ours['id']}/round"

    def meanwhile():
        assert phone.get(f"/leagues/{ours['id']}").json()["playing"]
        assert "being played" in owner.post(address).json()["detail"]
        with league.Database(home / "league.db") as db:
            played(db, ours["id"], rounds=1)

    async def command(*words):
        assert words[:3] == ("league", "play", "--league=--help")
        assert words[-2:] == ("--db", home / "league.db")
        await asyncio.to_thread(meanwhile)

    monkeypatch.setattr(office, "run_command", command)
    assert owner.post(address).json()["playing"] is False
    found = phone.get(f"/leagues/competitions/{ours['current']}").json()
    assert {row["played"] for row in found["table"]} == {1}
    first, last = found["fixtures"][0], found["fixtures"][-1]
    record = decode_match(phone.get(f"/leagues/logs/{first['id']}.match").content)
    assert list(record.score) == first["score"]
    assert phone.get(f"/leagues/logs/{last['id']}.match").status_code == 404


def test_statistics_go_to_the_database_that_the_variable_names(owner, home, tmp_path, monkeypatch):
    monkeypatch.setenv(vault.VARIABLE, str(tmp_path / "other.db"))
    content = saved(tmp_path, statistics_rows()).read_bytes()
    assert owner.post("/api/leagues/statistics?file=a.toml", content=content).status_code == 400
    made = owner.post("/api/leagues/statistics?file=../Liga.CSV", content=content).json()
    found = owner.get(f"/leagues/{made['league']}").json()["league"]
    assert (found["name"], len(found["clubs"])) == ("Liga", 3)
    assert not [*home.glob("league.db"), *home.glob(".*")]


@pytest.fixture
def due_played(monkeypatch):
    """Is set when the calendar has had the due matches played, by the stand-in for the engine."""
    done = threading.Event()

    async def command(*words):
        assert words[:3] == ("league", "play", "--due")
        with league.Database(words[-1]) as db:
            played(db, due_by=time.time())
        done.set()

    monkeypatch.setattr(office, "run_command", command)
    monkeypatch.setattr(calendar, "LOOK_EVERY_S", 0.02)
    return done


def test_the_server_plays_what_is_due_with_nobody_looking(due_played, owner, home):
    home.mkdir(parents=True, exist_ok=True)
    with league.Database(home / "league.db") as db:
        ours = small_league(db, start=time.time() - 60)
        assert due_played.wait(60)
        assert {row.played for row in league.get_table(db, ours.current)} == {1}


def test_a_sample_is_shown_until_the_show_has_a_league(due_played, owner, phone, home):
    assert phone.post("/api/leagues/sample").status_code == 401
    (row,) = owner.post("/api/leagues/sample").json()["leagues"]
    assert owner.post("/api/leagues/sample").json()["leagues"] == [row]
    assert due_played.wait(60) and not (home / "league.db").exists()
    news = phone.get(f"/leagues/{row['id']}").json()
    table = phone.get(f"/leagues/competitions/{news['league']['current']}").json()["table"]
    assert news["sample"] and {each["played"] for each in table} == {3}

    ours = start(owner)
    assert [each["name"] for each in owner.post("/api/leagues/sample").json()["leagues"]] == [
        "Ours"
    ]
    cup = owner.post(f"/api/leagues/{ours['id']}/competitions", json={"kind": "knockout"}).json()
    season, knockout = (each["bracket"] for each in cup["league"]["competitions"])
    assert not cup["sample"] and not season
    assert set(knockout) - {None} == {club["id"] for club in ours["clubs"]}


def test_a_database_that_is_down_is_named_only_to_its_owner(phone, monkeypatch, caplog):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        port = unheard.getsockname()[1]
        monkeypatch.setenv(vault.VARIABLE, f"postgresql://ann:hush@127.0.0.1:{port}/ours")
        answers = [phone.get(path) for path in ("/leagues/", "/leagues/1", "/coach")]
    assert {(each.status_code, each.json()["detail"]) for each in answers} == {(503, office.DOWN)}
    assert len(caplog.records) == 1 and str(port) in caplog.text and "hush" not in caplog.text


def test_every_setting_is_explained(phone):
    guide = phone.get("/leagues/guide").json()
    assert all(each["help"] and each["choices"] for each in guide["tactics"])
    assert all(each["help"] for part in ("training", "duties", "skills") for each in guide[part])
