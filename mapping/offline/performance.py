"""A character's poses through a whole take, and the files that hold them."""

from __future__ import annotations

import zipfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...capture.files import atomic_output
from ...motion import BunrakuError
from ...motion.arrays import Floats, Ints

PERFORMANCE_SUFFIXES = (".glb", ".bvh", ".npz")
Progress = Callable[[range], Iterable[int]]


@dataclass(frozen=True, eq=False)
class Performance(ABC):
    """One pose for each frame of a take.

    Attributes:
        translation: (T, 3), the global motion, in the character's own units.
        confidence: (T,), from 0 to 1.
    """

    rate: float
    translation: Floats
    confidence: Floats

    @property
    @abstractmethod
    def faces(self) -> Ints:
        """(F, 3)."""

    @abstractmethod
    def vertices(self, frame: int) -> Floats:
        """(V, 3) float32, without the global motion."""

    def save(self, path: str | Path, *, progress: Progress = iter) -> None:
        """Write a .glb, an .npz or for a rig a .bvh. `progress` may wrap a loop over the frames."""
        path = Path(path)
        check_performance_path(path)
        if path.suffix.lower() == ".bvh":
            return self._write_bvh(path)
        with atomic_output(path) as partial:
            if path.suffix.lower() == ".glb":
                partial.write_bytes(self._encode_glb(progress))
            else:
                self._write_npz(partial, progress)

    @abstractmethod
    def _encode_glb(self, progress: Progress) -> bytes: ...

    @abstractmethod
    def _write_bvh(self, path: Path) -> None: ...

    def _write_npz(self, path: Path, progress: Progress) -> None:
        """Vertices are streamed, since a long take of a fine mesh would not fit in memory."""
        shape = (len(self.confidence), *self.vertices(0).shape)
        with zipfile.ZipFile(path, "w") as archive:
            with archive.open("vertices.npy", "w", force_zip64=True) as member:
                header = {"descr": "<f4", "fortran_order": False, "shape": shape}
                np.lib.format.write_array_header_1_0(member, header)
                for frame in progress(range(shape[0])):
                    member.write(self.vertices(frame).astype("<f4", copy=False).tobytes())
            for name, array in (
                ("faces", self.faces),
                ("translation", self.translation),
                ("confidence", self.confidence),
                ("rate", np.array(self.rate)),
            ):
                with archive.open(f"{name}.npy", "w") as member:
                    np.lib.format.write_array(member, array)


def check_performance_path(path: Path) -> None:
    if path.suffix.lower() not in PERFORMANCE_SUFFIXES:
        raise BunrakuError(f"{path}: a performance is written as .glb or .npz, or a rig's as .bvh.")
