"""Make the most of whatever character a user brings."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..capture.files import atomic_output
from ..capture.tracking import TrackingSettings
from ..characters.character import Character
from ..characters.gltf.writer import encode_glb
from ..characters.loading import load_character, load_rig
from ..characters.rig import Rig, rig_from_glb
from ..motion import BunrakuError
from .avatars.avatar import Avatar
from .puppet import Puppet
from .puppet_file import save_puppet
from .retarget import Humanoid
from .rig_shape import ancestors, stacked
from .rig_space import RigSpace

SAMPLES = 12


def open_character(spec: str | Path) -> Avatar | Rig | Character:
    """An avatar if it needs no teaching or has nothing to be taught. Else what is best to teach."""
    rig = None
    with contextlib.suppress(BunrakuError):  # If the file is bad, `load_character` says so too.
        rig = load_rig(spec)
        return Avatar.of(rig)
    if rig and _moves_by_turning(rig):
        return rig
    character = load_character(spec)
    if sum(animation.frames for animation in character.examples) > 1:
        return character
    rig = rig or rig_from_glb(encode_glb(character.mesh, name=character.name), character.name)
    return Avatar.of(rig, props=True)


def tracking_for(
    characters: Iterable[object], chosen: TrackingSettings, *, exact: bool = False
) -> TrackingSettings:
    """What has to be tracked for these to follow. `chosen` decides whatever they leave open.

    Args:
        exact: Add no hands and no face for a humanoid that has them.
    """
    needs = []
    for each in characters:
        if isinstance(each, Puppet) and each.lesson.tracking:
            needs.insert(0, each.lesson.tracking)  # Only a puppet depends on the mirror.
        elif isinstance(each, Avatar) and each.kind == "head":
            needs.append(replace(chosen, parts=("face",)))
        elif isinstance(each, Avatar) and isinstance(each.body, Humanoid) and not exact:
            has = {"hands": "leftIndexProximal" in each.body.roles, "face": each.face is not None}
            needs.append(
                replace(chosen, parts=(*chosen.parts, *(part for part in has if has[part])))
            )
        else:
            needs.append(chosen)
    parts = tuple(part for need in needs for part in need.parts)
    return replace(needs[0], parts=parts) if needs else chosen


def save_character(character: Puppet | Avatar, stem: Path) -> Path:
    """Write a puppet as STEM.puppet, or an avatar as STEM.glb."""
    if isinstance(character, Puppet):
        save_puppet(character, path := stem.with_name(f"{stem.name}.puppet"))
    else:
        with atomic_output(path := stem.with_name(f"{stem.name}.glb")) as partial:
            partial.write_bytes(character.rig.glb)
    return path


def _moves_by_turning(rig: Rig) -> bool:
    """Feet that slide on their own, as after IK, would leave their legs in a blend of rotations."""
    if not rig.clips:
        return False
    samples = [clip.sample(np.linspace(0, clip.frames - 1, SAMPLES)) for clip in rig.clips]
    channels = RigSpace.spanning(rig, rig.rest, stacked(samples, np.concatenate)).channels
    carrying = [ancestors(rig, int(bone)) for bone in np.unique(rig.bones)]
    shares = [np.mean([node in line for line in carrying]) for node in channels.sliding]
    return len(channels.turning) > 1 and bool(min(shares, default=1) > 0.8)
