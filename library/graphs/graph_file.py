"""The `.graph` file: the motion, the settings and the edits. The rest is worked out on opening."""

from __future__ import annotations

import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from ...capture.archive import Arrays, read_archive, write_archive
from ...capture.stored_arrays import check_indices, check_numbers
from ...motion import Axes, BunrakuError, Clip, Skeleton, Tip
from .graph import Graph
from .settings import Edits, Settings

VERSION = 1


@dataclass(frozen=True)
class _Dancer:
    joints: tuple[str, ...]
    parents: tuple[int, ...]
    tips: tuple[Tip, ...]
    axes: Axes | None
    channels: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class _Manifest:
    rate: float
    clips: tuple[tuple[str, int], ...]
    dancers: tuple[_Dancer, ...]
    settings: Settings
    edits: Edits
    notes: dict[str, Any]


def save(graph: Graph, path: str | os.PathLike[str]) -> None:
    """Write it whole or not at all."""
    dancers, arrays = [], {}
    for number, clips in enumerate(graph.sources):
        first, skeleton = clips[0], clips[0].skeleton
        dancers.append(
            _Dancer(first.names, skeleton.parents, skeleton.tips, first.axes, first.channels)
        )
        translations = np.concatenate([clip.translations for clip in clips])
        slides = np.flatnonzero((translations != skeleton.offsets).any(axis=(0, 2)))
        arrays |= {
            f"offsets{number}": skeleton.offsets,
            f"rotations{number}": np.concatenate([clip.rotations for clip in clips]),
            f"slides{number}": slides,
            f"translations{number}": translations[:, slides],
        }
    clips = tuple(zip(graph.source_names, map(len, graph.sources[0]), strict=True))
    manifest = _Manifest(
        graph.rate, clips, tuple(dancers), graph.settings, graph.edits, dict(graph.notes)
    )
    write_archive(
        Path(path), {"format": "bunraku.graph", "version": VERSION} | asdict(manifest), arrays
    )


def load(path: str | os.PathLike[str]) -> Graph:
    """Raises:
    BunrakuError: It is no graph, or damaged, or of a newer version.
    """
    document, arrays = read_archive(Path(path), "graph", VERSION)
    try:
        manifest = TypeAdapter(_Manifest).validate_python(document)
        if not (1 <= len(manifest.dancers) <= 2 and 5 <= manifest.rate <= 1000):
            raise ValueError
        edited = [at for _, *frames in manifest.edits.nodes + manifest.edits.edges for at in frames]
        if any(abs(at) >= 2**31 for at in edited):
            raise ValueError
        sources = [_clips(manifest, number, arrays) for number in range(len(manifest.dancers))]
        names = [name for name, _ in manifest.clips]
        return Graph(sources, names, manifest.settings, manifest.edits, manifest.notes)
    except BunrakuError as error:
        raise BunrakuError(f"{path}: {error}") from None
    except (IndexError, KeyError, OverflowError, ValueError):
        raise BunrakuError(
            f"{path}: this graph is damaged. Copy it again, or build it anew."
        ) from None


def _clips(manifest: _Manifest, number: int, arrays: Arrays) -> list[Clip]:
    dancer, lengths = manifest.dancers[number], [length for _, length in manifest.clips]
    offsets, rotations, slides, slid = (
        arrays[f"{name}{number}"] for name in ("offsets", "rotations", "slides", "translations")
    )
    frames, joints = sum(lengths), len(dancer.joints)
    if min(lengths) < 2 or not joints:
        raise ValueError
    check_numbers(offsets, joints, 3)
    check_numbers(rotations, frames, joints, 4)
    check_indices(slides, joints, slides.size)
    check_numbers(slid, frames, slides.size, 3)
    for tip in dancer.tips:
        check_indices(np.array(tip.joint), joints)
        check_numbers(np.array(tip.offset), 3)
    skeleton = Skeleton(dancer.joints, dancer.parents, offsets.astype(float), dancer.tips)
    rotations, translations = rotations.astype(float), np.tile(skeleton.offsets, (frames, 1, 1))
    translations[:, slides] = slid
    has_size = np.ptp(translations, axis=1).max() > 1e-6
    if not (has_size and np.allclose(np.linalg.norm(rotations, axis=2), 1, atol=0.1)):
        raise ValueError
    ends = np.cumsum(lengths)[:-1]
    return [
        Clip(skeleton, turns, places, manifest.rate, axes=dancer.axes, channels=dancer.channels)
        for turns, places in zip(
            np.split(rotations, ends), np.split(translations, ends), strict=True
        )
    ]
