from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunraku.server.audience.broadcast import SLACK
from bunraku.server.audience.pacing import Allowance, Rate


def passed(rate, times):
    with patch("bunraku.server.audience.pacing.time", monotonic=iter([times[0], *times]).__next__):
        pace = Allowance(Rate(rate, SLACK))
        pace.spend(SLACK - 1)  # As a row of viewers starts.
        return np.array([t for t in times if pace.take()])


@pytest.mark.parametrize(("source", "asked"), [(60, 10), (120, 60), (100, 60), (61, 60), (30, 0.5)])
def test_a_faster_source_is_thinned_to_the_asked_rate(source, asked):
    assert len(passed(asked, np.arange(20 * source) / source)) == pytest.approx(20 * asked, abs=1)


def test_a_jittery_source_at_the_asked_rate_loses_next_to_nothing():
    times = (np.arange(600) + np.random.default_rng(0).uniform(-0.4, 0.4, 600)) / 60
    assert len(passed(60, times)) >= 599


@given(st.floats(0.1, 1000), st.lists(st.floats(0, 2), min_size=1, max_size=60))
def test_no_stretch_of_time_gets_more_than_its_share_and_two(rate, gaps):
    times = passed(rate, np.cumsum(gaps) / rate)
    first, last = np.triu_indices(len(times))
    assert (last - first + 1 <= 2 + rate * (times[last] - times[first]) + 1e-6).all()
    assert len(times)
