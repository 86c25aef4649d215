"""What a key, a move, a stream deck or `bunraku control` does."""

from __future__ import annotations

import asyncio

from ..characters.face import ACTION_UNITS, check_mood
from ..motion import BunrakuError
from .messages.stage import Status
from .performing.performer import LivePerformer
from .remote_control import Action
from .show import Show


async def perform(show: Show, action: Action, chosen: list[LivePerformer], name: str) -> Status:
    """`name` is the character or the mood, for those actions."""
    if action == "character":
        show.assign(chosen[0].number, [show.cast.find(name)])
    elif action == "next-character":
        show.assign(chosen[0].number, [_next_character(show, chosen[0])])
    elif action == "mood":
        wanted = mood_named(name)
        chosen[0].feel({} if wanted == chosen[0].mood else wanted)
        show.announce()
    elif action == "recentre":
        for each in chosen:
            each.recentre()
    elif action == "record-stop" or (action == "record" and show.taping.recording):
        await asyncio.to_thread(show.taping.stop)
    else:
        show.taping.start(show.scene())
    show.broadcast.send_message(status := show.status())
    return status


def mood_named(text: str) -> dict[str, float]:
    name = text.upper() if text.upper() in ACTION_UNITS else text.lower()
    return {} if name == "neutral" else check_mood({name: 1.0})


def _next_character(show: Show, performer: LivePerformer) -> int:
    members = show.cast.members
    choices = [each.id for each in members if each.taught] or [each.id for each in members]
    if not choices:
        raise BunrakuError("The show has no characters. Drop a model on the page.")
    present = performer.characters[0] if len(performer.characters) == 1 else -1
    return next((number for number in choices if number > present), choices[0])
