"""The six steps of the Graphs page."""

import re

from browser import pixels
from playwright.sync_api import expect
from running import running

from bunraku.capture import write_motion
from bunraku.server.graphs.project import built_in


def blue_pixels(page):
    red, green, blue, _ = pixels(page)[80:380, 300:].transpose(2, 0, 1)
    return ((blue > 130) & (green > 110) & (red < 80)).sum()


def test_from_a_dropped_clip_to_a_floor_of_dancers(page, home, tmp_path):
    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    write_motion(built_in().files["stroll"], tmp_path / "stroll.bvh")
    (home / "show.toml").write_text('cast = ["caterpillar"]')
    page.set_viewport_size({"width": 900, "height": 600})
    # WebGL in software is slow, so the dancers are drawn only at the end.
    page.add_init_script("""const real = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
            return kind === "2d" || location.hash ? real.call(this, kind, ...rest) : null; }""")
    titles, charts = page.locator(".chart h3"), page.get_by_label("The graph of")
    with running("serve") as server:
        page.goto(f"{server.url}/graphs")
        expect(charts.last).to_have_attribute("data-lit", re.compile(r"\d+"))

        with page.expect_file_chooser() as chooser:
            press("Add files")
        chooser.value.set_files(tmp_path / "stroll.bvh")
        expect(titles).to_have_text([re.compile("^body")])
        page.keyboard.press("2")
        expect(page.locator(".reel")).to_contain_text(re.compile(r"Frame [1-9]"))

        page.keyboard.press("3")
        page.get_by_label("Pick joints").select_option("Spine")
        page.get_by_label("Name", exact=True).fill("top")
        press("Make a group")
        expect(titles.last).to_contain_text("top")

        page.keyboard.press("4")
        expect(page.get_by_label("The distance matrix")).to_have_attribute("width", "400")
        page.get_by_label("Gap").fill("40")
        expect(titles.first).to_contain_text(re.compile(r"^body1?\d nodes"))

        whole = titles.first.text_content()
        charts.first.focus()
        for key in ("ArrowRight", "ArrowRight", "Shift+ArrowUp"):
            page.keyboard.press(key)
            expect(page.get_by_role("button", name="Delete the node")).to_be_visible()
        expect(page.get_by_role("button", name="Tidy up")).to_be_enabled()
        page.keyboard.press("Delete")
        expect(titles.first).not_to_have_text(whole)
        page.keyboard.press("z")
        expect(titles.first).to_have_text(whole)

        page.keyboard.press("6")
        page.get_by_label("Balance limit").fill("0.4")
        page.get_by_label("On the floor").fill("2")
        expect(page.locator(".figures")).to_contain_text("Collisions")
        page.get_by_label("Project's name").fill("Stroll")
        press("Save")
        expect(page.get_by_role("log")).to_contain_text("graphs/Stroll.graph")

        page.goto("about:blank")
        page.goto(f"{server.url}/graphs#drawn")
        expect(page.locator(".figures")).to_contain_text("Collisions")
        assert any(blue_pixels(page) > 20 for _ in range(10))  # The first dancer's legs.
        page.keyboard.press("6")
        page.get_by_label("The dancers").click(position={"x": 400, "y": 300})
        expect(page.get_by_role("button", name="Free")).to_be_enabled()
        assert "Traceback" not in server.output()
