"""A zip of one JSON manifest and plain arrays. Nothing in it is pickled."""

from __future__ import annotations

import json
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..motion import BunrakuError
from .documents import json_values
from .files import atomic_output

MANIFEST = "manifest.json"
MAX_BYTES = 2_000_000_000
Arrays = dict[str, NDArray[Any]]

# We pack nothing, but a user's program may have. Our numbers then shrink only a few times.
_MOST_SWELLING, _FREE_BYTES = 20, 20_000_000
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks no other within a limit.
_HEADER = re.compile(
    rb"\x93NUMPY\x01\x00..\{'descr': '([<>|](?:b1|[iu][1248]|f[48]))', 'fortran_order': False, "
    rb"'shape': \(([\d, ]{1,200})\), \} *\n",
    re.DOTALL,
)


def write_archive(path: Path, manifest: dict[str, Any], arrays: Arrays) -> None:
    with atomic_output(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        # A ZipInfo of our own has no date, so one input always gives the same bytes.
        archive.writestr(zipfile.ZipInfo(MANIFEST), json.dumps(manifest, indent=1))
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                np.lib.format.write_array(member, np.ascontiguousarray(array), (1, 0), False)


def read_archive(path: Path, kind: str, newest: int) -> tuple[dict[str, Any], Arrays]:
    """The manifest and the arrays of a file whose format is `bunraku.KIND`."""
    try:
        if (size := path.stat().st_size) == 0:
            raise BunrakuError(f"{path}: the file is empty. Save or copy it again.")
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            if unpacked > MAX_BYTES:
                raise BunrakuError(f"{path}: it is over the limit of {MAX_BYTES / 1e9:g} GB.")
            if unpacked > _FREE_BYTES + _MOST_SWELLING * size:
                raise ValueError
            manifest = json_values(_member(archive, MANIFEST))
            if manifest["format"] != f"bunraku.{kind}":
                raise ValueError
            if manifest["version"] > newest:
                raise BunrakuError(
                    f"{path}: this {kind} has format version {manifest['version']}, and this "
                    f"Bunraku reads up to {newest}. Upgrade Bunraku."
                )
            names = [name for name in archive.namelist() if name.endswith(".npy")]
            return manifest, {name[:-4]: _parse_array(_member(archive, name)) for name in names}
    except FileNotFoundError:
        raise BunrakuError(f"{path}: no such file. Check the name and the folder.") from None
    except (PermissionError, IsADirectoryError) as error:
        raise BunrakuError(f"{path}: cannot be read ({error.strerror}).") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        OSError,
        OverflowError,
        RuntimeError,
        TypeError,
        ValueError,
    ):
        raise BunrakuError(
            f"{path}: this is not a {kind} file, or it is cut off or damaged. "
            f"Copy it again, or make a new {kind}."
        ) from None


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more is unpacked than the directory states."""
    entry = archive.getinfo(name)
    if entry.compress_type not in _METHODS:
        raise ValueError
    with archive.open(entry) as member:
        return member.read(entry.file_size)


def _parse_array(content: bytes) -> NDArray[Any]:
    """Unlike `numpy.load`, this neither evaluates a header nor allocates on its word."""
    if not (header := _HEADER.match(content)):
        raise ValueError
    dtype, shape = np.dtype(header[1].decode()), map(int, re.findall(rb"\d+", header[2]))
    flat = np.frombuffer(content, dtype, offset=header.end())
    return flat.reshape(*shape).astype(dtype.newbyteorder("="))
