"""First poses: cameras are joined two at a time, along the best links, with no first guess."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

import numpy as np
from scipy.sparse.csgraph import connected_components

from ....motion import BunrakuError
from ....motion.arrays import Bools, Floats, Ints
from ....motion.wording import all_of
from ..camera import Camera, Rig

GOOD, USABLE = 0.7, 0.15  # The shares of two cameras' frames that agree with their link.
_MIRROR_MARGIN = 1.5


@dataclass(frozen=True)
class Link:
    """Attributes:
    agreement: The share of the frames that fit.
    pose: (4, 4) T_second_first, metres.
    """

    agreement: float = 0.0
    pose: Floats = field(default_factory=lambda: np.eye(4))


def join(
    rig: Rig, views: Bools, link: Callable[[int, int, bool], Link], target: str, least: int
) -> Rig:
    """The rig, roughly posed. Cameras that cannot be joined, or are mirrored, are refused by name.

    Args:
        views: (T, C) which cameras saw enough of the target.
        link: Relates two cameras, the second with its picture flipped if the flag is set.
        target: Its name in messages.
        least: The fewest frames that two cameras must share.
    """
    shared = views.T.astype(int) @ views
    _check_connected(rig, shared >= least, target, least)

    @cache
    def best(first: int, second: int) -> tuple[Link, bool]:
        plain = link(first, second, False)
        flipped = link(first, second, True) if plain.agreement < 0.9 else Link()
        mirror = flipped.agreement > max(_MIRROR_MARGIN * plain.agreement, USABLE)
        return (flipped, True) if mirror else (plain, False)

    pairs = [(int(a), int(b)) for a, b in np.argwhere(np.triu(shared >= least, 1))]
    pairs.sort(key=lambda pair: -shared[pair])
    group, mirrored = np.arange(len(rig)), np.zeros(len(rig), bool)
    poses = np.tile(np.eye(4), (len(rig), 1, 1))
    for wanted in (GOOD, GOOD / 2, USABLE):
        for first, second in pairs:
            if group[first] == group[second]:
                continue
            found, flipped = best(first, second)
            if found.agreement >= wanted:
                joining = group == group[second]
                poses[joining] @= np.linalg.inv(poses[second]) @ found.pose @ poses[first]
                mirrored[joining] ^= mirrored[first] ^ mirrored[second] ^ flipped
                group[joining] = group[first]
    if strays := _outside_largest(rig, group):
        raise BunrakuError(
            f"what {all_of(strays)} saw of the {target} does not agree with the other cameras. "
            "Check that all started on the same frame, that no names are mixed up and that the "
            f"lenses are theirs. Then move the {target} through the whole volume, turning it."
        )
    if mirrored.any():
        raise _mirror_error(rig, mirrored)
    return Rig(c.posed(pose[:3, :3], pose[:3, 3]) for c, pose in zip(rig, poses, strict=True))


def flipped(camera: Camera, pixels: Floats) -> Floats:
    """Pixels (..., 2) as the camera would give them with left and right changed."""
    return pixels * [-1, 1] + [camera.size[0] - 1, 0]


def spread(rows: Ints, most: int) -> Ints:
    """At most `most` of the rows, evenly apart."""
    return rows if len(rows) <= most else rows[np.linspace(0, len(rows) - 1, most).astype(int)]


def balanced(views: Bools, about: int) -> Ints:
    """Rows of views (T, C), evenly apart, and more where two cameras would share too few."""
    chosen = np.zeros(len(views), bool)
    chosen[spread(np.flatnonzero(views.any(axis=1)), about)] = True
    for first, second in combinations(views.T, 2):
        if (first & second & chosen).sum() < about // 10:
            chosen[spread(np.flatnonzero(first & second), about // 10)] = True
    return np.flatnonzero(chosen)


def _check_connected(rig: Rig, linked: Bools, target: str, least: int) -> None:
    if strays := _outside_largest(rig, connected_components(linked)[1]):
        raise BunrakuError(
            f"{all_of(strays)} saw the {target} together with the other cameras in fewer than "
            f"{least} frames. Show it where their pictures overlap, or aim them so that they do."
        )


def _outside_largest(rig: Rig, group: Ints) -> list[str]:
    """The cameras outside the largest group. Where none is joined to another, that is all."""
    sizes = np.bincount(group)
    largest = sizes.argmax() if sizes.max() > 1 or len(rig) == 1 else -1
    return [name for name, own in zip(rig.names, group, strict=True) if own != largest]


def _mirror_error(rig: Rig, mirrored: Bools) -> BunrakuError:
    """Pictures only tell that two sets differ, so the smaller is blamed."""
    fewer, more = sorted((np.array(rig.names)[side] for side in (mirrored, ~mirrored)), key=len)
    rivals = f", or else that of {all_of(more)}," if len(fewer) == len(more) else ""
    return BunrakuError(
        f"the picture of {all_of(fewer)}{rivals} is mirrored. "
        "Turn off mirroring or flipping in the camera's settings, and record again."
    )
