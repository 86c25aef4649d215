"""Put the page's dance on the stage."""

from __future__ import annotations

import asyncio
from pathlib import Path

from ..messages.graphs import GraphPlay
from ..opening import add_performer, open_feed
from ..show import Show
from ..show_file import PerformerEntry
from .dance import PARTNERS
from .source import GraphSource, graph_spec


async def send_to_stage(show: Show, path: Path, play: GraphPlay, dancers: int) -> list[str]:
    """Each dancer of one act becomes a performer, in place of any earlier graph. Returns names."""
    play = play.model_copy(update={"acts": 1})
    specs = [graph_spec(path, play, dancer + 1) for dancer in range(dancers)]
    feeds = [await asyncio.to_thread(open_feed, spec, show, path.parent) for spec in specs]
    earlier = [
        each
        for each in show.performers.values()
        if isinstance(each.feed.source, GraphSource)
        and (play.live is None or each.number != play.performer)
    ]
    names = [f"{path.stem[:50]} {role}" for role in PARTNERS] if dancers > 1 else [path.stem[:60]]
    for name, feed in zip(names, feeds, strict=True):
        if earlier:
            performer = earlier.pop(0)
            performer.name = name
            performer.switch(feed, None)
        else:
            add_performer(show, PerformerEntry(name=name, characters=_humanoid(show)), feed)
    show.announce()
    return names


def _humanoid(show: Show) -> list[str] | None:
    """The first humanoid of the cast, if it has one: a free one before one that is on stage."""
    busy = {number for each in show.performers.values() for number in each.characters}
    rigged = [each for each in show.cast.members if each.kind == "humanoid"]
    return [min(rigged, key=lambda each: each.id in busy).name] if rigged else None
