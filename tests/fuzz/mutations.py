"""Damage to bytes, to text, and to trees of JSON or TOML values."""

import copy
import json
import math
import re
import struct

from bunraku.capture.documents import toml_values
from bunraku.motion import BunrakuError

NAN, INF = math.nan, math.inf
DEEP, LONG = "@deep@", "@long@"  # They stand for values that Python would refuse to spell.
NUMBERS = [0, 1, -1, 2, 5, 255, 65536, 10**7, 2**31, -(2**31), 2**63, 10**30, 10**400]
NUMBERS += [0.5, -0.5, 1e-9, 1e-320, 1e9, 1e38, 1e300, -1e300, NAN, INF, -INF]
TEXTS = ["", " ", "x", "1", "\0", "a\nb", "\ud800", "ß手🦊", "x" * 5000, "../x", "%s{0}", "²"]
OTHERS = [None, True, False, [], [0], [[0]], [None], ["x"], {}, {"x": 1}, DEEP, LONG]
SPELT_NUMBERS = [b"9" * 30, b"9" * 5000, b"1e999", b"-1e39", b"NaN", "²".encode(), b"", b"1,5"]
SPELT_NUMBERS += [b"0x" + b"f" * 5000]
SPELT_NUMBERS += [str(number).encode() for number in NUMBERS]
MARKS = [bytes([mark]) for mark in b"\n\r\t ,;:\"'-/#{}[]<>&=\\\0\xff"]
FIELDS = [
    struct.pack(order + code, value)
    for order in "<>"
    for code, values in {
        "B": (0, 1, 4, 127, 128, 255),
        "h": (0, 1, -1, 2**15 - 1, -(2**15)),
        "i": (0, 1, -1, 10**6, 2**31 - 1, -(2**31)),
        "q": (2**40, 2**63 - 1, -1),
        "f": (NAN, INF, -INF, 3e38, 1e-44, -1),
        "d": (NAN, INF, 1e308, 1e-320),
    }.items()
    for value in values
]
_NUMBER = re.compile(rb"-?\d+\.?\d*(?:e-?\d+)?")
_WORD = re.compile(rb"[A-Za-z_]\w*")
_OPENING = re.compile(rb"<\w[^<>]*[^/]>|JOINT \w+\s*\{|[\[{]")


def damage_bytes(data, rng):
    """Mostly in place and near the start, where counts and offsets are."""
    at = rng.randrange(min(len(data), rng.choice([32, 1024, len(data), len(data)])) + 1)
    size = rng.randint(1, 30)
    match rng.randrange(12):
        case 0:
            return data[:at]
        case 1:
            return data[:at] + data[at + size :]
        case 2:
            return data[:at] + data[at : at + size] * rng.choice([1, 1, 300]) + data[at:]
        case 3 | 4:
            new = rng.randbytes(rng.choice([1, 1, 4]))
        case 5 if at < len(data):
            new = bytes([(data[at] + rng.choice([-1, 1])) % 256])
        case _:
            new = rng.choice(FIELDS)
            at -= at % min(len(new), rng.choice([1, 4]))
    return (data[:at] + new + data[at + len(new) :])[: len(data)]


def damage_text(data, rng):
    lines = data.splitlines(keepends=True) or [b""]
    row = rng.randrange(min(len(lines), rng.choice([12, len(lines)])))
    match rng.randrange(12):
        case 0:
            return damage_bytes(data, rng)
        case 1:
            at = rng.randrange(len(data) + 1)
            return data[:at] + rng.choice(MARKS) * rng.choice([1, 1, 2, 200_000]) + data[at:]
        case 2:
            lines[row] *= rng.choice([0, 0, 2, 2, 1000 if len(lines[row]) < 200 else 3])
        case 3:
            lines.insert(rng.randrange(len(lines)), lines.pop(row))
        case 4:
            return _replaced(_OPENING, data, rng, lambda old: _nested(old, 3000))
        case 5 | 6:  # A name that is used elsewhere makes twins and cycles.
            words = [*_WORD.findall(data[:20_000]), b"", b"x" * 5000, "手".encode()]
            return _replaced(_WORD, data, rng, lambda _: rng.choice(words))
        case _:
            return _replaced(_NUMBER, data, rng, lambda _: rng.choice(SPELT_NUMBERS))
    return b"".join(lines)


def _replaced(pattern, data, rng, change):
    found = list(pattern.finditer(data, 0, rng.choice([600, 50_000, 50_000])))
    if not found:
        return damage_bytes(data, rng)
    one = rng.choice(found)
    return data[: one.start()] + change(one[0]) + data[one.end() :]


def _nested(opening, depth):
    tag = re.match(rb"<(\w+)", opening)
    closing = b"</%b>" % tag[1] if tag else b"]" if opening == b"[" else b"}\n"
    return (opening + b"\n") * depth + closing * (depth - 1)


def _places(value, path=()):
    """Each value's container and key, and its path without the places in lists."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            inner = (*path, key if isinstance(value, dict) else "")
            yield inner, value, key
            yield from _places(value[key], inner)


def damage_tree(tree, rng):
    """In place. Every kind of field is as likely, however long the lists are."""
    kinds = {}
    for path, container, key in _places(tree):
        kinds.setdefault(path, []).append((container, key))
    if not kinds:
        return tree
    alike = rng.choice(list(kinds.values()))
    (container, key), (other, other_key) = rng.choice(alike), rng.choice(alike)
    old = container[key]
    match rng.randrange(10):
        case 0:
            del container[key]
            return tree
        case 1:
            new = other[other_key]
        case 2 | 3:
            new = rng.choice(NUMBERS + TEXTS + OTHERS)
        case _ if isinstance(old, list):
            new = rng.choice([[], old[:1], old[:-1], old[::-1], old + old[:1], old * 40])
        case _ if isinstance(old, str):
            new = rng.choice([*TEXTS, other[other_key]])
        case 4 | 5 if type(old) is int:  # A neighbouring index makes cycles.
            new = rng.choice([old - 1, old + 1, rng.randrange(8), float(old % 2**53)])
        case _:
            new = rng.choice(NUMBERS if type(old) in (int, float) else OTHERS)
    container[key] = copy.deepcopy(new)
    return tree


def spelt(text):
    text = text.replace(f'"{DEEP}"', "[" * 5000 + "]" * 5000).replace(f'"{LONG}"', "9" * 5000)
    return text.encode(errors="replace")


def damage_json(data, rng):
    return _damage_document(data, rng, json.loads, json.dumps)


def damage_toml(data, rng):
    def dumps(tree):
        return "".join(f"{_toml(key)} = {_toml(value)}\n" for key, value in tree.items())

    if rng.random() < 0.02:
        return rng.choice([b"a%b = 1\n", b"[a%b]\n"]) % (b".a" * 30_000) + data
    return _damage_document(data, rng, lambda raw: toml_values(raw.decode()), dumps)


def _damage_document(data, rng, loads, dumps):
    try:
        tree = loads(data)
    except (BunrakuError, RecursionError, ValueError):  # It has been damaged before.
        return damage_text(data, rng)
    return spelt(dumps(damage_tree(tree, rng))) if rng.random() < 0.8 else damage_text(data, rng)


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if value is None:
        return "1979-05-27T07:32:00Z"
    return (
        repr(value) if type(value) is float else json.dumps(value, ensure_ascii=False, default=str)
    )
