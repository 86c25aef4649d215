"""Reading users' files within a limit, and writing ours whole or not at all."""

from __future__ import annotations

import contextlib
import secrets
from collections.abc import Iterator
from pathlib import Path

from ..motion import BunrakuError


def read_bytes(path: Path, limit_bytes: int) -> bytes:
    """The file's content. One that is missing, empty or over the limit is refused by name."""
    try:
        if path.is_dir():
            raise BunrakuError(f"{path}: this is a folder. Name a file.")
        size = path.stat().st_size
        if size > limit_bytes:
            raise BunrakuError(
                f"{path}: {size / 1e6:,.0f} MB is over the limit of {limit_bytes / 1e6:,.0f} MB. "
                "Export a shorter or lighter file."
            )
        if size == 0:
            raise BunrakuError(f"{path}: the file is empty. Export or copy it again.")
        return path.read_bytes()
    except FileNotFoundError:
        raise BunrakuError(f"{path}: no such file. Check the name and the folder.") from None
    except OSError as error:
        raise BunrakuError(f"{path}: cannot be read ({error.strerror}).") from None


@contextlib.contextmanager
def atomic_output(path: Path) -> Iterator[Path]:
    """Yield a temporary path beside `path`, and rename it once the block has succeeded."""
    if not path.parent.is_dir():
        raise BunrakuError(f"{path}: the folder {path.parent} does not exist. Create it first.")
    partial = path.with_name(f".{secrets.token_hex(6)}.partial{path.suffix}")
    try:
        yield partial
        partial.replace(path)
    except OSError as error:
        raise BunrakuError(f"{path}: cannot be written ({error.strerror}).") from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


@contextlib.contextmanager
def blaming(source: object) -> Iterator[None]:
    """Put the name of a file before each refusal that comes from within the block."""
    try:
        yield
    except BunrakuError as error:
        raise BunrakuError(f"{source}: {error}") from None
