"""Check a loaded puppet once, so that the kernels, which check no bounds, can trust it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from ..capture.stored_arrays import check_indices, check_numbers, check_shape
from ..characters.character import Material
from ..characters.shape.bridges import find_pieces
from ..characters.shape.space import PLACEMENT
from .lesson import Kind, Lesson
from .mesh_repertoire import MeshRepertoire
from .puppet import Puppet
from .repertoire import Repertoire
from .rig_repertoire import RigRepertoire

_MOST_FRAMES = 100_000_000
_MOST_RADIANS = 1e5
_STEPS_S = 1e-6, 1e3


@np.errstate(all="ignore")  # Damaged numbers overflow on their way to being found.
def check_puppet(puppet: Puppet) -> None:
    """Raise ValueError unless all sizes agree, all indices are in range and all values finite."""
    repertoire = puppet.repertoire
    _check_moves(repertoire)
    if isinstance(repertoire, MeshRepertoire):
        _check_mesh(repertoire)
        _check_volume(repertoire, repertoire.space.dimension)
        turns = repertoire.volume.mean[: 3 * len(repertoire.space.surface.faces)]
        check_numbers(turns, len(turns), largest=_MOST_RADIANS)
        _check_basis(repertoire)
    elif isinstance(repertoire, RigRepertoire):
        _check_volume(repertoire, repertoire.space.dimension)
        _check_rig(repertoire)
    _check_points(puppet.lesson)
    if puppet.taught:
        _check_lesson(puppet.lesson, puppet.repertoire)
        _check_reach(puppet)
        _ = puppet.pose_map, puppet.gestures
        _numbers(np.array([puppet.volume.low, puppet.volume.high]), 2, len(repertoire.rest))


def _check_moves(repertoire: Repertoire) -> None:
    _kinds([repertoire.name, *(move.name for move in repertoire.moves)], str)
    if not repertoire.moves:
        raise ValueError("it has no moves")
    for move in repertoire.moves:
        _indices(move.frames, _MOST_FRAMES, len(move.frames))


def _check_mesh(repertoire: MeshRepertoire) -> None:
    mesh, surface = repertoire.mesh, repertoire.space.surface
    shown, welded = len(mesh.vertices), len(surface.rest)
    _numbers(mesh.vertices, shown, 3)
    _indices(mesh.faces, shown, len(mesh.faces), 3)
    for values, width in ((mesh.colors, 3), (mesh.uvs, 2)):
        if values is not None:
            _numbers(values, shown, width)
    if mesh.normal_groups is not None:
        _indices(mesh.normal_groups, shown, shown)
    if mesh.face_materials is not None:
        _indices(mesh.face_materials, len(mesh.materials), len(mesh.faces))
    if not mesh.materials:
        raise ValueError("it has no material")
    for material in mesh.materials:
        _check_material(material)
    _indices(repertoire.weld, welded, shown)
    _numbers(surface.rest, welded, 3)
    _indices(surface.faces, welded, len(surface.faces), 3)
    if find_pieces(surface.faces, welded)[0] > 1:  # Nothing would say where the others belong.
        raise ValueError("its surface is in loose pieces")
    _numbers(repertoire.space.anchor, welded)


def _check_material(material: Material) -> None:
    red, green, blue, alpha = material.color
    _scalars(red, green, blue, alpha, material.roughness, material.metallic)
    _kinds([material.double_sided], bool)
    if material.alpha_mode not in ("OPAQUE", "MASK", "BLEND"):
        raise ValueError("a material has no known alpha mode")


def _check_basis(repertoire: MeshRepertoire) -> None:
    basis, latent = repertoire.basis, len(repertoire.rest)
    welded, count = len(repertoire.space.anchor), len(basis.rows)
    probes = basis.probe_pulls.shape[1]
    for values, *shape in (
        (basis.mean, welded, 3),
        (basis.steps, count),
        (basis.probe_start, 6 * probes + PLACEMENT),
        (basis.probe_axes, latent, 6 * probes + PLACEMENT),
        (basis.probe_pulls, 10, probes),
        (basis.regression, 6 * probes, count),
        (basis.intercept, count),
    ):
        _numbers(values, *shape)
    check_shape(basis.rows, count, welded, 3)
    if basis.rows.dtype != np.int16:
        raise ValueError("its basis is not of 16-bit numbers")
    _indices(basis.supports, welded, len(basis.supports))


def _check_rig(repertoire: RigRepertoire) -> None:
    rig, home, channels = repertoire.rig, repertoire.space.home, repertoire.space.channels
    for name, rest in vars(rig.rest).items():
        check_numbers(getattr(home, name), *rest.shape)
    if not np.allclose(np.linalg.norm(home.rotations, axis=1), 1, atol=0.01):
        raise ValueError("a turn of its home pose is no rotation")
    for indices, limit in (
        (channels.turning, len(rig.names)),
        (channels.sliding, len(rig.names)),
        (channels.morphing, len(rig.morphs)),
        (repertoire.supports, len(rig.vertices)),
    ):
        check_indices(indices, limit, len(indices))
    _numbers(repertoire.vertices(repertoire.rest), *repertoire.rig.vertices.shape)


def _check_volume(repertoire: Repertoire, vector: int) -> None:
    volume, motion, latent = repertoire.volume, repertoire.global_motion, len(repertoire.rest)
    gliding = min(motion.glide.shape[1], latent)
    for values, *shape in (
        (repertoire.rest, latent),
        (volume.mean, vector),
        (volume.importance, vector),
        (volume.axes, latent, vector),
        (volume.low, latent),
        (volume.high, latent),
        (motion.glide, 2, gliding, gliding),
        *((move.latents, len(move.frames), latent) for move in repertoire.moves),
    ):
        _numbers(values, *shape)
    _scalars(motion.floor, motion.band)
    _kinds([motion.walks], bool)


def _check_points(lesson: Lesson) -> None:
    _kinds([lesson.names, lesson.links, lesson.pairs], tuple)
    _kinds(lesson.names, str)
    _scalars(lesson.jitter)


def _check_lesson(lesson: Lesson, repertoire: Repertoire) -> None:
    points = len(lesson.names)
    if len(lesson.pairs) < 2:
        raise ValueError("its lesson is incomplete")
    if lesson.links:
        _indices(np.array(lesson.links), points, len(lesson.links), 2)
    _numbers(lesson.context, len(lesson.context), points, 3, gaps=True)
    for pair in lesson.pairs:
        if pair.kind not in get_args(Kind) or not _STEPS_S[0] <= pair.step_s <= _STEPS_S[1]:
            raise ValueError("a pair is of no known kind or speed")
        _kinds([pair.frame], type(None), int)
        poses, frames = (1, 2) if pair.kind == "pose" else (len(pair.latents), len(pair.points))
        if pair.kind == "stretch" and poses < 2:
            raise ValueError("a stretch has only one pose")
        _numbers(pair.latents, poses, len(repertoire.rest))
        _numbers(pair.points, frames, points, 3, gaps=True)
        repertoire.find(pair.label)


def _check_reach(puppet: Puppet) -> None:
    """Every pose came from the examples, which the volume was fitted around."""
    repertoire, volume = puppet.repertoire, puppet.repertoire.volume
    taught = (pair.latents for pair in puppet.lesson.pairs)
    poses = np.vstack([repertoire.rest, repertoire.examples, *taught])
    check_numbers(poses, *poses.shape, largest=100 * (1 + np.abs([volume.low, volume.high]).max()))


def _numbers(values: NDArray[Any], *shape: int, gaps: bool = False) -> None:
    check_numbers(values, *shape, gaps=gaps)
    _not_empty(values)


def _indices(values: NDArray[Any], limit: int, *shape: int) -> None:
    check_indices(values, limit, *shape)
    _not_empty(values)


def _not_empty(values: NDArray[Any]) -> None:
    if not values.size:
        raise ValueError("an array is empty")


def _scalars(*values: object) -> None:
    _kinds(values, int, float)
    check_numbers(np.array(values, float), len(values))


def _kinds(values: Sequence[object], *kinds: type) -> None:
    for value in values:
        if type(value) not in kinds:
            raise ValueError(f"{value!r:.30} is no {kinds[-1].__name__}")
