"""A camera in OpenCV's model, and a rig of them.

Camera axes are x right, y down, z ahead. Pixel (0, 0) is the centre of the top left pixel.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ...motion import BunrakuError
from ...motion.arrays import Bools, Floats

_NEWTON_STEPS = 20


@dataclass(frozen=True, eq=False)
class Camera:
    """A world point p lies at `rotation @ p + translation` in the camera's axes.

    Attributes:
        size: Width and height, pixels.
        matrix: (3, 3) focal lengths and centre, pixels. Skew is ignored, as OpenCV does.
        distortions: (5,) k1, k2, p1, p2, k3. Fewer are padded with zeros.
        rotation: (3, 3), world to camera.
        translation: (3,), metres.
    """

    name: str
    size: tuple[int, int]
    matrix: Floats
    distortions: Floats = field(default_factory=lambda: np.zeros(5))
    rotation: Floats = field(default_factory=lambda: np.eye(3))
    translation: Floats = field(default_factory=lambda: np.zeros(3))

    def __post_init__(self) -> None:
        terms = np.ravel(self.distortions).astype(float)
        if terms[5:].any():
            raise self._error("has more than five distortion terms. Calibrate it with five")
        object.__setattr__(self, "distortions", np.r_[terms, np.zeros(5)][:5])
        shapes = {"matrix": (3, 3), "distortions": (5,), "rotation": (3, 3), "translation": (3,)}
        for key, shape in shapes.items():
            values = np.array(getattr(self, key), dtype=float, order="C")
            if values.shape != shape or not np.isfinite(values).all():
                count = " x ".join(map(str, shape))
                raise self._error(f"needs {count} finite numbers as its {key}")
            values.flags.writeable = False
            object.__setattr__(self, key, values)
        if len(self.size) != 2 or not all(1 <= side < 1e6 for side in self.size):
            raise self._error("needs a width and a height in pixels as its size")
        object.__setattr__(self, "size", (round(self.size[0]), round(self.size[1])))
        if self.focal.min() <= 0:
            raise self._error("needs focal lengths above zero on its matrix's diagonal")
        skewed = np.abs(self.rotation @ self.rotation.T - np.eye(3)).max() > 1e-3
        if skewed or np.linalg.det(self.rotation) < 0:
            raise self._error("has a rotation that stretches or mirrors. Export the rig again")

    @property
    def focal(self) -> Floats:
        """(2,), pixels."""
        return self.matrix.diagonal()[:2]

    @property
    def centre(self) -> Floats:
        """(2,), the principal point, pixels."""
        return self.matrix[:2, 2]

    @property
    def position(self) -> Floats:
        """(3,), metres, world."""
        return -self.translation @ self.rotation

    @property
    def pose(self) -> Floats:
        """(3, 4), the top of T_camera_world. It projects onto the plane of `undistort`."""
        return np.column_stack([self.rotation, self.translation])

    def corners(self) -> Floats:
        """(4, 3), world: the picture's, 1 m ahead and undistorted, clockwise from the top left."""
        flat = (np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * self.size - self.centre) / self.focal
        return np.c_[flat, np.ones(4)] @ self.rotation + self.position

    def posed(self, rotation: Floats, translation: Floats) -> Camera:
        return replace(self, rotation=rotation, translation=translation)

    def project(self, points: Floats) -> Floats:
        """Pixels (..., 2) of world points (..., 3). NaN behind the camera, and so far to the side
        that the distortion would fold them back into the picture."""
        local = points @ self.rotation.T + self.translation
        flat = local[..., :2] / np.where(local[..., 2:] > 1e-9, local[..., 2:], np.nan)
        flat[(flat**2).sum(axis=-1) > self._fold] = np.nan
        return self.distort(flat)

    def distort(self, flat: Floats) -> Floats:
        """Pixels (..., 2) of points (..., 2) on the plane z = 1."""
        k1, k2, p1, p2, k3 = self.distortions
        x, y = flat[..., 0], flat[..., 1]
        r2 = x * x + y * y
        scale = 1 + r2 * (k1 + r2 * (k2 + r2 * k3)) + 2 * (p1 * y + p2 * x)
        return np.stack([x * scale + p2 * r2, y * scale + p1 * r2], -1) * self.focal + self.centre

    def undistort(self, pixels: Floats) -> Floats:
        """Where pixels (..., 2) lie on the plane z = 1, (..., 2). NaN where no ray leads there."""
        k1, k2, p1, p2, k3 = self.distortions
        goal = (pixels - self.centre) / self.focal
        x, y = goal[..., 0], goal[..., 1]
        with np.errstate(all="ignore"):
            for step in range(_NEWTON_STEPS + 1):
                r2 = x * x + y * y
                scale = 1 + r2 * (k1 + r2 * (k2 + r2 * k3)) + 2 * (p1 * y + p2 * x)
                ex, ey = x * scale + p2 * r2 - goal[..., 0], y * scale + p1 * r2 - goal[..., 1]
                off = np.abs(ex) + np.abs(ey) > 1e-9
                if step == _NEWTON_STEPS or not off.any():
                    break
                slope = 2 * (k1 + r2 * (2 * k2 + 3 * r2 * k3))
                xx, yy = scale + x * (x * slope + 4 * p2), scale + y * (y * slope + 4 * p1)
                xy = x * y * slope + 2 * (p1 * x + p2 * y)
                det = xx * yy - xy * xy
                x, y = x - (yy * ex - xy * ey) / det, y - (xx * ey - xy * ex) / det
            lost = off | (r2 > self._fold)  # pyright: ignore[reportPossiblyUnboundVariable]
        return np.where(np.expand_dims(lost, -1), np.nan, np.stack([x, y], axis=-1))

    def contains(self, pixels: Floats) -> Bools:
        """Which (...,) of the pixels (..., 2) lie in the picture."""
        inside = (pixels >= -0.5) & (pixels <= np.array(self.size) - 0.5)
        return inside[..., 0] & inside[..., 1]

    @cached_property
    def _fold(self) -> float:
        """The squared radius on the plane z = 1 at which the distortion turns back."""
        k1, k2, _, _, k3 = self.distortions
        roots = np.roots([7 * k3, 5 * k2, 3 * k1, 1])
        return float(roots.real[(roots.imag == 0) & (roots.real > 0)].min(initial=np.inf))

    def _error(self, fault: str) -> BunrakuError:
        return BunrakuError(f"camera '{self.name}' {fault}.")


