"""The metrics of every process, show or relay, as Prometheus has them."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from itertools import accumulate

import psutil
from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from .durations import BOUNDS_S, Durations
from .meters import Meters
from .refusals import refusals

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_TOPS = [*map(floatToGoString, BOUNDS_S), "+Inf"]


def gauge(name: str, meaning: str, value: float, /, **labels: str) -> Metric:
    family = GaugeMetricFamily(name, meaning, labels=list(labels))
    family.add_metric(list(labels.values()), value)
    return family


def counter(name: str, meaning: str, value: float, /, **labels: str) -> Metric:
    family = CounterMetricFamily(name, meaning, labels=list(labels))
    family.add_metric(list(labels.values()), value)
    return family


def histogram(name: str, meaning: str, durations: Durations, **labels: str) -> Metric:
    family = HistogramMetricFamily(name, meaning, labels=list(labels))
    buckets = list(zip(_TOPS, accumulate(durations.buckets[:]), strict=True))
    family.add_metric(list(labels.values()), buckets, durations.sum_s)
    return family


def stage(name: str, durations: Durations, **labels: str) -> Metric:
    meaning = "How long a frame spent in each stage."
    return histogram("bunraku_stage_seconds", meaning, durations, stage=name, **labels)


def dropped(place: str, count: int, **labels: str) -> Metric:
    meaning = "Frames passed over for a newer one, by what was too busy to take them."
    return counter("bunraku_dropped_frames", meaning, count, place=place, **labels)


def of_audience(meters: Meters) -> Iterator[Metric]:
    broadcast = meters.broadcast
    yield gauge("bunraku_viewers", "Viewers of the stage.", len(broadcast.viewers))
    yield gauge("bunraku_match_viewers", "Viewers of the match.", len(meters.match_viewers))
    yield counter("bunraku_sent_frames", "Frames sent, once for each viewer.", broadcast.sent)
    yield stage("fan_out", meters.fan_out)
    yield dropped("viewers", broadcast.skipped)
    for reason, count in refusals.items():
        yield counter("bunraku_refusals", "Requests and connections refused.", count, reason=reason)


def of_process() -> Iterator[Metric]:
    """Under Prometheus's usual names. Its own collector knows only Linux."""
    process = psutil.Process()
    yield counter("process_cpu_seconds", "User and system CPU time.", time.process_time())
    yield gauge("process_resident_memory_bytes", "Resident memory.", process.memory_info().rss)
    yield gauge("process_start_time_seconds", "Unix time of the start.", process.create_time())


def as_text(families: Iterable[Metric]) -> bytes:
    joined: dict[str, Metric] = {}
    for family in families:
        if (first := joined.setdefault(family.name, family)) is not family:
            first.samples += family.samples

    class Found(Collector):
        def collect(self) -> Iterable[Metric]:
            return joined.values()

    return generate_latest(Found())
