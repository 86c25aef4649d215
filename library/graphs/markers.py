"""Bare markers as a skeleton: each group gets a hidden joint, on which its markers slide."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...motion import BunrakuError, Clip, Skeleton
from ...motion.arrays import Floats, Ints
from ...motion.fitting.aiming import either, unit
from ...motion.human.marker_names import find_sites
from ...motion.roles import SIDES
from ...motion.rotations import from_matrix, identity, inverse, make_continuous, multiply, rotate
from .anatomy import ACROSS, Anatomy, Heading, chosen_headings
from .ground import smoothed
from .naming import index_of
from .settings import Settings

_SKIN_S = 0.04
_LOW_SHARE = 0.08  # Of the body's height. Markers that are mostly below it are on the feet.


def rigged(clips: Sequence[Clip], settings: Settings) -> tuple[list[Clip], Anatomy]:
    """The hidden joints come first, one for each of `settings.all_groups`."""
    names, points = _with_centroids(clips, settings)
    groups, sample = settings.all_groups, points[:: len(points) // 400 + 1]
    owners = np.zeros(len(names), int)
    for number, group in enumerate(groups):
        members = [index_of(name, names, "marker") for name in group.joints]
        if owners[members].any():
            raise BunrakuError(f"'{group.name}' shares markers with another group. Give each one.")
        owners[members] = number
    if (owners == 0).sum() < 3:
        raise BunrakuError("The groups leave under three markers for the rest. Make them smaller.")
    sites = find_sites(names)

    def across(site: str) -> list[Heading]:
        left, right = (sites.get((side, site)) for side in SIDES)
        return [(right[0], left[0], ACROSS)] if left and right and left != right else []

    headings = chosen_headings(names, groups, across("waist_front"), across("shoulder"))
    if not headings:
        raise BunrakuError(
            "The markers' names do not tell which way the body faces. Give the rest of the body "
            "a heading: two markers, from the back to the front."
        )
    waist = {at for (_, site), found in sites.items() if "waist" in site for at in found}
    waist = sorted(at for at in waist if owners[at] == 0)
    hidden = len(groups)
    places, turns, parents = np.empty((len(points), hidden, 3)), identity(len(points), hidden), []
    for number, group in enumerate(groups):
        own = np.flatnonzero(owners == number)
        middle = sample[:, own if number else slice(None)].mean(axis=1)
        near = _nearest(sample, middle, np.flatnonzero(owners < max(number, 1)))
        trunk = number == 0 or (len(headings) > 1 and owners[headings[1][0]] == number)
        pivot = waist if waist and trunk else near
        parents.append(int(owners[pivot[0]]) if number else -1)
        places[:, number] = points[:, pivot].mean(axis=1)
        up = None
        if group.up:
            bottom, top = (points[:, index_of(name, names, "marker")] for name in group.up)
            up = top - bottom
        elif trunk and waist and number:
            up = points[:, list(headings[1][:2])].mean(axis=1) - places[:, number]
        elif trunk and across("waist_front") and ("left", "waist_back") in sites:
            right, left, _ = across("waist_front")[0]
            ahead = points[:, [right, left]].mean(axis=1) - places[:, 0]
            up = np.cross(ahead, points[:, left] - points[:, right])
        heading = next((each for each in headings if owners[each[0]] == number), headings[0])
        turns[:, number] = _frames(points, heading, up)
    turns, ends = make_continuous(turns), np.cumsum([len(clip) for clip in clips])[:-1]
    for own in np.split(places[:, 1:], ends):  # Or the skin's shaking would pass to another group.
        way = np.linspace(own[0], own[-1], len(own))
        own[:] = way + smoothed(own - way, _SKIN_S * clips[0].rate)

    parents += owners.tolist()
    places, above = np.concatenate([places, points], axis=1), parents[1:]
    rotations, translations = identity(*places.shape[:2]), places.copy()
    translations[:, 1:] = rotate(inverse(turns[:, above]), places[:, 1:] - places[:, above])
    rotations[:, :hidden] = turns
    rotations[:, 1:hidden] = multiply(inverse(turns[:, parents[1:hidden]]), turns[:, 1:])
    every = (*(f"<{group.name}>" for group in groups), *names)
    skeleton = Skeleton(every, tuple(parents), translations[0])
    parts = zip(np.split(rotations, ends), np.split(translations, ends), clips, strict=True)

    feet = _feet(sample, [index_of(name, names, "marker") for name in settings.contacts])
    counted = np.r_[np.zeros(hidden), np.ones(len(names))]
    pulls = _pulls(sample, feet, places[:: len(points) // 400 + 1, 0])
    anatomy = Anatomy(
        every,
        tuple(
            (index_of(a, names, "marker"), index_of(b, names, "marker")) for a, b in settings.links
        ),
        counted / counted.sum(),
        counted,
        tuple((a + hidden, b + hidden, turn) for a, b, turn in headings),
        tuple(tuple(at + hidden for at in foot) for foot in feet),
        pulls=np.pad(pulls, ((0, 0), (hidden, 0))),
        hidden=hidden,
    )
    return [Clip(skeleton, r, t, clip.rate, axes=clip.axes) for r, t, clip in parts], anatomy


def _frames(points: Floats, heading: Heading, up: Floats | None) -> Floats:
    """(T, 4), turns whose Y is `up` and whose Z is nearest to the heading. Unturned without `up`,
    since a heading alone spins wildly when it points at the floor."""
    if up is None:
        return identity(len(points))
    start, end, turn = heading
    y, line = unit(up), points[:, end] - points[:, start]
    z = unit(np.cross(line, y)) if turn == ACROSS else unit(np.cross(np.cross(y, line), y))
    return either(from_matrix(np.stack([np.cross(y, z), y, z], axis=2)), identity())


def _with_centroids(clips: Sequence[Clip], settings: Settings) -> tuple[list[str], Floats]:
    names, points = list(clips[0].names), np.concatenate([clip.translations for clip in clips])
    for name, members in settings.centroids:
        if name in names or not members:
            raise BunrakuError(f"The centroid '{name}' needs a new name, and some markers.")
        middle = points[:, [index_of(each, names, "marker") for each in members]].mean(axis=1)
        names, points = [*names, name], np.concatenate([points, middle[:, None]], axis=1)
    return names, points


def _apart(sample: Floats, place: Floats) -> Floats:
    """(P,), each marker's mean distance from a moving `place` (T, 3)."""
    return np.linalg.norm(sample - place[:, None], axis=2).mean(axis=0)


