"""Build a show from its file, its folder and the command line."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..capture.sources import Playback, open_source
from ..characters.cast import CAST_NAMES, RIGGED_NAMES, demo_performance
from ..mapping import Avatar, Puppet, load_puppet, teach
from ..mapping.casting import open_character
from ..mapping.teaching import learn_repertoire
from ..motion import BunrakuError, BunrakuWarning, Take
from .cast import BUILT_IN_CAST, Role
from .demo import demo_avatar, demo_puppet, fill_cache
from .folder import safe_stem
from .performing.feed import Feed
from .performing.vmc_output import VmcOutput
from .show import Show
from .show_file import PerformerEntry

DEMO, MOVES, CAMERAS = "demo", "moves", "cameras:"


def demo_show(clips: Path | None = None) -> Show:
    """The built-in performer drives the creatures, or else a folder of clips drives the human."""
    show = Show()
    if clips:
        from ..characters.cast.human import clips_reel

        show.moves = clips_reel(clips)
    fill_cache()
    creatures = [add_character(show, demo_puppet(name)) for name in CAST_NAMES]
    human, *_ = (add_character(show, demo_avatar(name)) for name in RIGGED_NAMES)
    feed = open_feed(MOVES if clips else DEMO, show)
    show.add_performer("Performer", feed, PerformerEntry().tracking)
    show.assign(0, [human] if clips else creatures)
    add_kept(show)
    return show


def open_feed(spec: str, show: Show, base: Path | None = None, **reading: Any) -> Feed:
    """The source that `spec` names, with files looked for from `base`."""
    if spec == DEMO:
        return Feed(spec, Playback(demo_performance(), spec))
    if spec == MOVES:
        from ..characters.cast.human import move_reel

        return Feed(spec, Playback(show.moves or move_reel(), spec))
    if spec.startswith(CAMERAS):
        from .volume.source import open_cameras

        return Feed(spec, open_cameras(spec, base))
    if spec.lower().partition("?")[0].endswith(".graph"):
        from .graphs.source import open_graph

        return Feed(spec, open_graph(spec, show, base))
    is_file = not spec.startswith(("push:", "camera:")) and "://" not in spec
    return Feed(spec, open_source(str(base / spec) if base and is_file else spec, **reading))


def absolute_spec(spec: str) -> str:
    """The same source, with each of its files named in full and not from the working folder."""
    if spec.startswith(CAMERAS):
        from .volume.spec import made_absolute

        return made_absolute(spec)
    names = (spec.partition(mark)[0] for mark in "#?")  # Of a performer, or a graph's options.
    return str(Path(spec).absolute()) if any(map(os.path.isfile, names)) else spec


def add_character(show: Show, character: Puppet | Avatar, path: Path | None = None) -> int:
    """Names are made distinct, since keys, routes and the show's file choose by them."""
    return show.cast.put(Role.of(character.named(show.cast.unused_name(character.name)), path))


def add_kept(show: Show, order: Sequence[str] = ()) -> None:
    """All that is in the show's folder, and first those that are named in `order`."""
    ranks = {safe_stem(name): rank for rank, name in enumerate(order)}
    for path in sorted(show.folder.puppets(), key=lambda each: ranks.get(each.stem, len(ranks))):
        try:
            add_cast(show, [path.name], path.parent)
        except BunrakuError as error:  # One bad file does not stop a show.
            warnings.warn(str(error), BunrakuWarning, stacklevel=2)


def add_cast(show: Show, entries: Sequence[str], base: Path, take: Take | None = None) -> None:
    """Each entry is a puppet's file or a character, which `take` teaches if it needs teaching."""
    fill_cache([name for name in BUILT_IN_CAST if name in entries])
    for entry in entries:
        path, name = base / entry, entry.lower()
        built_in = name in BUILT_IN_CAST and not path.exists()
        if path.resolve() in (role.path.resolve() for role in show.cast.roles if role.path):
            continue
        if built_in and name in RIGGED_NAMES:
            add_character(show, demo_avatar(name))
        elif built_in and take is None:
            add_character(show, Puppet(demo_puppet(name).repertoire))
        else:
            add_character(show, prepare(path, take), None if built_in else path)


def prepare(path: Path, take: Take | None = None) -> Puppet | Avatar:
    """A character made ready for the stage."""
    if path.suffix.lower() == ".puppet":
        return load_puppet(path)
    character = open_character(path)
    if isinstance(character, Avatar):
        return character
    try:
        return teach(take, character) if take else Puppet(learn_repertoire(character))
    except BunrakuError as error:
        raise BunrakuError(f"{path}: {error}") from None


def add_performer(show: Show, entry: PerformerEntry, feed: Feed) -> int:
    performer = show.add_performer(entry.name, feed, entry.tracking)
    performer.promptness = entry.promptness
    performer.cloth = entry.cloth
    performer.bindings = entry.bindings
    performer.follow(show.folder.root, entry.subjects)
    performer.chose_parts = entry.track is not None
    performer.output = VmcOutput(entry.send) if entry.send else None
    named = {name: show.cast.named(name) for name in entry.characters or []}
    for name in (name for name, number in named.items() if number is None):
        warnings.warn(f"the show has no character '{name}'.", BunrakuWarning, stacklevel=2)
    characters = [number for number in named.values() if number is not None]
    if not characters and entry.characters != []:
        characters = _understudy(show)
    show.assign(performer.number, characters)
    return performer.number


def _understudy(show: Show) -> list[int]:
    """A cast member that nobody drives, and a taught one if there is any."""
    busy = {number for each in show.performers.values() for number in each.characters}
    ranked = sorted(show.cast.members, key=lambda each: (each.id in busy, not each.taught))
    return [each.id for each in ranked[:1]]
