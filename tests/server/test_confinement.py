"""No route leaves the show's folder, and viewers are not told where anything is."""

import re
import socket
import time
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from fastapi.routing import iter_route_contexts
from fastapi.testclient import TestClient

from bunraku.capture.sources import Push
from bunraku.capture.tracking import TrackingSettings
from bunraku.server.access.discretion import discreet
from bunraku.server.folder import ShowFolder
from bunraku.server.performing.feed import Feed
from bunraku.server.serving import guarded_app
from bunraku.server.show import Show

SECRET = b"not for the show"
SUFFIXES = (".c3d", ".mcap", ".match", ".graph", ".toml", ".subject", ".glb", ".mp4")
VIEWER = {"Via": "1.1 proxy"}
TODAY = time.strftime("%Y-%m-%d")
SKELETON = b":version 1.10\n"


@pytest.fixture
def site(tmp_path):
    root, outside = tmp_path / "my show", tmp_path / "outside"
    for folder in (root / "takes", outside):
        folder.mkdir(parents=True)
    for suffix in SUFFIXES:
        (outside / f"private{suffix}").write_bytes(SECRET)
    (root / "takes" / "own.mcap").write_bytes(b"own")
    show = Show(ShowFolder(root), root / "show.toml")
    show.add_performer("Ann", Feed("push:me", Push("me")), TrackingSettings())
    app, before = guarded_app(show, None), sorted(outside.iterdir())
    with TestClient(app, "http://127.0.0.1", client=("127.0.0.1", 1)) as client:
        yield SimpleNamespace(root=root, outside=outside, show=show, app=app, client=client)
    assert sorted(tmp_path.iterdir()) == [root, outside]
    assert sorted(outside.iterdir()) == before
    assert {path.read_bytes() for path in before} == {SECRET}


def escapes(site, suffix):
    ways = ("../outside/", "../../outside/", "../../../../outside/", "..\\..\\outside\\")
    ways += (f"{site.outside}/", "own.mcap#/../../../outside/")
    return [f"{way}private{suffix}" for way in ways]


def link(site, name, target):
    (path := site.root / name).parent.mkdir(parents=True, exist_ok=True)
    try:
        path.symlink_to(target, target.is_dir())
    except OSError:
        pytest.skip("this system makes no links")


@pytest.mark.slow
def test_no_name_in_any_route_reaches_a_file_outside(site):
    """Every text in every route's path and query is given each way out."""
    asked = 0
    for route in iter_route_contexts(site.app.routes):
        if not (route.methods and (dependant := getattr(route, "dependant", None))):
            continue
        keys = {each.name for each in dependant.query_params} & {"name", "file", "day"}
        if not (keys or re.search("{(name|day)}", route.path) or "/library/" in route.path):
            continue
        for name in (name for suffix in SUFFIXES for name in escapes(site, suffix)):
            path = route.path.replace("{name}", quote(name, safe="")).replace("{day}", TODAY)
            query = dict.fromkeys(keys, name) | {"format": "c3d"}
            for method in route.methods:
                if method == "POST" and path.endswith("/files") and not name.endswith(".toml"):
                    continue  # A good suffix would start a process. The next tests upload.
                answer = site.client.request(method, path, params=query, content=b"x")
                assert SECRET not in answer.content and answer.status_code < 500, (path, name)
                if keys and method != "POST" and not path.endswith("/templates"):
                    assert answer.status_code >= 400, (path, name)
                asked += 1
    assert asked > 1000


def test_a_source_or_a_take_names_no_file_outside_so_the_shows_file_gets_none(site):
    for name in (*escapes(site, ".c3d"), *escapes(site, ".graph")[1::2]):
        for change in ({"source": name}, {"source": f"cameras:{name}"}, {"take": name}):
            answer = site.client.patch("/api/performers/0", json=change)
            assert re.search("is no source|has no", answer.json()["detail"]), change
        following = {"performer": 0, "subjects": [name]}
        assert site.client.put("/api/lab/following", json=following).status_code == 404
        assert site.client.get(f"/api/takes/{quote(name, safe='')}").status_code == 404
    assert "private" not in repr(site.show.settings())


def test_an_upload_lands_inside_whatever_it_is_called(site):
    for name in escapes(site, ".asf"):
        site.client.post("/api/files", params={"name": name}, content=SKELETON).raise_for_status()
        kept = site.client.post("/api/library/files", params={"file": name}, content=SKELETON)
        assert (site.root / kept.json()).resolve().is_relative_to(site.root / "library" / "files")
    assert len(list(site.root.glob("takes/skeletons/private*.asf"))) == 6


