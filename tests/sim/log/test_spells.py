import dataclasses
from pathlib import Path

import numpy as np
import pytest

from bunraku.motion import BunrakuError
from bunraku.sim.log import container, decode_match, encode_match, load_match, performers, summarise
from bunraku.sim.spells import POSE_SIZE, Spell, join_spells, spells_between

POSES = (np.arange(30 * POSE_SIZE) ** 2 % 256 - 128).astype(np.int8).reshape(30, -1)
SPELLS = (
    Spell(3, "Zoë <b>", 10, 20, POSES[:20]),
    Spell(14, "Keyboard", 12, 120),
    Spell(3, "Zoë <b>", 31, 10, POSES[20:]),
)


def plain(spells):
    return [(s.player, s.name, s.tick, s.ticks, np.array(s.poses).tolist()) for s in spells]


def test_the_log_keeps_who_played_and_their_bodies(record):
    back = decode_match(encode_match(dataclasses.replace(record, spells=SPELLS)))
    kept = load_match(Path(__file__).with_name("version1-performed.match"))
    assert plain(back.spells) == plain(kept.spells) == plain(SPELLS)
    assert summarise(back)["performers"][1] == {"name": "Keyboard", "team": "away", "minutes": 0.2}


def test_rows_cut_from_spells_join_into_the_same_spells():
    rows = [each for tick in range(200) for each in spells_between(SPELLS, tick, tick + 1)]
    assert len(rows) == 150 and plain(join_spells(rows)) == plain(SPELLS)


def test_bodies_give_way_before_a_log_is_too_large_to_open(record, monkeypatch):
    assert 2 * POSE_SIZE * performers.MOST_POSES + 2_000_000 < container.MAX_BYTES
    monkeypatch.setattr(performers, "MOST_POSES", 25)
    back = decode_match(encode_match(dataclasses.replace(record, spells=SPELLS)))
    assert [each.poses is not None for each in back.spells] == [True, False, False]


@pytest.mark.parametrize(
    "wrong", [{"player": 99}, {"ticks": 10**9}, {"ticks": 40}, {"tick": 1.5}, {"name": "\ud800"}]
)
def test_a_spell_that_cannot_be_is_refused(wrong):
    log = Path(__file__).with_name("version1-performed.match").read_bytes()
    header, columns = container.unpack("match", log)
    header["spells"][0] |= wrong
    with pytest.raises(BunrakuError, match="damaged"):
        decode_match(container.pack("match", header, columns))
