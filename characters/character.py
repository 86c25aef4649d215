"""A character as a mesh with example animations."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from ..motion.arrays import Floats, Ints

ANIMATION_RATE = 30.0


@dataclass(frozen=True)
class Material:
    """The look of some faces, as in glTF's metallic-roughness model.

    Attributes:
        color: Linear RGBA, which multiplies the texture and the vertex colours.
        texture: The base colour picture as the bytes of a PNG, JPEG or WebP file.
    """

    color: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0)
    roughness: float = 0.8
    metallic: float = 0.0
    texture: bytes | None = None
    alpha_mode: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    double_sided: bool = False


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles in the character's own units, axes and vertex order, seams left split.

    Attributes:
        vertices: (V, 3) float32.
        faces: (F, 3) int32, counter-clockwise.
        normal_groups: (V,) int32. Vertices with one number are shaded as one, across seams.
        colors: (V, 3) float32, linear RGB.
        uvs: (V, 2) float32, from the top left as in glTF.
        face_materials: (F,) int32 into `materials`. None gives every face the first.
    """

    vertices: Floats
    faces: Ints
    _: KW_ONLY
    normal_groups: Ints | None = None
    colors: Floats | None = None
    uvs: Floats | None = None
    materials: tuple[Material, ...] = (Material(),)
    face_materials: Ints | None = None


@dataclass(frozen=True, eq=False)
class Animation:
    """Example poses at `ANIMATION_RATE`, baked only when asked for.

    Attributes:
        frames: How many poses there are.
        bake: Takes frame numbers (N,) and returns their vertices (N, V, 3) float32.
    """

    name: str
    frames: int
    bake: Callable[[Ints], Floats]


@dataclass(frozen=True, eq=False)
class Character:
    """A mesh and the animations that show its range of motion.

    Attributes:
        animations: Exactly those of the character's file.
        morph_poses: The neutral pose, then one pose for each morph target, if it has any.
    """

    name: str
    mesh: Mesh
    animations: tuple[Animation, ...]
    morph_poses: Animation | None = None

    @property
    def examples(self) -> tuple[Animation, ...]:
        """What it can be taught from: the animations, else the morph poses, else nothing."""
        if self.animations or self.morph_poses is None:
            return self.animations
        return (self.morph_poses,)
