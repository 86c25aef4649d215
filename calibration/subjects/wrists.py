"""The two markers of a wrist are often confused in a calibration. Takes should not inherit that."""

from __future__ import annotations

import warnings
from collections.abc import Sequence

import numpy as np

from ...motion import BunrakuWarning
from ...motion.arrays import Floats, Ints

STEMS = ("SHO", "ELB", "WRA", "WRB", "FIN")
MOSTLY = 0.9  # Of the calibration's poses.


def wrist_order(names: Sequence[str], usual_names: Sequence[str], poses: Floats) -> Ints:
    """Each marker's true column of `poses` (S, M, 3), with a warning if three signs show a swap.

    One wrist bar points against the mirror image of the other, it points backwards when standing,
    and with WRA by the thumb, FIN would be on the palm.
    """
    index, order = {name.upper(): n for n, name in enumerate(usual_names)}, np.arange(len(names))
    if any(side + stem not in index for side in "LR" for stem in STEMS):
        return order
    arms = poses[:, [[index[side + stem] for stem in STEMS] for side in "LR"]]
    arms = arms[np.isfinite(arms).all(axis=(1, 2, 3))]
    shoulder, elbow, thumb, little, finger = np.moveaxis(arms, 2, 0)
    across, (left, right) = shoulder[:, 0] - shoulder[:, 1], np.moveaxis(thumb - little, 1, 0)
    mirrored = right - 2 * across * (np.vecdot(right, across) / np.vecdot(across, across))[:, None]
    opposed = np.vecdot(left, mirrored) < -0.5 * np.vecdot(left, left)
    volumes = np.vecdot(np.cross(thumb - elbow, little - elbow), finger - elbow)
    behind = (thumb - little)[0] @ np.cross(across[0], (0, 1, 0)) < 0
    wrong = behind & ((volumes * (1, -1) < 0).mean(axis=0) > MOSTLY)
    if opposed.mean() < MOSTLY or wrong.sum() != 1:
        return order
    a, b = (index["LR"[wrong.argmax()] + stem] for stem in ("WRA", "WRB"))
    message = (
        f"{names[a]} and {names[b]} look swapped in the take. "
        f"The subject has {names[a]} on the thumb's side."
    )
    warnings.warn(message, BunrakuWarning, stacklevel=3)
    order[[a, b]] = b, a
    return order
