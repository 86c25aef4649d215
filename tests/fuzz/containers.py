"""Damage inside containers, whose lengths and checksums are then made right again."""

import functools
import io
import json
import struct
import zipfile
import zlib
from pathlib import PurePath

import numpy as np
from mutations import INF, NAN, damage_bytes, damage_json, damage_text, damage_toml

TYPES = ["<f2", "<f4", ">f8", "<f8", "<f16", "i1", "<i4", "<i8", "u1", "<u8", "?", "<c8", "<U2"]
BOMB_MB = 1500


def damage(files, rng):
    """A copy of {name: bytes} with a fault in one file, or sometimes with more."""
    files = dict(files)
    name = rng.choice(list(files))
    if name.endswith(".packet") and rng.random() < 0.2:  # Lost, repeated or out of order.
        files[rng.choice(list(files))] = rng.choice([b"", *files.values()])
    inside = BY_SUFFIX.get(PurePath(name).suffix.lower(), damage_text)
    if inside in (damage_bytes, damage_text, damage_json, damage_toml):
        for _ in range(rng.choice([1, 1, 1, 2, 3])):
            files[name] = inside(files[name], rng)
    else:
        files[name] = (inside if rng.random() < 0.9 else damage_bytes)(files[name], rng)
    return files


def damage_glb(data, rng):
    (size,) = struct.unpack_from("<I", data, 12)
    text, binary = data[20 : 20 + size], data[28 + size :]
    for _ in range(rng.choice([1, 1, 2])):
        if rng.random() < 0.65:
            text = damage_json(text, rng)
        else:
            binary = damage_bytes(binary, rng)
    text += b" " * (-len(text) % 4)
    head = struct.pack("<4sIII", b"glTF", 2, 28 + len(text) + len(binary), len(text))
    return head + b"JSON" + text + struct.pack("<I", len(binary)) + b"BIN\0" + binary


def members_of(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def zipped(members, method=zipfile.ZIP_STORED, bomb=None, stated_size=BOMB_MB << 20):
    """`bomb` names a member that unpacks to zeros instead."""
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(
                info := zipfile.ZipInfo(name), _zeros() if name == bomb else content, method
            )
            if name == bomb:
                info.compress_type, info.file_size = zipfile.ZIP_DEFLATED, stated_size
    return out.getvalue()


@functools.cache
def _zeros():
    deflater = zlib.compressobj(wbits=-15)
    megabyte = deflater.compress(bytes(1 << 20)) + deflater.flush(zlib.Z_FULL_FLUSH)
    return megabyte * BOMB_MB + deflater.flush()


def npy(array):
    np.save(out := io.BytesIO(), array)
    return out.getvalue()


def damage_archive(data, rng):
    members = members_of(data)
    name = rng.choice([name for name in members if name.endswith(".npy")])
    match rng.randrange(40):
        case 0:
            return zipped(members, bomb=name, stated_size=rng.choice([100, BOMB_MB << 20]))
        case 1:
            method = rng.choice([zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
            return damage_bytes(zipped(members, method), rng)
        case 2:  # The directory is at the end.
            return data[:-300] + damage_bytes(data[-300:], rng)
        case 3:
            del members[name]
        case 4:
            members[name] = rng.choice(list(members.values()))
        case 5 | 6 | 7:
            header, _, values = members[name][10:].partition(b"\n")
            header = damage_text(header, rng)[:60_000] + b"\n"
            members[name] = members[name][:8] + struct.pack("<H", len(header)) + header + values
        case choice if choice < 23:
            members["manifest.json"] = damage_json(members["manifest.json"], rng)
        case _:
            members[name] = npy(_damage_array(np.load(io.BytesIO(members[name])), rng))
    return zipped(members)


@np.errstate(all="ignore")
def _damage_array(array, rng):
    if array[:4].tobytes() == b"glTF":
        return np.frombuffer(damage_glb(array.tobytes(), rng), np.uint8)
    match rng.randrange(4):
        case 0:
            return array.astype(rng.choice(TYPES))
        case 1:
            shorter = [array[:0], array[:1], array[:-1], array[..., :0], array[..., :-1]]
            others = [array[None], array.ravel(), array.T.copy(), np.concatenate([array, array])]
            return rng.choice([*shorter, *others, array.sum()])
    odd = (
        [NAN, INF, 1e-40, 1e9, 3e38, 1e300] if array.dtype.kind == "f" else [2**31 - 1, 2**62, 999]
    )
    where = slice(None) if rng.random() < 0.3 or not array.size else rng.randrange(array.size)
    array.reshape(-1)[where] = np.array(rng.choice([0, 1, -1, *odd])).astype(array.dtype)
    return array


def damage_log(data, rng):
    from bunraku.sim.log.container import _varints

    start = data.index(0) + 1
    text, _, numbers = zlib.decompress(data[start + 6 :], -15).partition(b"\n")
    match rng.randrange(5):
        case 0 | 1:
            text = damage_json(text, rng)
        case 2:
            numbers = damage_bytes(numbers, rng)
        case _:  # One number of one column, however short that is.
            counts = [count for count in json.loads(text)["columns"].values() if count]
            column = rng.randrange(len(counts))
            at = sum(counts[:column]) + rng.randrange(counts[column])
            edges = [0, *np.flatnonzero(np.frombuffer(numbers, np.uint8) < 128) + 1]
            new = _varints(np.array([rng.choice([0, 1, -1, 7, 200, 10**5, 2**33, -(2**33)])]))
            numbers = numbers[: edges[at]] + new + numbers[edges[at + 1] :]
    checked = data[start + 4 : start + 6] + zlib.compress(text + b"\n" + numbers, 1, -15)
    return data[:start] + struct.pack("<I", zlib.crc32(checked)) + checked


def damage_mcap(data, rng):
    records, at = [], 8
    while at < len(data) - 8:
        kind, size = struct.unpack_from("<BQ", data, at)
        records.append([kind, data[at + 9 : at + 9 + size]])
        at += 9 + size
    record = rng.choice([each for each in records if each[0] in (4, 5, 6)] * 3 + records)
    head, content = record[1][:22], record[1][22:]
    if record[0] != 5 or rng.random() < 0.15:
        record[1] = damage_bytes(record[1], rng)
    elif content.startswith(b"{"):
        record[1] = head + damage_json(content, rng)
    else:
        body = damage_bytes(content[8:], rng)
        record[1] = head + content[:4] + struct.pack("<I", zlib.crc32(body)) + body
    parts = (struct.pack("<BQ", kind, len(body)) + body for kind, body in records)
    return data[:8] + b"".join(parts) + data[-8:]


def damage_mixed(data, rng):
    """Binary with text in it, such as a PLY's header or QTM's XML. Packets keep their length."""
    if rng.random() < 0.6:
        return damage_bytes(data, rng)
    new = damage_text(data, rng)
    sized = data[:4] == struct.pack("<I", len(data))
    return struct.pack("<I", len(new)) + new[4:] if sized else new


BY_SUFFIX = {
    suffix: mutation
    for suffixes, mutation in {
        ".c3d .png .jpg": damage_bytes,
        ".ply .packet": damage_mixed,
        ".json .gltf": damage_json,
        ".toml": damage_toml,
        ".glb .vrm": damage_glb,
        ".puppet .subject .library .templates .graph": damage_archive,
        ".match .intentions": damage_log,
        ".mcap": damage_mcap,
    }.items()
    for suffix in suffixes.split()
}
