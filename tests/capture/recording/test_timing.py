import numpy as np
import pytest
from take_samples import EPOCH, frame, pose, record

from bunraku.capture import read_take, write_motion
from bunraku.capture.recording import take_seconds
from bunraku.capture.recording.timeline import Timeline
from bunraku.motion import BunrakuError, BunrakuWarning, Take, Weights
from bunraku.motion.timing import at_steady_rate, usual_rate

STEADY = np.arange(300) / 30
LATER = np.arange(300) >= 150


@pytest.mark.parametrize(
    ("stamps", "arrivals", "wanted"),
    [
        pytest.param(STEADY + 3600 * LATER, STEADY, STEADY, id="clock put forward"),
        pytest.param(STEADY + 2 * LATER, STEADY, STEADY, id="clock put forward a little"),
        pytest.param(STEADY - 3600 * LATER, STEADY, STEADY, id="clock put back"),
        pytest.param(STEADY % 5, STEADY, STEADY, id="looped file"),
        pytest.param(STEADY + 5 * LATER, STEADY + 5 * LATER, STEADY + 5 * LATER, id="pause"),
        pytest.param(STEADY, np.where(STEADY < 2, STEADY, 10), STEADY, id="backlog"),
        pytest.param(
            STEADY + 5 * LATER, np.where(STEADY < 4, STEADY, 15), STEADY + 5 * LATER, id="both"
        ),
        pytest.param(STEADY + 5 * LATER, STEADY / 500, STEADY + 5 * LATER, id="fast script"),
    ],
)
def test_pauses_are_kept_and_clock_steps_are_not(stamps, arrivals, wanted):
    timeline = Timeline()
    times = np.array(
        [timeline.advance(EPOCH + t, at) for t, at in zip(stamps, arrivals, strict=True)]
    )
    np.testing.assert_allclose(times, wanted, atol=1e-5)
    assert usual_rate(times) == pytest.approx(30, rel=1e-5)


@pytest.mark.parametrize("odd", [0.05, np.nan, np.inf, -1e300, 1e300])
def test_one_wrong_time_does_not_stretch_the_take(odd):
    timeline = Timeline()
    times = [timeline.advance(odd if t == STEADY[5] else float(t), float(t)) for t in STEADY]
    assert times == sorted(times) and times[-1] == pytest.approx(STEADY[-1])


def test_a_clock_that_stands_still_gives_way_to_the_arrivals(path):
    take = read_take(record(path, [frame(index, t=0) for index in range(50)]))
    assert len(take) == 50 and take.frame(49).t > 0


def test_an_uneven_take_exports_one_frame_a_message(path):
    times = np.cumsum(np.random.default_rng(0).choice([1 / 30, 2 / 30], 200, p=[0.8, 0.2]))
    take = read_take(record(path, [frame(index, t) for index, t in enumerate(times)]))
    np.testing.assert_allclose(take.times, times - times[0], atol=1e-6)
    write_motion(take, out := path.with_suffix(".c3d"))
    exported = read_take(out)
    np.testing.assert_allclose(exported.points, take.points, atol=1e-6)
    assert 199 / exported.rate == pytest.approx(take.times[-1], abs=1e-3)


def test_a_pause_is_exported_as_a_gap(path):
    sent = [*range(96), *range(256, 352)]
    take = read_take(record(path, map(frame, sent)))
    assert (len(take), take.rate, take_seconds(path)) == (192, 32, 11)
    with pytest.warns(BunrakuWarning, match="5.00 s off"):
        write_motion(take, out := path.with_suffix(".c3d"))
    points = read_take(out).points
    assert len(points) == 352 and np.isnan(points[96:256]).all()
    np.testing.assert_allclose(points[sent], [pose(index) for index in sent], atol=1e-6)


def test_a_change_of_rate_is_resampled_as_numpy_interpolates():
    times = np.r_[np.arange(150) / 30, 5 + np.arange(75) / 15]
    wave = np.sin(times)[:, None]
    take = Take(
        wave[..., None] * np.ones(3),
        ("a",),
        usual_rate(times),
        confidence=wave,
        weights=Weights(("w",), wave),
        times=times,
    )
    steady = at_steady_rate(take)
    wanted = np.interp(np.arange(len(steady)) / take.rate, times, wave[:, 0])
    for values in (steady.points[..., 2], steady.confidence, steady.weights.values):
        np.testing.assert_allclose(values[:, 0], wanted, atol=1e-9)


def test_a_pause_too_long_to_fill_is_refused(path):
    take = Take(np.zeros((2, 1, 3)), ("a",), 1000, times=np.array([0, 1e6]))
    with pytest.raises(BunrakuError, match="over the limit"):
        write_motion(take, path.with_suffix(".c3d"))
