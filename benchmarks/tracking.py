"""A video's picture in to one creature's wire bytes out, beside MediaPipe alone."""

from __future__ import annotations

import contextlib
import os
import warnings
from itertools import islice
from pathlib import Path

from ..capture.tracking import Tracker, TrackingSettings
from ..capture.tracking.landmarker import create_task
from ..capture.tracking.libraries import load_mediapipe, load_opencv, quietly
from ..capture.tracking.models import find_model
from ..capture.tracking.offline import steady_take
from ..capture.tracking.video_file import VideoFile
from ..capture.tracking.window import Picture
from ..characters.cast import build_character
from ..mapping import teach
from ..motion import BunrakuError, BunrakuWarning
from ..server.performing.pipeline import Pipeline
from ..server.wire import pose_frame
from .figure import Figure, median_ms

TITLE = "Video frame to wire bytes"
PLAIN = "MediaPipe alone"
MOST_PICTURES = 180
PASSES = 2
MOST_RATIO = 1.15
SETTINGS = TrackingSettings(("body",), mirror=True)  # As a live camera runs.


def measure() -> list[Figure]:
    try:
        if not (clip := os.environ.get("BUNRAKU_BENCH_VIDEO")):
            raise BunrakuError("set BUNRAKU_BENCH_VIDEO to a clip of a person moving")
        if not (model := find_model("body")):
            raise BunrakuError("no model yet: run bunraku doctor --download")
        ours_ms, plain_ms = _compare(Path(clip), model)
    except BunrakuError as error:
        return [Figure(TITLE, None, "ms", note=str(error))]
    return [
        Figure(TITLE, ours_ms, "ms", plain_ms, PLAIN),
        Figure(f"The same, over {PLAIN}", ours_ms / plain_ms, "times", limit=MOST_RATIO),
    ]


def _compare(clip: Path, model: Path) -> list[float]:
    cv2, mediapipe = load_opencv(), load_mediapipe()
    with VideoFile(clip) as video:
        pictures = [picture for _, picture in islice(video, MOST_PICTURES)]
    # There and back, so that the performer never leaps.
    pictures = (pictures + pictures[::-1]) * PASSES
    timed = [(at / video.rate, picture) for at, picture in enumerate(pictures)]
    pipeline = Pipeline(0)
    with Tracker(SETTINGS) as tracker, warnings.catch_warnings():
        warnings.simplefilter("ignore", BunrakuWarning)
        once = [tracker.step(picture, t) for t, picture in timed[: len(timed) // (2 * PASSES)]]
        pipeline.recast({0: teach(steady_take(once, video.rate), build_character("horse"))})

    with Tracker(SETTINGS) as tracker, contextlib.closing(create_task("body", model)) as task:

        def ours(item: tuple[float, Picture]) -> bytes:
            blocks = pipeline.step(tracker.step(item[1], item[0]))
            return pose_frame(0, blocks.t, blocks.characters, [blocks.performer])

        def baseline(item: tuple[float, Picture]) -> object:
            rgb = cv2.cvtColor(item[1], cv2.COLOR_BGR2RGB)
            image = mediapipe.Image(mediapipe.ImageFormat.SRGB, rgb)
            return task.detect_for_video(image, round(1000 * item[0]))

        with quietly():
            return median_ms([ours, baseline], timed, rounds=max(len(timed) // 10, 1))
