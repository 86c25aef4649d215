"""Who plays where once a rule has changed the formation."""

from __future__ import annotations

from collections.abc import Sequence

from ..teams import Player, Position, Slot

# Where a position is at home: depth, and how far off the middle, as in `Slot`.
_HOMES = {
    Position.KEEPER: (0.0, 0.0),
    Position.CENTRE_BACK: (0.0, 0.3),
    Position.FULL_BACK: (0.15, 0.8),
    Position.MIDFIELDER: (0.5, 0.3),
    Position.WINGER: (0.65, 0.8),
    Position.FORWARD: (1.0, 0.2),
}


def reshape(
    fielded: Sequence[Player | None], listed: Sequence[Slot], wanted: Sequence[Slot]
) -> list[Slot]:
    """The slot of `wanted` for each of the eleven, who were listed in the slots of `listed`.

    Each gets one that suits his position and is near his own. Gaps go to the foremost slots.
    """
    if wanted == listed:
        return list(wanted)
    from scipy.optimize import linear_sum_assignment  # Slow to import, and seldom needed.

    present = {index: player for index, player in enumerate(fielded) if player and index}
    filled, gaps = wanted[1 : 1 + len(present)], iter(wanted[1 + len(present) :])
    costs = [[_misfit(p, listed[index], slot) for slot in filled] for index, p in present.items()]
    chosen = dict(zip(present, linear_sum_assignment(costs)[1], strict=True))
    return [wanted[0], *(filled[chosen[i]] if i in chosen else next(gaps) for i in range(1, 11))]


def _misfit(player: Player, old: Slot, new: Slot) -> float:
    depth, width = _HOMES[player.position]
    unsuited = 4.0 * (depth - new.depth) ** 2 + 2.0 * (width - abs(new.left)) ** 2
    return unsuited + (old.depth - new.depth) ** 2 + (old.left - new.left) ** 2
