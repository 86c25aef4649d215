"""TOML and JSON as plain values, without those that no later step could handle."""

from __future__ import annotations

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from ..motion import BunrakuError
from .files import blaming
from .text import read_text

DEEPEST = 64
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(f"(?:{_KEY_PART}){{{DEEPEST}}}")  # tomllib takes its square in memory.
_TOO_DEEP = "its values are nested too deeply"
_TOO_LONG = "a whole number in it is too long"


def read_toml(path: Path, limit_bytes: int) -> dict[str, Any]:
    text = read_text(path, limit_bytes)
    with blaming(path):
        return toml_values(text)


def toml_values(text: str) -> dict[str, Any]:
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        return _bounded(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        cause = str(error)
    except RecursionError:
        cause = _TOO_DEEP
    except ValueError:
        cause = _TOO_LONG
    raise BunrakuError(f"this is not valid TOML: {cause}. Correct that line.")


def json_values(text: bytes) -> Any:
    """For what we wrote ourselves. Raises ValueError."""
    try:
        return _bounded(json.loads(text))
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None


def _bounded(document: Any) -> Any:
    level = [document]
    for _ in range(DEEPEST):
        inner: list[Any] = []
        for value in level:
            if isinstance(value, dict):
                inner += [*value, *value.values()]
            elif isinstance(value, list):
                inner += value
            elif isinstance(value, str):
                value.encode(errors="surrogateescape")  # JSON can spell half a character.
            elif isinstance(value, int) and value.bit_length() > 128:
                raise ValueError(_TOO_LONG)
        if not (level := inner):
            return document
    raise RecursionError
