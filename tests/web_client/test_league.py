"""The League page, from an empty show to a coach's saved orders and a result's broadcast."""

import re

from league_samples import played
from playwright.sync_api import expect
from running import running

from bunraku.sim import league

NAME = "<img src=x onerror=boom()>"


def test_a_league_is_started_coached_and_watched(page, undrawn, tmp_path):
    file = tmp_path / "leagues.db"
    with running("serve", "--source", "push:me", "--db", file) as server:
        page.goto(f"{server.url}/league")
        page.get_by_role("button", name="Start with the built-in teams").click()
        page.locator(".standings .club").first.click()
        page.get_by_label("Coach's name").fill(NAME)
        page.keyboard.press("Enter")
        link = page.get_by_label("Private link").input_value()
        secret, asked = link.partition("#")[2], []
        page.on("request", lambda request: asked.append(request.url))

        page.set_viewport_size({"width": 390, "height": 700})
        page.goto(link)
        players = page.locator(".pitch button")
        page.get_by_role("region", name="Line-up").get_by_label("Formation").select_option("5-4-1")
        expect(page.locator(".chances")).to_contain_text("likely than as saved")
        striker = players.last.locator("i").inner_text()
        players.last.press("Enter")
        players.nth(1).press("Enter")
        expect(players.nth(1).locator("i")).to_have_text(striker)
        page.get_by_role("radio", name="Attacking").check()
        page.get_by_label("Session 1").select_option("Set pieces")
        page.get_by_role("button", name="Save orders").click()
        expect(page.get_by_role("button", name="Saved")).to_be_visible()
        assert page.locator(".league").evaluate("it => it.scrollWidth <= it.clientWidth")

        with league.Database(file) as db:
            orders = league.preview(db, secret).orders
            played(db, rounds=1)
        assert (orders.tactics.formation, orders.tactics.mentality.word) == ("5-4-1", "attacking")
        assert (orders.eleven[1], orders.training.sessions) == (int(striker), ("set_pieces",))

        page.get_by_role("navigation", name="League").get_by_role("link").first.click()
        expect(page.locator(".standings .mine")).to_contain_text(NAME)
        assert not any(secret in url for url in [page.url, *asked])
        with page.expect_response(re.compile(r"[^?]*/leagues/logs/\d+\.match$")) as log:
            page.locator("a.result").first.click()
        assert log.value.ok
        expect(page).to_have_url(re.compile(r"/match\?log="))
