"""The ball, the body and the dice, against SciPy."""

import numpy as np
import pytest
from scipy import stats
from scipy.integrate import solve_ivp

from bunraku.sim.engine.soccer.tuning import SURFACES
from bunraku.sim.engine.sport import flight
from bunraku.sim.engine.sport.chance import Dice, bell, uniform
from bunraku.sim.engine.sport.compiling import digest, new
from bunraku.sim.engine.sport.running import GRIP, Body, run, top_speed


def surface(weather="dry"):
    made = new(flight.Surface)
    made.rolling, made.bounce, made.skid = SURFACES[weather]
    return made


def path(speed, climb, ticks, height=flight.RADIUS, weather="dry"):
    """(ticks, 3): distance, height and speed."""
    ball, ground, rows = new(flight.Flight), surface(weather), []
    ball.velocity, ball.climb, ball.height = speed, climb, height
    for _ in range(ticks):
        flight.fly(ball, ground)
        rows.append((ball.at.real, ball.height, ball.velocity.real))
    return np.array(rows)


def test_flight_follows_gravity_and_drag():
    def slope(_, state):
        velocity = state[2:]
        return [*velocity, *(-flight.DRAG * np.hypot(*velocity) * velocity - (0, 9.81))]

    times = np.arange(1, 21) / 10
    exact = solve_ivp(slope, (0, 2), [0, flight.RADIUS, 22, 13], t_eval=times, rtol=1e-9).y[:2].T
    assert np.abs(path(22, 13, 20)[:, :2] - exact).max() < 0.25


@pytest.mark.parametrize(("distance", "rise", "seconds"), [(12, 1.5, 0.6), (45, 0, 2.6)])
def test_a_launch_arrives(distance, rise, seconds):
    speed, climb = flight.launch(distance, rise, seconds)
    end = path(speed, climb, round(seconds * 10), height=1.0)[-1]
    assert end[:2] == pytest.approx((distance, 1 + rise), abs=0.4)


def test_a_rolled_ball_arrives_at_the_speed_asked():
    rows = path(flight.rolling_speed(surface(), 20, 8), 0, 25)
    assert np.interp(20, rows[:, 0], rows[:, 2]) == pytest.approx(8, abs=0.2)


def test_a_dropped_ball_bounces_lower_and_comes_to_rest():
    heights = path(0, 0, 60, height=3.0)[:, 1] - flight.RADIUS
    assert heights[9:20].max() == pytest.approx(2.89 * surface().bounce ** 2, rel=0.1)
    assert heights.min() == heights[-1] == 0


def test_a_ball_runs_farthest_in_rain_and_least_in_snow():
    snow, dry, rain = (path(12, 0, 150, weather=each)[-1, 0] for each in ("snow", "dry", "rain"))
    assert snow < dry < rain


def test_a_body_gathers_speed_turns_within_its_grip_and_tires():
    body, velocities = new(Body), []
    body.fresh_speed, body.acceleration, body.energy, body.tiring = 9, 6, 1, 1e-4
    for wanted in [20 + 0j] * 60 + [20j] * 60:
        run(body, wanted)
        velocities.append(body.velocity)
    assert abs(velocities[9]) < 5 < 8.5 < abs(velocities[59]) <= 9
    assert np.abs(np.diff(velocities)).max() <= GRIP / 10 + 1e-9
    assert top_speed(body) < 8.9


def test_dice_are_uniform_and_bell_shaped():
    dice = new(Dice)
    dice.first, dice.second = 12345, 67890
    assert stats.kstest([uniform(dice) for _ in range(2000)], "uniform").pvalue > 0.01
    assert stats.kstest([bell(dice) for _ in range(1000)], "norm").pvalue > 0.01


def test_an_edit_to_any_source_changes_the_digest(tmp_path):
    sources = [tmp_path / name for name in "ab"]
    for source in sources:
        source.write_text("x = 1")
    before = digest(sources)
    sources[1].write_text("x = 2")
    assert digest(sources) != before
