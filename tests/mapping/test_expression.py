from itertools import islice

import numpy as np
import pytest
from face_samples import face_frame, morph_rig

from bunraku.capture.tracking import Tracker, TrackingSettings
from bunraku.capture.tracking.video_file import VideoFile
from bunraku.characters.face import ARKIT, find_face, mood_amounts
from bunraku.characters.loading import load_rig
from bunraku.mapping.avatars.expression import Expression
from bunraku.motion import BunrakuError, Frame

JAW, LEFT, RIGHT, WIDE = map(
    ARKIT.index, ["jawOpen", "eyeBlinkLeft", "eyeBlinkRight", "eyeWideLeft"]
)


@pytest.fixture
def expression():
    return Expression(find_face(morph_rig(ARKIT)))


def play(expression, rows, start=0.0):
    return np.array([expression.step(face_frame(start + i / 30, **r)) for i, r in enumerate(rows)])


def webcam(left, right):
    return {"_neutral": 0, "eyeBlinkLeft": left, "eyeBlinkRight": right}


def test_steady_at_rest_and_prompt_in_speech(expression):
    noisy = 0.3 + np.random.default_rng(0).normal(0, 0.01, 90)
    shown = play(expression, [{"JawOpen": amount} for amount in (*noisy, 0.7, 0.0)])[:, JAW]
    assert shown[10:90].std() < 0.6 * noisy.std()
    assert shown[90:] == pytest.approx([0.7, 0], abs=0.01)


@pytest.mark.parametrize(
    ("rest", "peak"), [((0.2, 0.2), (0.54, 0.64)), ((0.08, 0.01), (0.44, 0.2))]
)
def test_a_webcams_faint_blink_of_one_frame_shuts_both_eyes(expression, rest, peak):
    shown = play(expression, [webcam(*rest)] * 10 + [webcam(*peak), webcam(*rest)])
    assert shown[9:, [LEFT, RIGHT]] == pytest.approx(np.array([[0, 0], [1, 1], [0, 0]]), abs=0.1)
    assert shown[10, LEFT] > 0.99


def test_a_wink_stays_a_wink_and_shut_eyes_stay_shut(expression):
    rows = [webcam(0.1, 0.1)] * 5 + [webcam(0.7, 0.17)] * 5 + [webcam(0.65, 0.65)] * 300
    shown = play(expression, rows)[:, [LEFT, RIGHT]]
    assert shown[[9, -1]] == pytest.approx(np.array([[1, 0], [1, 1]]), abs=0.01)


def test_calibration_keeps_the_full_range(expression):
    rows = [{"jawOpen": amount} for amount in (0.2, 0.6, 1.0)]
    expression.recentre(face_frame(0, jawOpen=0.2))
    expression.recentre(face_frame(0, jawOpen=np.nan))
    expression.recentre(None)
    assert play(expression, rows)[:, JAW] == pytest.approx([0, 0.5, 1], abs=0.001)


def test_a_lost_face_is_held_then_rests_and_blinks(expression):
    play(expression, [{"jawOpen": 0.8, "eyeBlinkLeft": 0}])
    shown = np.array([expression.coast(1 / 30) for _ in range(600)])
    assert shown[9, JAW] == pytest.approx(0.8)
    assert shown[90, JAW] < 0.001
    assert 3 <= (np.diff((shown[:, LEFT] == 1).astype(int)) == 1).sum() <= 10


def test_it_blinks_by_itself_only_while_no_source_drives_the_eyes(expression):
    assert play(expression, [{"Blink": 0}] * 300)[:, LEFT].max() == 0
    bodies = [Frame(10 + i / 30, np.zeros((1, 3))) for i in range(300)]
    assert max(expression.step(frame)[LEFT] for frame in bodies) == 1


def test_a_mood_eases_in_over_the_tracked_face_and_the_eyes_still_shut(expression):
    expression.mood = {"surprise": 1}
    shown = play(expression, [{"jawOpen": 0.2, "eyeBlinkLeft": 0}] * 30)
    assert 0 < shown[0, WIDE] < 0.5 * shown[-1, WIDE]
    assert shown[-1, JAW] == pytest.approx(0.2 + mood_amounts({"surprise": 1})[JAW], abs=0.001)
    shut = expression.step(face_frame(1, jawOpen=0.2, eyeBlinkLeft=1))
    assert shut[[LEFT, WIDE]] == pytest.approx([1, 0], abs=0.001)
    with pytest.raises(BunrakuError, match="no emotion"):
        expression.mood = {"glee": 1}
    assert expression.mood == {"surprise": 1}


def test_vrm_names_reach_a_vrm_unchanged_and_any_other_face_as_shapes(expression):
    table = {"happy": {"m0": 1}, "aa": {"m1": 1}, "Blush": {"m2": 1}}
    vrm = Expression(find_face(morph_rig(["m0", "m1", "m2"], table)))
    frame = face_frame(0, Joy=0.5, A=0.4, blush=1, Unknown=1)
    assert vrm.step(frame) == pytest.approx([0.5, 0.4, 1])
    assert expression.step(frame) == pytest.approx(vrm.amounts)
    assert vrm.amounts[ARKIT.index("mouthSmileLeft")] == pytest.approx(0.5)


def test_wild_values_and_times_leave_no_trace(expression):
    for t, amount in [(0, np.inf), (0, -5), (-3, np.nan), (np.nan, 7), (1e9, 0.5), (2e9, 0.25)]:
        weights = expression.step(face_frame(t, jawOpen=amount))
        assert ((weights >= 0) & (weights <= 1)).all()
    assert weights[JAW] == pytest.approx(0.25)


def test_a_real_clip_blinks_and_speaks_on_real_models(real_data, monkeypatch):
    monkeypatch.setenv("BUNRAKU_MODELS", str(real_data / "models"))
    clip = real_data / "footage" / "face" / "selfie_portrait.mp4"
    with VideoFile(clip) as video, Tracker(TrackingSettings(("face",))) as tracker:
        frames = [tracker.step(picture, t) for t, picture in islice(video, 120)]
    for model, blink, mouth in [
        ("ict_face/ict_arkit_head.glb", "eyeBlinkLeft", "jawOpen"),
        ("vrm/Godette.vrm", "blink_left", "ah"),
        ("vrm/cool_loops.vrm", "blendShape16.vrc_blink", "blendShape1.vrc_v_aa"),
    ]:
        rig = load_rig(real_data / "characters" / model)
        expression = Expression(find_face(rig))
        weights = np.array([expression.step(frame) for frame in frames])
        shown = dict(zip((morph.name for morph in rig.morphs), weights.T, strict=True))
        assert (np.diff((shown[blink] > 0.99).astype(int)) == 1).sum() == 3
        assert np.median(shown[blink]) < 0.02
        assert shown[mouth].min() < 0.05 < 0.4 < shown[mouth].max()
