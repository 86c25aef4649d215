"""Where the main joints of a person are, in the points of any source."""

from __future__ import annotations

import functools

import numpy as np

from ..arrays import Floats, Ints
from ..errors import BunrakuError
from ..roles import LIMBS, SIDES
from ..take import Frame
from .finding import find_roles
from .mark_names import ANKLE, ARMPIT, EAR, ELBOW, HIP, KNEE, TOE, WRIST
from .marker_names import Sites, find_sites
from .markers import MarkerSet
from .sources import mark_columns, on_skin
from .tree import Tree

_PARTS = (*LIMBS["Arm"], *LIMBS["Leg"], "Toes")
PLACES = ("head", *(side + part for part in _PARTS for side in SIDES))
_MARKS = np.array([*EAR, *ARMPIT, *ELBOW, *WRIST, *HIP, *KNEE, *ANKLE, *TOE])
_NEEDED = slice(2, 14)  # Of `_MARKS`: the arms and the legs.
FARTHEST_M = 1e6  # Beyond it, a number is damaged.


class PlaceReader:
    """Reads, in order, the points of frames that are laid out as `frame` is.

    Raises:
        BunrakuError: Such frames lack arms or legs, and the message names the roles.
    """

    def __init__(self, frame: Frame) -> None:
        names = frame.names or ()
        if frame.joints:
            roles = find_roles(Tree.of(frame.joints.skeleton))
            at, sites = np.array([roles.get(role, -1) for role in ("head", *PLACES)]), None
        else:
            at, sites = _layout(names)
        self._markers = MarkerSet(sites, len(names)) if sites else None
        if lacking := [role for role, i in zip(PLACES[1:], at[_NEEDED], strict=False) if i < 0]:
            raise BunrakuError(
                f"no whole person was found: it has no {', '.join(lacking)}. Use a human "
                "skeleton, a tracked body or labeled markers of a usual set."
            )
        self._at, self._absent = at, np.where(at < 0, np.nan, 0.0)[:, None]

    def read(self, points: Floats) -> Floats:
        """(T, len(PLACES), 3) from `points` (T, P, 3), metres. What is not seen is NaN."""
        if self._markers:
            points = np.array([self._markers.marks(np.array(p, float, order="C")) for p in points])
        places = points[:, self._at] + self._absent
        places[~(np.abs(places) < FARTHEST_M).all(axis=2)] = np.nan
        places[:, 1] = (places[:, 0] + places[:, 1]) / 2  # The head is between the ears.
        return places[:, 1:]


@functools.lru_cache(maxsize=16)
def _layout(names: tuple[str, ...]) -> tuple[Ints, Sites | None]:
    """Where `_MARKS` are among the points, or if those are markers, among the marks beneath."""
    roles, sites = find_roles(Tree(names)), find_sites(names)
    marks = mark_columns(names, roles)
    if on_skin(sites, marks):
        return _MARKS, sites
    at = marks[_MARKS]
    if at[0] < 0:
        at[:2] = roles.get("head", -1)
    return at, None
