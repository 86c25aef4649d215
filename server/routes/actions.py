"""The route of keys, stream decks and `bunraku control`."""

from __future__ import annotations

from fastapi import APIRouter

from ..actions import perform
from ..cast import NotInShowError
from ..messages.stage import Status
from ..performing.performer import LivePerformer
from ..remote_control import Action
from ..show import Show


def routes(show: Show) -> APIRouter:
    router = APIRouter()

    @router.post("/api/actions/{action}")
    async def act(
        action: Action, performer: str | None = None, character: str = "", mood: str = ""
    ) -> Status:
        name = mood if action == "mood" else character
        return await perform(show, action, _chosen(show, performer), name)

    return router


def _chosen(show: Show, text: str | None) -> list[LivePerformer]:
    everyone = list(show.performers.values())
    if text is None:
        return everyone
    named = [each for each in everyone if each.name.casefold() == text.strip().casefold()]
    if chosen := named or [each for each in everyone if str(each.number) == text]:
        return chosen
    known = ", ".join(each.name for each in everyone)
    raise NotInShowError(f"No performer is called '{text}'. The show has {known}.")
