"""The Match page, on demand and live."""

import dataclasses
import re

import httpx
import pytest
from browser import pixels
from match_wire import EXHIBITION
from playwright.sync_api import expect
from running import running

from bunraku.sim.log import load_match, save_match, summarise
from bunraku.sim.record import RATE, EventType

NAME = "<img src=x onerror=boom()>"


@pytest.fixture(scope="module")
def record():
    whole = load_match(EXHIBITION, player_intentions=True)
    renamed = whole.teams[0].model_copy(update={"name": NAME})
    return dataclasses.replace(whole, teams=(renamed, whole.teams[1]))


@pytest.fixture(scope="module")
def server(record, home):
    """One match is on the air, and the same is kept as /matches/kept.match."""
    (home / "matches").mkdir()
    save_match(record, log := home / "matches/kept.match")
    with running("match", "watch", log, "--live") as started:
        yield started


def first_goal(record):
    return record.events["tick"][record.events["type"] == EventType.GOAL][0] / RATE


def position(page):
    return float(page.get_by_role("slider", name="Time").input_value())


def test_a_link_opens_on_a_goal_which_is_drawn_and_replayed(page, tick, see, server, record):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(f"{server.url}/match?log=/matches/kept.match&t={first_goal(record) - 1}")
    score = page.locator(".score-bug b")
    expect(score).to_have_text("0\N{EN DASH}0")
    see(lambda picture: (picture[60:330, :, 1] > picture[60:330, :, 2] + 15).mean() > 0.3, 0)
    tick(2)
    expect(score).not_to_have_text("0\N{EN DASH}0")
    expect(page.get_by_role("listitem").first).to_contain_text("Goal!")

    page.keyboard.press("ArrowRight")
    expect(page.locator(".lower-third")).to_contain_text("Goal")
    page.keyboard.press("ArrowRight")
    tick(0)
    expect(page.locator(".flag")).to_have_text("Replay")
    replay = pixels(page)
    page.keyboard.press("3")
    tick(0)
    expect(page.locator(".flag")).to_have_count(0)
    assert abs(pixels(page) - replay)[60:330].mean() > 5
    assert page.evaluate("(e => e.scrollWidth <= e.clientWidth)(document.querySelector('.remote'))")


def test_statistics_keys_links_and_files(page, undrawn, tick, server, record, tmp_path):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{server.url}/match?log=/matches/kept.match")
    expect(page.locator(".board")).to_contain_text(NAME)
    page.get_by_role("button", name="Stats").click()
    page.keyboard.press("End")
    summary = summarise(record)
    expect(page.locator(".board")).to_contain_text(
        "Full time{} \N{EN DASH} {}".format(*record.score)
    )
    for title in ("shots", "passes", "corners", "fouls", "offsides", "yellow_cards"):
        words = re.compile(f"^{title.replace('_', ' ')}", re.IGNORECASE)
        row = page.locator(".numbers dl > div").filter(has_text=words).locator("dd")
        expect(row).to_have_text([str(summary[side][title]) for side in ("home", "away")])
    shots = summary["home"]["shots"] + summary["away"]["shots"]
    expect(page.locator(".shot-map button")).to_have_count(shots)

    page.locator(".shot-map .goal").first.press("Enter")
    page.keyboard.press("m")
    page.keyboard.press(">")
    tick(0, 1)
    moment = first_goal(record)
    page.keyboard.press("l")
    expect(page.get_by_role("log")).to_contain_text("copied")
    link, t = page.evaluate("navigator.clipboard.readText()").split("&t=")
    assert link == f"{server.url}/match?log=/matches/kept.match"
    assert moment - 6 < float(t) == pytest.approx(position(page), abs=0.1)
    page.keyboard.press("h")
    expect(page.locator(".flag")).to_have_text("Highlights")

    page.get_by_role("button", name="Matches").click()
    (cut := tmp_path / "cut.match").write_bytes(EXHIBITION.read_bytes()[:999])
    page.locator("[type=file]").set_input_files(cut)
    expect(page.get_by_role("log")).to_contain_text("cut.match was not opened")
    page.locator("[type=file]").set_input_files(EXHIBITION)
    expect(page.locator(".board")).to_contain_text(load_match(EXHIBITION).teams[0].name)

    page.goto(f"{server.url}/match?log=//localhost/a.match")
    expect(page.get_by_text("only name a log on this server")).to_be_visible()


def test_a_late_viewer_joins_live_goes_back_and_sees_the_end(page, undrawn, server):
    page.goto(f"{server.url}/match")
    expect(page.locator(".flag")).to_have_text("Live")
    page.wait_for_function("document.querySelector('.seek input').value > 11")  # Past a block.
    page.reload()
    expect(page.locator(".score-bug time")).to_have_text(re.compile(r"^(?!00:0)"))
    expect(page.get_by_role("listitem").last).to_contain_text("kick off the match")
    page.keyboard.press("Space")
    page.keyboard.press("Home")
    expect(page.locator(".score-bug time")).to_have_text("00:00")
    page.get_by_role("button", name="Go live").click()
    expect(page.locator(".flag")).to_have_text("Live")
    assert position(page) > 10

    httpx.delete(f"{server.url}/api/match", trust_env=False, timeout=60)
    expect(page.locator(".board")).to_contain_text("Ended early")
