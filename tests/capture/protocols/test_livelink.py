import numpy as np
import pytest
from app_samples import face_packet
from scipy.spatial.transform import Rotation

from bunraku.capture.protocols import BadPacket, LiveLinkDecoder
from bunraku.capture.tracking.names import BLEND_SHAPES


def test_weights_have_arkit_names_in_the_apps_order():
    packet = face_packet({index: index / 64 for index in range(52)}, name=b"\xff\xfe")
    assert len(packet) == 306 + 2
    (frame,) = LiveLinkDecoder().receive(packet, 5.0)
    index = dict(zip(frame.weights.names, frame.weights.values * 64, strict=True))
    assert set(index) == {*BLEND_SHAPES[1:], "tongueOut"} and frame.t == 5
    wanted = {"eyeBlinkRight": 7, "jawOpen": 17, "mouthRight": 22, "mouthSmileLeft": 23}
    wanted |= {"mouthRollLower": 31, "mouthPressLeft": 35, "browInnerUp": 43, "tongueOut": 51}
    assert {name: index[name] for name in wanted} == wanted


@pytest.mark.parametrize(
    ("index", "flip", "axis", "to"),
    [(52, "yaw", 2, [1, 0, 0]), (53, "pitch", 2, [0, 1, 0]), (54, "roll", 1, [-1, 0, 0])],
)
def test_the_head_turns_and_each_way_can_be_flipped(index, flip, axis, to):
    for flips, sign in (([], 1), ([flip], -1)):
        (frame,) = LiveLinkDecoder(flips).receive(face_packet({index: np.pi / 2}), 0)
        turned = Rotation.from_quat(frame.joints.turns).apply(np.eye(3)[axis])
        np.testing.assert_allclose(turned, [sign * np.array(to)] * 3, atol=1e-6)


def test_eyes_turn_within_the_head_and_sides_can_be_swapped():
    (frame,) = LiveLinkDecoder(["sides"]).receive(face_packet({0: 1, 52: 0.5, 55: 0.25}), 0)
    assert frame.names == ("Head", "LeftEye", "RightEye")
    yaws = Rotation.from_quat(frame.joints.turns).as_rotvec()[:, 1]
    np.testing.assert_allclose(yaws, [0.5, 0.75, 0.5])
    assert frame.weights.names[frame.weights.values.argmax()] == "eyeBlinkRight"


def test_no_face_is_remarked_on_and_a_newer_version_is_refused_by_number():
    decoder = LiveLinkDecoder()
    assert decoder.receive(face_packet(), 0) == [] and "no face" in decoder.remark
    assert decoder.receive(face_packet({}), 1) and not decoder.remark
    with pytest.raises(BadPacket, match="version 7"):
        decoder.receive(face_packet({}, version=7), 2)


def test_one_phone_is_followed_until_it_stops():
    decoder, turns = LiveLinkDecoder(), [(b"a", 0), (b"b", 0.1), (b"a", 0.2), (b"b", 1.5)]
    assert [len(decoder.receive(face_packet({}, name=n), t)) for n, t in turns] == [1, 0, 1, 1]
