"""The Library page, from its first opening to a template that is bound to an action."""

import re

from playwright.sync_api import expect
from running import running

from bunraku.capture import read_take, write_motion
from bunraku.characters.cast.human import make_move


def test_from_a_folder_to_an_exported_hit_and_a_bound_template(page, see, home, tmp_path):
    (folder := tmp_path / "Monday").mkdir()
    write_motion(make_move("kick", seed=9, mirrored=True), folder / "other foot.bvh")
    (folder / "broken.c3d").write_text("no motion")
    (home / "show.toml").write_text('cast = ["caterpillar"]')
    page.set_viewport_size({"width": 1000, "height": 600})
    page.emulate_media(reduced_motion="reduce")  # Drawing in software is most of the cost.
    first, query = (page.get_by_label(name, exact=True) for name in ("Hit 1", "Query"))

    def both_colours_stand(picture):
        red, _, blue, _ = picture[110:220, 210:780].transpose(2, 0, 1)
        return min((red > blue + 60).sum(), (blue > red + 60).sum()) > 200

    with running("serve") as server:
        page.goto(f"{server.url}/library")
        expect(first).to_contain_text("Rehearsal", timeout=300_000)  # Kernels may be compiling.
        see(both_colours_stand, 0.1)

        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Add a folder").click()
        chooser.value.set_files(folder)
        expect(page.locator(".skipped")).to_contain_text("broken.c3d")
        page.get_by_role("button", name=re.compile("^Monday")).click()
        page.get_by_role("button", name=re.compile("^other foot")).click()
        expect(query).to_contain_text("other foot")
        page.keyboard.press("m")
        expect(first).to_contain_text("mirrored")
        expect(page.locator(".spans")).to_have_text("kick")

        box = page.get_by_label("Feature matrix").bounding_box()
        page.mouse.move(box["x"] + 0.2 * box["width"], box["y"] + 20)
        page.mouse.down()
        page.mouse.move(box["x"] + 0.9 * box["width"], box["y"] + 20, steps=2)
        page.mouse.up()
        expect(query).to_contain_text(re.compile(r"0\.[3-7] to"))
        start, end = map(float, re.findall(r"([\d.]+) to ([\d.]+) s", first.inner_text())[0])
        first.get_by_role("button", name="Export").click()
        with page.expect_download() as download:
            page.get_by_role("menuitem", name="BVH").click()
        download.value.save_as(tmp_path / "hit.bvh")
        assert abs(len(read_take(tmp_path / "hit.bvh")) / 60 - (end - start)) < 0.15

        page.keyboard.press("q")
        page.get_by_label("Name of the move").fill("<b>left</b>")
        page.keyboard.press("Enter")
        action = page.get_by_label("Action of <b>left</b>")
        with page.expect_response("**/bindings"):
            action.select_option(label="Switch to caterpillar")
        expect(action).to_have_class("bound")
        assert server.interrupt() in (0, 130) and "Traceback" not in server.output()
    assert '"<b>left</b>"' in (home / "show.toml").read_text()