def name_key(name: str) -> str:
    """What is left of a camera's name without case and punctuation: `Cam_01` is `cam01`."""
    return "".join(filter(str.isalnum, name.casefold()))


class Rig:
    """Cameras with names of their own. `rig[name]` and `rig[index]` give one."""

    def __init__(self, cameras: Iterable[Camera]) -> None:
        self.cameras = tuple(cameras)
        self.names = tuple(camera.name for camera in self.cameras)
        if twice := [name for name, count in Counter(self.names).items() if count > 1]:
            raise BunrakuError(f"two cameras are called '{twice[0]}'. Give each its own name.")

    def __len__(self) -> int:
        return len(self.cameras)

    def __iter__(self) -> Iterator[Camera]:
        return iter(self.cameras)

    def __getitem__(self, key: str | int) -> Camera:
        return self.cameras[self.index(key) if isinstance(key, str) else key]

    def index(self, name: str) -> int:
        """Where the camera is: by its exact name, else by `name_key` if that fits just one."""
        if name in self.names:
            return self.names.index(name)
        alike = [at for at, each in enumerate(self.names) if name_key(each) == name_key(name)]
        if len(alike) != 1:
            raise BunrakuError(
                f"there is no camera '{name}' among {', '.join(self.names)}. "
                "Cameras are matched by name: rename it, or add it to the rig's file."
            )
        return alike[0]

    def select(self, names: Iterable[str]) -> Rig:
        """These cameras in this order, such as that of `Sightings.cameras`."""
        return Rig(self[name] for name in names)

    def project(self, points: Floats) -> Floats:
        """Pixels (..., C, P, 2) of world points (..., P, 3)."""
        return np.stack([camera.project(points) for camera in self], axis=-3)

    def undistort(self, pixels: Floats) -> Floats:
        """Pixels (..., C, P, 2) on each camera's plane z = 1."""
        views = [camera.undistort(pixels[..., at, :, :]) for at, camera in enumerate(self)]
        return np.stack(views, axis=-3)

    def moved(self, rotation: Floats, translation: Floats, scale: float = 1.0) -> Rig:
        """The rig in a world that has this one's p at `scale * rotation @ p + translation`."""
        turns = [camera.rotation @ rotation.T for camera in self]
        return Rig(
            camera.posed(turn, scale * camera.translation - turn @ translation)
            for camera, turn in zip(self, turns, strict=True)
        )
