"""The performers, their sources and their settings."""

from __future__ import annotations

import asyncio
import itertools
import re

from fastapi import APIRouter

from ...capture.sources import list_cameras
from ...capture.tracking import TrackingSettings
from ...characters.face import ACTION_UNITS, EMOTIONS, check_mood
from ...motion import BunrakuError
from ..graphs.shelf import SUFFIX, saved_graph, saved_graphs
from ..messages.control import CastChoice, Moods, PerformerChange, SourceChoice
from ..messages.stage import Scene, Status
from ..opening import DEMO, MOVES, add_performer, open_feed
from ..performing.feed import Feed, HasPictures
from ..performing.performer import LivePerformer
from ..show import Show
from ..show_file import PerformerEntry

OTHER_SOURCES = {
    DEMO: "Demo performer",
    MOVES: "Built-in moves",
    "vmc://:39539": "A VMC app on this machine",
    "livelink://:11111": "Live Link Face",
}


def routes(show: Show) -> APIRouter:
    router = APIRouter()

    @router.get("/api/scene")
    async def scene() -> Scene:
        return show.scene()

    @router.get("/api/status")
    async def status() -> Status:
        return show.status()

    @router.get("/api/sources")
    def sources() -> list[SourceChoice]:
        graphs = [(path.name, f"Graph: {name}") for name, path in saved_graphs(show.folder).items()]
        known = [*list_cameras(), *OTHER_SOURCES.items(), *graphs]
        return [SourceChoice(source=source, label=label) for source, label in known]

    @router.get("/api/moods")
    async def moods() -> Moods:
        units = {code: unit.name for code, unit in ACTION_UNITS.items()}
        return Moods(emotions=list(EMOTIONS), action_units=units)

    @router.post("/api/performers")
    async def add(change: PerformerChange) -> Scene:
        number = next(at for at in itertools.count(2) if _is_unused(show, at))
        entry = PerformerEntry(name=change.name or f"Performer {number}")
        feed = await _live_feed(show, change.source or f"push:performer{number}")
        added = show.performer(add_performer(show, entry, feed))
        await _apply(show, added, change.model_copy(update={"source": None}))
        return show.announce()

    @router.patch("/api/performers/{number}")
    async def alter(number: int, change: PerformerChange) -> Scene:
        await _apply(show, show.performer(number), change)
        show.broadcast.send_message(show.status())
        return show.announce()

    @router.put("/api/performers/{number}/characters")
    async def assign(number: int, choice: CastChoice) -> Scene:
        show.assign(number, choice.characters)
        return show.scene()

    @router.delete("/api/performers/{number}")
    async def remove(number: int) -> Scene:
        performer = show.performer(number)
        if len(show.performers) == 1:
            raise BunrakuError("A show needs one performer. Add another before removing this one.")
        show.assign(number, [])  # Refused if they have a lesson that is not saved.
        del show.performers[number]
        await asyncio.to_thread(performer.stop)
        return show.announce()

    return router


async def _apply(show: Show, performer: LivePerformer, change: PerformerChange) -> None:
    """All that can be refused comes before anything changes."""
    tracking = None
    if asked := change.tracking:
        tracking = TrackingSettings(tuple(asked.parts), mirror=asked.mirror, seated=asked.seated)
    mood = None if change.mood is None else check_mood(change.mood)
    feed = take = None
    if change.source is not None and change.source != performer.feed.spec:
        feed = await _live_feed(show, change.source)
    if change.take:
        opened = await asyncio.to_thread(open_feed, show.folder.performance(change.take), show)
        take = Feed(change.take, opened.source)
    show.performer(performer.number)  # They may have left meanwhile.
    if feed:
        show.check_free(feed.spec)
        has_no_markers = isinstance(feed.source, HasPictures) or feed.spec in OTHER_SOURCES
        if performer.subjects and has_no_markers:
            performer.follow(show.folder.root, [])
    if feed or take or (performer.take and (change.take == "" or change.source)):
        performer.switch(feed or performer.feed, take)
    if change.position_s is not None:
        performer.playing().seek(change.position_s)
    if change.paused is not None:
        performer.playing().paused = change.paused
    if change.promptness is not None:
        performer.promptness = change.promptness
    if mood is not None:
        performer.feel(mood)
    if change.cloth not in (None, performer.cloth):
        performer.wear(change.cloth)
    performer.name = change.name or performer.name
    if tracking:
        performer.choose_tracking(tracking)


async def _live_feed(show: Show, spec: str) -> Feed:
    """A page may name no file but the show's takes and graphs, and open no port to the network."""
    name = spec.partition("?")[0]
    if name.lower().endswith(SUFFIX):
        path = saved_graph(show.folder, name[: -len(SUFFIX)])
        return await asyncio.to_thread(open_feed, spec, show, path.parent)
    if spec not in OTHER_SOURCES and not re.fullmatch(
        r"camera:[0-9]+|push:.*|(vicon|natnet|qtm|mqtt)://.*", spec
    ):
        raise BunrakuError(
            f"'{spec}' is no source. Use camera:N, push:NAME, vicon://HOST or one of /api/sources."
        )
    return await asyncio.to_thread(open_feed, spec, show)


def _is_unused(show: Show, number: int) -> bool:
    taken = [(each.name, each.feed.spec) for each in show.performers.values()]
    return not {f"Performer {number}", f"push:performer{number}"} & {*itertools.chain(*taken)}
