"""The wire, as a reader sees it that knows only docs/formats.md."""

import io
import json
import struct

import httpx
import numpy as np
import pytest
from running import running
from scipy.spatial.transform import Rotation
from small_show import BENDS, PATIENCE_S, bar, body, frames_until, link, puppet_file, push

from bunraku.server import wire


class Reader(io.BytesIO):
    def fields(self, layout):
        return struct.unpack("<" + layout, self.read(struct.calcsize("<" + layout)))

    def array(self, kind, *shape):
        size = np.dtype(kind).itemsize * int(np.prod(shape))
        return np.frombuffer(self.read(size), "<" + kind).reshape(shape)


def read_frame(data):
    reader = Reader(data)
    kind, version, count, sequence, t = reader.fields("BBHId")
    assert (kind, version) == (1, 1)
    characters, performers = [], {}
    for _ in range(count):
        member, performer, form, values, confidence = reader.fields("HBBHH")
        characters.append(
            {
                "ids": (member, performer, form),
                "confidence": confidence / 65535,
                "travel": reader.array("f4", 2),
                "position": reader.array("f4", 3),
                "rotation": reader.array("i2", 4) / 32767,
                "coefficients": reader.array("i2", values),
            }
        )
    while reader.tell() < len(data):
        performer, shown = reader.fields("HH")
        points = reader.array("i2", shown, 3)
        performers[performer] = np.where(points[:, :1] == -32768, np.nan, points / 1000)
    return {"sequence": sequence, "t": t, "characters": characters, "performers": performers}


def vertices_of(block, basis_file):
    reader = Reader(basis_file)
    version, count, distinct, rows = reader.fields("4I")
    weld, groups = reader.array("u4", count), reader.array("u4", count)
    mean, step = reader.array("f4", distinct, 3), reader.array("f4", rows)
    basis = reader.array("i2", rows, distinct, 3)
    assert (version, reader.read()) == (1, b"")
    assert groups.max() < count
    local = mean + np.einsum("c,c,cwi->wi", block["coefficients"], step, basis)
    x, z = block["travel"]
    turn = Rotation.from_quat(block["rotation"])
    return turn.apply(local[weld]) + block["position"] + [x, 0, z]


@pytest.fixture(scope="module")
def show(tmp_path_factory):
    """A function from the performer's points to the frame once they are held, and the shape."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BUNRAKU_HOME", str(tmp_path_factory.mktemp("home")))
        with (
            running("serve", "--source", "push:me", "--puppet", puppet_file()) as server,
            link(server.socket_url("/ws/push/me")) as pusher,
            link(server.socket_url("/ws/view?rate=1000"), max_queue=None) as viewer,
            httpx.Client(base_url=server.url, trust_env=False) as client,
        ):
            shape = json.loads(viewer.recv(PATIENCE_S))["scene"]["cast"][0]["shape"]

            def hold(points):
                for _ in range(90):
                    frame = frames_until(viewer, push(pusher, points))[-1]
                return read_frame(frame)

            yield hold, lambda kind: client.get(f"/shapes/{shape}.{kind}")


@pytest.mark.parametrize("bend", BENDS)
def test_a_taught_pose_arrives_as_the_taught_mesh(show, bend):
    hold, fetch = show
    (block,) = hold(body(*bend))["characters"]
    assert block["ids"] == (0, 0, 1)
    assert block["confidence"] > 0.5
    x, z = block["travel"]
    vertices = vertices_of(block, fetch("basis").content) - [x, 0, z]
    assert np.abs(vertices - bar(*bend)[0]).max() < 0.04  # A bend moves the top by 0.4.


def test_the_performer_arrives_centred_and_with_its_gaps(show):
    points = body() + np.array([3, 0, -2])
    points[0] = np.nan
    shown = show[0](points)["performers"][0]
    expected = points - np.nanmean(points, axis=0) * [1, 0, 1]
    np.testing.assert_allclose(shown, expected, atol=0.01)


def test_the_mesh_has_the_vertices_of_the_basis_and_may_be_cached(show):
    answer = show[1]("glb")
    assert "immutable" in answer.headers["cache-control"]
    reader = Reader(answer.content)
    magic, _, _, length, _ = reader.fields("4s4I")
    model = json.loads(reader.read(length))
    position = model["meshes"][0]["primitives"][0]["attributes"]["POSITION"]
    count = Reader(show[1]("basis").content).fields("4I")[1]
    assert (magic, model["accessors"][position]["count"]) == (b"glTF", count)


def test_far_points_stop_at_the_edge_and_the_sequence_wraps():
    points = np.array([[-99.0, 99.0, 0.0016], [np.nan] * 3])
    blocks = [wire.performer_block(7, points), wire.performer_block(8, np.empty((0, 3)))]
    frame = read_frame(wire.pose_frame(2**32 + 5, 1766640000.125, [], blocks))
    assert (frame["sequence"], frame["t"]) == (5, 1766640000.125)
    np.testing.assert_allclose(frame["performers"][7], [[-32.767, 32.767, 0.002], [np.nan] * 3])
    assert frame["performers"][8].shape == (0, 3)