def test_a_link_is_followed_only_within_the_show(site):
    for shelf, route in (("takes", "takes"), (f"lab/{TODAY}/exports", f"lab/days/{TODAY}/exports")):
        link(site, f"{shelf}/out.c3d", site.outside / "private.c3d")
        link(site, f"{shelf}/in.c3d", site.root / "takes" / "own.mcap")
        assert site.client.get(f"/api/{route}/out.c3d").is_client_error
        (site.root / shelf / "out.c3d").unlink()
        assert site.client.get(f"/api/{route}/in.c3d").content == b"own"
    link(site, "matches/a.match", site.outside / "private.match")
    assert site.client.get("/matches/a.match", headers=VIEWER).status_code == 404


def test_a_page_that_walks_its_folder_names_a_link_out_and_reads_nothing(site):
    for name, route in (
        ("lab/day/a.c3d", "/api/lab/days/day/takes/a.c3d"),
        ("library/files/deep/a.c3d", "/api/library/spans?file=library/files/deep/a.c3d"),
        ("graphs/skeletons/a.asf", "/api/graphs"),
    ):
        link(site, name, site.outside / "private.c3d")
        assert site.client.get(route).json()["detail"].startswith(f"{name} is a link out")


def test_a_shelf_that_is_a_link_out_is_neither_read_nor_written(site):
    (site.root / "takes").rename(site.root / "old")
    for shelf in ("takes", "graphs", "lab"):
        link(site, shelf, site.outside)
    assert site.client.get("/api/takes").json() == []
    assert site.client.patch("/api/performers/0", json={"source": "private.graph"}).is_client_error
    for route in (
        "/api/actions/record",
        "/api/files?name=a.asf",
        "/api/graphs/files?name=a.asf",
        f"/api/lab/days/{TODAY}/files?name=a.c3d",
    ):
        assert "is a link out" in site.client.post(route, content=SKELETON).json()["detail"]


def test_a_show_that_is_itself_behind_a_link_works(tmp_path):
    (tmp_path / "disk").mkdir()
    link(SimpleNamespace(root=tmp_path), "show", tmp_path / "disk")
    folder = ShowFolder(tmp_path / "show")
    folder.unused("takes", "a", ".c3d").touch()
    assert [path.name for path in folder.takes()] == ["a.c3d"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("/home/ann/My Show (2)/a b.mp4: no such file.", "a b.mp4: no such file."),
        (
            "Failed ([Errno 2] No file: '/srv/ann's/x.task').",
            "Failed ([Errno 2] No file: 'x.task').",
        ),
        (r"C:\Users\Ann Lee\a.c3d is gone. Use D:/takes/b.c3d.", "a.c3d is gone. Use b.c3d."),
        (r"\\nas\lab\a.c3d or /mnt/b.c3d", "a.c3d or b.c3d"),
        ("postgresql+x://ann:***@db.lab:5432/cup: no driver.", "The database: no driver."),
        ("Send them to /ws/push/me, or mqtt://host/lab/ann. 5 m/s, and/or library/files/a.", None),
    ],
)
def test_a_whole_path_is_cut_to_its_last_name(text, shown):
    assert discreet(text) == (shown or text)


def test_viewers_hear_of_a_fault_without_its_folder_and_the_owner_with_it(site):
    fault = f"{site.root / 'takes' / 'a.mp4'}: cannot be read."
    site.show.performer(0).feed = Feed("a", SimpleNamespace(label="a", advice=fault, stop=int))
    site.show.cue_problem = fault
    status = site.show.status()
    assert status.notice == status.performers[0].message == "a.mp4: cannot be read."
    assert site.client.get("/api/metrics").json()["sources"][0]["status"]["message"] == fault


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["server", "file"])
def test_viewers_are_not_told_where_the_database_is(site, monkeypatch, kind):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Ours, and it never listens.
        url = f"postgresql://ann@127.0.0.1:{closed.getsockname()[1]}/cup"
        where = url if kind == "server" else str(site.outside / "private.toml")
        monkeypatch.setenv("BUNRAKU_LEAGUE_DB", where)
        for route in ("/leagues/", "/leagues/1", "/leagues/logs/1.match", "/coach"):
            answer = site.client.get(route, headers=VIEWER)
            assert answer.status_code == 503
            assert not re.search("127.0.0.1|ann@|outside", answer.text)
