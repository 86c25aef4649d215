"""Small glTF files made on the spot, without the product's writer."""

import base64
import json
import struct
import zlib

import numpy as np
from scipy.spatial.transform import Rotation

CODES = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
TRIANGLE = np.array([[0.0, 0, 0], [1, 0, 0], [0, 1, 0]])
SQUARE = np.array([[0.0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]])


def png(*extra_chunks):
    """One red pixel, with further (kind, content) chunks before it."""
    header = (b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0))
    chunks = [header, *extra_chunks, (b"IDAT", zlib.compress(b"\0\xff\0\0")), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks
    )


def data_uri(data):
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


class Sample:
    """A glTF document under construction. Without a scene, every root node is shown."""

    def __init__(self):
        self.json = {"asset": {"version": "2.0"}}
        self.binary = b""

    def add(self, kind, **entry):
        self.json.setdefault(kind, []).append(entry)
        return len(self.json[kind]) - 1

    def view(self, data, **extra):
        start = len(self.binary)
        self.binary += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data), **extra)

    def accessor(self, values, kind="float32", **extra):
        rows = np.asarray(values, kind).reshape(len(values), -1)
        return self.add(
            "accessors",
            bufferView=self.view(rows.tobytes()),
            componentType=CODES.get(kind, 5126),
            count=len(rows),
            type=TYPES[rows.shape[1]],
            **extra,
        )

    def primitive(self, positions=TRIANGLE, indices=None, attributes=(), **extra):
        position = positions if isinstance(positions, int) else self.accessor(positions)
        if indices is not None:
            extra["indices"] = self.accessor(np.ravel(indices), "uint16")
        return {"attributes": {"POSITION": position, **dict(attributes)}, **extra}

    def show(self, *primitives, **node):
        """A node with a mesh of these primitives, or of one triangle."""
        mesh = self.add("meshes", primitives=list(primitives) or [self.primitive()])
        return self.add("nodes", mesh=mesh, **node)

    def animate(self, tracks, interpolation="LINEAR", **entry):
        """`tracks` holds (times, values) by (node, path)."""
        samplers, channels = [], []
        for (node, path), (times, values) in tracks.items():
            channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
            output = self.accessor(np.ravel(values) if path == "weights" else values)
            samplers.append(
                {"input": self.accessor(times), "output": output, "interpolation": interpolation}
            )
        self.add("animations", samplers=samplers, channels=channels, **entry)

    def glb(self):
        text = json.dumps({"buffers": [{"byteLength": len(self.binary)}]} | self.json).encode()
        text += b" " * (-len(text) % 4)
        head = struct.pack("<4sIII", b"glTF", 2, 28 + len(text) + len(self.binary), len(text))
        return head + b"JSON" + text + struct.pack("<I", len(self.binary)) + b"BIN\0" + self.binary

    def save(self, path, uri=None):
        if path.suffix == ".gltf":
            buffer = {"byteLength": len(self.binary), "uri": uri or data_uri(self.binary)}
            path.write_text(json.dumps(self.json | {"buffers": [buffer]}))
        else:
            path.write_bytes(self.glb())
        return path


