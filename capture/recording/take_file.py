"""An MCAP file that is only ever appended to, so that any beginning of it can be read."""

from __future__ import annotations

import contextlib
import io
import os
from pathlib import Path
from typing import IO, cast

from ...motion import BunrakuError
from .messages import FORMAT, FRAME_SCHEMA, SCHEMAS, VERSION, Schema


class _Unwritten:
    """The bytes that the disk has yet to take. MCAP's writer takes it for the file."""

    def __init__(self) -> None:
        self.data, self._total = bytearray(), 0

    def write(self, data: bytes) -> None:
        self.data += data
        self._total += len(data)

    def tell(self) -> int:
        return self._total


class TakeFile:
    """Only `flush` and `close` touch the disk."""

    def __init__(self, path: Path) -> None:
        from mcap.writer import CompressionType, Writer

        self._file = _create(path)
        self._unwritten = _Unwritten()
        # A chunk is lost in a crash, and its index stays in memory until the end.
        self._writer = Writer(
            cast(IO[bytes], self._unwritten), compression=CompressionType.NONE, use_chunking=False
        )
        self._writer.start()
        self._schemas: dict[Schema, int] = {}
        self._channels: dict[str, int] = {}
        for topic in SCHEMAS:
            self._channel(topic)

    @property
    def is_empty(self) -> bool:
        """Whether the disk has taken nothing at all."""
        return self._unwritten.tell() == len(self._unwritten.data)

    def add(self, topic: str, time_ns: int, data: bytes) -> None:
        self._writer.add_message(self._channel(topic), time_ns, data, time_ns)

    def finish(self) -> None:
        """Add the summary, after which nothing else may be added."""
        self._writer.finish()

    def flush(self) -> None:
        """Hand everything to the system. After an OSError, the next call goes on from there."""
        while data := self._unwritten.data:
            del data[: self._file.write(bytes(data))]

    def close(self) -> None:
        with self._file, contextlib.suppress(OSError):  # Not every file system can.
            os.fsync(self._file.fileno())

    def _channel(self, topic: str) -> int:
        if topic not in self._channels:
            schema = SCHEMAS.get(topic, FRAME_SCHEMA)
            if schema not in self._schemas:
                self._schemas[schema] = self._writer.register_schema(
                    schema.name, schema.encoding, schema.text.encode()
                )
            # On the channels, as MCAP's tools keep those when they filter or repair a file.
            stamp = {"format": FORMAT, "version": str(VERSION)}
            self._channels[topic] = self._writer.register_channel(
                topic, schema.message_encoding, self._schemas[schema], stamp
            )
        return self._channels[topic]


def _create(path: Path) -> io.FileIO:
    if path.suffix.lower() != ".mcap":
        raise BunrakuError(f"{path}: the name of a take ends in .mcap.")
    try:
        return io.FileIO(path, "x")
    except FileExistsError:
        cause = "this exists already, and a take is never overwritten. Choose another name."
    except (FileNotFoundError, NotADirectoryError):
        cause = f"the folder {path.parent} does not exist. Create it first."
    except OSError as error:
        cause = f"cannot be created ({error.strerror}). Record into another folder."
    raise BunrakuError(f"{path}: {cause}")
