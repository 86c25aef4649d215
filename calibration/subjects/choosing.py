"""Which points of a take are one subject's markers."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...motion import BunrakuError, Take
from ...motion.arrays import Floats, present
from ...motion.wording import listed

MAX_MARKERS = 300


def by_prefix(take: Take) -> dict[str, dict[str, Floats]]:
    """Each subject's labeled markers (T, 3) under their bare names. No prefix counts as ""."""
    markers = take.markers()
    subjects: dict[str, dict[str, Floats]] = {}
    for at, label in enumerate(markers.names):
        prefix, _, name = (part.strip() for part in label.rpartition(":"))
        if not name.startswith("*") and not label.lower().startswith(("unlabeled", "unlabelled")):
            subjects.setdefault(prefix, {}).setdefault(name, markers.points[:, at])
    return subjects


def chosen_markers(take: Take, name: str, prefix: str | None) -> dict[str, Floats]:
    """The markers under `prefix`, else the only subject's, else those under the prefix `name`."""
    subjects = by_prefix(take)
    worn = [
        each
        for each, markers in subjects.items()
        if sum(present(track).any() for track in markers.values()) >= 3
    ]
    if not worn:
        raise BunrakuError(
            "the take shows under three labeled markers. Label it first, "
            "or pass --marker-set to label a standing pose."
        )
    choices = listed([repr(each) for each in worn])
    if prefix is None and len(worn) == 1:
        return subjects[worn[0]]
    wanted = name if prefix is None else prefix.removesuffix(":")
    for each in sorted(worn, key=lambda each: each != wanted):
        if each.casefold() == wanted.casefold():
            return subjects[each]
    if prefix is None:
        raise BunrakuError(f"the take holds several subjects: {choices}. Choose one with --prefix.")
    raise BunrakuError(f"the take has no subject {prefix!r}. Choose among {choices}.")


def joined(takes: Sequence[dict[str, Floats]]) -> tuple[tuple[str, ...], Floats]:
    """The names, and the frames (T, M, 3) of all takes, one after the other."""
    names = tuple(dict.fromkeys(name for markers in takes for name in markers))
    if len(names) > MAX_MARKERS:
        raise BunrakuError(
            f"{len(names)} markers are over the limit of {MAX_MARKERS} for one subject. "
            "Export the take with a prefix for each subject, or with fewer points."
        )
    blocks = []
    for number, markers in enumerate(takes, 1):
        if 2 * len(markers.keys() & takes[0].keys()) < min(len(markers), len(takes[0])):
            raise BunrakuError(
                f"take {number} shares few marker names with the first. Use takes of one subject."
            )
        missing = np.full_like(next(iter(markers.values())), np.nan)
        blocks.append(np.stack([markers.get(name, missing) for name in names], axis=1))
    return names, np.concatenate(blocks).astype(float)
