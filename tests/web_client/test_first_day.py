"""From a webcam to an exported take, with footage of a real hand as the webcam."""

import base64
import io
import re

import httpx
import numpy as np
import pytest
from browser import webcam_flags, write_webcam_clip
from PIL import Image
from playwright.sync_api import expect
from running import running

KEPT_SLOTS = 3


@pytest.fixture(scope="module")
def camera_flags(real_data, tmp_path_factory):
    footage = real_data / "footage" / "hand" / "asl_hand.mp4"
    clip = write_webcam_clip(footage, tmp_path_factory.mktemp("webcam") / "hand.mjpeg")
    return [*webcam_flags(clip), "--use-fake-ui-for-media-stream"]


@pytest.fixture
def server(real_data, monkeypatch):
    monkeypatch.setenv("BUNRAKU_MODELS", str(real_data / "models"))
    with running("serve") as started:
        yield started


def silhouette(image):
    png = base64.b64decode(image.get_attribute("src").partition(",")[2])
    return np.asarray(Image.open(io.BytesIO(png)))[..., 3] > 0


def coat(picture):
    """The horse's brown, which no control has."""
    red, green, blue = picture[100:250, 170:, :3].transpose(2, 0, 1)
    return (red > 100) & (red > 1.5 * green) & (green > 1.5 * blue)


@pytest.mark.slow
def test_a_hand_teaches_a_horse_performs_records_and_exports(page, server, see, tmp_path):
    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    page.goto(f"{server.url}/?rate=5")
    expect(page.get_by_text("Press “Use my camera”")).to_be_visible()
    button("horse").click()
    button("Settings").click()
    expect(button("Hands")).to_have_attribute("aria-pressed", "false")
    for part, pressed in (("Hands", "true"), ("Body", "false")):
        button(part).click()
        expect(button(part)).to_have_attribute("aria-pressed", pressed)
    button("Close").click()
    button("Use my camera").click()
    page.get_by_role("link", name="Teach it in the Studio").click()

    cards = page.get_by_role("button", name=re.compile(r"^\d+, "))
    expect(cards.nth(KEPT_SLOTS)).to_be_visible()
    for at in range(cards.count() - 1, KEPT_SLOTS - 1, -1):  # Each would cost a countdown.
        httpx.delete(f"{server.url}/api/studio/slots/{at}", trust_env=False).raise_for_status()
    expect(cards).to_have_count(KEPT_SLOTS)
    rest, other = (silhouette(cards.nth(at).locator("img")) for at in (0, 1))
    assert 0.05 < rest.mean() < 0.6
    assert (rest != other).mean() > 0.03
    cards.first.click()
    button("Start").click()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"\d"))
    expect(button("Trying")).to_be_visible()
    button("Save").click()
    page.get_by_role("link", name="Perform").click()

    expect(page.locator("canvas")).to_have_attribute("aria-label", "On stage: My horse")
    page.keyboard.press("r")
    first = coat(see(lambda now: coat(now).sum() > 300))
    see(lambda now: (coat(now) != first).sum() > 200)
    expect(button("Record")).to_contain_text(re.compile(r"\d:(?!0[0-3])\d\d"))
    page.keyboard.press("r")
    page.get_by_role("button", name="Choose a camera").click()
    page.get_by_role("menuitem", name="Turn my camera off").click()

    button("Takes").click()
    button("Export").click()
    with page.expect_download() as download:
        page.get_by_role("group", name="My horse").get_by_role("button", name="NPZ").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    vertices = np.load(path)["vertices"]
    assert np.isfinite(vertices).all()
    assert np.ptp(vertices, axis=0).max() > 0.05 * np.ptp(vertices[0], axis=0).max()
    assert page.complaints.console == []
