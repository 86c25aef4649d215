import struct

import numpy as np
import pytest
from app_samples import AVATAR, avatar, blend, bundle, message, placed
from pythonosc.osc_packet import OscPacket
from scipy.spatial.transform import Rotation

from bunraku.capture.protocols import BadPacket, VmcDecoder, encode_vmc
from bunraku.motion import Weights
from bunraku.motion.roles import ROLES, HumanPose

QUARTER = np.sqrt(0.5)


def frame_of(decoder, messages, t=0.0):
    (frame,) = decoder.receive(bundle(*messages).dgram, t) + decoder.flush()
    return frame


def places(frame):
    return dict(zip(frame.names, frame.points.round(5).tolist(), strict=True))


def sent(packets, address):
    parsed = (timed.message for packet in packets for timed in OscPacket(packet).messages)
    return {each.params[0]: each.params[1:] for each in parsed if each.address.endswith(address)}


def test_bones_are_composed_in_our_axes():
    # In Unity a quarter turn about +Y is to the right: it swings the left arm to the front.
    root = placed("root", (2, 0, 3), kind="Root")
    frame = frame_of(VmcDecoder(), [root, *avatar(LeftUpperArm=(0, QUARTER, 0, QUARTER))])
    at = places(frame)
    assert at["LeftUpperArm"] == [-1.8, 1.4, 3] and at["LeftHand"] == [-1.8, 1.4, 3.55]
    assert at["Head"] == [-2, 1.6, 3] and at["RightUpperLeg"] == [-2.1, 1, 3]
    hand = Rotation.from_quat(frame.joints.turns[frame.names.index("LeftHand")])
    np.testing.assert_allclose(hand.apply([1, 0, 0]), [0, 0, 1], atol=1e-6)
    assert frame.joints.skeleton.names is frame.names and set(frame.names) == set(AVATAR)


def test_the_root_turns_the_body():
    root = placed("root", (0, 0, 0), (0, QUARTER, 0, QUARTER), kind="Root")
    assert places(frame_of(VmcDecoder(), [root, *avatar()]))["LeftHand"] == [0, 1.4, 0.75]


def test_the_skeleton_lasts_until_the_model_changes():
    decoder, noise = VmcDecoder(), np.random.default_rng(0)
    first = frame_of(decoder, avatar() + blend(A=0))
    for _ in range(20):
        shaky = {bone: noise.normal(at, 0.01) for bone, at in AVATAR.items()}
        frame = frame_of(decoder, avatar(shaky) + blend(A=1))
        assert frame.joints.skeleton is first.joints.skeleton and frame.names is first.names
        assert frame.weights.names is first.weights.names
    taller = [frame_of(decoder, avatar(AVATAR | {"Head": (0, 0.5, 0)})) for _ in range(9)][-1]
    assert taller.joints.skeleton.offsets[taller.names.index("Head"), 1] == 0.5
    later = frame_of(decoder, avatar()[:4], t=3)
    assert later.names == ("Hips", "Spine", "Chest", "Head") and later.weights is None


def test_an_app_that_sends_only_rotations_gets_usual_lengths():
    at = places(frame_of(VmcDecoder(), avatar(dict.fromkeys(AVATAR, (0, 0, 0)))))
    assert at["Head"] == [0, 1.53, 0] and at["LeftHand"] == [0.7, 1.38, 0]


def test_loose_messages_make_one_frame_each_round():
    decoder, frames = VmcDecoder(), []
    for step in range(5):
        for each in avatar(AVATAR | {"Hips": (0, 1, step)}) + blend(Joy=step / 4):
            frames += decoder.receive(each.dgram, step / 60)
    assert [(f.points[0, 2], f.weights.values[0]) for f in frames] == [(n, n / 4) for n in range(5)]
    assert decoder.flush() == []


