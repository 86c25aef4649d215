"""Whole inputs to damage. Each is {name: bytes}, and its first file is the one that is opened."""

import dataclasses
import struct
from pathlib import Path

import app_samples
import DracoPy
import gltf_samples
import league_samples
import mesh_samples
import motion_samples
import natnet_samples
import numpy as np
import rig_file_samples
import stream_samples
import tomlkit
from mcap.writer import CompressionType
from take_samples import frame, rewritten

from bunraku.capture import write_motion
from bunraku.capture.point_message import encode_points
from bunraku.sim.log import load_match, save_match
from bunraku.sim.spells import POSE_SIZE, Spell

TESTS = Path(__file__).parents[1]
SHOW = """format = "bunraku.show"
version = 1
cast = ["horse"]
order = ["a", "b"]

[[performers]]  # A comment.
name = "Ann"
source = "push:me"
characters = ["horse"]
promptness = 0.5
track = ["body", "face"]
mirror = false
subjects = ["a.subject"]
bindings = [{template = "wave", action = "play", name = "a.bvh", start_s = 1.5}]
"""
CONSTRAINTS = """constraint = [
    {kind = "twist", max = 40},
    {name = "straight", kind = "angle", joints = ["LeftUpLeg", "LeftLeg", "LeftFoot"], min = 90},
    {kind = "apart", joints = ["leftHand", "rightHand"], partners = true, max = 0.5},
]
"""
NAME_MAP = '"Hip front L" = "LASI"\n"Ann:Kopf 1" = "LFHD"\n'
SIGHTINGS = "frame,camera,point,x,y\n" + "".join(
    f"{n // 4},cam_0{n % 2 + 1},{'ab'[n // 2 % 2]},{900 + n}.5,{500 - n}.25\n" for n in range(12)
)


def given(suffix, *contents):
    return [{f"sample{suffix}": c.encode() if isinstance(c, str) else c} for c in contents]


def stored(path):
    return given("".join(Path(path).suffixes), (TESTS / path).read_bytes())


def motion(folder, *suffixes):
    """As other programs write it, and as we do."""
    seeds = []
    for name, content in motion_samples.FILES.items():
        if (suffix := Path(name).suffix) in suffixes:
            seeds += given(suffix, content)
    for suffix in sorted({".c3d", ".trc", ".csv"}.intersection(suffixes)):
        write_motion(motion_samples.SMALL, path := folder / f"sample{suffix}")
        seeds += given(suffix, path.read_bytes())
    return seeds


def amc(_):
    return [{"sample.amc": motion_samples.AMC.encode(), "sample.asf": motion_samples.ASF.encode()}]


def takes(folder):
    first = TESTS / "capture/recording/version_1.mcap"
    chunked = (rewritten(first, folder / "a.mcap", each).read_bytes() for each in CompressionType)
    return given(".mcap", *[first.read_bytes()] * 6, *chunked)


def models(folder):
    sample = gltf_samples.RandomRig(0, joints=2).sample
    avatars = given(".vrm", *(gltf_samples.vrm(version).glb() for version in (0, 1)))
    text = sample.save(folder / "sample.gltf").read_bytes()
    return given(".glb", sample.glb()) + given(".gltf", text) + avatars


def draco(_):
    faces = np.array([[0, 1, 2], [2, 1, 3]])
    packed = (DracoPy.encode(gltf_samples.SQUARE, faces, preserve_order=on) for on in (False, True))
    return given(".glb", *(gltf_samples.draco_sample(each).glb() for each in packed))


def obj(_):
    texts = {"sample.obj": mesh_samples.RICH_OBJ.encode(), "a.mtl": mesh_samples.MTL.encode()}
    return [texts | {"a.png": gltf_samples.png()}, *given(".obj", texts["sample.obj"])]


def ply(_):
    return given(".ply", mesh_samples.TEXT_PLY, mesh_samples.BINARY_PLY)


def rig_puppet(folder):
    from lessons import lesson
    from rig_puppets import POSES, arm, clip

    from bunraku.mapping import save_puppet, teach

    rig = arm(bow=clip([2.0, 0, 0]), twist=clip([0, 3.5, 0]))
    save_puppet(teach(lesson(), rig, POSES), path := folder / "sample.puppet")
    return given(".puppet", path.read_bytes())


def rigs(_):
    tables = {each.name: rig_file_samples.table(each) for each in rig_file_samples.RIG}
    lenses = {name: dict(list(table.items())[:3]) for name, table in tables.items()}
    numbered = {str(n): each | {"cam_id": n} for n, each in enumerate(tables.values())}
    return [
        *stored("calibration/cameras/rig_version1.toml"),
        *given(".toml", tomlkit.dumps(lenses), tomlkit.dumps({"cameras": numbered})),
        *given(".txt", rig_file_samples.qualisys()),
        *given(".xcp", rig_file_samples.vicon()),
    ]


def players(folder):
    rows = league_samples.statistics_rows(("Köln",))
    rows[3]["Injured"] = rows[4]["Suspended"] = "2"
    league_samples.saved(folder, rows)
    return given(".csv", (folder / "players.csv").read_bytes())


def side_file(folder):
    record = load_match(TESTS / "sim/log/version1.match")
    states = np.zeros(record.players.shape[:2], np.uint8)
    states[len(states) // 2 :] = 1
    spells = (Spell(1, "Ann", 2, 3, np.ones((3, POSE_SIZE), np.int8)),)
    path = folder / "sample.match"
    save_match(dataclasses.replace(record, roles=states, behaviours=states, spells=spells), path)
    return [{each.name: each.read_bytes() for each in (path, path.with_suffix(".intentions"))}]


def packets(*conversations):
    return [{f"{n:03}.packet": bytes(p) for n, p in enumerate(each)} for each in conversations]


def marker_stream(system, side=0):
    """What a server says, or with `side=1` what it hears."""
    return packets(stream_samples.conversation(system, stream_samples.marker_take(), 3)[side])


def natnet(_):
    parts = natnet_samples.server_info, natnet_samples.definitions, natnet_samples.frame
    versions = (2, 5), (2, 9), (4, 1), (4, 5)
    return marker_stream("natnet") + packets(*([part(v) for part in parts] for v in versions))


def vmc(_):
    root, face = app_samples.placed("root", (0, 0, 0), kind="Root"), app_samples.blend(A=1)
    whole = app_samples.bundle(root, *app_samples.avatar(), app_samples.bundle(*face)).dgram
    return packets([whole] * 2)


def livelink(_):
    return packets([app_samples.face_packet({17: 1, 52: 1})] * 2)


def points(_):
    return given(".json", encode_points(frame(0)))


def pictures(_):
    size = struct.pack(">BBHBHHB", 0xFF, 0xC0, 11, 8, 48, 64, 1) + b"\1\x11\0"
    jpeg = b"\xff\xd8\xff\xe1\0\6Exif" + size + b"\xff\xda\0\2\0\xff\xd9"
    return given(".jpg", struct.pack("<d", 1.0) + jpeg)
