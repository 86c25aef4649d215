"""A skeleton in motion."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass

from .arrays import Floats
from .axes import Axes
from .skeleton import Skeleton
from .take import Joints, Take


@dataclass(frozen=True, eq=False)
class Clip:
    """A skeleton's local poses at a steady rate.

    Attributes:
        skeleton: The joints and their rest pose.
        rotations: (T, J, 4), `xyzw`, each in its parent's frame.
        translations: (T, J, 3), metres from the parent. A root's is its world position, Y up.
        rate: Frames a second.
        axes: The source file's up axis and unit, which writers restore.
        channels: Each joint's BVH channels, such as "Zrotation", if the source had them.
    """

    skeleton: Skeleton
    rotations: Floats
    translations: Floats
    rate: float
    _: KW_ONLY
    axes: Axes | None = None
    channels: tuple[tuple[str, ...], ...] = ()

    def __post_init__(self) -> None:
        shape = (len(self.rotations), len(self.skeleton))
        if self.rotations.shape != (*shape, 4) or self.translations.shape != (*shape, 3):
            raise ValueError(
                f"{shape[1]} joints need rotations (T, J, 4) and translations (T, J, 3), "
                f"not {self.rotations.shape} and {self.translations.shape}."
            )
        if self.channels and len(self.channels) != shape[1]:
            raise ValueError(f"{shape[1]} joints cannot have {len(self.channels)} channel lists.")
        if not self.rate > 0:
            raise ValueError(f"The rate must be above 0, not {self.rate}.")

    def __len__(self) -> int:
        return len(self.rotations)

    @property
    def names(self) -> tuple[str, ...]:
        return self.skeleton.names

    def world_poses(self) -> tuple[Floats, Floats]:
        """The joints' positions (T, J, 3), metres, and rotations (T, J, 4), `xyzw`, Y up."""
        return self.skeleton.forward_kinematics(self.rotations, self.translations)

    def to_take(self) -> Take:
        """The joints' positions as points, linked as the bones are."""
        positions, turns = self.world_poses()
        links, joints = self.skeleton.links, Joints(self.skeleton, turns)
        return Take(positions, self.names, self.rate, links=links, joints=joints, axes=self.axes)
