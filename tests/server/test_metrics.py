"""What is counted and timed, and how Prometheus and the status panel get it."""

import subprocess
import sys
import time

import numpy as np
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from prometheus_client import CollectorRegistry, Histogram
from prometheus_client.parser import text_string_to_metric_families
from small_show import PATIENCE_S, body

from bunraku.capture.point_message import encode_points
from bunraku.capture.sources import Push, live_tracking
from bunraku.capture.sources.pictures import PictureSource
from bunraku.capture.tracking import TrackingSettings
from bunraku.motion import BunrakuError, Frame
from bunraku.server.app import create_app
from bunraku.server.audience.broadcast import Broadcast
from bunraku.server.metrics import Durations, Meters, durations, families
from bunraku.server.metrics.journey import Journey
from bunraku.server.metrics.vitals import Monitor, _spread
from bunraku.server.performing.feed import Feed
from bunraku.server.show import Show


def scrape(client):
    """Each sample, by its name and then the values of its labels in the order of their names."""
    answer = client.get("/metrics")
    assert answer.headers["content-type"].startswith("text/plain; version=0.0.4")
    found = list(text_string_to_metric_families(answer.text))
    assert len({family.name for family in found}) == len(found)
    samples = [sample for family in found for sample in family.samples]
    return {(s.name, *(s.labels[key] for key in sorted(s.labels))): s.value for s in samples}


def until(condition):
    end = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.002)


def test_durations_agree_with_prometheus_and_numpy():
    values = [*10 ** np.random.default_rng(0).uniform(-5, 0.5, 3000), *durations.BOUNDS_S]
    ours = Durations()
    theirs = Histogram("a", "", buckets=durations.BOUNDS_S, registry=CollectorRegistry())
    for value in values:
        ours.add(value)
        theirs.observe(value)
    expected = [each for each in theirs.collect()[0].samples if each.name != "a_created"]
    assert families.histogram("a", "", ours).samples == expected
    ranked = 1000 * np.quantile(values[-durations.MOST_RECENT :], [0.5, 0.99], method="higher")
    assert list(dict(_spread(ours)).values()) == pytest.approx(ranked, abs=1e-4)
    assert ours.latest_s == values[-1]


def test_old_durations_leave_the_panel_but_not_the_histogram(monkeypatch):
    (ours := Durations()).add(0.1)
    monkeypatch.setattr(durations, "monotonic", lambda: time.monotonic() + 11)
    ours.add(0.002)
    assert (ours.recent(), ours.count) == ([0.002], 2)


def test_the_stages_of_a_frame_add_up_to_its_delay():
    journey = Journey()
    began = journey.arrive(10.0, age_s=0.05, tracking_s=0.02)
    journey.pose(began, 10.004, waiting=0.001, labeling=None, mapping=0.002, encoding=0.001)
    journey.send(10.006, fan_out_s=0.003)
    journey.send(10.1, fan_out_s=0.003)  # For another performer's frame.
    spent = {name: round(1000 * each.sum_s) for name, each in journey.stages.items() if each.count}
    before = {"source": 30, "tracking": 20, "waiting": 1}
    assert spent == before | {"mapping": 2, "encoding": 1, "handover": 2}
    assert journey.whole.recent() == [pytest.approx(0.059)]


@pytest.mark.parametrize("age_s", [-0.2, 3600, float("nan")])
def test_another_clock_is_not_taken_for_delay(age_s):
    journey = Journey()
    assert journey.arrive(5.0, age_s, None) == 5.0
    assert journey.stages["source"].count == 0


def test_unsent_poses_and_returns_are_counted():
    journey = Journey()
    for now in (1.0, 1.1, 2.0, 2.1):
        journey.pose(journey.arrive(now, 0, None), now)
    journey.send(2.2, 0)
    journey.new_source()
    journey.arrive(9.0, 0, None)
    assert (journey.arrived, journey.reconnects, journey.unsent) == (5, 1, 3)


def test_tracking_is_timed_from_the_offer_of_its_picture(monkeypatch):
    class Slow:
        def __init__(self, settings, _):
            self.settings, self.close = settings, lambda: None

        def step(self, _, t):
            time.sleep(0.02)
            return Frame(t, body())

    monkeypatch.setattr(live_tracking, "Tracker", Slow)
    frames, source = [], PictureSource(None)
    source.start(frames.append)
    for t in range(5):
        source._live.offer(t, np.zeros((2, 2, 3)))
    until(lambda: frames and frames[-1].t == 4)
    assert source.tracking_s >= 0.02
    assert source.untracked in (4 - len(frames), 5 - len(frames))
    source.stop()


def test_a_show_reports_its_frames_faults_and_recording(home):
    show, source = Show(), Push("me")
    performer = show.add_performer('Ann "Ö"', Feed("push:me", source), TrackingSettings())
    monitor, journey = Monitor(show), performer.runner.journey
    with TestClient(create_app(show)) as client:
        assert scrape(client)["bunraku_source_state", "0", "waiting"] == 1
        assert client.get("/api/metrics").json()["sources"][0]["delay"] is None
        client.post("/api/actions/record")
        monitor.sample(0.0)
        for count in range(1, 21):
            source.receive(encode_points(Frame(time.time() - 0.03, body())))
            until(lambda count=count: journey.whole.count == count)
            time.sleep(0.006)
        monitor.sample(2.0)
        with pytest.raises(BunrakuError):
            source.receive("{")
        (health,) = client.get("/api/metrics").json()["sources"]
        found = scrape(client)
    assert list(health["stages"]) == ["source", "waiting", "mapping", "encoding", "handover"]
    assert health["delay"]["median_ms"] > health["stages"]["source"]["median_ms"] > 29
    assert monitor.vitals().sources[0].rates == [10]
    assert monitor.vitals().sources[0].delays_ms[0] > 29
    assert found["bunraku_source_info", 'Ann "Ö"', "0", "push:me"] == 1
    assert found["bunraku_source_frames_total", "0"] == 20
    assert found["bunraku_source_malformed_total", "0"] == found["bunraku_recording",] == 1
    assert found["bunraku_stage_seconds_count", "0", "mapping"] == 20
    assert found["bunraku_delay_seconds_bucket", "0.02", "0"] == 0
    assert found["bunraku_dropped_frames_total", "0", "mapping"] == 0


def test_a_broadcast_alone_has_metrics():
    app, broadcast = FastAPI(), Broadcast()
    app.include_router(Meters(broadcast).routes())
    broadcast.on_fan_out(0.004)
    broadcast.sent, broadcast.skipped = 7, 2
    found = scrape(TestClient(app))
    assert found["bunraku_stage_seconds_sum", "fan_out"] == 0.004
    assert found["bunraku_sent_frames_total",] == 7
    assert found["bunraku_dropped_frames_total", "viewers"] == 2
    assert found["process_resident_memory_bytes",] > 1e7


@pytest.mark.slow
def test_prometheus_is_not_loaded_before_the_first_scrape():
    code = "import sys, bunraku.server.serving; sys.exit('prometheus_client' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
