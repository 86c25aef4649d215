"""What Chromium shows while the source or the server dies, and that it comes back untouched."""

import contextlib
import socket
import sys

import httpx
import numpy as np
import pytest
from browser import Complaints, NoChromiumError, chromium, pixels, webcam_flags, write_webcam_clip
from playwright.sync_api import expect
from running import free_port, running
from small_show import puppet_file

from bunraku.capture import read_take
from bunraku.motion import BunrakuWarning

from . import rig

pytestmark = pytest.mark.slow

PATIENCE_MS = 120_000
LAN = "127.0.0.2"
ON_LAN = f"""
from bunraku.server.access import addresses
addresses.machine_addresses = lambda: [{LAN!r}]
from bunraku.server.cli import main
main()"""


@contextlib.contextmanager
def tab(*flags):
    with contextlib.ExitStack() as stack:
        try:
            browser = stack.enter_context(chromium(*flags))
        except NoChromiumError as error:
            pytest.skip(str(error))
        page = browser.new_page(viewport={"width": 480, "height": 480}, ignore_https_errors=True)
        page.set_default_timeout(PATIENCE_MS)
        complaints, loads = Complaints(page), []
        page.on("load", loads.append)
        yield page
        assert complaints.crashes == [] and len(loads) == 1


def read(page, text):
    expect(page.get_by_text(text).first).to_be_visible(timeout=PATIENCE_MS)


def see_the_bar_move(page):
    """Twice, as a notice that goes away changes the picture once."""
    stage = page.locator("canvas")
    expect(stage).to_have_attribute("aria-label", "On stage: bar", timeout=PATIENCE_MS)
    last, changes = None, 0
    for _ in range(40):
        now = pixels(page)[100:300, :, :3]
        changes += last is not None and (np.abs(now - last) > 30).any(axis=2).sum() > 100
        if changes == 2:
            return
        last = now
    pytest.fail("the bar stands still")


def test_the_stage_tells_of_a_dead_source_and_server_and_moves_again(home, tmp_path):
    port, wave, path = free_port(), rig.write_wave(tmp_path), tmp_path / "take.mcap"
    source = f"vicon://127.0.0.1:{port}"
    command = ("serve", "--source", source, "--puppet", puppet_file(), "--record", path)
    with tab() as page, contextlib.ExitStack() as vicon:
        vicon.enter_context(rig.replaying(wave, "vicon", "--port", port))
        with running(*command) as first, rig.crowd(first):
            page.goto(f"{first.url}/?rate=10")
            read(page, "Recording. Press R")
            vicon.close()
            read(page, "has gone away")
            vicon.enter_context(rig.replaying(wave, "vicon", "--port", port))
            read(page, "Recording. Press R")
        read(page, "The server is out of reach")
        with running(*command, port=first.port) as second, rig.crowd(second):
            read(page, "Recording. Press R")
            see_the_bar_move(page)
    for name, most_breaks in (("take.mcap", 1), ("take 2.mcap", 0)):
        with pytest.warns(BunrakuWarning, match="not closed"):
            assert len(rig.breaks(rig.frame_numbers(read_take(tmp_path / name)))) <= most_breaks


def test_a_phones_camera_is_live_again_after_the_server_is(home, tmp_path, real_data, monkeypatch):
    try:
        socket.create_server((LAN, 0)).close()
    except OSError:
        pytest.skip(f"{LAN} is no loopback address here")
    monkeypatch.setenv("BUNRAKU_MODELS", str(real_data / "models"))
    clip = write_webcam_clip(real_data / "footage/body/squats.mp4", tmp_path / "clip.mjpeg")
    flags = (*webcam_flags(clip), f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LAN}")
    show = ("serve", "--source", "push:me", "--lan", "--record", tmp_path / "take.mcap")
    command = [sys.executable, "-c", ON_LAN]
    with tab(*flags, "--use-fake-ui-for-media-stream") as page:
        with running(*show, command=command) as first:
            page.goto(httpx.get(f"{first.url}/api/links", trust_env=False).json()["camera"]["url"])
            page.get_by_role("button", name="Start the camera").click()
            read(page, "Live as")
        read(page, "The pictures do not reach the server")
        with running(*show, command=command, port=first.port) as second:
            read(page, "Live as")
            httpx.post(f"{second.url}/api/actions/record-stop", trust_env=False, timeout=60)
    assert np.isfinite(read_take(tmp_path / "take 2.mcap").points).any()
