import csv
import dataclasses

import numpy as np
import pytest

from bunraku.sim.log import export_csv, export_metrica, summarise
from bunraku.sim.log.summary import match_minute


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_the_tracking_table_has_every_shirt_and_is_empty_off_the_pitch(record, tmp_path):
    tracking, _ = export_csv(record, tmp_path, "a")
    table = np.genfromtxt(tracking, delimiter=",", names=True)
    names = table.dtype.names
    assert names[:7] == ("t", "period", "in_play", "ball_x", "ball_y", "ball_z", "home_1_x")
    assert names[-2:] == ("referee_x", "referee_y")
    np.testing.assert_allclose(table["t"], np.arange(600) / 10)
    assert (table["period"] == record.period).all() and (table["in_play"] == record.in_play).all()
    for column, (side, shirt) in enumerate(record.shirts):
        found = table[f"{('home', 'away')[side]}_{shirt}_y"]
        np.testing.assert_allclose(found, record.players[:, column, 1], atol=0.0051)
    np.testing.assert_allclose(table["referee_y"], record.referee[:, 1], atol=0.0051)
    assert rows(tracking)[0]["home_17_x"] == ""


def test_the_events_table_has_the_usual_events_by_shirt(record, tmp_path):
    lines = export_csv(record, tmp_path, "a")[1].read_text().splitlines()
    assert lines[:3] == [
        "t,period,team,player,type,outcome,x,y,end_x,end_y",
        "0.0,1,home,10,kick_off,,3.33,-7.00,,",
        "0.0,1,home,10,pass,complete,3.33,-7.00,20.04,1.00",
    ]
    assert "25.0,2,away,,goal,own_goal,3.33,-7.00,," in lines
    assert len(lines) == 1 + 8


def test_detail_adds_every_touch_and_the_intentions(record, tmp_path):
    _, events, intentions = map(rows, export_csv(record, tmp_path, "a", detail=True))
    assert len(events) == len(record.events)
    own_goal = next(event for event in events if event["outcome"] == "own_goal")
    assert (own_goal["other_team"], own_goal["other_player"]) == ("home", "4")
    assert {row["tier"] for row in intentions} == {"strategy", "group", "goal", "role", "behaviour"}
    changes = [r for r in intentions if (r["team"], r["agent"]) == ("away", "midfield")]
    assert len(changes) == 1 + np.count_nonzero(np.diff(record.line_goals[:, 1, 1]))


def test_kloppy_loads_the_metrica_layout_at_the_right_time_and_place(record, tmp_path):
    metrica = pytest.importorskip("kloppy.metrica")
    home, away = export_metrica(record, tmp_path, "a")
    loaded = metrica.load_tracking_csv(home_data=str(home), away_data=str(away))
    assert [period.id for period in loaded.metadata.periods] == [1, 2, 3, 4, 5]
    frame = next(frame for frame in loaded.frames if frame.frame_id == 251)  # 10.04 s
    assert frame.timestamp.total_seconds() == pytest.approx(10.04, abs=0.05)
    places = {player.player_id: data.coordinates for player, data in frame.players_data.items()}
    assert len(places) == 22 and "home_17" not in places
    x, y = 0.6 * record.players[100, 13] + 0.4 * record.players[101, 13]
    # The file's y runs down, and kloppy turns it up again.
    found = places["away_3"]
    assert (found.x, found.y) == pytest.approx((0.5 + x / 105, 0.5 + y / 68), abs=1e-4)


def test_a_summary_keeps_the_shoot_out_apart(record):
    summary = summarise(record)
    assert summary["result"] == "1-1, 0-1 on penalties"
    assert (summary["home"]["shots"], summary["away"]["shots"]) == (1, 0)
    scorers = [(goal["minute"], goal["team"], goal["scorer"]) for goal in summary["goals"]]
    eleven = record.teams[0].eleven
    assert scorers == [("1", "home", eleven[10].name), ("46", "away", eleven[3].name)]


def test_added_time_is_shown_as_on_a_scoreboard(record):
    long = dataclasses.replace(record, period=np.repeat(np.uint8([1, 2]), 29_000))
    minutes = [match_minute(long, tick) for tick in (26_999, 27_000, 29_000, 57_999)]
    assert minutes == ["45", "45+1", "46", "90+4"]
