"""Humanoids and faces in a live show: on the wire, in a mood, in cloth, and to and from VMC."""

import io
import struct
import time

import numpy as np
import pytest
from lessons import acting, pose
from running import bunraku, free_port, running
from small_show import frames_until, link, push

from bunraku.capture import write_motion
from bunraku.capture.sources import open_source
from bunraku.capture.tracking import TrackingSettings
from bunraku.characters import Character, Rig, RigPose, load_rig
from bunraku.characters.rig import rig_from_glb
from bunraku.mapping import Avatar, AvatarPlayer, animate
from bunraku.mapping.casting import open_character, tracking_for
from bunraku.motion import Frame, Take, Weights
from bunraku.server.demo import demo_avatar

NAMES = acting(0.1).names


def decoded(frame, member, rig):
    """The first block, read as docs/formats.md says: the posed rig, and its cloth if it has any."""
    form, count = frame[19], struct.unpack_from("<H", frame, 20)[0]
    values, channels = io.BytesIO(frame[52:]), member["rig"]
    posed = RigPose(
        *(np.array(x) for x in (rig.rest.rotations, rig.rest.translations, rig.rest.weights))
    )
    for node in channels["turning"]:
        posed.rotations[node] = np.frombuffer(values.read(8), "<i2") / 32767
    for node in channels["sliding"]:
        posed.translations[node] = np.frombuffer(values.read(12), "<f4")
    for node, target in channels["morphs"]:
        posed.weights[rig.morph_spans[node].start + target] = (
            np.frombuffer(values.read(2), "<i2")[0] / 8192
        )
    assert form % 128 == 2 and values.tell() == 2 * count
    if form < 128:
        return posed, None
    _, rows, columns, _, *origin, step = struct.unpack("<4B4f", values.read(20))
    grid = np.frombuffer(values.read(6 * rows * columns), "<i2").reshape(rows, columns, 3)
    return posed, origin + step * grid


def test_the_human_follows_smiles_wears_a_cape_and_is_sent_as_vmc(serving):
    port, heard = free_port(), []
    (receiver := open_source(f"vmc://:{port}")).start(heard.append)
    flags = ("--source", "push:me", "--character", "human", "--send", f"vmc://127.0.0.1:{port}")
    with (
        serving(*flags) as (server, client),
        link(server.socket_url("/ws/push/me")) as pusher,
        link(server.socket_url("/ws/view?rate=1000")) as viewer,
    ):
        (member,) = client.get("/api/scene").json()["cast"]
        assert (member["kind"], member["has_face"], member["taught"]) == ("humanoid", True, True)
        rig = rig_from_glb(client.get(f"/shapes/{member['shape']}.glb").content, "human")
        smile = [morph.name for morph in rig.morphs].index("mouthSmileLeft")

        def shown(**act):
            for _ in range(40):
                frame = frames_until(viewer, push(pusher, pose(**act), NAMES))[-1]
            posed, cloth = decoded(frame, member, rig)
            return rig.world(posed)[rig.roles["leftHand"], 1, 3], posed.weights[smile], cloth

        assert shown()[0] < 1 and shown(arms=1)[0] > 1.3 and shown()[1] == 0
        assert bunraku("control", "mood", "Happiness", "--port", server.port).returncode == 0
        assert shown(arms=1)[1] > 0.5
        last = heard[-1]
        assert last.points[last.names.index("LeftHand"), 1] > 1.3
        assert last.weights.values[last.weights.names.index("mouthSmileLeft")] > 0.5
        client.post("/api/actions/mood?mood=happiness")
        assert shown()[1] < 0.02
        assert client.patch("/api/performers/0", json={"mood": {"glee": 1}}).status_code == 400
        assert client.put("/api/studio", json={"performer": 0, "character": 0}).status_code == 400

        client.patch("/api/performers/0", json={"cloth": "cape"})
        end = time.monotonic() + 120
        while (cape := shown()[2]) is None:
            assert time.monotonic() < end
        assert cape[0, :, 1].min() > 1.3 > cape[-1, :, 1].max() and cape[-1, :, 2].mean() < 0
    receiver.stop()


def test_a_bust_nods_looks_and_ignores_where_the_body_faces():
    avatar, take = demo_avatar("face"), acting(1, bow=0.5)
    player, rig = AvatarPlayer(avatar), avatar.rig
    looks = Weights(("eyeLookOutLeft", "eyeLookInRight"), np.ones(2))
    for index in range(len(take)):
        about_turn = take.points[index] * [-1, 1, -1]
        shape = player.step(Frame(index / 60, about_turn, NAMES, weights=looks)).shape
    head, eye = (
        rig.world(shape.pose)[rig.names.index(name), :3, 2] for name in ("Head", "LeftEye")
    )
    assert head[2] > 0.7 and head[1] < -0.2 and abs(head[0]) < 0.05
    assert eye[0] > 0.3


def test_animate_needs_no_teaching_for_a_humanoid(tmp_path):
    write_motion(acting(1, 30, arms=lambda t: t), take := tmp_path / "raise.c3d")
    for name in ("out.glb", "out.bvh"):
        done = bunraku("animate", take, "--character", "human", "-o", tmp_path / name)
        assert done.returncode == 0, done.stderr
    rig = load_rig(tmp_path / "out.glb")
    hand = rig.world(rig.clips[0].sample(np.array([0.0, 29.0])))[:, rig.roles["leftHand"], 1, 3]
    assert hand[0] < 1 and hand[1] > 1.3


def test_the_demo_plays_captured_clips_on_the_human(real_data, tmp_path, home):
    for clip in sorted((real_data / "mocap/bvh/cmu").glob("*walk.bvh"))[:2]:
        (tmp_path / clip.name).write_bytes(clip.read_bytes())
    with (
        running("demo", "--clips", tmp_path) as server,
        link(server.socket_url("/ws/view")) as viewer,
    ):
        frames = [each for each in (viewer.recv(30) for _ in range(30)) if isinstance(each, bytes)]
    assert frames[-1][19] == 2 and frames[-1][52:200] != frames[-10][52:200]


@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        ("vrm/cool_loops.vrm", "humanoid"),
        ("ict_face/ict_arkit_head.glb", "head"),
        ("khronos/DuckDraco/Duck.gltf", "prop"),
        ("khronos/Fox.glb", Rig),
        ("quaternius/Horse.glb", Character),
    ],
)
def test_each_model_is_cast_as_what_suits_it(real_data, path, wanted):
    opened = open_character(real_data / "characters" / path)
    assert (opened.kind if isinstance(opened, Avatar) else type(opened)) == wanted


def test_a_humanoid_asks_for_its_hands_and_face_unless_the_user_chose():
    human, plain = demo_avatar("human"), TrackingSettings()
    assert tracking_for([human], plain).parts == ("body", "hands", "face")
    assert tracking_for([human], plain, exact=True).parts == ("body",)


def test_a_take_of_weights_alone_moves_a_humanoids_face():
    jaw = Weights(("jawOpen",), np.ones((9, 1)))
    played = animate(Take(np.empty((9, 0, 3)), (), 30.0, weights=jaw), demo_avatar("human"))
    names = [morph.name for morph in played.rig.morphs]
    assert played.poses.weights[-1, names.index("jawOpen")] > 0.9
