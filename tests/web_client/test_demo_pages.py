"""The pages in Chromium, against the real demo."""

import re

import httpx
import numpy as np
import pytest
from browser import OLDER_BROWSER
from playwright.sync_api import expect
from running import running

CREATURES = "On stage: horse, sheep, caterpillar"


@pytest.fixture(autouse=True)
def creatures(demo):
    choose(demo, [0, 1, 2])


def choose(server, characters):
    url = f"{server.url}/api/performers/0/characters"
    httpx.put(url, json={"characters": characters}, trust_env=False).raise_for_status()


def change(server, **fields):
    httpx.patch(f"{server.url}/api/performers/0", json=fields, trust_env=False).raise_for_status()


def expect_on_stage(page, label):
    expect(page.locator("canvas")).to_have_attribute("aria-label", label)


def lit(picture):
    """The pixels of warm, bright things, which only creatures are when no control shows."""
    return (picture[..., 0] > 130) & (picture[..., 0] > picture[..., 2]) & (picture[..., 3] > 0)


def upper(picture):
    """Between the camera's button and the controls."""
    return picture[100:230]


def test_the_stage_draws_the_performer_and_moving_creatures_and_switches_them(page, demo, see):
    page.goto(f"{demo.url}/?rate=5")
    expect_on_stage(page, CREATURES)
    expect(page.get_by_text("Live", exact=True)).to_be_visible()
    expect(page.get_by_role("listitem")).to_contain_text(re.compile(r"\d+%.*\d+ Hz.*\d ms"))
    see(lambda now: ((upper(now)[..., 2] > 200) & (upper(now)[..., 0] < 170)).sum() > 20)
    first = see(lambda now: lit(upper(now)).sum() > 800)
    see(lambda now: (lit(upper(now)) != lit(upper(first))).sum() > 300)

    page.get_by_role("button", name="caterpillar").click()
    expect_on_stage(page, "On stage: caterpillar")
    expect(page.get_by_role("button", pressed=True)).to_have_text([re.compile("caterpillar")])
    see(lambda now: (now[..., 1] > np.maximum(now[..., 0], now[..., 2]) + 25)[50:270].sum() > 300)
    page.keyboard.press("2")
    expect_on_stage(page, "On stage: sheep")
    page.keyboard.press("0")
    expect_on_stage(page, f"{CREATURES}, human, face")
    assert page.complaints.console == []


@pytest.fixture
def held(demo):
    """The performer stands still, so that only a mood can change the picture."""
    change(demo, paused=True, position_s=0)
    yield
    change(demo, paused=False, mood={})


@pytest.mark.slow
def test_a_mood_key_changes_the_face_and_sliders_add_to_it(page, demo, see, held):
    def changed(now):
        return (np.abs(now - neutral)[60:300, 420:] > 40).any(axis=2).sum()

    def mood():
        scene = httpx.get(f"{demo.url}/api/scene", trust_env=False).json()
        return scene["performers"][0]["mood"]

    choose(demo, [4])
    page.set_viewport_size({"width": 800, "height": 640})
    page.goto(f"{demo.url}/?rate=5&quality=full")
    expect_on_stage(page, "On stage: face")
    surprise = page.get_by_role("button", name="Surprise")
    expect(surprise).to_be_visible()
    see(lambda now: lit(now).sum() > 2000)
    neutral = see(lambda now: lit(now).sum() > 2000)
    page.keyboard.press("Shift+Digit3")
    expect(surprise).to_have_attribute("aria-pressed", "true")
    see(lambda now: changed(now) > 300)
    page.keyboard.press("Shift+Digit0")
    see(lambda now: changed(now) < 100)
    expect_on_stage(page, "On stage: face")

    surprise.click()
    expect(surprise).to_have_attribute("aria-pressed", "true")
    page.get_by_title("Sliders for the face").click()
    with page.expect_response(lambda answer: answer.request.method == "PATCH"):
        page.get_by_role("slider", name="Jaw drop").fill("0.5")
    assert mood() == {"surprise": 1, "AU26": 0.5}
    with page.expect_response("**/api/actions/recentre?performer=0"):
        page.get_by_role("button", name="Set neutral face").click()
    expect(page.get_by_role("log")).to_contain_text("now the neutral one")


def test_a_late_joiner_sees_the_present_scene_without_controls(page, demo, see):
    choose(demo, [0, 1])
    page.goto(f"{demo.url}/view")
    expect_on_stage(page, "On stage: horse, sheep")
    picture = see(lambda now: min(lit(now)[:, :320].sum(), lit(now)[:, 320:].sum()) > 1000)
    assert (picture[..., 3] == 255).all()
    expect(page.locator("button, a")).to_have_count(0)


def test_the_transparent_view_has_nothing_but_creatures_even_in_an_older_browser(page, demo, see):
    page.add_init_script(OLDER_BROWSER)
    page.goto(f"{demo.url}/view?transparent=1")
    expect_on_stage(page, CREATURES)
    alpha = see(lambda now: lit(now).sum() > 2000)[..., 3]
    assert (alpha == 0).mean() > 0.7
    assert not any(edge.any() for edge in (alpha[0], alpha[-1], alpha[:, 0], alpha[:, -1]))
    assert ((alpha > 0) & (alpha < 255)).sum() < (alpha == 255).sum() / 2  # Edges, and no haze.
    assert page.complaints.console == []


def test_without_webgl_the_page_says_so_and_the_controls_work(page, demo, undrawn):
    page.goto(demo.url)
    expect(page.get_by_role("alert")).to_contain_text("needs WebGL 2")
    page.get_by_role("button", name="sheep").click()
    expect(page.get_by_role("button", pressed=True)).to_have_text([re.compile("sheep")])


def test_the_controls_fit_a_phone(page, demo, undrawn):
    page.set_viewport_size({"width": 340, "height": 640})
    page.goto(demo.url)
    expect(page.get_by_role("button", name="Record")).to_be_enabled()
    for control in page.locator("button, a, .reading, .next-step").all():
        control.evaluate("tab => tab.closest('nav') && tab.scrollIntoView()")  # Tabs may scroll.
        expect(control).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_the_page_rejoins_a_restarted_server(page, see):
    with running("demo") as first:
        choose(first, [1])
        page.goto(f"{first.url}/view")
        expect_on_stage(page, "On stage: sheep")
    expect(page.get_by_role("status")).to_contain_text("Reconnecting")
    with running("demo", port=first.port):
        expect_on_stage(page, CREATURES)
        expect(page.get_by_role("status")).to_be_empty()
        before = see(lambda now: lit(now).sum() > 2000)
        see(lambda now: (lit(now) != lit(before)).sum() > 300)
