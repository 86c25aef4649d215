"""What all three protocols share: times, names, and surviving any bytes."""

import itertools

import numpy as np
import pytest
from stream_samples import (
    CLIENTS,
    RATE,
    SYSTEMS,
    conversation,
    frames_of,
    marker_take,
    sorted_rows,
)

from bunraku.capture.protocols.cloud import SHRINK_EVERY, Cloud
from bunraku.capture.protocols.stream_clock import StreamClock
from bunraku.capture.sources.rehearsal import Rehearsal
from bunraku.motion import Axes, PointKind, Take


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_take_comes_through_as_it_was(system):
    take, client = marker_take(), CLIENTS[system]()
    take.points[2, 2] = 0  # NatNet's sign for a hidden marker, but a real place too.
    said, _ = conversation(system, take)
    frames = frames_of([each for packet in said for each in client.receive(packet, 0)])
    np.testing.assert_allclose([each.points for each in frames], take.points, atol=1e-6)
    assert frames[0].names == take.names
    assert all(each.names is frames[0].names for each in frames)


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_unlabeled_take_keeps_its_points_and_nothing_else(system):
    take, client = marker_take(), CLIENTS[system]()
    said, _ = conversation(system, take, unlabeled=True)
    frames = frames_of([each for packet in said for each in client.receive(packet, 0)])
    for got, points in zip(frames, take.points, strict=True):
        np.testing.assert_allclose(sorted_rows(got.points), sorted_rows(points), atol=1e-6)
        assert got.names is None
    assert len({each.points[0, 1] for each in frames}) > 1


def timed(stamps, arrivals):
    clock = StreamClock()
    return np.array([clock.time(*each) for each in zip(stamps, arrivals, strict=True)])


def test_neither_jitter_nor_a_backlog_of_ten_seconds_shows_in_the_times():
    stamps = np.arange(2400) / RATE
    arrivals = 1000 + stamps + np.random.default_rng(0).uniform(0, 0.005, len(stamps))
    arrivals[600:1800] = np.linspace(1015, 1015.5, 1200)
    times = timed(stamps, np.maximum.accumulate(arrivals))
    np.testing.assert_allclose(times[100:], 1000 + stamps[100:], atol=0.003)


@pytest.mark.parametrize(("jump_s", "pause_s"), [(0, 10), (-5, 0), (3600, 0), (np.nan, 0)])
def test_times_follow_ours_after_a_systems_clock_stops_or_jumps(jump_s, pause_s):
    steady, after = np.arange(1200) / RATE, np.arange(1200) >= 600
    arrivals = 1000 + steady + pause_s * after
    times = timed(steady + np.where(after, jump_s, 0), arrivals)
    assert (np.diff(times) > 0).all()
    np.testing.assert_allclose(times[900:], arrivals[900:], atol=1e-6)


def test_the_places_of_stray_points_are_given_up_in_time():
    cloud, one = Cloud(), np.ones((1, 3))
    cloud.label(["A"])
    assert cloud.frame(one, np.ones((3, 3)), Axes(), 0, 0).names == ("A", "*0", "*1", "*2")
    frames = [cloud.frame(one, one, Axes(), 0, 0) for _ in range(2 * SHRINK_EVERY)]
    assert np.isnan(frames[0].points[2:]).all()
    assert frames[-1].names == ("A", "*0")


def test_a_replay_leaves_out_model_outputs_and_keeps_a_takes_own_pauses():
    kinds, times = (PointKind.MARKER, PointKind.ANGLE), np.array([0, 0.1, 0.5])
    rehearsal = Rehearsal(Take(np.ones((3, 2, 3)), ("A", "Knee"), 10, kinds=kinds, times=times))
    shots = list(itertools.islice(rehearsal.shots(), 5))
    assert (rehearsal.names, rehearsal.most_points) == (("A",), 1)
    assert [shot.number for shot in shots] == [0, 1, 5, 6, 7]


def test_point_messages_of_a_replay_keep_their_names_as_strays_come_and_go():
    rehearsal = Rehearsal(take := marker_take())
    frames = [rehearsal.as_frame(shot, 0) for shot in itertools.islice(rehearsal.shots(), 8)]
    assert {each.names for each in frames} == {take.names}
    np.testing.assert_array_equal([each.points for each in frames], take.points)
