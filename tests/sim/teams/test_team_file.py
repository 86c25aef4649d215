from pathlib import Path

import pytest
import tomlkit

from bunraku.motion import BunrakuError
from bunraku.sim.teams import (
    BUILT_IN,
    FORMATIONS,
    SKILLS,
    Duties,
    Line,
    Mentality,
    Passing,
    Rule,
    Score,
    built_in_team,
    default_teams,
    load_team,
    parse_team,
    save_team,
)

HOME, AWAY = default_teams()
VERSION_1 = Path(__file__).with_name("version1.toml")


def test_there_are_thirteen_skills():
    assert len(SKILLS) == 13


def test_the_default_teams_differ_only_in_names_and_colours():
    nameless = [
        team.but(
            name="A",
            kit=HOME.kit,
            eleven=[player.but(name="B") for player in team.eleven],
            bench=[player.but(name="B") for player in team.bench],
        )
        for team in (HOME, AWAY)
    ]
    assert nameless[0] == nameless[1]
    assert HOME.kit.shirt != AWAY.kit.shirt


def test_no_two_built_in_players_share_a_name():
    names = [player.name for key in BUILT_IN for player in built_in_team(key).players]
    assert len(set(names)) == len(names) == 20 * len(BUILT_IN)


@pytest.mark.parametrize("name", FORMATIONS)
def test_a_formation_is_what_its_name_says_and_is_symmetric(name):
    slots, rows = FORMATIONS[name], [int(row) for row in name.split("-")]
    lines = [sum(slot.line == line for slot in slots) for line in Line]
    assert lines == [rows[0], sum(rows[1:-1]), rows[-1], 1]
    places = {(slot.depth, slot.left) for slot in slots}
    assert len(places) == 11
    assert places == {(depth, -left) for depth, left in places}


def test_rules_apply_by_minute_and_score_and_the_later_wins():
    team = HOME.but(
        rules=[
            Rule(minute=60, score=Score.TRAILING, mentality="attacking", passing="short"),
            Rule(minute=60, score=Score.TRAILING, by=2, passing="long", formation="343"),
        ]
    )
    assert team.tactics_at(59.9, -3) == team.tactics_at(80, 0) == team.tactics
    assert team.tactics_at(60, -1).passing == Passing.SHORT
    desperate = team.tactics_at(60, -2)
    assert (desperate.mentality, desperate.passing) == (Mentality.ATTACKING, Passing.LONG)
    assert desperate.formation == "3-4-3"


def test_a_team_comes_back_from_its_file(tmp_path):
    team = built_in_team("amberwick").but(
        name='Köln "1" \\ # \x1b',
        duties=Duties(captain=4),
        rules=[Rule(minute=55, off=9, on=17), Rule(score=Score.LEVEL, pressing="normal")],
    )
    save_team(team, tmp_path / "team.toml")
    assert load_team(str(tmp_path / "team.toml")) == team


def test_a_file_of_version_1_opens_however_it_was_saved(tmp_path):
    team = load_team(VERSION_1)
    assert (team.name, team.tactics.formation, len(team.bench)) == ("Heron Athletic", "4-3-3", 9)
    text = VERSION_1.read_text("utf-8").replace('"short"', '"Short"').replace("pace", "Pace")
    (tmp_path / "team.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert load_team(tmp_path / "team.toml") == team


def test_skills_that_are_left_out_go_by_position():
    fields = HOME.model_dump(mode="json")
    fields["eleven"][10]["skills"] = {"pace": 90}
    skills = parse_team(fields, "page").eleven[10].skills
    assert (skills.pace, skills.finishing, skills.keeping) == (90, 64, 10)


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda t: t["eleven"].pop(), "eleven: it has 10 players; list exactly 11"),
        (lambda t: t["eleven"][0].update(position="winger"), 'no keeper.*position = "keeper"'),
        (lambda t: t["eleven"][0].update(shirt=40), "give him shirt 1"),
        (lambda t: t["tactics"].update(formation="2-3-5"), "tactics.formation: .*4-4-2, 4-3-3"),
        (lambda t: t["tactics"].update(passing="wild"), "tactics.passing: .*short, mixed, long"),
        (
            lambda t: t["bench"][2]["skills"].update(pace=140),
            r"bench\[3\].skills.pace of .*1 to 99",
        ),
        (lambda t: t["bench"][2]["skills"].update(pace=0.7), "pace of .*not a whole number"),
        (lambda t: t["bench"][2]["skills"].update(pace=float("nan")), "nan is not a whole number"),
        (lambda t: t["bench"][2]["skills"].update(speed=9), "speed of .*use pace, stamina"),
        (lambda t: t["bench"][0].update(shirt=5), "both wear 5"),
        (lambda t: t["duties"].update(captain=77), "duties.captain: shirt 77 is not one of 1, 2"),
        (lambda t: t["rules"][0].update(off=9, on=10), r"rules\[1\].on: .*not one of 12, 13"),
        (lambda t: t["rules"][0].update(off=9), r"rules\[1\]: .*both `off` and `on`"),
        (lambda t: t["rules"].append({"minute": 3}), r"rules\[3\]: it changes nothing"),
        (lambda t: t["kit"].update(shirt="red"), "kit.shirt: .*#rrggbb"),
        (lambda t: t.update(version=2), "Upgrade Bunraku"),
        (lambda t: t.update(format="bunraku.show"), "not a team"),
    ],
)
def test_a_fault_names_the_file_the_field_and_what_is_allowed(tmp_path, spoil, says):
    fields = HOME.model_dump(mode="json", exclude_none=True)
    spoil(fields)
    (tmp_path / "mine.toml").write_text(tomlkit.dumps(fields), "utf-8")
    with pytest.raises(BunrakuError, match=f"mine.toml: .*{says}"):
        load_team(tmp_path / "mine.toml")


def test_an_unknown_team_lists_the_built_in_ones():
    assert load_team("Lantern Bay") == HOME
    with pytest.raises(BunrakuError, match="lantern-bay, cinder-vale"):
        load_team("nowhere")
