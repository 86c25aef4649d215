"""Rotations as unit quaternions `xyzw`, over whole arrays. Leading axes broadcast; radians."""

from __future__ import annotations

import numpy as np

from .arrays import Floats

_TINY = 1e-12


def identity(*shape: int) -> Floats:
    """(*shape, 4) rotations that turn nothing."""
    xyzw = np.zeros((*shape, 4))
    xyzw[..., 3] = 1.0
    return xyzw


def multiply(a: Floats, b: Floats) -> Floats:
    """The rotations (..., 4) that apply `b` first and then `a`."""
    ax, ay, az, aw = a[..., 0], a[..., 1], a[..., 2], a[..., 3]
    bx, by, bz, bw = b[..., 0], b[..., 1], b[..., 2], b[..., 3]
    parts = (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )
    return np.stack(parts, axis=-1)


def inverse(xyzw: Floats) -> Floats:
    """The rotations (..., 4) that undo these."""
    return xyzw * np.array([-1.0, -1.0, -1.0, 1.0])


def rotate(xyzw: Floats, vectors: Floats) -> Floats:
    """The `vectors` (..., 3), turned by the rotations (..., 4)."""
    x, y, z, w = xyzw[..., 0], xyzw[..., 1], xyzw[..., 2], xyzw[..., 3]
    vx, vy, vz = vectors[..., 0], vectors[..., 1], vectors[..., 2]
    tx, ty, tz = 2 * (y * vz - z * vy), 2 * (z * vx - x * vz), 2 * (x * vy - y * vx)
    parts = (
        vx + w * tx + y * tz - z * ty,
        vy + w * ty + z * tx - x * tz,
        vz + w * tz + x * ty - y * tx,
    )
    return np.stack(parts, axis=-1)


def from_rotvec(rotvec: Floats) -> Floats:
    """Rotations (..., 4) from axes (..., 3) whose lengths are the angles."""
    angle = np.linalg.norm(rotvec, axis=-1, keepdims=True)
    return np.concatenate([rotvec * np.sinc(angle / (2 * np.pi)) / 2, np.cos(angle / 2)], axis=-1)


def to_rotvec(xyzw: Floats) -> Floats:
    """Axes (..., 3) whose lengths are the angles, from 0 to pi."""
    xyzw = np.where(xyzw[..., 3:] < 0, -xyzw, xyzw)
    sine = np.linalg.norm(xyzw[..., :3], axis=-1, keepdims=True)
    angle = 2 * np.arctan2(sine, xyzw[..., 3:])
    return xyzw[..., :3] * np.where(sine < _TINY, 2.0, angle / np.maximum(sine, _TINY))


def to_matrix(xyzw: Floats) -> Floats:
    """Matrices (..., 3, 3) that turn column vectors."""
    return np.swapaxes(rotate(xyzw[..., None, :], np.eye(3)), -1, -2)


def from_matrix(matrix: Floats) -> Floats:
    """Rotations (..., 4) from rotation matrices (..., 3, 3)."""
    trace = np.trace(matrix, axis1=-2, axis2=-1)
    outer = np.empty((*matrix.shape[:-2], 4, 4))  # 4 q qT: each row is a multiple of q.
    transposed = np.swapaxes(matrix, -1, -2)
    outer[..., :3, :3] = matrix + transposed + (1 - trace)[..., None, None] * np.eye(3)
    outer[..., 3, :3] = outer[..., :3, 3] = (matrix - transposed)[..., (2, 0, 1), (1, 2, 0)]
    outer[..., 3, 3] = 1 + trace
    longest = np.diagonal(outer, axis1=-2, axis2=-1).argmax(axis=-1)
    row = np.take_along_axis(outer, longest[..., None, None], axis=-2)[..., 0, :]
    return row / np.linalg.norm(row, axis=-1, keepdims=True)


def nearest_rotation(matrix: Floats) -> Floats:
    """The rotation matrices (..., 3, 3) nearest to any, never mirrors.

    Given the sum of the outer products of moved and unmoved vectors, it is the rotation that best
    turns the unmoved onto the moved (Kabsch, 1976).
    """
    u, _, vt = np.linalg.svd(matrix)
    u[..., 2] *= np.sign(np.linalg.det(u @ vt))[..., None]
    return u @ vt


def from_euler(angles: Floats, order: str) -> Floats:
    """Rotations (..., 4) from `angles` (..., len(order)) about moving axes.

    The order "ZXY" gives Rz @ Rx @ Ry, as BVH and SciPy's capital letters do.
    """
    result = None
    for index, letter in enumerate(order):
        step, half = np.zeros((*angles.shape[:-1], 4)), angles[..., index] / 2
        step[..., "XYZ".index(letter)], step[..., 3] = np.sin(half), np.cos(half)
        result = step if result is None else multiply(result, step)
    return identity(*angles.shape[:-1]) if result is None else result


def to_euler(xyzw: Floats, order: str) -> Floats:
    """The angles (..., 3) that `from_euler` turns back, for an order of three different axes."""
    if sorted(order) != ["X", "Y", "Z"]:
        raise ValueError(f"The order must name X, Y and Z once each, not {order!r}.")
    i, j, k = ("XYZ".index(letter) for letter in order)
    sign = 1.0 if (j - i) % 3 == 1 else -1.0
    a, b, c, w = xyzw[..., i], xyzw[..., j], sign * xyzw[..., k], xyzw[..., 3]
    # Half the sum and half the difference of the outer angles stay accurate up to gimbal lock.
    # There one of the two is free, and is chosen so that the last angle is 0.
    sum_weight, difference_weight = np.hypot(w + b, a + c), np.hypot(w - b, a - c)
    half_sum, half_difference = np.arctan2(a + c, w + b), np.arctan2(a - c, w - b)
    half_sum = np.where(sum_weight < 1e-9, half_difference, half_sum)
    half_difference = np.where(difference_weight < 1e-9, half_sum, half_difference)
    middle = 2 * np.arctan2(sum_weight, difference_weight) - np.pi / 2
    angles = np.stack([half_sum + half_difference, middle, sign * (half_sum - half_difference)], -1)
    return (angles + np.pi) % (2 * np.pi) - np.pi


def slerp(a: Floats, b: Floats, share: Floats | float) -> Floats:
    """The rotations (..., 4) a `share` (...) of the short way from `a` to `b`."""
    step = to_rotvec(multiply(inverse(a), b))
    return multiply(a, from_rotvec(step * np.asarray(share)[..., None]))


def make_continuous(xyzw: Floats) -> Floats:
    """The same rotations (T, ..., 4), with signs chosen so that none jumps between frames."""
    jumps = np.einsum("...i,...i->...", xyzw[1:], xyzw[:-1]) < 0
    result = xyzw.copy()
    result[1:][np.logical_xor.accumulate(jumps, axis=0)] *= -1
    return result
