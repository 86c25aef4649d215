"""Settings, takes, dropped files and keys, against the real demo."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from bunraku.capture import read_motion, write_motion
from bunraku.characters.cast import demo_performance

pytestmark = pytest.mark.usefixtures("undrawn")

DROP = """async ([name, address]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await (await fetch(address)).blob()], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def performers(server):
    return httpx.get(f"{server.url}/api/scene", trust_env=False).json()["performers"]


@pytest.mark.slow
def test_a_take_is_recorded_played_scrubbed_and_exported(page, demo, tmp_path):
    page.goto(demo.url)
    expect(page.get_by_text("Live", exact=True)).to_be_visible()
    page.keyboard.press("r")
    expect(button(page, "Record")).to_contain_text(re.compile(r"\d:(?!00)\d\d"))
    button(page, "Record").click()
    button(page, "Show takes").click()
    take = page.get_by_role("complementary").get_by_role("region").first
    button(take, "Play").click()

    playback = page.get_by_role("region", name="Playback")
    button(playback, "Pause").click()
    expect(button(playback, "Play")).to_be_visible()
    with page.expect_response(lambda answer: answer.request.method == "PATCH"):
        playback.get_by_role("slider").fill("0.7")
    (status,) = httpx.get(f"{demo.url}/api/status", trust_env=False).json()["performers"]
    assert status["playhead"]["position_s"] == pytest.approx(0.7, abs=0.1)
    button(playback, "Back to live").click()
    expect(playback).to_have_count(0)

    button(take, "Export").click()
    with page.expect_download() as download:
        button(take, "C3D").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert read_motion(path).names == demo_performance().names
    expect(button(take.get_by_role("group", name="horse"), "BVH")).to_have_count(0)
    with page.expect_download() as download:
        button(take.get_by_role("group", name="human"), "BVH").click()
    assert download.value.path().read_text().startswith("HIERARCHY")


def test_performers_are_added_set_up_renamed_and_removed(page, demo):
    page.goto(demo.url)
    button(page, "Settings").click()
    button(page, "Add a performer").click()
    card = page.get_by_role("complementary").get_by_role("region").nth(1)
    expect(button(card, "Face")).to_have_attribute("aria-pressed", "true")  # The human has one.
    button(card, "Face").click()
    expect(button(card, "Face")).to_have_attribute("aria-pressed", "false")
    card.get_by_role("switch", name="Seated").click()
    expect(card.get_by_role("switch", name="Seated")).to_be_checked()
    with page.expect_response(lambda answer: "promptness" in (answer.request.post_data or "")):
        card.get_by_role("slider").press("End")
    button(card, "Cape").click()
    expect(button(card, "Cape")).to_have_attribute("aria-pressed", "true")
    before = performers(demo)[1]["characters"]
    card.get_by_label("Name").fill("")
    card.get_by_label("Name").press_sequentially("Corin 2\n")  # C, R, N and 2 are also keys.
    expect(page.get_by_role("listitem").nth(1)).to_contain_text("Corin 2")
    added = performers(demo)[1]
    assert added["tracking"] == {"parts": ["body", "hands"], "mirror": True, "seated": True}
    assert (added["promptness"], added["characters"], added["cloth"]) == (1, before, "cape")
    expect(button(page, "Record")).to_have_attribute("aria-pressed", "false")

    button(card, "Remove Corin 2").click()
    button(page.get_by_role("dialog"), "Remove").click()
    expect(page.get_by_role("listitem")).to_have_count(1)
    button(page, "Close").click()
    page.keyboard.press("1")
    expect(page.get_by_role("button", pressed=True)).to_have_text([re.compile("horse")])
    page.keyboard.press("n")
    expect(page.get_by_role("button", pressed=True)).to_have_text([re.compile("sheep")])
    page.keyboard.press("c")
    expect(page.get_by_role("log")).to_contain_text("Recentred")


def test_dropped_files_join_the_show_or_say_why_not(page, demo, tmp_path):
    page.goto(f"{demo.url}/studio")
    expect(page.get_by_text("Who will you play?")).to_be_visible()
    page.evaluate(DROP, ["<b>notes.txt", "data:,Feed the horse."])
    expect(page.get_by_role("log")).to_contain_text("<b>notes.txt was not added: this kind of file")
    page.evaluate(DROP, ["dolly.puppet", "/api/cast/1/puppet"])
    expect(page.get_by_role("button", name="sheep 2")).to_be_visible()
    write_motion(demo_performance(), path := tmp_path / "dance.c3d")
    button(page, "Takes").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Add a motion file or a video").click()
    chooser.value.set_files(path)
    expect(page.get_by_role("region", name="dance.c3d")).to_be_visible()


def test_the_share_panel_says_how_to_reach_a_phone_or_shows_its_code(page, demo):
    page.goto(demo.url)
    button(page, "Share").click()
    expect(page.get_by_text("bunraku serve --lan")).to_be_visible()
    button(page, "Close").click()
    link = {"url": "https://stage.test/camera?name=me", "qr": "data:,"}
    links = dict.fromkeys(("camera", "control", "view"), link)
    page.route("**/api/links*", lambda route: route.fulfill(json=links))
    button(page, "Share").click()
    expect(page.get_by_alt_text("QR code: For the audience")).to_be_visible()
    expect(page.get_by_alt_text("QR code: A phone as the camera")).to_be_hidden()  # It is live.
    expect(page.get_by_alt_text("QR code: Remote control")).to_be_hidden()


@pytest.mark.parametrize("path", ["/", "/studio", "/camera"])
def test_a_viewers_link_is_told_that_it_only_watches(page, demo, path):
    page.route("**/api/**", lambda route: route.fulfill(status=401, json={"detail": "No token."}))
    page.goto(demo.url + path)
    expect(page.get_by_text("This link can only watch")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("Record|Settings|Use my"))).to_have_count(0)
