"""Stands in for /ws and /shapes in a browser. Written from docs/formats.md alone."""

import struct

import numpy as np
from scipy.spatial import ConvexHull

from bunraku.characters.character import Material, Mesh
from bunraku.characters.gltf import encode_glb
from bunraku.server.messages.stage import CastMember, Hello, Performer, RigChannels, Scene
from bunraku.server.messages.studio import StudioClosed

RED, GREEN = Material(color=(1, 0, 0, 1)), Material(color=(0, 1, 0, 1))


def block(size=1.0, *, at=0.0, **look):
    corners = np.array(list(np.ndindex(2, 2, 2)), np.float32) - 0.5
    faces = ConvexHull(corners).simplices
    inward = np.linalg.det(corners[faces]) < 0
    faces[inward] = faces[inward, ::-1]
    return Mesh(corners * size + at, faces, **{"materials": (RED,)} | look)


def coloured(picture, channel):
    others = np.delete(picture[..., :3], channel, axis=2).max(axis=2)
    return picture[..., channel] > others + 70


def red(picture):
    return coloured(picture, 0)


def character_block(values, *, form=1, ids=(0, 0), travel=(0, 0), confidence=1.0, cloth=b""):
    """`ids` are the cast member's and the performer's."""
    who = (*ids, form + 128 * bool(cloth), len(values) // 2, round(65535 * confidence))
    return struct.pack("<HBBHH5f4h", *who, *travel, 0, 0, 0, 0, 0, 0, 32767) + values + cloth


def rig_block(rotations=(), translations=(), weights=(), **rest):
    parts = (
        np.rint(32767 * np.array(rotations)).astype("<i2"),
        np.array(translations, "<f4"),
        np.rint(8192 * np.array(weights)).astype("<i2"),
    )
    return character_block(b"".join(part.tobytes() for part in parts), form=2, **rest)


def cloth_block(kind, grid, rods=()):
    """`grid` is (R, K, 3), and `rods` (N, 2, 3)."""
    points = np.concatenate([grid.reshape(-1, 3), np.reshape(rods, (-1, 3))])
    origin, step = points.min(0), np.ptp(points) / 30000
    head = struct.pack("<4B4f", kind, *grid.shape[:2], len(rods), *origin, step)
    return head + np.rint((points - origin) / step).astype("<i2").tobytes()


class ScriptedShow:
    def __init__(self, page):
        self.hello = Hello(version="test", scene=Scene(cast=[], performers=[]))
        self.files = {}
        self.socket = None
        page.route_web_socket("**/ws/view*", self._greet)
        closed = StudioClosed().model_dump_json()
        page.route_web_socket("**/ws/studio", lambda socket: socket.send(closed))
        page.route("**/shapes/*", self._serve)

    def add_character(self, name, mesh):
        """Its one coefficient stretches it upward: 1000 doubles its height."""
        count, low, high = len(mesh.vertices), mesh.vertices.min(0), mesh.vertices.max(0)
        order = np.arange(count, dtype="<u4").tobytes()
        row = (mesh.vertices - low) / (high - low) * (0, 1000, 0)
        shape = self._add(name, encode_glb(mesh, name=name), mesh.vertices)
        self.files[f"{shape}.basis"] = (
            struct.pack("<4I", 1, count, count, 1)
            + order
            + order
            + mesh.vertices.astype("<f4").tobytes()
            + struct.pack("<f", (high - low)[1] / 1e6)
            + row.astype("<i2").tobytes()
        )

    def add_rig(self, name, glb, vertices, *, kind="humanoid", turning=(), sliding=(), morphs=()):
        channels = RigChannels(turning=turning, sliding=sliding, morphs=morphs)
        self._add(name, glb, np.array(vertices), kind=kind, rig=channels)

    def add_performer(self, name, characters, links=()):
        performers = self.hello.scene.performers
        parts = {"name": name, "characters": characters, "links": links}
        performers.append(Performer(id=len(performers), source="push:test", **parts))

    def send(self, *blocks):
        self.socket.send(struct.pack("<BBHId", 1, 1, len(blocks), 0, 0) + b"".join(blocks))

    def send_pose(self, *, stretch=0, **rest):
        """A frame in which performer 0 drives the mesh that is character 0."""
        self.send(character_block(struct.pack("<h", stretch), **rest))

    def send_points(self, millimetres):
        header = struct.pack("<BBHIdHH", 1, 1, 0, 0, 0, 0, len(millimetres))
        self.socket.send(header + np.array(millimetres, "<i2").tobytes())

    def _add(self, name, glb, vertices, **more):
        cast = self.hello.scene.cast
        shape, low, high = f"shape{len(cast)}", vertices.min(0), vertices.max(0)
        self.files[f"{shape}.glb"] = glb
        box = {"floor": float(low[1]), "low": low.tolist(), "high": high.tolist()}
        cast.append(CastMember(id=len(cast), name=name, shape=shape, walks=True, **box, **more))
        return shape

    def _greet(self, socket):
        self.socket = socket
        socket.send(self.hello.model_dump_json())

    def _serve(self, route):
        body = self.files.get(route.request.url.rpartition("/")[2])
        route.fulfill(status=404 if body is None else 200, body=body or b"")
