"""The colours and textures of an OBJ file's material libraries."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from pathlib import Path, PureWindowsPath

import numpy as np

from ...capture.text import decode_text
from ...motion import BunrakuError
from ...motion.errors import warn
from ..character import Material
from ..colors import linear_colors
from .links import read_linked
from .pictures import read_texture

MAX_LIBRARY_BYTES = 4_000_000
MAX_LIBRARIES = 16

_MAP_OPTIONS = re.compile(r"(?:-[a-z]+(?:\s+(?:[-+0-9.eE]+|on|off|[rgbmlz])(?=\s))+\s+)*")

Statements = dict[str, str]


def read_materials(model: Path, libraries: list[str], names: list[str]) -> list[Material]:
    """One material for each of `names`. Those that no library defines are plain."""
    defined: dict[str, Statements] = {}
    for library in list(dict.fromkeys(libraries))[:MAX_LIBRARIES]:
        defined |= _read_library(model, library)
    textures: dict[str, bytes | None] = {}
    materials = {}
    for name in dict.fromkeys(names):
        statements = defined.get(name, {})
        material = _plain_material(statements)
        if link := _texture_link(statements):
            if link not in textures:
                textures[link] = read_texture(model, link)
            material = replace(material, texture=textures[link])
        materials[name] = material
    return [materials[name] for name in names]


def _read_library(model: Path, link: str) -> dict[str, Statements]:
    # One statement names either a file with spaces in its name, or several files.
    links = re.split(r"(?<=\.mtl)\s+", link, flags=re.IGNORECASE)[:MAX_LIBRARIES]
    defined: dict[str, Statements] = {}
    for name in links:
        try:
            text = decode_text(read_linked(model, _local(name), MAX_LIBRARY_BYTES))
        except BunrakuError as error:
            warn(f"{error} Its materials are left out.")
            continue
        statements: Statements = {}
        for line in text.splitlines():
            keyword, value = [*line.split(None, 1), "", ""][:2]
            if keyword == "newmtl":
                statements = defined[value.strip()] = {}
            else:
                statements[keyword.lower()] = value.strip()
    return defined


def _local(link: str) -> str:
    """Exporters write the full path on the author's machine. Such a file is sought by its name."""
    path = PureWindowsPath(link.strip('"'))
    return path.name if path.anchor else path.as_posix()


def _texture_link(statements: Statements) -> str:
    link = _MAP_OPTIONS.sub("", statements.get("map_kd", ""), count=1)
    return _local(link) if link else ""


def _plain_material(statements: Statements) -> Material:
    diffuse = _numbers(statements.get("kd", ""))
    if not diffuse or ("map_kd" in statements and not any(diffuse)):
        diffuse = [1.0]  # Some exporters write black under a texture.
    red, green, blue = linear_colors(np.resize(diffuse, 3), 1.0).tolist()
    opacity = min(max([*_numbers(statements.get("d", "")), 1.0][0], 0.0), 1.0)
    return Material((red, green, blue, opacity), alpha_mode="BLEND" if opacity < 1 else "OPAQUE")


def _numbers(text: str) -> list[float]:
    try:
        numbers = [float(word) for word in text.partition("#")[0].replace(",", ".").split()]
    except ValueError:
        return []
    return numbers if all(map(math.isfinite, numbers)) else []
