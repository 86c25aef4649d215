"""A subject from labeled takes."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence

import numpy as np

from ...motion import BunrakuError, BunrakuWarning, Take
from ...motion.arrays import present
from ...motion.wording import listed
from ..subject import Subject
from .choosing import chosen_markers, joined
from .distances import Pairs, is_one_piece, least_spreads, measure_pairs, rigid_groups
from .poses import evenly, spanning_poses
from .wrists import wrist_order

MEASURED_FRAMES = 2000
WIDEST_M = 50.0


def calibrate_subject(
    takes: Take | Sequence[Take],
    name: str,
    *,
    prefix: str | None = None,
    aliases: Mapping[str, str] | None = None,
    rigid: bool = False,
) -> Subject:
    """Learn a performer or a prop from labeled takes of any marker set, even of one frame.

    Args:
        prefix: Whose markers, where a take holds several subjects. By default those of `name`.
        aliases: The usual name for each of a lab's own, so that joints follow from anatomy.
        rigid: Make it one segment. A prop that was carried about is found to be so anyway.

    Raises:
        BunrakuError: The takes hold no one subject, or too little of it.
    """
    from ..solving.modelling import learn_model, model_segments

    takes = [takes] if isinstance(takes, Take) else takes
    labels, points = joined([chosen_markers(take, name, prefix) for take in takes])
    seen = present(points).mean(axis=0)
    names = tuple(label for label, share in zip(labels, seen, strict=True) if share)
    aliases = _used_aliases(aliases or {}, names)
    usual_names = [aliases.get(each, each) for each in names]

    points = evenly(points[:, seen > 0], MEASURED_FRAMES)
    pairs = measure_pairs(points)
    if (across := np.nanmax(pairs.distances)) > WIDEST_M:
        raise BunrakuError(
            f"its markers lie up to {across:,.0f} m apart, which no subject does. Check --units."
        )
    poses = spanning_poses(points, names, pairs.slack)
    order = wrist_order(names, usual_names, poses)
    points, poses = points.take(order, axis=1), poses.take(order, axis=1)
    pairs = Pairs(*(each[np.ix_(order, order)] for each in pairs))
    slack = pairs.slack
    standing = np.linalg.norm(poses[0, :, None] - poses[0], axis=2)
    distances = np.where(np.isnan(pairs.distances), standing, pairs.distances)
    rigid = rigid or is_one_piece(pairs, points)
    groups = [range(len(names))] if rigid else rigid_groups(slack)
    model = learn_model(usual_names, poses, groups, slack)
    segments, touching = model_segments(model, usual_names, slack)
    return Subject(
        name,
        names,
        poses,
        distances,
        np.fmax(pairs.deviations, least_spreads(distances, segments, touching)),
        segments,
        seen=seen[seen > 0][order],
        absent=tuple(label for label in labels if label not in names),
        aliases=aliases,
        model=model,
    )


def _used_aliases(aliases: Mapping[str, str], names: Sequence[str]) -> dict[str, str]:
    used = {own: usual for own, usual in aliases.items() if own in names}
    if unused := [own for own in aliases if own not in used]:
        message = f"the name map has {listed(unused)}, which the take does not show."
        warnings.warn(message, BunrakuWarning, stacklevel=3)
    if clashes := [usual for usual in used.values() if usual in names and usual not in used]:
        raise BunrakuError(
            f"the name map gives away {listed(clashes)}, which the take has too. Map both markers."
        )
    return used
