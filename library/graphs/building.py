"""From clips or takes to a graph."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...motion import BunrakuError, Clip, Take
from ...motion.chaining import cropped
from ...motion.human import Tree, find_roles
from ...motion.human.marker_names import find_sites
from ...motion.roles import SIDES
from .graph import Graph
from .settings import Edits, Group, Settings
from .sources import added_frames, conformed, mended

MAX_FRAMES = 100_000


def build(
    motions: Sequence[Clip | Take],
    settings: Settings | None = None,
    *,
    names: Sequence[str] | None = None,
    partners: Sequence[Clip | Take] = (),
    rate: float | None = None,
) -> Graph:
    """A graph from clips of one skeleton, or from takes of one set of markers.

    A T-pose at the start of a clip is dropped, flips of a joint are smoothed, and gaps are filled.

    Args:
        names: One for each clip, for messages, cuts and weights. By default "clip 1" and so on.
        partners: For each clip, the partner who was captured with it on the same floor. The two
            then take every transition together, so hands that are held stay held.
        rate: Frames a second. By default those of the first clip.

    Raises:
        BunrakuError: The clips do not go together, or cannot loop, or a name is unknown.
    """
    if not motions:
        raise BunrakuError("A graph needs motion. Give at least one clip.")
    if partners and len(partners) != len(motions):
        raise BunrakuError(
            f"{len(motions)} clips have {len(partners)} partners. Give one for each."
        )
    settings, rate = settings or Settings(), motions[0].rate if rate is None else rate
    if not 5 <= rate <= 1000:
        raise BunrakuError(f"The rate is {rate:g}. Use 5 to 1,000 frames a second.")
    frames = sum(len(each) * rate / each.rate for each in motions) * (1 + settings.mirror)
    if frames > MAX_FRAMES:
        raise BunrakuError(
            f"{frames:,.0f} frames are over the limit of {MAX_FRAMES:,}. "
            "Use fewer clips, or a lower rate."
        )
    given = list(names or (f"clip {number + 1}" for number in range(len(motions))))
    names = [
        f"{name} ({given[:at].count(name) + 1})" if name in given[:at] else name
        for at, name in enumerate(given)
    ]
    troupe = [conformed(motions, names, rate)]
    if partners:
        troupe.append(conformed(partners, [f"the partner of {name}" for name in names], rate))
    for at, name in enumerate(names):
        lengths = [len(clips[at]) for clips in troupe]
        if max(lengths) - min(lengths) > 0.1 * rate:
            raise BunrakuError(
                f"{name} has {lengths[0]} frames and its partner {lengths[1]}. "
                "Give partners who were captured together, in the same order."
            )
        start = max(added_frames(clips[at]) for clips in troupe)
        for clips in troupe:
            clips[at] = mended(cropped(clips[at], 0, min(lengths)), start)
    return Graph(troupe, names, settings, Edits(), {})


def halves(motion: Clip | Take) -> tuple[Group, Group]:
    """The groups "lower" and "upper" of a person, split at the waist."""
    if isinstance(motion, Clip):
        spine = find_roles(Tree.of(motion.skeleton)).get("spine")
        upper = [] if spine is None else [motion.names[spine]]
    else:
        take = motion.markers()
        sites = find_sites(take.names)
        waist = [at for (_, site), found in sites.items() if "waist" in site for at in found]
        low = [
            at for (_, s), found in sites.items() if s in ("knee", "ankle", "toe") for at in found
        ]
        high = [
            at
            for (_, s), found in sites.items()
            if s in ("shoulder", "elbow", "radius", "ulna", "knuckle")
            for at in found
        ]
        chest = [at for side in SIDES for at in sites.get((side, "shoulder"), [])]
        upper = []
        if waist and low and high:
            # A hand hangs beside a thigh, but keeps a steadier distance to its wrist.
            points = take.points[:: len(take) // 200 + 1]
            apart = np.linalg.norm(points[:, :, None] - points[:, None], axis=3)
            seen = np.isfinite(apart)
            farthest = np.where(seen.any(axis=0), np.where(seen, apart, 0).max(axis=0), np.inf)
            above = farthest[:, high].min(axis=1) < farthest[:, waist + low].min(axis=1)
            to_chest = farthest[:, chest].min(axis=1, initial=np.inf)
            above |= to_chest < 0.75 * to_chest[waist].min()
            upper = [name for name, is_above in zip(take.names, above, strict=True) if is_above]
    if not upper:
        raise BunrakuError("No waist was found in this body. Name the joints of each group.")
    return Group("lower"), Group("upper", tuple(upper))
