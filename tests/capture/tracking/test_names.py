import subprocess
import sys
from importlib import import_module

import numpy as np
import pytest

from bunraku.capture.tracking import TrackingSettings, part_of
from bunraku.capture.tracking.hand_names import HandNames
from bunraku.capture.tracking.landmarker import Sighting
from bunraku.capture.tracking.libraries import load_mediapipe
from bunraku.capture.tracking.names import BLEND_SHAPES, BODY, HAND, layout
from bunraku.motion import BunrakuError
from bunraku.server.performing.figure import MAX_SHOWN_POINTS


def test_sources_load_without_camera_libraries():
    code = (
        "import sys; from bunraku.capture.sources import open_source\n"
        "open_source('camera:0'); push = open_source('push:me'); push.start(print)\n"
        "print({'cv2', 'mediapipe'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_names_are_mediapipes():
    pytest.importorskip("mediapipe")
    vision = load_mediapipe().tasks.vision
    assert tuple(each.name.lower() for each in vision.PoseLandmark) == BODY
    assert (
        tuple(
            each.name.lower()
            for each in import_module(f"{vision.__name__}.hand_landmarker").HandLandmark
        )
        == HAND
    )
    theirs = [
        each.name.replace("_", "").lower()
        for each in import_module(f"{vision.__name__}.face_landmarker").Blendshapes
    ]
    assert [name.strip("_").lower() for name in BLEND_SHAPES] == theirs


def test_each_name_has_its_part():
    parts = [part_of(name) for name in layout(("body", "hands", "face")).names]
    assert parts == ["body"] * 33 + ["left_hand"] * 21 + ["right_hand"] * 21 + ["face"] * 478
    assert {part_of(name) for name in ("LASI", "face_478", "left_hand_index")} == {"body"}


@pytest.mark.parametrize("parts", ["face", "body face", "hands face", "body hands face"])
def test_viewers_get_every_linked_point(parts):
    assert len(np.unique(layout(tuple(parts.split())).links)) <= MAX_SHOWN_POINTS


def test_settings_are_tidied_and_checked():
    assert TrackingSettings(["face", "body", "face"]) == TrackingSettings(("body", "face"))
    for bad in ({"parts": ()}, {"parts": "body"}, {"parts": ("tail",)}, {"mirror": "no"}):
        with pytest.raises(BunrakuError):
            TrackingSettings(**bad)


def hand(x, rightness):
    return Sighting(np.linspace((x, 0, 0), (x + 50, 80, 0), 21), rightness=rightness)


def places(names, *hands):
    return {name: seen.pixels[0, 0] for name, seen in names.step(hands, 1 / 30).items()}


def test_a_lone_hand_keeps_its_name_through_flicker_and_a_blink():
    names = HandNames()
    assert places(names, hand(0, -0.2)) == {}
    places(names, hand(0, 0.7))
    assert places(names, hand(0, 0.9)) == {"right_hand": 0}
    for x in range(60):
        assert places(names, hand(5 * x, -0.9)) == {"right_hand": 5 * x}
        assert places(names) == {}
    for _ in range(40):
        places(names)
    assert places(names, hand(0, -0.9)) == {"left_hand": 0}


def test_two_hands_keep_their_names_in_any_order_and_wrong_names_are_exchanged():
    names = HandNames()
    assert places(names, hand(0, 0.9), hand(1, 0.9)) == {"right_hand": 0}  # One, found twice.
    assert places(names, hand(300, 0.9), hand(0, 0.9)) == {"right_hand": 0, "left_hand": 300}
    assert places(names, hand(9, -1), hand(290, 1)) == {"right_hand": 9, "left_hand": 290}
    for _ in range(20):
        found = places(names, hand(9, -1), hand(290, 1))
    assert found == {"left_hand": 9, "right_hand": 290}
