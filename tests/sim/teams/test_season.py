import csv

import numpy as np
import pytest
from scipy.stats import rankdata, spearmanr

from bunraku.motion import BunrakuError, BunrakuWarning
from bunraku.sim.teams import FORMATIONS, Position, Tactics, pick_team, read_season, strength
from bunraku.sim.teams.measures import COLUMNS
from bunraku.sim.teams.profiles import typical_skills
from bunraku.sim.teams.ranking import SPREAD, position_skills

CODES = ["GK"] * 2 + ["DF"] * 6 + ["MF"] * 4 + ["MF,FW"] * 3 + ["FW"] * 3


def invented_rows():
    rng = np.random.default_rng(0)
    return [
        {"Player": f"Jörg {club} {number}", "Squad": club, "Pos": code}
        | {column: str(rng.integers(5, 60)) for column in sorted(COLUMNS)}
        | {"Min": str(rng.integers(1000, 3000)), "npxG": f"{rng.uniform(0, 9):.1f}"}
        for club in ("North", "South")
        for number, code in enumerate(CODES)
    ]


def saved(folder, rows, encoding="utf-8", **dialect):
    with (folder / "players.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows([rows[0], *(row.values() for row in rows)])
    return folder / "players.csv"


def test_the_penalty_skill_ranks_by_the_papers_formula():
    rng = np.random.default_rng(1)
    names = "p_goal p_tar p_miss p_post rf_goal rf_post rf_tar lf_goal lf_post lf_tar"
    n = {name: rng.integers(1000, 9000, 30).astype(float) for name in names.split()}
    n |= {name: rng.integers(30000, 50000, 30).astype(float) for name in ("rf_tot", "lf_tot")}
    formula = (
        (n["p_goal"] + n["p_tar"]) / (n["p_miss"] + n["p_post"] + n["p_goal"])
        + (n["rf_goal"] + n["rf_post"] + n["rf_tar"]) / n["rf_tot"]
        + (n["lf_goal"] + n["lf_post"] + n["lf_tar"]) / n["lf_tot"]
    ) / 3
    skill = position_skills(n | {"Min": np.full(30, 900.0)}, Position.FORWARD)["penalties"]
    rank = (rankdata(formula) - 0.5) / 30
    assert skill == pytest.approx(62 + SPREAD * (2 * rank - 1))


def test_a_lucky_few_minutes_do_not_beat_a_good_season():
    numbers = {"Min": [10, 2700, 2700, 2700], "Gls": [1, 25, 8, 2], "PK": [0, 0, 0, 0]}
    skills = position_skills({k: np.array(v, float) for k, v in numbers.items()}, Position.FORWARD)
    lucky, good, fair, poor = skills["finishing"]
    assert good > lucky and good > fair > poor


def test_who_did_not_play_gets_the_minimum_of_his_position(tmp_path):
    rows = invented_rows()
    rows[16]["Min"] = ""
    squad = read_season(saved(tmp_path, rows))["North"]
    absent = next(player for player in squad if player.name == rows[16]["Player"])
    assert abs(absent.skills.passing - (typical_skills(absent.position)["passing"] - SPREAD)) <= 2
    assert absent not in pick_team("North", squad).eleven


def test_the_seed_varies_skills_a_little(tmp_path):
    path = saved(tmp_path, invented_rows())
    one, again, other = (
        np.array([list(dict(p.skills).values()) for p in read_season(path, seed=seed)["North"]])
        for seed in (1, 1, 2)
    )
    assert (one == again).all() and 0 < abs(one - other).max() <= 4


def test_a_spreadsheets_ways_and_the_order_of_rows_change_nothing(tmp_path):
    rows = invented_rows()
    plain = read_season(saved(tmp_path, rows))
    german = [
        {key.upper(): cell.replace(".", ",") for key, cell in row.items()} for row in rows[::-1]
    ]
    assert read_season(saved(tmp_path, german, "cp1252", delimiter=";")) == plain
    grouped = [row | {"Min": f"{int(row['Min']):,}", "Age": row["Age"] + "-101"} for row in rows]
    assert read_season(saved(tmp_path, grouped, "utf-16")) == plain


def test_missing_statistics_are_named_and_go_by_position(tmp_path):
    rows = [{key: row[key] for key in ("Player", "Squad", "Pos", "Min")} for row in invented_rows()]
    with pytest.warns(BunrakuWarning, match="no columns for pace, stamina, passing"):
        keeper = read_season(saved(tmp_path, rows))["South"][0]
    assert keeper.shirt == 1 and abs(keeper.skills.keeping - 50) <= 2


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda rows: [row.pop("Squad") for row in rows], "no column Squad"),
        (lambda rows: rows[3].update(Gls="many"), "line 5, column Gls has 'many'"),
        (lambda rows: rows[3].update(Min="-4"), "line 5, column Min has '-4'"),
        (lambda rows: rows[3].update(Pos="Coach"), "line 5, column Pos .*GK, DF"),
        (lambda rows: rows[3].update(Squad="Nroth"), "'Nroth', of line 5, has 1 players"),
        (lambda rows: rows[3].pop("Gls"), "line 5 has"),
        (lambda rows: rows.append(rows[3]), "lines 5 and 38"),
    ],
)
def test_a_bad_row_is_named(tmp_path, spoil, says):
    spoil(rows := invented_rows())
    with pytest.raises(BunrakuError, match=f"players.csv: .*{says}"):
        read_season(saved(tmp_path, rows))


def test_a_team_is_picked_for_any_formation_and_without_its_keepers(tmp_path):
    squad = read_season(saved(tmp_path, invented_rows()))["North"]
    for formation in FORMATIONS:
        team = pick_team("North", squad, Tactics(formation=formation))
        assert {player.name for player in team.players} == {player.name for player in squad}
        assert [player.position for player in team.eleven].count(Position.KEEPER) == 1
    assert pick_team("North", squad[1:]).eleven[0].skills.keeping > 20
    outfield = [player for player in squad if player.position != Position.KEEPER]
    assert pick_team("North", outfield).eleven[0].shirt == 1
    with pytest.raises(BunrakuError, match="North has 10 players"):
        pick_team("North", squad[:10])


def test_real_clubs_rank_much_as_they_finished(real_data):
    def rows(name):
        return list(
            csv.DictReader((real_data / "soccer" / name).read_text("utf-8-sig").split("\n"))
        )

    margins = {}
    for match in rows("results/D1_2425.csv"):
        margin = int(match["FTHG"]) - int(match["FTAG"])
        margins[match["HomeTeam"]] = margins.get(match["HomeTeam"], 0) + margin
        margins[match["AwayTeam"]] = margins.get(match["AwayTeam"], 0) - margin
    names = {row["stats_name"]: row["results_name"] for row in rows("names.csv")}
    squads = read_season(real_data / "soccer" / "players" / "D1_2425.csv")
    strengths = [sum(map(strength, pick_team(*club).eleven)) for club in squads.items()]
    assert spearmanr(strengths, [margins[names[club]] for club in squads]).statistic > 0.85
