import dataclasses
import lzma
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.interpolate import BSpline

from bunraku.motion import BunrakuError
from bunraku.sim.log import container, decode_match, encode_match, load_match, save_match
from bunraku.sim.log.curves import Curve, Spacing, draw
from bunraku.sim.log.fitting import fit_curve, keyframes
from bunraku.sim.log.movement import BALL_GRID_M, SPACING
from bunraku.sim.record import EVENT

VERSION_1 = Path(__file__).with_name("version1.match")
LOG = VERSION_1.read_bytes()


def farthest(a, b):
    assert np.array_equal(np.isnan(a), np.isnan(b))
    return np.nanmax(np.linalg.norm(a - b, axis=-1))


def test_a_match_comes_back_within_its_bounds(record):
    back = decode_match(encode_match(record))
    assert farthest(back.players, record.players) <= 0.25
    assert farthest(back.referee, record.referee) <= 0.25
    assert farthest(back.ball, record.ball) <= 0.1
    for name in ("teams", "seed", "weather", "cup", "shirts"):
        assert getattr(back, name) == getattr(record, name)
    for name in ("period", "in_play", "strategies", "line_goals", "groups"):
        np.testing.assert_array_equal(getattr(back, name), getattr(record, name), strict=True)
    for name in EVENT.names:
        np.testing.assert_allclose(back.events[name], record.events[name], atol=0.051)


def test_a_match_of_real_movement_fits(record, real_data):
    with lzma.open(real_data / "soccer/tracking/por_sui_2019_h1_25hz.csv.xz", "rt") as file:
        table = np.loadtxt(file, np.float32, delimiter=",", skiprows=1)
    times = np.arange(table[0, 0], table[-1, 0], 100)
    half = np.column_stack([np.interp(times, table[:, 0], column) for column in table.T[1:]])
    both = np.concatenate([half, half[::-1]]).astype(np.float32)
    real = dataclasses.replace(
        record,
        shirts=record.shirts[:22],
        period=np.repeat(np.uint8([1, 2]), len(half)),
        in_play=np.ones(len(both), bool),
        ball=both[:, 44:],
        players=both[:, :44].reshape(-1, 22, 2),
        referee=both[:, 14:16],
        events=record.events[:3],
        strategies=np.zeros((len(both), 2), np.uint8),
        line_goals=np.zeros((len(both), 2, 3), np.uint8),
        groups=np.zeros((len(both), 2), np.uint8),
    )
    back = decode_match(log := encode_match(real))
    assert len(log) < 220_000
    assert farthest(back.players, real.players) <= 0.25 and farthest(back.ball, real.ball) <= 0.1


def test_a_curve_is_scipys_b_spline():
    controls = np.random.default_rng(0).integers(-50, 50, (9, 2))
    path = draw(Curve(controls, np.empty((0, 4), int)), 40, Spacing(7, 0.5))
    spline = BSpline(7.0 * np.arange(-3, 10), controls * 0.5, 3)
    np.testing.assert_allclose(path, spline(np.arange(40)), atol=1e-9)


@given(st.integers(1, 60), st.sampled_from([0, 0.02, 0.3, 30]))
def test_the_bounds_hold_for_any_path_however_short_or_wild(rows, step):
    path = np.random.default_rng(rows).normal(0, step, (rows, 3)).cumsum(axis=0) + 20
    curve = fit_curve(path[:, :2], SPACING, 0.24)
    assert farthest(draw(curve, rows, SPACING), path[:, :2]) <= 0.24 + 1e-9
    ticks, steps = keyframes(path, BALL_GRID_M, 0.09)
    lines = np.column_stack([np.interp(np.arange(rows), ticks, axis) for axis in steps.T])
    assert farthest(lines * BALL_GRID_M, path) <= 0.09 + 1e-9


@given(st.lists(st.integers(-(2**34), 2**34 - 1)))
def test_columns_come_back_exactly(numbers):
    packed = container.pack("test", {"a": "ö\n"}, {"b": np.array(numbers, np.int64)})
    header, columns = container.unpack("test", packed)
    assert (header, columns["b"].tolist()) == ({"a": "ö\n"}, numbers)


def test_a_log_of_version_1_opens_without_the_engine_or_numba(record):
    assert farthest(load_match(VERSION_1).players, record.players) <= 0.25
    script = (
        "import pathlib, sys; from bunraku.sim.log import load_match;"
        "print(load_match(pathlib.Path(sys.argv[1])).score,"
        "{'numba', 'bunraku.sim.engine'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, VERSION_1], text=True)
    assert printed.strip() == "(1, 1) set()"


@given(st.integers(0, len(LOG) - 1), st.integers(0, 7))
def test_a_flipped_bit_or_a_cut_is_refused_as_damage(at, bit):
    flipped = bytearray(LOG)
    flipped[at] ^= 1 << bit
    for damaged in (bytes(flipped), LOG[:at], LOG + b"\n"):
        with pytest.raises(BunrakuError, match="damaged"):
            decode_match(damaged)


@pytest.mark.parametrize(
    "name", ["spans", "bend.x", "event.player", "period.length", "period.value", "bump.width"]
)
def test_columns_that_make_no_sense_are_refused_as_damage(name):
    header, columns = container.unpack("match", LOG)
    spoilt = columns[name][:-1] if name == "bend.x" else columns[name] + 1000
    with pytest.raises(BunrakuError, match="damaged"):
        decode_match(container.pack("match", header, columns | {name: spoilt}))


def test_a_newer_version_is_refused(record, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(container, "VERSION", 2)
        log = encode_match(record)
    with pytest.raises(BunrakuError, match=r"version 2.*Upgrade"):
        decode_match(log)


def test_words_and_not_numbers_say_what_happened():
    header, columns = container.unpack("match", LOG)
    words = header["words"]["type"]
    words.reverse()
    columns["event.type"] = len(words) - 1 - columns["event.type"]
    renumbered = decode_match(container.pack("match", header, columns))
    assert (renumbered.events["type"] == decode_match(LOG).events["type"]).all()
    words[-1] = "bicycle_kick"
    with pytest.raises(BunrakuError, match=r"'bicycle_kick'.*Upgrade"):
        decode_match(container.pack("match", header, columns))


def test_the_side_file_holds_the_players_intentions_of_its_own_log(record, tmp_path):
    path, plain = tmp_path / "a.match", dataclasses.replace(record, roles=None, behaviours=None)
    save_match(record, path)
    assert path.read_bytes() == encode_match(plain)
    assert load_match(path).roles is None
    back = load_match(path, player_intentions=True)
    assert (back.roles == record.roles).all() and (back.behaviours == record.behaviours).all()
    save_match(dataclasses.replace(plain, seed=8), path)
    with pytest.raises(BunrakuError, match=r"a\.intentions: it belongs to another match"):
        load_match(path, player_intentions=True)


def test_a_side_file_of_version_1_opens():
    kept = load_match(VERSION_1.with_name("version1-intended.match"), player_intentions=True)
    late = (np.arange(len(kept.players)) >= len(kept.players) // 2)[:, None]
    assert (kept.roles == late).all() and (kept.behaviours == 2 * late).all()