def _nearest(sample: Floats, place: Floats, among: Ints) -> list[int]:
    return among[np.argsort(_apart(sample[:, among], place))[:3]].tolist()


def _feet(sample: Floats, contacts: list[int]) -> list[list[int]]:
    """The contacts in two bunches, around the two that are farthest apart."""
    if not contacts:
        heights = np.median(sample[..., 1], axis=0)
        contacts = np.flatnonzero(heights <= heights.min() + _LOW_SHARE * np.ptp(heights)).tolist()
    apart = np.array([_apart(sample[:, contacts], sample[:, at]) for at in contacts])
    sides = apart[list(divmod(int(apart.argmax()), len(contacts)))].argmin(axis=0)
    return [np.array(contacts)[sides == side].tolist() for side in np.unique(sides)]


def _pulls(sample: Floats, feet: list[list[int]], hips: Floats) -> Floats:
    """(F, P): 1 on a foot, and less and less up its leg."""
    apart = np.array([_apart(sample, sample[:, foot].mean(axis=1)) for foot in feet])
    to_hips = _apart(sample, hips)
    pulls = np.clip(1.4 * to_hips / (to_hips + apart) - 0.25, 0, 1) * (apart == apart.min(axis=0))
    pulls *= np.median(sample[..., 1] - hips[:, None, 1], axis=0) < -0.15
    for number, foot in enumerate(feet):
        pulls[:, foot] = (np.arange(len(feet)) == number)[:, None]
    return pulls