def test_expressions_wait_for_apply_and_take_our_names():
    decoder, values = VmcDecoder(), blend(Blink_L=1, EyeWideLeft=2, sad=0.5, Wink=0.25, O=np.nan)
    assert decoder.receive(bundle(*values[:-1]).dgram, 0) + decoder.flush() == []
    frame = frame_of(decoder, values[-1:])
    assert frame.weights.names == ("blinkLeft", "eyeWideLeft", "sad", "Wink")
    assert frame.weights.values.tolist() == [1, 1, 0.5, 0.25] and frame.points.shape == (0, 3)


def test_unknown_parts_and_names_that_are_no_utf8_are_skipped():
    odd = [
        message("/VMC/Ext/New", b"blob", True, 3),
        placed("Tail", (0, 0, 0)),
        placed("Neck", (np.nan, 0, 0)),
        placed("Jaw", (0, 0, 0), (0, 0, 0, 0)),
        message("/VMC/Ext/Bone/Pos", "LeftEye", "x"),
        message("/VMC/Ext/Root/Pos", "root", 0, 0, 0, 0, 0, 0, 1, b"extra"),
        bundle(*blend(abc=1)),
    ]
    decoder, packet = VmcDecoder(), bundle(*odd, *avatar()).dgram.replace(b"abc", b"a\xff\xfe")
    (frame,) = decoder.receive(packet, 0) + decoder.flush()
    assert set(frame.names) == set(AVATAR) and frame.weights.names == ("a\ufffd\ufffd",)


@pytest.mark.parametrize(
    "packet",
    [b"", b"hello", bundle().dgram + struct.pack(">i", -4), message("/other", 1).dgram],
)
def test_junk_is_refused(packet):
    with pytest.raises(BadPacket):
        VmcDecoder().receive(packet, 0)


def test_endless_names_are_bounded():
    decoder = VmcDecoder()
    for batch in range(5):
        frame = frame_of(decoder, blend(**{f"w{batch}_{n}": 1 for n in range(300)}))
    assert len(frame.weights.names) == 512


def test_a_sent_pose_is_read_by_python_osc_and_comes_back():
    turns = Rotation.random(len(ROLES), rng=0)
    packets = encode_vmc(HumanPose(turns.as_quat(), np.array([1, 0.9, 2])), None, 0)
    bones = sent(packets, "Bone/Pos")
    assert max(map(len, packets)) <= 1400 and len(bones) == 54
    assert bones["Hips"][:3] == pytest.approx([-1, 0.9, 2]) and bones["LeftHand"][0] < -0.2
    assert bones["UpperChest"][3:] == pytest.approx([0, 0, 0, 1])
    parent, child = (turns[ROLES.index(f"leftThumb{end}")] for end in ("Metacarpal", "Proximal"))
    mirror = np.diag([-1, 1, 1])
    np.testing.assert_allclose(
        Rotation.from_quat(bones["LeftThumbIntermediate"][3:]).as_matrix(),
        mirror @ (parent.inv() * child).as_matrix() @ mirror,
        atol=1e-6,
    )
    decoder = VmcDecoder()
    (frame,) = [each for packet in packets for each in decoder.receive(packet, 0)] + decoder.flush()
    for bone, role in (("Head", "head"), ("RightLittleDistal", "rightLittleDistal")):
        back = Rotation.from_quat(frame.joints.turns[frame.names.index(bone)])
        assert (back.inv() * turns[ROLES.index(role)]).magnitude() < 1e-5


def shown(weights, **options):
    values = sent(encode_vmc(None, weights, 0, **options), "Val")
    return {name: value for name, (value,) in values.items() if value}


def test_presets_are_derived_unless_they_are_given():
    names = ("_neutral", "jawOpen", "eyeBlinkLeft", "mouthPucker", "happy")
    values = np.array([1, 0.5, 1, np.nan, 0.25])
    arkit, presets = {"jawOpen": 0.5, "eyeBlinkLeft": 1}, {"A": 0.5, "Blink_L": 1}
    assert shown(Weights(names, values)) == arkit | {"Joy": 0.25}
    assert shown(plain := Weights(names[:4], values[:4])) == arkit | presets
    assert shown(plain, omit=["presets"]) == arkit and shown(plain, omit=["arkit"]) == presets
