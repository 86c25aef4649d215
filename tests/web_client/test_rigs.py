"""Rigs, VRM and cloth in Chromium, posed frame by frame."""

import json
import struct
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import pytest
from browser import OLDER_BROWSER, pixels
from playwright.sync_api import expect
from scripted_show import GREEN, block, cloth_block, coloured, red, rig_block

from bunraku.characters.rig.assembly import assemble_glb
from bunraku.characters.rig.parts import Part
from bunraku.characters.rig.reading import read_rig
from bunraku.motion import Skeleton

UPRIGHT, BENT = (0, 0, 0, 1), (0, 0, -(0.5**0.5), 0.5**0.5)
BOX = [(-10, 0, -10), (10, 180, 10)]


@pytest.fixture(autouse=True)
def small(page):
    page.set_viewport_size({"width": 400, "height": 300})


def signal_post():
    """In centimetres: a red post, and above it a green arm that a morph target makes thick."""

    def part(name, joint, mesh, **morphs):
        return Part(name, mesh, np.full((8, 4), joint), np.tile([1.0, 0, 0, 0], (8, 1)), morphs)

    post = block((20, 110, 20), at=(0, 55, 0))
    arm = block((20, 70, 20), at=(0, 145, 0), materials=(GREEN,))
    offsets = np.array([[0.0, 0, 0], [0, 110, 0]])
    skeleton = Skeleton(("post", "arm"), np.array([-1, 0]), offsets)
    parts = [part("post", 0, post), part("arm", 1, arm, thick=arm.vertices * (1, 0, 0))]
    return assemble_glb("signal", skeleton, parts)


@contextmanager
def edited(glb):
    """Change its `json` within, and find the result in its `glb` afterwards."""
    end = 20 + int.from_bytes(glb[12:16], "little")
    yield (model := SimpleNamespace(json=json.loads(glb[20:end])))
    text = json.dumps(model.json).encode()
    text += b" " * (-len(text) % 4)
    lengths = struct.pack("<2I", 20 + len(text) + len(glb[end:]), len(text))
    model.glb = glb[:8] + lengths + b"JSON" + text + glb[end:]


def green(picture):
    return coloured(picture, 1)


def extent(mask):
    return mask.any(axis=0).sum(), mask.any(axis=1).sum()


def open_view(page, site, names):
    page.goto(f"{site.url}/view?quality=full")
    expect(page.locator("canvas")).to_have_attribute("aria-label", f"On stage: {names}")


def test_one_rig_takes_two_performers_poses_and_passes_between_them(page, site, script, see, tick):
    script.add_rig("signal", signal_post(), BOX, turning=[1], sliding=[1], morphs=[(3, 0)])
    script.add_performer("Ana", [0])
    script.add_performer("Ben", [0])
    open_view(page, site, "signal, signal")
    rest = see(lambda now: green(now)[:, :200].sum() > 500 < green(now)[:, 200:].sum())
    width, height = extent(green(rest)[:, :200])

    def send(rotation):
        ana = rig_block([rotation], [(0, 110, 0)], [0])
        script.send(ana, rig_block([UPRIGHT], [(0, 60, 20)], [1], ids=(0, 1)))

    send(UPRIGHT)
    tick(0.2)
    ben = pixels(page)[:, 200:]
    assert extent(green(ben))[0] > 1.5 * width
    assert extent(red(ben))[1] < 0.7 * extent(red(rest))[1]  # The arm has slid down over it.

    # At five poses a second, the arm is on its way between two of them. The sign is of no account.
    send(-np.array(BENT))
    tick(0.11)
    across, up = extent(green(pixels(page))[:, :200])
    assert across == pytest.approx(up, rel=0.2)
    tick(0.2)
    assert extent(green(pixels(page))[:, :200])[0] == pytest.approx(height, rel=0.15)
    assert page.complaints.console == []


