"""The pages in Chromium, shown scenes and faults that the demo never has."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from scripted_show import GREEN, block, coloured, red

from bunraku.characters.character import Material
from bunraku.server.messages.stage import PerformerStatus, Status


def tallness(mask):
    return mask.any(axis=1).sum() / max(1, mask.any(axis=0).sum())


@pytest.mark.slow
def test_characters_of_any_size_and_look_share_the_stage(page, site, script, see):
    blue = io.BytesIO()
    Image.new("RGB", (2, 2), "blue").save(blue, "PNG")
    metal = Material(color=(1, 0, 0, 1), metallic=1.0, roughness=0.4)
    two = {"materials": (metal, GREEN), "face_materials": np.arange(12) % 2}
    textured = {"materials": (Material(texture=blue.getvalue()),), "uvs": np.zeros((8, 2))}
    script.add_character("giant", block(500, at=3000, **two))
    script.add_character("speck", block(0.002, **textured))
    script.add_performer("Ana", [0])
    script.add_performer("Ben", [1])
    page.goto(f"{site.url}/view")
    see(lambda now: all(coloured(now, channel).sum() > 1500 for channel in range(3)))
    assert page.complaints.console == []


def test_a_pose_shapes_the_mesh_and_a_still_stage_is_not_redrawn(page, site, script, see, tick):
    page.add_init_script("""
        const clear = WebGL2RenderingContext.prototype.clear;
        WebGL2RenderingContext.prototype.clear = function (mask) {
            window.drawn = true;
            clear.call(this, mask);
        };
    """)
    script.add_character("block", block())
    script.add_performer("Ana", [0])
    page.goto(f"{site.url}/view")
    see(lambda now: red(now).sum() > 5000 and tallness(red(now)) < 1)
    script.send_pose(stretch=1500, travel=(0, 4000))
    see(lambda now: tallness(red(now)) > 1.5 and not red(now)[0].any())
    tick(9, 9, 9)
    page.evaluate("window.drawn = false")
    tick(*[0.02] * 10)
    assert not page.evaluate("window.drawn")


def test_a_hand_without_a_character_is_drawn_large(page, site, script, see):
    script.add_performer("Ana", [], links=[(0, 1), (1, 2), (2, 3), (0, 99)])
    page.goto(site.url)
    expect(page.get_by_text("Drop a model on this page")).to_be_visible()
    script.send_points([(0, 1400, 0), (10, 1490, 0), (0, 1580, 0), (-32768, 0, 0)])
    see(lambda now: (now[50:250, 220:, 2] > 200).any(axis=1).sum() > 80)


def test_each_performer_has_a_state_and_names_stay_text(page, site, script, undrawn):
    name = "<b>Ana</b>"
    script.add_character("<i>block</i>", block())
    script.add_performer(name, [0])
    script.add_performer("Ben", [])
    refusal = {"detail": "It was taught other points."}
    page.route("**/performers/1/characters", lambda route: route.fulfill(status=409, json=refusal))
    page.goto(site.url)
    ana, ben = (page.get_by_role("listitem").nth(row) for row in range(2))
    expect(ana).to_contain_text(name)
    figures = {"rate": 30, "delay_ms": 1.25, "dropped": 0}
    states = [
        PerformerStatus(id=0, state="live", message="", **figures),
        PerformerStatus(id=1, state="lost", message="Plug <u>it</u> in.", **figures),
    ]
    script.socket.send('{"type": "of a later version"}')
    script.socket.send(b"\x09 of a later kind")
    script.socket.send(Status(performers=states, viewers=1).model_dump_json())
    script.send_pose(confidence=0.25)
    expect(ana).to_contain_text("25%")
    expect(ana).to_contain_text("30 Hz")
    expect(ben).to_contain_text("Lost")
    ben.get_by_role("button").press("Enter")
    expect(page.get_by_text("Plug <u>it</u> in.")).to_be_visible()
    page.keyboard.press("1")
    expect(page.get_by_role("log")).to_contain_text(refusal["detail"])
    expect(page.locator("b, i, u")).to_have_count(0)


def test_a_shape_that_fails_is_named_and_tried_again(page, site, script, see):
    for name in ("absent", "cut", "garbled"):
        script.add_character(name, block())
    script.add_performer("Ana", [0, 1, 2])
    sound = dict(script.files)
    del script.files["shape0.glb"]
    script.files["shape1.basis"] = sound["shape1.basis"][:-10]
    script.files["shape2.glb"] = b"not a mesh at all, by any means"
    page.goto(f"{site.url}/view")
    notices = page.get_by_role("status")
    expect(notices).to_contain_text("absent cannot be shown: the server answered 404")
    expect(notices).to_contain_text("cut cannot be shown: its basis is cut off")
    expect(notices).to_contain_text("garbled cannot be shown: its mesh cannot be read")
    script.files |= sound
    expect(notices).to_be_empty()
    see(lambda now: red(now).sum() > 5000)


def test_the_stage_returns_after_the_graphics_card_is_reset(page, site, script, see):
    script.add_character("block", block())
    script.add_performer("Ana", [0])
    page.goto(f"{site.url}/view")
    see(lambda now: red(now).sum() > 5000)
    card = page.locator("canvas").evaluate_handle(
        "canvas => canvas.getContext('webgl2').getExtension('WEBGL_lose_context')"
    )
    card.evaluate("card => card.loseContext()")
    expect(page.get_by_role("alert")).to_contain_text("graphics card was reset")
    card.evaluate("card => card.restoreContext()")
    expect(page.get_by_role("alert")).to_have_count(0)
    see(lambda now: red(now).sum() > 5000)


def test_a_newer_protocol_is_refused_in_words(page, site, script, undrawn):
    script.hello.protocol = 2
    page.goto(f"{site.url}/view")
    expect(page.get_by_role("status")).to_contain_text("It speaks protocol 2")


@pytest.mark.parametrize(
    ("script_name", "words"), [("index", "has not started"), ("ViewPage", "could not start")]
)
def test_a_script_that_cannot_run_leaves_a_reason(page, site, see, script_name, words):
    page.route(f"**/assets/{script_name}-*.js", lambda route: route.abort())
    page.goto(f"{site.url}/view")
    expect(page.get_by_role("alert")).to_contain_text(words)
    see(lambda now: (now[..., :3] > 150).all(axis=2).sum() > 200)


def test_the_transparent_view_puts_no_words_on_air(page, site, script):
    script.hello.protocol = 2
    page.goto(f"{site.url}/view?transparent=1")
    expect(page.get_by_role("status")).to_be_attached()
    page.wait_for_function("document.querySelector('canvas').width > 300")
    assert page.locator("body").inner_text() == ""
