"""MediaPipe itself, on real clips."""

import json
import struct

import numpy as np
import pytest
from pictures import cv2, grey, jpeg, until, write_clip

from bunraku.capture.sources import Push
from bunraku.capture.tracking import Tracker, TrackingSettings, track_video
from bunraku.motion import BunrakuError

TRUE_SIDES = TrackingSettings(mirror=False)


def tracked(pictures, *parts, rate=10, mirror=False, seated=False):
    with Tracker(TrackingSettings(parts or ("body",), mirror=mirror, seated=seated)) as tracker:
        return [tracker.step(picture, at / rate) for at, picture in enumerate(pictures)]


def path_of(frames, name):
    return np.array([frame.points[frame.names.index(name)] for frame in frames])


def apart(frames, a, b):
    return np.linalg.norm(path_of(frames, a) - path_of(frames, b), axis=1)


def test_squats_agree_with_another_tracker_though_the_file_is_stored_sideways(footage):
    take = track_video(footage / "body/squats_rotation_tag.mp4", TRUE_SIDES)
    theirs = np.array(json.loads((footage / "body/squats.landmarks2d.json").read_text()))[:30]
    assert (len(take), take.rate) == (30, 5)
    assert np.corrcoef(take.points[:, 23, 1], -theirs[:, 23, 1])[0, 1] > 0.97
    assert np.corrcoef(take.points[0, :, 0], theirs[0, :, 0])[0, 1] > 0.9
    assert 0.3 < np.ptp(take.points[:, 23, 1]) < 0.55
    assert 1.4 < take.points[0, 0, 1] < 1.7
    assert np.abs(np.nanmin(take.points[:, :, 1], axis=1)).max() < 0.03
    assert (take.points[:, 31, 2] > take.points[:, 29, 2]).all()  # Toes before heels.


def test_mirror_gives_the_documented_side_for_files_and_pushed_pictures(pictures_of, tmp_path):
    picture = pictures_of("body/sit_stand_webcam.mp4", 103, 104)[0]
    wide = pictures_of("body/sit_stand_webcam.mp4", 120, 121)[0]
    picture[:, :355] = wide[:, :355]  # Only the right arm, on the picture's left, is held out.

    def raised(frame):
        left, right = (path_of([frame], f"{side}_wrist")[0] for side in ("left", "right"))
        assert left[0] > right[0]
        return "left" if left[1] > right[1] else "right"

    for shown, mirror, side in [
        (picture, False, "right"),
        (picture, True, "left"),
        (picture[:, ::-1].copy(), True, "right"),
    ]:
        settings, pushed = TrackingSettings(mirror=mirror), []
        clip = write_clip(tmp_path / "arm.avi", [shown])
        push = Push("me", settings)
        push.start(pushed.append)
        push.receive(struct.pack("<d", 1) + jpeg(shown))
        until(pushed.__len__)
        push.stop()
        assert raised(track_video(clip, settings).frame(0)) == raised(pushed[0]) == side


def test_a_performer_who_leaves_is_lost_and_comes_back_where_they_were(pictures_of):
    person = pictures_of("body/squats.mp4", 1) * 6
    frames = tracked(person + [grey(150, (1280, 720))] * 10 + person, rate=2)
    assert all(np.isnan(each.points).all() and not each.confidence.any() for each in frames[6:16])
    assert all(each.names is frames[0].names and each.links is frames[0].links for each in frames)
    assert np.linalg.norm(frames[16].points - frames[5].points, axis=1).mean() < 0.1


def test_legs_are_missing_outside_the_picture_and_in_seated_mode(pictures_of):
    whole = pictures_of("body/squats.mp4", 2)
    for frames in (tracked([each[:660] for each in whole]), tracked(whole, seated=True)):
        assert np.isnan(frames[-1].points[25:]).all()
        assert np.isfinite(frames[-1].points[:15]).all()


def test_it_stays_with_the_performer_when_another_passes_in_front(pictures_of):
    performer = pictures_of("body/sit_stand_webcam.mp4", 120, 121)[0]
    other = cv2.resize(pictures_of("body/squats.mp4", 1)[0][170:1050, 130:480], (273, 686))
    pictures = []
    for left in [0] * 8 + list(range(300, 1000, 30)):
        scene = grey(150, (720, 1440))
        scene[:, 360:1080], scene[20:706, left : left + 273] = performer, other
        pictures.append(scene[:, 300:1140].copy())
    frames = tracked(pictures)
    assert np.nanmax(np.abs(path_of(frames, "nose")[:, 0])) < 0.3
    assert (apart(frames[-2:], "left_wrist", "right_wrist") > 1).all()  # His arms, not hers.


def test_a_distant_figure_is_found(pictures_of):
    scene = grey(170, (1080, 1920))
    scene[400:720, 1300:1480] = cv2.resize(pictures_of("body/squats.mp4", 1)[0], (180, 320))
    assert 1.3 < path_of(tracked([scene] * 12, rate=5), "nose")[-1, 1] < 1.8


def test_small_hands_and_a_small_face_sit_on_the_body(pictures_of):
    frames = tracked(pictures_of("body/squats.mp4", 3), "body", "hands", "face")
    for side in ("left", "right"):
        assert np.nanmax(apart(frames, f"{side}_hand_wrist", f"{side}_wrist")) < 1e-6
    assert apart(frames, "face_4", "nose").max() < 1e-6
    assert apart(frames, "face_468", "face_473") == pytest.approx(0.063, abs=0.01)


@pytest.mark.parametrize(("mirror", "side"), [(False, "right"), (True, "left")])
def test_a_lone_hand_has_one_name_and_one_size(pictures_of, mirror, side):
    frames = tracked(pictures_of("hand/asl_hand.mp4", 0, 120, 6), "hands", mirror=mirror)
    assert all(np.isfinite(frame.points[:, 0]).sum() == 21 for frame in frames)
    palm = apart(frames, f"{side}_hand_wrist", f"{side}_hand_middle_finger_mcp")
    assert palm == pytest.approx(0.09, abs=0.025)


def test_a_face_has_blend_shapes_whose_sides_swap_in_the_mirror(pictures_of):
    pictures = pictures_of("face/expressions.mp4", 0, 360, 30)
    true, mirrored = (tracked(pictures, "face", rate=1, mirror=each) for each in (False, True))

    def shape(frames, name):
        return np.array([each.weights.values[each.weights.names.index(name)] for each in frames])

    def gaze(frames):
        return shape(frames, "eyeLookOutLeft") - shape(frames, "eyeLookOutRight")

    assert shape(true, "mouthSmileLeft")[-1] > 0.5
    assert np.corrcoef(gaze(true), gaze(mirrored))[0, 1] < -0.7
    assert (path_of(true, "face_4") - path_of(true, "face_234"))[:, 2].min() > 0.03
    assert np.isnan(tracked([grey(0)], "face")[0].weights.values).all()


def test_a_video_of_nobody_is_refused(footage, tmp_path):
    with pytest.raises(BunrakuError, match=r"wall\.avi: no body can be seen"):
        track_video(write_clip(tmp_path / "wall.avi", [grey(99)] * 3), TRUE_SIDES)
