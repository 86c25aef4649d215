"""A person plays in the live match: by webcam, by keys and by gamepad."""

import re
import time

import cv2
import httpx
import numpy as np
import pytest
from browser import webcam_flags
from match_wire import read_rows
from playwright.sync_api import expect
from running import running
from websockets.sync.client import connect

from bunraku.sim.log import decode_match
from bunraku.sim.record import EventType

HIP, CROTCH_X = (360, 600), 314  # Pixels of the first picture of squats.mp4.
GAMEPAD = """
    window.pad = {index: 0, axes: [0, -1], buttons: [{pressed: false}]};
    navigator.getGamepads = () => [window.pad];
"""


def swing_leg(picture, degrees):
    """The footage has no kick, so a standing woman's leg is cut out and turned about her hip."""
    leg = np.zeros(picture.shape[:2], np.uint8)
    outline = [(CROTCH_X, 600), (412, 600), (385, 960), (425, 1020), (CROTCH_X, 1020)]
    cv2.fillPoly(leg, [np.array(outline)], 1)
    behind = np.where(
        leg[..., None] & (np.arange(len(leg)) > 660)[:, None, None], picture[:, 140:141], picture
    )
    leg &= (picture[..., 1] < 90) | (np.arange(len(leg)) > 945)[:, None]
    turn = cv2.getRotationMatrix2D(HIP, degrees, 1)
    moved, mask = (cv2.warpAffine(each, turn, leg.shape[::-1]) for each in (picture, leg))
    return np.where(mask[..., None], moved, behind)


def side_to_kick_off(server):
    with connect(server.socket_url("/ws/match"), proxy=None, max_queue=None) as socket:
        rows = read_rows(next(each for each in socket if isinstance(each, bytes)))
    places = rows.values[0, 17:].reshape(-1, 3)[:, :2].astype(float)
    return rows.shirts[np.hypot(*places.T).argmin()][0]


@pytest.fixture(scope="module")
def camera_flags(real_data, tmp_path_factory):
    reader = cv2.VideoCapture(str(real_data / "footage/body/squats.mp4"))
    standing = reader.read()[1]
    reader.release()
    angles = [0] * 24 + [15, 30] + [45] * 14 + [30, 15]
    pictures = {each: cv2.resize(swing_leg(standing, each), (272, 480)) for each in set(angles)}
    clip = tmp_path_factory.mktemp("webcam") / "kick.mjpeg"
    # She sways by a pixel, since the page takes a repeated picture for a frozen camera.
    frames = (np.roll(pictures[each], at % 3, axis=1) for at, each in enumerate(angles))
    clip.write_bytes(b"".join(cv2.imencode(".jpg", each)[1].tobytes() for each in frames))
    return [*webcam_flags(clip), "--use-fake-ui-for-media-stream"]


@pytest.mark.slow
def test_a_webcam_kicks_and_keys_and_a_gamepad_join(page, undrawn, real_data, monkeypatch):
    def button(name):
        return page.get_by_role("button", name=name)

    def until(condition):
        deadline = time.monotonic() + 60
        while not condition(seats := client.get("/api/match/seats").json()):
            assert time.monotonic() < deadline, seats
            time.sleep(0.1)
        return seats

    monkeypatch.setenv("BUNRAKU_MODELS", str(real_data / "models"))
    page.add_init_script(GAMEPAD)
    with (
        running("serve") as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        page.goto(f"{server.url}/match?rate=2")
        button(re.compile("^Play$")).and_(page.locator(".tabs *")).click(timeout=300_000)
        button("Use my camera").click()
        page.get_by_label("Team").select_option(index=1)
        button("Play by keyboard").click()
        expect(page.locator(".seat")).to_contain_text("Playing")
        page.keyboard.down("e")
        page.keyboard.press("Space")
        until(lambda seats: seats[0]["stick"]["chase"] > 0.5 and seats[0]["swings"] == 1)
        page.keyboard.up("e")
        page.get_by_label("Player", exact=True).select_option(index=1)
        button("Play by gamepad 1").click()
        page.evaluate("pad.buttons[0].pressed = true")
        until(lambda seats: len(seats) == 2 and seats[1]["swings"] == 1 and seats[1]["playing"])

        until(lambda _: client.get("/api/status").json()["performers"][0]["state"] == "live")
        client.post("/api/match", json={"replace": True})
        expect(page.locator(".seat")).to_have_count(0)
        expect(page.get_by_label("Team")).to_have_value("0")
        page.get_by_label("Team").select_option(index=side_to_kick_off(server))
        button("Play by body").click()
        card = page.locator(".seat")
        expect(card).to_contain_text("Playing", timeout=300_000)  # The human may be sculpted first.
        expect(card.locator("output")).not_to_have_text("0 kicks", timeout=300_000)
        hers = client.get("/api/match/seats").json()[0]
        client.delete("/api/match")
        record = decode_match(client.get(client.get("/api/match").json()["kept"][0]).content)
        events = record.events[record.events["tick"] == hers["last_kick"]]
        (kick,) = events[np.isin(events["type"], (EventType.PASS, EventType.SHOT))]
        assert kick["side"] == hers["side"]
        assert "Traceback" not in server.output()
