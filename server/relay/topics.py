"""What lies on the broker. Every topic is retained, and only its newest message matters."""

from __future__ import annotations

import hashlib
from typing import Annotated

from pydantic import BaseModel, Field

VERSION = "v1"  # Each name below follows PREFIX/VERSION/.

FRAME, SCENE, STATUS, INDEX = "frame", "scene", "status", "index"
MATCH = "match/"  # Then the type of a message of /ws/match.
FIXTURE, ON_AIR = f"{MATCH}fixture", f"{MATCH}on_air"
ROWS, BLOCKS, FILES = f"{MATCH}rows/", f"{MATCH}blocks/", "files/"

STADIUM = PLAYER, WARDROBE = "/stadium/player.glb", "/stadium/wardrobe"  # Every show has these.
KEPT_ROWS = 200  # Two blocks' worth, so that a row outlasts the making of its block.
CHUNK_BYTES = 100_000  # Hosted brokers take 128 kB at most, and a frame waits behind one chunk.
MOST_FILE_BYTES = 2**30


def row_topic(tick: int) -> str:
    return f"{ROWS}{tick % KEPT_ROWS}"


def block_topic(number: int) -> str:
    return f"{BLOCKS}{number}"


class Entry(BaseModel, frozen=True):
    """One file, whose chunks are named by its hash."""

    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    size: Annotated[int, Field(ge=0, le=MOST_FILE_BYTES)]

    @classmethod
    def of(cls, content: bytes) -> Entry:
        return cls(sha256=hashlib.sha256(content).hexdigest(), size=len(content))

    def chunk_topics(self) -> list[str]:
        return [f"{FILES}{self.sha256}/{at}" for at in range(-(-self.size // CHUNK_BYTES))]


class Index(BaseModel):
    files: dict[str, Entry]  # By the path that serves each, the most urgent first.
