"""Find the pose that a user names, as in `Walk:12`."""

from __future__ import annotations

import difflib
import re
from collections.abc import Sequence

from ..motion import BunrakuError
from ..motion.wording import listed
from .character import Character

MAX_LISTED_NAMES = 20


def find_pose(character: Character, pose: str) -> tuple[int, int]:
    """The index into `character.examples` and the frame of `ANIMATION:FRAME` or `FRAME`."""
    names = [animation.name for animation in character.examples]
    if not names:
        raise BunrakuError(
            f"{character.name} has no animations or morph targets, so it has no pose '{pose}'. "
            "Use an animated model or a folder of poses."
        )
    name, _, number = pose.rpartition(":")
    if not re.fullmatch(r"\s*-?[0-9]{1,12}\s*", number):
        raise BunrakuError(
            f"The pose '{pose}' does not end in a frame number. "
            f"Write ANIMATION:FRAME, such as '{names[0]}:0'."
        )
    if not name and len(names) > 1:
        raise BunrakuError(
            f"{character.name} has {len(names)} animations, so the pose '{pose}' must name one. "
            f"Write ANIMATION:FRAME with one of {_listed(names)}."
        )
    index = _find_animation(character.name, names, name) if name else 0
    frame, frames = int(number), character.examples[index].frames
    if not 0 <= frame < frames:
        raise BunrakuError(
            f"'{names[index]}' of {character.name} has no frame {frame}. "
            f"Choose one from 0 to {frames - 1}."
        )
    return index, frame


def _find_animation(owner: str, names: list[str], wanted: str) -> int:
    if wanted in names:
        return names.index(wanted)
    for simplify in (_folded, _without_prefix):
        matches = [name for name in names if simplify(name) == simplify(wanted)]
        if len(matches) == 1:
            return names.index(matches[0])
        if matches:
            raise BunrakuError(
                f"'{wanted}' fits several animations of {owner}: {_listed(matches)}. "
                "Write the whole name."
            )
    short_names = [_without_prefix(name) for name in names]
    close = difflib.get_close_matches(_without_prefix(wanted), short_names)
    guesses = [name for name, short in zip(names, short_names, strict=True) if short in close]
    advice = f"Did you mean {_listed(guesses)}?" if guesses else f"It has {_listed(names)}."
    raise BunrakuError(f"{owner} has no animation '{wanted}'. {advice}")


def _folded(name: str) -> str:
    return name.strip().casefold()


def _without_prefix(name: str) -> str:
    """Exporters put the armature's name in front, as in `AnimalArmature|Walk`."""
    return _folded(name.rpartition("|")[2])


def _listed(names: Sequence[str]) -> str:
    return listed((f"'{name}'" for name in names), MAX_LISTED_NAMES)
