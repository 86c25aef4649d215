"""What happens next to each value that was read. Each takes it and a folder to write in."""

import functools
import json
import math

import numpy as np
from lessons import acting
from rig_samples import glb_json, wriggle
from seeds import TESTS
from sighting_files import write_sightings
from stream_samples import CLIENTS, NAMES, RATE, SERVERS, marker_take

from bunraku import calibration, mapping
from bunraku.calibration import cameras
from bunraku.capture import read_take, write_motion
from bunraku.capture.point_message import encode_points
from bunraku.capture.protocols import BadPacket
from bunraku.capture.sources.rehearsal import Rehearsal
from bunraku.characters import performance_clip, performance_glb
from bunraku.characters.gltf import encode_glb
from bunraku.library import graphs
from bunraku.library.retrieval import Library
from bunraku.motion import BunrakuError, Clip, Frame, Take
from bunraku.server import show_file
from bunraku.sim import log, teams


def finite(*arrays):
    assert all(np.isfinite(each).all() for each in arrays), "a number is not finite"


def text(*names):
    """It can be printed, and sent to a page."""
    for name in names:
        name.encode()


def again(read, path):
    """What we wrote, we must read."""
    try:
        return read(path)
    except BunrakuError as error:
        raise AssertionError(f"our own file is refused: {error}") from error


def motion(read, folder):
    take = read.to_take() if isinstance(read, Clip) else read
    assert not np.isinf(take.points).any() and 0 < take.rate < math.inf
    text(*take.names)
    write_motion(read, out := folder / ("out.bvh" if isinstance(read, Clip) else "out.c3d"))
    if take.times is None:
        assert len(again(read_take, out)) == len(take)


def character(read, _):
    mesh = read.mesh
    finite(mesh.vertices, *(c.bake(np.array([0, c.frames // 2])) for c in read.examples[:3]))
    assert 0 <= mesh.faces.min() <= mesh.faces.max() < len(mesh.vertices)
    text(*(each.name for each in read.examples))
    encode_glb(mesh, name=read.name)


def rig(read, _):
    poses = read.clips[0].sample(np.arange(3.0)) if read.clips else wriggle(read)
    finite(read.skin(poses), performance_clip(read, poses, 30).rotations)
    text(*read.names, *read.expressions, *(each.name for each in (*read.morphs, *read.clips)))
    assert len(glb_json(performance_glb(read, poses, 30))["animations"]) == 1


def puppet(read, folder):
    text(read.repertoire.name, *(move.name for move in read.repertoire.moves))
    performance = mapping.animate(acting(0.2, bow=1), read)
    finite(performance.vertices(-1))
    performance.save(folder / "out.glb")
    mapping.save_puppet(read, folder / "out.puppet")


def saved_subject(read, folder):
    finite(read.poses[0], read.distances)
    text(read.name, *read.names)
    calibration.save_subject(read, folder / "out.subject")
    assert again(calibration.load_subject, folder / "out.subject").names == read.names


def subject(read, folder):
    saved_subject(read, folder)
    take = Take(read.poses[[0, 0, 0]], read.names, 60)
    calibration.label(take, [read], causal=True)
    finite(calibration.solve(take, read).rotations)


@functools.cache
def _squat():
    whole = Library.load(TESTS / "library/retrieval/version1.library")
    return whole.motion(whole.files[0])


def library(read, folder):
    finite([hit.score for hit in read.search(_squat(), 1)])
    assert set(read.missing()) <= set(read.files)
    read.save(folder / "out.library")


def templates(read, folder):
    finite([span.score for span in read.annotate(_squat())])
    text(*(each.name for each in read))
    read.save(folder / "out.templates")


def graph(read, folder):
    finite(graphs.Player(read).step().points)
    graphs.save(read, folder / "out.graph")


def constraints(read, _):
    assert all(float(each.low) <= float(each.high) for each in read)


def camera_rig(read, folder):
    finite(*(camera.pose for camera in read), *(camera.matrix for camera in read))
    cameras.write_rig(read, folder / "out.toml")
    assert len(again(cameras.read_rig, folder / "out.toml")) == len(read)


def sightings(read, folder):
    write_sightings(read, folder / "out.csv")
    assert len(again(cameras.read_sightings, folder / "out.csv").pixels) == len(read.pixels)


def show(read, folder):
    before = dict(enumerate(read.performers))
    after = {n: each.model_copy(update={"seated": True}) for n, each in before.items()}
    path = folder / "sample.toml"
    show_file.write_changes(path, show_file.Settings(before, []), show_file.Settings(after, ["a"]))
    assert all(each.tracking.seated for each in again(show_file.read_show, path).performers)


def team(read, _):
    finite([teams.strength(player) for player in read.eleven])
    assert teams.Team.model_validate_json(read.model_dump_json()) == read


def entries(read, _):
    assert read and all(len(each.squad) >= 11 for each in read)


def match(read, folder):
    assert not np.isinf(read.players).any()
    json.dumps(log.summarise(read), allow_nan=False, ensure_ascii=False).encode()
    log.export_csv(read, folder, "out", detail=True)
    log.export_metrica(read, folder, "out")


def frames(heard, _):
    for each in heard:
        assert each.names is None or len(each.names) == len(each.points)
        assert math.isfinite(each.t) and not np.isinf(each.points).any()
        text(*each.names or ())
        json.loads(encode_points(each), parse_constant=float.fromhex)
        if each.joints:
            assert np.allclose(np.linalg.norm(each.joints.turns, axis=1), 1)
        if each.weights:
            assert 0 <= each.weights.values.min() <= each.weights.values.max() <= 1


def _packets(first):
    return [path.read_bytes() for path in sorted(first.parent.glob("*.packet"))]


def hear_markers(system, first):
    """A client returns its faults among the frames, and never raises them."""
    client, heard = CLIENTS[system](), []
    for packet in _packets(first):
        try:
            heard += client.receive(packet, 9)
        except BadPacket as error:
            raise AssertionError("a fault was raised") from error
        client.requests(9)
    text(client.remark)
    found = [each for each in heard if isinstance(each, Frame)]
    assert all(abs(each.t - 9) < 0.01 for each in found)
    assert all(len({*each.names}) == len(each.names) for each in found if each.names)
    if heard and not found:
        raise heard[0]
    return found


def hear_app(decoder, first):
    found, refusal = [], None
    for t, packet in enumerate(_packets(first)):
        try:
            found += decoder.receive(packet, t / 2)
        except BadPacket as error:
            refusal = error
    frames(found := found + decoder.flush(), None)
    if refusal:
        raise refusal
    return found


def answer(system, first):
    server = SERVERS[system](NAMES, RATE)
    for packet in _packets(first):
        server.answer(packet)
    return server


def show_a_shot(server, _):
    server.show(next(Rehearsal(marker_take()).shots()))
