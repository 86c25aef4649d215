"""Kernels over named records.

A `Record` class only declares fields. `new` lays them out as one NumPy record, so a whole match
is one block of memory: a kernel takes a pointer, allocates nothing, and is type-checked.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numba.extending import register_jitable

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Record = TypeVar("_Record", bound="Record")
_SCALARS = {bool: np.bool_, int: np.int64, float: np.float64, complex: np.complex128}


class Record:
    """Fields are bool, int, float, complex, records, `Annotated[list[field], length]`, or
    `Annotated[field, dtype]`.
    """


@cache
def layout(kind: Any) -> np.dtype[Any]:
    if get_origin(kind) is Annotated:
        declared, detail = get_args(kind)
        if get_origin(declared) is list:
            return np.dtype((layout(get_args(declared)[0]), (detail,)))
        return np.dtype(detail)
    if kind in _SCALARS:
        return np.dtype(_SCALARS[kind])
    hints = get_type_hints(kind, include_extras=True)
    return np.dtype((np.record, [(name, layout(hint)) for name, hint in hints.items()]), align=True)


def new(kind: type[_Record]) -> _Record:
    """A record of zeros."""
    return np.zeros(1, layout(kind))[0]


def kernel(function: _Function) -> _Function:
    """Compiled into whichever entry calls it. From Python it runs as written."""
    return cast(_Function, register_jitable(error_model="numpy", _nrt=False)(function))


def digest(sources: Iterable[Path]) -> int:
    """For a cached entry to close over.

    numba's cache does not notice edits in the files of callees, but it does key on a closure.
    """
    text = b"".join(path.read_bytes() for path in sorted(sources))
    return int.from_bytes(hashlib.sha256(text).digest()[:7], "big")
