import json
from dataclasses import replace

import cv2
import pytest
from calibration_scenes import board_pictures, desk_rig, spacing_error, worst
from running import bunraku
from sighting_files import write_sightings
from typer.testing import CliRunner

from bunraku.calibration.cameras import Board, Rig, read_rig, simulation, write_rig
from bunraku.motion import BunrakuError
from bunraku.server.cli import app

RIG = simulation.ring_rig(3)
WAND = "calibrate cameras --wand wand.csv --length 0.5 --intrinsics lenses.toml -o rig.toml"


@pytest.fixture(autouse=True)
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    waved = simulation.film_sightings(RIG, simulation.waved_wand(300), simulation.WAND_ENDS)
    lying = simulation.film_sightings(RIG, simulation.lying_l_frame(), list(simulation.L_FRAME))
    write_sightings(waved, tmp_path / "wand.csv")
    write_sightings(lying, tmp_path / "frame.csv")
    write_rig(RIG, tmp_path / "lenses.toml")


def run(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False)


def test_a_wand_gives_a_rig_and_its_verdict(tmp_path):
    done = bunraku(*WAND.split(), "--frame", "frame.csv", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr, report["verdict"]) == (0, "", "pass")
    assert report["usable_m3"] > 20 and len(report["cameras"][0]["grid"]) == 6
    rig = read_rig(tmp_path / "rig.toml")
    assert spacing_error(rig, RIG) < 2 and worst(rig, RIG)[1] < 0.06


def test_a_bad_rig_ends_in_status_3_and_leaves_the_last_one(tmp_path):
    (tmp_path / "rig.toml").write_text("yesterday's")
    zoomed = replace(RIG[1], matrix=RIG[1].matrix * [[1.04, 1, 1], [1, 1.04, 1], [1, 1, 1]])
    write_rig(Rig([RIG[0], zoomed, RIG[2]]), tmp_path / "lenses.toml")
    done = run(WAND)
    assert done.exit_code == 3 and "cam_02 does not fit its lens" in done.stdout
    assert (tmp_path / "rig.toml").read_text() == "yesterday's"
    assert read_rig(tmp_path / "rig.failed.toml").names == RIG.names
    assert run(f"{WAND} --refine focal").exit_code == 0


def test_a_board_is_printed_and_its_pictures_give_lenses(tmp_path):
    printed = json.loads(run("board charuco:5x4:45mm -o board.pdf --json").stdout)
    assert (tmp_path / "board.pdf").read_bytes().startswith(b"%PDF")
    camera = desk_rig()[0]
    (tmp_path / "desk").mkdir()
    for number, picture in enumerate(board_pictures(camera, Board.parse(printed["board"]), 8)):
        cv2.imwrite(f"desk/{number}.bmp", picture)
    done = run(f"calibrate cameras --board {printed['board']} desk --lenses-only -o desk.toml")
    assert done.exit_code == 0
    assert read_rig(tmp_path / "desk.toml")["desk"].focal == pytest.approx(camera.focal, rel=0.01)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("calibrate cameras --wand wand.csv -o rig.toml", "also needs --length"),
        (f"{WAND} --board charuco:5x4:4cm", "--wand does not go with --board"),
        (WAND.replace("0.5", "500"), "wand.csv: a wand cannot be 500 m long"),
        (WAND.replace("wand.csv", "frame.csv"), "a wand has two ends"),
        (WAND.replace("rig.toml", "lenses.toml"), "also an input"),
        ("calibrate cameras --board charuco:5x4:4cm wand.csv -o rig.toml", "wand.csv: no picture"),
        ("calibrate cameras --board charuco:5x4:4cm . -o rig.toml", "holds no pictures"),
        ("board -o board.png --two-sided", "only a PDF"),
    ],
)
def test_bad_usage_is_explained_and_writes_nothing(tmp_path, line, words):
    with pytest.raises(BunrakuError, match=words):
        run(line)
    assert len(list(tmp_path.iterdir())) == 3
