"""The lab technician's day, on a replayed stream."""

import re
import subprocess

import pytest
from lab_samples import truth
from playwright.sync_api import expect
from running import BUNRAKU, free_port, running

from bunraku.calibration.cameras import read_rig
from bunraku.capture import read_take, write_motion


@pytest.fixture
def stream(tmp_path):
    write_motion(truth(), path := tmp_path / "exercise.c3d")
    port = free_port()
    words = ["replay", path, "--as", "vicon", "--unlabeled", "--port", str(port)]
    with subprocess.Popen([*BUNRAKU, *words], stdout=subprocess.DEVNULL) as replay:
        yield f"vicon://127.0.0.1:{port}"
        replay.kill()


def test_from_a_stream_to_an_exported_take(page, home, stream, tmp_path):
    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    (home / "show.toml").write_text('cast = ["caterpillar"]')
    page.set_viewport_size({"width": 1000, "height": 640})
    page.add_init_script("""const real = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind) {
            return kind === "2d" ? real.call(this, kind) : null; }""")
    figures, legend = page.locator(".figures"), page.locator(".legend")
    next_step = page.locator("[aria-current=step] > button")
    with running("serve") as server:
        page.goto(f"{server.url}/lab")
        page.get_by_label("Stream, such as").fill(stream)
        press("Connect")
        expect(figures).to_contain_text("Markers44")
        expect(next_step).to_contain_text("Calibrate the subject")

        with page.expect_file_chooser() as chooser:
            press("Add files")
        chooser.value.set_files(tmp_path / "exercise.c3d")
        expect(page.get_by_label("Plot of Fz1")).to_be_visible()
        page.get_by_label("Subject's name").fill("Ann")
        press("Calibrate from this take")
        expect(page.locator(".report")).to_contain_text("Left knee")
        press("Live stream")
        expect(figures).to_contain_text(re.compile(r"Labeled(9\d|100)"))

        page.get_by_label("Next take").fill("Walk 1")
        press("Record")
        page.get_by_role("button", name=re.compile("Stop 0:0[1-9]")).click()
        knee = page.locator(".rows button", has_text="LKNE")
        knee.click()  # It has been labeled unasked.
        expect(page.get_by_label("Next take")).to_have_value("Walk 2")
        press("Unlabel")
        expect(knee).not_to_contain_text("100 %")
        press("Undo")
        expect(knee).to_contain_text(re.compile(r"(9\d|100) %"))
        expect(legend).to_contain_text(re.compile(r"Faults \d"))

        page.locator(".checklist li > button", has_text="Export").click()
        press("BVH")
        page.get_by_label("Up axis").select_option("z")
        press("Export take")
        with page.expect_download() as download:
            page.get_by_role("link", name="Walk 1.c3d").click()
        download.value.save_as(tmp_path / "walk.c3d")
        expect(next_step).to_contain_text("Import it")

        page.locator(".checklist li > button", has_text="Calibrate cameras").click()
        press("Try simulated cameras")
        picture = page.get_by_role("listitem", name="cam_01")
        press("Mask reflections")
        expect(picture).to_contain_text(re.compile("Masked[12]"))
        press("Wave the wand")
        expect(picture).to_contain_text(re.compile(r"Covered[2-9]\d %"))
        press("Calibrate")
        expect(picture).to_contain_text(re.compile(r"Error0\.\d\d px"))
        press("Set the floor")
        expect(figures).to_contain_text("Usable volume")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the rig").click()
        assert len(read_rig(download.value.path())) == 8
        press("Leave the simulation")
        expect(page.get_by_label("Stream, such as")).to_have_value(stream)
        expect(page.get_by_role("checkbox", name="Ann")).to_be_checked()
        assert "Traceback" not in server.output()
    take = read_take(tmp_path / "walk.c3d")
    assert take.names == truth().names and take.axes.up == "z" and take.timecode
