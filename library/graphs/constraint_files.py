"""Users' own constraints, from a TOML file or from a Python one."""

from __future__ import annotations

import math
import os
from pathlib import Path
from typing import Any

import numpy as np

from ...capture.documents import read_toml
from ...capture.text import read_text
from ...motion import BunrakuError
from ...motion.arrays import Floats
from . import constraints as usual
from .constraints import Constraint
from .poses import Poses

_MAX_BYTES = 1_000_000
_USUAL = {
    "twist": usual.twist(1),
    "balance": usual.balance(1),
    "rhythm": usual.rhythm(1),
    "distance": usual.distance(1),
    "facing": usual.facing(1),
    "clearance": usual.clearance(1),
}
_JOINTS = {"height": 1, "apart": 2, "angle": 3}
_KEYS = ("kind", "name", "min", "max", "joints", "partners")


def read_constraints(path: str | os.PathLike[str]) -> list[Constraint]:
    """The `[[constraint]]` tables of a TOML file. It holds no code, so any such file is safe."""
    document = {key.lower(): value for key, value in read_toml(Path(path), _MAX_BYTES).items()}
    tables = document.get("constraint")
    if (
        len(document) != 1
        or not isinstance(tables, list)
        or not all(isinstance(t, dict) for t in tables)
    ):
        raise BunrakuError(
            f"{path}: start each constraint with the line [[constraint]], and write nothing else."
        )
    found = []
    for number, table in enumerate(tables, 1):
        try:
            found.append(_constraint({key.lower(): value for key, value in table.items()}))
        except BunrakuError as error:
            raise BunrakuError(f"{path}: constraint {number}: {error}") from None
    return found


def run_constraints(path: str | os.PathLike[str]) -> list[Constraint]:
    """RUN a Python file, and return its list `CONSTRAINTS`. Only for files that the user trusts."""
    source = read_text(Path(path), _MAX_BYTES)
    names: dict[str, Any] = {"__name__": "constraints", "__file__": str(path)}
    try:
        exec(compile(source, str(path), "exec"), names)
    except Exception as error:
        raise BunrakuError(f"{path}: it failed with {error!r}. Correct it.") from None
    found = names.get("CONSTRAINTS")
    if not isinstance(found, list | tuple) or not all(isinstance(c, Constraint) for c in found):
        raise BunrakuError(
            f"{path}: set CONSTRAINTS to a list of bunraku.library.graphs.Constraint."
        )
    return list(found)


def _constraint(table: dict[str, Any]) -> Constraint:
    if odd := [key for key in table if key not in _KEYS]:
        raise BunrakuError(f"'{odd[0]}' means nothing here. Use {', '.join(_KEYS)}.")
    kind, partners = str(table.get("kind", "")).strip().lower(), table.get("partners", False)
    if kind not in _USUAL and kind not in _JOINTS:
        raise BunrakuError(
            f"there is no kind '{kind}'. Choose from {', '.join([*_USUAL, *_JOINTS])}."
        )
    low, high, joints = (
        table.get("min", -math.inf),
        table.get("max", math.inf),
        table.get("joints", []),
    )
    if any(type(limit) not in (int, float) for limit in (low, high)) or type(partners) is not bool:
        raise BunrakuError(
            "write min and max as numbers and partners as true or false, without quotes."
        )
    wanted = _JOINTS.get(kind, 0)
    if not isinstance(joints, list) or len(joints) != wanted:
        raise BunrakuError(f"'{kind}' takes {wanted} names in joints = [...].")

    def measure(*bodies: Poses) -> Floats:
        """Between partners, the first joint is the first partner's and the others the second's."""
        a, *others = (bodies[-1 if at else 0].joint(str(name)) for at, name in enumerate(joints))
        if kind == "height":
            return a[:, 1]
        first = a - others[0]
        if kind == "apart":
            return np.linalg.norm(first, axis=1)
        second = others[1] - others[0]
        return np.arctan2(
            np.linalg.norm(np.cross(first, second), axis=1), (first * second).sum(axis=1)
        )

    if kind in _JOINTS:
        like = Constraint(
            kind, measure, 0, partners=partners, unit="degrees" if kind == "angle" else "m"
        )
    else:
        like = usual.rhythm(1, partners=partners) if kind == "rhythm" else _USUAL[kind]
    if like.unit == "degrees":
        low, high = math.radians(low), math.radians(high)
    return Constraint(
        str(table.get("name", kind)),
        like.measure,
        low,
        high,
        partners=like.partners,
        unit=like.unit,
    )
