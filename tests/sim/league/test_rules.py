"""Draws, tie-breaks, fitness and the goal model, none of which needs a database."""

import itertools
from collections import Counter

import numpy as np
import pytest
from scipy.stats import skellam
from sklearn.linear_model import PoissonRegressor

from bunraku.sim.league import Training, draws
from bunraku.sim.league.fitness import INJURY_CHANCE, Appearance, Fitness
from bunraku.sim.league.goal_model import GoalModel, _terms
from bunraku.sim.league.sparring import generated_squads
from bunraku.sim.league.standings import Game, rank
from bunraku.sim.league.usual_model import USUAL_MODEL
from bunraku.sim.teams import built_in_team, default_teams, pick_team


@pytest.mark.parametrize("count", [2, 3, 4, 7, 18, 21])
def test_all_meet_at_home_and_away_and_nobody_plays_twice_in_a_round(count):
    clubs = range(1, count + 1)
    rounds = draws.round_robin(clubs, 2)
    assert sorted(itertools.chain(*rounds)) == list(itertools.permutations(clubs, 2))
    assert all(len(set(itertools.chain(*pairs))) == count // 2 * 2 for pairs in rounds)
    first_leg = list(itertools.chain(*rounds[: len(rounds) // 2]))
    venues = [[pair[0] == club for pair in first_leg if club in pair] for club in clubs]
    repeats = sum(a == b for each in venues for a, b in itertools.pairwise(each))
    assert repeats <= count - 2  # the fewest possible for an even count


def test_top_seeds_are_dealt_apart_get_the_byes_and_meet_last():
    assert draws.deal(range(1, 9), 2) == ((1, 4, 5, 8), (2, 3, 6, 7))
    draw = draws.Draw(seeds=(1, 2, 3, 4, 5, 6), bracket=draws.bracket((1, 2, 3, 4, 5, 6)))
    assert draws.ties(draw) == [(4, 5), (3, 6)]
    draw = draws.next_round(draw, [5, 3])
    assert draws.ties(draw) == [(1, 5), (2, 3)]
    assert draws.ties(draws.next_round(draw, [5, 2])) == [(2, 5)]


def order(results, *tie_breaks):
    games = [Game(0, 0, 1, "table", h, a, 0, "played", x, y) for h, a, x, y in results]
    places = rank([1, 2, 3, 4], games, tie_breaks)
    return [(each.club, each.behind_on) for level in places for each in level]


def test_tie_breaks_apply_in_their_order_and_say_which_decided():
    results = [(2, 1, 1, 0), (1, 3, 5, 0), (4, 3, 2, 2)]
    assert order(results, "goal_difference", "head_to_head") == [
        *[(1, None), (2, "goal_difference")],
        *[(4, None), (3, "goal_difference")],
    ]
    assert order(results, "head_to_head", "away_goals") == [
        *[(2, None), (1, "head_to_head")],
        *[(3, None), (4, "away_goals")],
    ]
    assert [club for club, _ in order(results)] == [1, 2, 3, 4]


def test_cards_bring_bans_that_run_out():
    fitness, out = Fitness(), []
    for week in range(7):
        cards = [Appearance("A", "yellow")] * (week < 5)
        cards += [Appearance("B", "red"), Appearance("C", "second_yellow")] * (week == 0)
        fitness = fitness.after_match(cards, Training(), "no injury")
        out.append("".join(sorted(fitness.absences)))
    assert out == ["BC", "B", "", "", "A", "", ""]


def test_hard_training_gains_more_and_injures_more_and_gains_fade():
    squad, gains, injured = [Appearance(str(number)) for number in range(4000)], {}, {}
    for intensity in ("normal", "high"):
        training = Training(sessions=("attacking",), intensity=intensity)
        fitness = Fitness().after_match(squad, training, "seed")
        gains[intensity], injured[intensity] = fitness.gains, len(fitness.absences)
    assert gains["normal"].keys() == {"finishing", "dribbling"}
    assert gains["high"]["finishing"] > gains["normal"]["finishing"]
    assert injured["normal"] == pytest.approx(4000 * INJURY_CHANCE, rel=0.4)
    assert injured["high"] > 1.5 * injured["normal"]
    for _ in range(20):
        fitness = fitness.after_match([], Training(), "")
    assert not fitness.gains and not fitness.absences


def test_the_odds_are_those_of_a_difference_of_two_poisson_counts():
    odds = USUAL_MODEL.odds(built_in_team("amberwick"), built_in_team("slatefell-rovers"))
    margin = skellam(odds.home_goals, odds.away_goals)
    expected = [margin.sf(0), margin.pmf(0), margin.cdf(-1)]
    assert [odds.home, odds.draw, odds.away] == pytest.approx(expected, abs=1e-6)
    assert odds.likeliest_score == (int(odds.home_goals), int(odds.away_goals))
    level = USUAL_MODEL.odds(*default_teams())
    assert odds.home > level.home > level.away


def test_the_fit_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    teams = [pick_team("A", squad) for squad in generated_squads(20)]
    pairs = [(teams[a], teams[b]) for a, b in rng.integers(0, 20, (300, 2))]
    rows = [side for pair in pairs for side in _terms(*pair)]
    x = np.array([list(row.values()) for row in rows])
    true = Counter({"base": 0.3, "home": 0.2, "own outfield": 0.4, "their keeper": -0.1})
    goals = rng.poisson(np.exp(x @ [true[term] for term in rows[0]]))
    model = GoalModel().fitted(pairs, goals.reshape(-1, 2))
    spreads = {"base": 1, "home": 0.2, "own outfield": 0.3, "their outfield": 0.3}
    scale = np.array([spreads.get(term, 0.05) for term in rows[0]])
    other = PoissonRegressor(alpha=1 / 600, fit_intercept=False, solver="newton-cholesky", tol=1e-9)
    expected = other.fit(x * scale, goals).coef_ * scale
    assert list(model.weights.values()) == pytest.approx(expected, abs=1e-3)
    assert model.weights["own outfield"] == pytest.approx(0.4, abs=0.1)