def test_cloth_shows_from_both_sides_with_its_rod_and_comes_off(page, site, script, see):
    def teal(picture):
        return (picture[..., 1] > picture[..., 0] + 40) & (picture[..., 2] > picture[..., 0] + 40)

    script.add_rig("signal", signal_post(), BOX)
    script.add_performer("Ana", [0])
    open_view(page, site, "signal")
    y, x = np.mgrid[170:110:7j, 30:120:9j]
    grid = np.stack([x, y, 5 * np.sin(x / 15)], axis=-1)
    for side in (1, -1):
        flag = cloth_block(3, grid * (side, 1, 1), [[(30 * side, 0, 0), (30 * side, 175, 0)]])
        script.send(rig_block(cloth=flag, travel=(900, 0)))
        half = see(lambda now, side=side: teal(now)[:, ::side][:, 220:].sum() > 1000)[:, ::side]
        rod = half[170:230, 220:260]
        assert (rod[..., 0] > rod[..., 2] + 40).any(axis=1).all()
    script.send(rig_block(travel=(900, 0)))
    see(lambda now: not teal(now).any())
    assert page.complaints.console == []


@pytest.mark.parametrize("extension", ["VRMC_node_constraint", "VRMC_springBone"])
def test_a_vrm_1_moves_a_bone_that_no_pose_names(page, site, script, see, extension):
    with edited(signal_post()) as model:
        nodes, version = model.json["nodes"], {"specVersion": "1.0"}
        nodes += [{"name": "lever"}, {"name": "tip", "translation": [0, 0.1, 0]}]
        nodes[0]["children"].append(4)
        nodes[1]["children"] = [5]
        gale = {"node": 1, "gravityPower": 50, "gravityDir": [1, 0, 0]}
        springs = version | {"springs": [{"joints": [gale, {"node": 5}]}]}
        model.json["extensions"] = {"VRMC_vrm": version, "VRMC_springBone": springs}
        model.json["extensionsUsed"] = ["VRMC_vrm", extension]  # The other is then not read.
        follows = version | {"constraint": {"rotation": {"source": 4}}}
        nodes[1]["extensions"] = {"VRMC_node_constraint": follows}
    script.add_rig("signal", model.glb, BOX, turning=[4])
    script.add_performer("Ana", [0])
    open_view(page, site, "signal")
    script.send(rig_block([BENT]))
    see(lambda now: extent(green(now))[0] > 2 * extent(green(now))[1])


def test_a_vrm_that_three_vrm_cannot_load_shows_as_gltf(page, site, script, see):
    with edited(signal_post()) as model:
        model.json["extensions"] = {"VRM": {"materialProperties": 7}}
    script.add_rig("old", model.glb, BOX)
    script.add_performer("Ana", [0])
    with page.expect_console_message(lambda line: "without its toon shading" in line.text):
        open_view(page, site, "old")
    see(lambda now: red(now).sum() > 1000)


@pytest.mark.slow
def test_travel_swings_a_vrms_hair_even_in_an_older_browser(page, site, script, tick, real_data):
    def stand_and_run(member):
        script.hello.scene.performers[0].characters = [member.id]
        script.socket.send(script.hello.model_dump_json())
        expect(page.locator("canvas")).to_have_attribute("aria-label", f"On stage: {member.name}")
        script.send(rig_block(ids=(member.id, 0)))
        tick(9, 9)
        standing = pixels(page)
        for step in range(1, 4):
            script.send(rig_block(ids=(member.id, 0), travel=(0.25 * step, 0)))
            tick(0.05)
        return standing, pixels(page)

    page.add_init_script(OLDER_BROWSER)
    rig = read_rig(real_data / "characters" / "vrm" / "Godette.vrm")
    without_springs = rig.glb.replace(b"secondaryAnimation", b"xecondaryAnimation")
    script.add_rig("stiff", without_springs, rig.vertices)
    script.add_rig("sprung", rig.glb, rig.vertices)
    script.add_performer("Ana", [0])
    open_view(page, site, "stiff")
    tick(0)
    stiff, sprung = (np.array(stand_and_run(member)) for member in script.hello.scene.cast)
    standing, running = (np.abs(sprung - stiff) > 40).any(axis=-1)
    assert running.sum() > 100 + 2 * standing.sum()
    assert not running[220:].any()  # Her legs.
    assert page.complaints.console == []
