"""Guided teaching."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from pathlib import Path

from fastapi import APIRouter, WebSocket

from ...capture.tracking.names import layout
from ...mapping import Puppet, save_puppet
from ...mapping.studio.draft import Draft
from ...mapping.studio.session import Session
from ...motion import BunrakuError
from ..cast import NotInShowError, Role
from ..folder import safe_stem
from ..messages.studio import (
    CaptureChoice,
    SaveChoice,
    SlotChoice,
    StudioChange,
    StudioChoice,
    StudioClosed,
    StudioMessage,
)
from ..performing.feed import HasPictures
from ..show import Show
from ..studio import Studio
from .sending import send_until_left

SEND_EVERY_S = 1 / 15


def routes(show: Show) -> APIRouter:
    router = APIRouter()

    @router.get("/api/studio")
    async def state() -> StudioMessage:
        return show.studio.state if show.studio else StudioClosed()

    async def change(how: Callable[[Session], object], slot: int = 0) -> StudioMessage:
        studio = _open_studio(show)

        def between_frames() -> None:
            with studio.session() as session:
                if not 0 <= slot < len(session.draft.slots):
                    raise NotInShowError(f"The lesson has no slot {slot}.")
                how(session)

        await asyncio.to_thread(between_frames)
        return await state()

    @router.websocket("/ws/studio")
    async def watch(socket: WebSocket) -> None:
        async def send() -> None:
            sent = None
            while True:
                if (present := await state()) != sent:
                    await socket.send_text((sent := present).model_dump_json())
                await asyncio.sleep(SEND_EVERY_S)

        await socket.accept()
        await send_until_left(socket, send)

    @router.put("/api/studio")
    async def begin(choice: StudioChoice) -> StudioMessage:
        await _begin(show, choice)
        return await state()

    @router.delete("/api/studio")
    async def close() -> StudioMessage:
        _close(show)
        return await state()

    @router.patch("/api/studio")
    async def alter(asked: StudioChange) -> StudioMessage:
        def apply(session: Session) -> None:
            if asked.selected is not None or asked.trying is False:
                session.select(session.selected if asked.selected is None else asked.selected)
            if asked.trying:
                session.try_out()

        return await change(apply, asked.selected or 0)

    @router.post("/api/studio/slots")
    async def add_slot(slot: SlotChoice) -> StudioMessage:
        return await change(lambda session: _set_slot(session, len(session.draft.slots), slot))

    @router.put("/api/studio/slots/{at}")
    async def set_slot(at: int, slot: SlotChoice) -> StudioMessage:
        return await change(lambda session: _set_slot(session, at, slot), at)

    @router.delete("/api/studio/slots/{at}")
    async def remove_slot(at: int) -> StudioMessage:
        return await change(lambda each: each.change(each.draft.without_slot(at), at - 1), at)

    @router.post("/api/studio/capture")
    async def capture(asked: CaptureChoice) -> StudioMessage:
        return await change(lambda session: session.capture(asked.trigger, go_on=asked.go_on))

    @router.delete("/api/studio/capture")
    async def stop_capture() -> StudioMessage:
        return await change(lambda session: session.select(session.selected))

    @router.post("/api/studio/save")
    async def save(choice: SaveChoice) -> StudioMessage:
        await _save(show, _open_studio(show), choice.name)
        return await state()

    return router


def _open_studio(show: Show) -> Studio:
    if not show.studio:
        raise NotInShowError("No lesson is open. Choose a character to teach.")
    return show.studio


def _set_slot(session: Session, at: int, slot: SlotChoice) -> None:
    session.change(session.draft.with_slot(at, slot.kind, slot.move, slot.frame), at)


async def _begin(show: Show, choice: StudioChoice) -> None:
    role = show.cast[choice.character]
    puppet = role.puppet
    filmed = isinstance(show.performer(choice.performer).feed.source, HasPictures)
    # The demo performer's lesson is of no use to somebody in front of a camera.
    anew = choice.fresh or not puppet.taught or (filmed and role.path is None)
    draft = Draft.proposed(puppet.repertoire) if anew else Draft.reopened(puppet)
    name = puppet.name
    if not _own_file(show, role):
        name = show.cast.unused_name(f"My {name}", show.folder.taken_names())
    studio = await asyncio.to_thread(Studio, draft, choice.performer, choice.character, name, [])
    performer = show.performer(choice.performer)
    if (other := show.studio) and other.performer != performer.number and other.has_unsaved_work:
        raise BunrakuError("Another performer's lesson is not saved. Save or close it first.")
    _close(show)
    studio.afterwards, show.studio = performer.characters, studio
    performer.recast({choice.character: studio})
    performer.track((not anew and puppet.lesson.tracking) or performer.chosen_tracking)
    show.announce()


def _own_file(show: Show, role: Role) -> Path | None:
    """Only the show's own copy of a puppet is ever replaced, never a file from elsewhere."""
    path = role.path
    return path if path and path.suffix == ".puppet" and show.folder.holds(path) else None


def _close(show: Show) -> None:
    if studio := show.studio:
        show.studio = None
        show.assign(studio.performer, studio.afterwards)


async def _save(show: Show, studio: Studio, name: str) -> None:
    number = show.cast.named(name)
    if number not in (None, studio.character):
        raise BunrakuError(f"Another character is called '{name}'. Choose another name.")
    role, teacher = show.cast[studio.character], show.performer(studio.performer)
    replaced = None if number is None else _own_file(show, role)
    if not replaced and safe_stem(name).casefold() in show.folder.taken_names():
        raise BunrakuError(f"Another character is called '{name}'. Choose another name.")

    def write() -> tuple[Draft, Role]:
        with studio.session() as session:
            draft = session.draft
        if len(draft.filled) < 2:
            raise BunrakuError("Capture the rest pose and one more before saving.")
        puppet = Puppet(draft.repertoire, draft.puppet.lesson).named(name)
        if draft.lesson.names == layout(teacher.tracking.parts).names:
            puppet = puppet.tracked(teacher.tracking)
        path = replaced or show.folder.unused("puppets", name, ".puppet")
        save_puppet(puppet, path)
        return draft, Role(puppet, role.shape, role.files, path)

    draft, saved = await asyncio.to_thread(write)
    number = show.cast.put(saved, number)
    await asyncio.to_thread(studio.mark_saved, draft, number, name)
    for performer in show.performers.values():
        if show.studio is studio and performer.number == studio.performer:
            performer.recast({number: studio})
        elif number in performer.characters:
            performer.recast({each: show.cast[each].character for each in performer.characters})
    show.announce()
