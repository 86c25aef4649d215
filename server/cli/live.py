"""bunraku demo, and bunraku serve."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from .console import blaming, check_output, working
from .league_options import Db, database
from .options import Host, Lan, NoBrowser, Port, Promptness, Public, Publish, Skeleton, Units, Up
from .tracking import MirrorIfGiven, SeatedIfGiven, TrackIfGiven, tracking_settings

if TYPE_CHECKING:
    from ..performing.feed import Feed
    from ..show import Show
    from ..show_file import ShowEntries


def demo(
    clips: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="BVH or AMC files for the human to play.")
    ] = None,
    port: Port = None,
    host: Host = None,
    lan: Lan = False,
    no_browser: NoBrowser = False,
) -> None:
    """Watch a performer drive a horse, a sheep and a caterpillar."""
    from .. import serving
    from ..opening import demo_show

    with serving.listen(port, host=host, lan=lan) as listeners:
        show = demo_show(clips)
        show.warm_up()
        serving.serve(show, listeners, open_browser=not no_browser)


def serve(
    file: Annotated[
        Path | None, typer.Argument(metavar="[SHOW.toml]", help="Keeps the show's settings.")
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Start SHOW.toml if it is missing.")] = False,
    source: Annotated[
        str | None,
        typer.Option(
            "--source",
            metavar="SOURCE",
            help="camera:N, cameras:RIG.toml, push:NAME, a motion, video or .graph file, "
            "or a URL: vicon://HOST.",
        ),
    ] = None,
    puppet: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Made by teach. Repeat it to switch between several."),
    ] = None,
    character: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE",
            help="Any model. If it needs teaching, a motion file or the Studio does it.",
        ),
    ] = None,
    subject: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="Label raw markers as this subject. The first one leads."
        ),
    ] = None,
    record: Annotated[Path | None, typer.Option(metavar="OUT.mcap", help="Keep a take.")] = None,
    track: TrackIfGiven = None,
    mirror: MirrorIfGiven = None,
    seated: SeatedIfGiven = None,
    promptness: Promptness = None,
    cloth: Annotated[
        Literal["none", "cape", "banner", "flag"] | None,
        typer.Option(case_sensitive=False, help="For the characters to wear."),
    ] = None,
    send: Annotated[
        str | None, typer.Option(metavar="vmc://HOST:PORT", help="Send the pose to another app.")
    ] = None,
    db: Db = None,
    broker: Publish = None,
    port: Port = None,
    host: Host = None,
    lan: Lan = False,
    public: Public = None,
    no_browser: NoBrowser = False,
    up: Up = None,
    units: Units = None,
    skeleton: Skeleton = None,
) -> None:
    """Put on a live show. With no file, source or character, it is the one in ~/Bunraku."""
    from .. import opening, serving
    from ..cast import BUILT_IN_CAST
    from ..relay.broker import Broker

    outlet = Broker.parse(broker) if broker else None
    record = record and _take_path(record)
    if db is not None:
        _use_leagues(db)
    show, entries = _open_show(file, new, by_flags=bool(source or puppet or character or subject))
    parts = track and list(tracking_settings(track, True, False).parts)
    flags = {"track": parts, "mirror": mirror, "seated": seated, "promptness": promptness}
    given = {key: value for key, value in (flags | {"cloth": cloth}).items() if value is not None}
    performers = [entry.model_copy(update=given) for entry in entries.performers]
    performers[0].send = send or performers[0].send
    if subject:
        performers[0].subjects = [str(path.absolute()) for path in subject]
    reading = {"up": up, "units": units, "skeleton": skeleton}
    feeds = [
        _flag_feed(source, show, reading)
        if source and not at
        else opening.open_feed(entry.source, show, show.folder.root, **reading)
        for at, entry in enumerate(performers)
    ]
    with working("Loading the cast"):
        _add_named(show, None if subject else feeds[0], puppet or [], character or [])
        if show.cast.members:
            performers[0].characters = [show.cast.members[0].name]
        # A program that pushes points, or a user who names the cast, has no use for more of it.
        if show.file or not (show.cast.members or feeds[0].spec.startswith("push:")):
            listed = BUILT_IN_CAST if entries.cast is None else entries.cast
            opening.add_cast(show, listed, show.folder.root)
            opening.add_kept(show, entries.order)
    for entry, feed in zip(performers, feeds, strict=True):
        opening.add_performer(show, entry, feed)
    with serving.listen(port, host=host, lan=lan, public=public) as listeners:
        show.warm_up()
        if record:
            show.taping.start(show.scene(), record)
        serving.serve(show, listeners, open_browser=not no_browser, broker=outlet)


def _use_leagues(url: str) -> None:
    """A database that cannot be used is refused now, and not on the League page."""
    from ..league.vault import VARIABLE

    database(url, create=True).close()
    os.environ[VARIABLE] = url


def _take_path(record: Path) -> Path:
    from ...motion import BunrakuError
    from ..taping import free_take_path

    if record.suffix.lower() != ".mcap":
        raise BunrakuError(f"{record}: the name of a take ends in .mcap.")
    check_output(record)
    return free_take_path(record)


def _open_show(file: Path | None, new: bool, *, by_flags: bool) -> tuple[Show, ShowEntries]:
    from ...motion import BunrakuError
    from ..folder import ShowFolder
    from ..show import Show
    from ..show_file import ShowEntries, read_show

    if file and file.suffix.lower() != ".toml":
        raise BunrakuError(f"{file}: a show is a .toml file. To play a file, give it as --source.")
    if file and not file.exists() and not new:
        raise BunrakuError(f"{file}: no such file. Check the name, or add --new to start a show.")
    folder = ShowFolder(file.parent) if file else ShowFolder.default()
    file = file or (None if by_flags else folder.root / "show.toml")
    return Show(folder, file), read_show(file) if file and file.exists() else ShowEntries()


def _flag_feed(source: str, show: Show, reading: dict[str, Any]) -> Feed:
    """A path on the command line is from the working folder, and one in SHOW.toml from its own."""
    from ..opening import absolute_spec, open_feed
    from ..performing.feed import Feed

    feed = open_feed(source, show, **reading)
    return Feed(absolute_spec(source), feed.source) if show.file else feed


def _add_named(show: Show, feed: Feed | None, puppets: list[Path], characters: list[str]) -> None:
    from ...mapping import Puppeteer, load_puppet
    from ..opening import add_cast, add_character

    take = getattr(feed and feed.source, "take", None)  # A file's, or a graph's.
    for path in puppets:
        puppet = load_puppet(path)
        if feed and take and puppet.taught:
            with blaming(feed.spec):
                Puppeteer(puppet).step(take.frame(0))
        add_character(show, puppet, path)
    add_cast(show, characters, Path(), take)