class RandomRig:
    """A random tree of joints under a textured, skinned and morphed mesh, with one clip.

    Its arrays are kept, so that a test can pose it by other means.
    """

    def __init__(self, seed, joints=5, vertices=12):
        rng = np.random.default_rng(seed)

        def normal(*shape):
            return rng.normal(size=shape).astype(np.float32).astype(float)

        self.parents = [-1, *(int(rng.integers(joint)) for joint in range(1, joints))]
        self.times = np.array([0.125, 0.25, 0.625, 1.0])
        self.translations, self.scales = normal(joints, 4, 3), np.exp(0.2 * normal(joints, 4, 3))
        self.rotations = Rotation.from_quat(normal(joints * 4, 4)).as_quat().reshape(joints, 4, 4)
        self.binds = np.tile(np.eye(4), (joints, 1, 1))
        self.binds[:, :3] += 0.3 * normal(joints, 3, 4)
        self.positions, self.targets = normal(vertices, 3), normal(2, vertices, 3)
        self.targets[0, ::2] = 0
        self.morph_weights = normal(4, 2)
        self.skin = rng.permutation(joints)
        self.joints, self.weights = (
            rng.integers(joints, size=(vertices, 8)),
            normal(vertices, 8) ** 2,
        )

        sample = self.sample = Sample()
        for joint in range(joints):
            sample.add(
                "nodes",
                children=[child for child, parent in enumerate(self.parents) if parent == joint],
                translation=self.translations[joint, 0].tolist(),
                rotation=self.rotations[joint, 0].tolist(),
                scale=self.scales[joint, 0].tolist(),
            )
        attributes = {
            "NORMAL": sample.accessor(normal(vertices, 3)),
            "TEXCOORD_0": sample.accessor(normal(vertices, 2)),
            "COLOR_0": sample.accessor(np.full((vertices, 4), 99), "uint8", normalized=True),
        }
        for number, slots in enumerate((slice(0, 4), slice(4, 8))):
            attributes[f"JOINTS_{number}"] = sample.accessor(self.joints[:, slots], "uint8")
            attributes[f"WEIGHTS_{number}"] = sample.accessor(self.weights[:, slots])
        sample.add("textures", source=sample.add("images", bufferView=sample.view(png())))
        texture = {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}}
        material = sample.add("materials", pbrMetallicRoughness={"baseColorTexture": texture})
        targets = [{"POSITION": sample.accessor(offsets)} for offsets in self.targets]
        primitive = sample.primitive(
            self.positions, np.arange(vertices), attributes, targets=targets, material=material
        )
        binds = sample.accessor(self.binds.swapaxes(1, 2).reshape(-1, 16))
        skin = sample.add("skins", joints=self.skin.tolist(), inverseBindMatrices=binds)
        weights = self.morph_weights[0].tolist()
        node = sample.show(primitive, skin=skin, weights=weights, translation=[9, 9, 9])
        sample.json["scene"] = sample.add("scenes", nodes=[0, node])
        tracks = {(node, "weights"): (self.times, self.morph_weights)}
        for joint in range(joints):
            tracks[joint, "translation"] = self.times, self.translations[joint]
            tracks[joint, "rotation"] = self.times, self.rotations[joint]
            tracks[joint, "scale"] = self.times, self.scales[joint]
        sample.animate(tracks, name="Wriggle")


def draco_sample(packed):
    sample = Sample()
    packing = {"bufferView": sample.view(packed), "attributes": {"POSITION": 0}}
    position = sample.add("accessors", count=4)
    sample.show(sample.primitive(position, extensions={"KHR_draco_mesh_compression": packing}))
    return sample


def vrm(version):
    """One avatar as either version states it."""
    sample = RandomRig(0).sample
    if version:
        nodes = {"hips": 0, "leftThumbMetacarpal": 1, "leftThumbProximal": 2, "leftThumbDistal": 3}
        presets = {
            name: {"morphTargetBinds": [{"node": 5, "index": index, "weight": weight}]}
            for name, index, weight in (("happy", 0, 0.5), ("blinkLeft", 1, 1), ("Smirk", 1, 0.25))
        }
        table = {
            "humanoid": {"humanBones": {role: {"node": node} for role, node in nodes.items()}},
            "expressions": {
                "custom": {"Smirk": presets.pop("Smirk")},
                "preset": presets | {"aa": {}},
            },
        }
    else:
        nodes = {"hips": 0, "leftThumbProximal": 1, "leftThumbIntermediate": 2, "jaw": -1}
        nodes["leftThumbDistal"] = 3
        groups = [
            {"name": name, "presetName": preset, "binds": [{"mesh": 0, "index": i, "weight": w}]}
            for name, preset, i, w in (
                ("Smirk", "unknown", 1, 25),
                ("Glad", "joy", 0, 50),
                ("Wink", "blink_l", 1, 100),
                ("A", "a", 7, 100),
            )
        ]
        table = {
            "humanoid": {"humanBones": [{"bone": r, "node": node} for r, node in nodes.items()]},
            "blendShapeMaster": {"blendShapeGroups": groups},
        }
    sample.json["extensions"] = {"VRMC_vrm" if version else "VRM": table}
    return sample
