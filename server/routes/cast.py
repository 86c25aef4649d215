"""The characters: their shapes, their example poses, and new ones from dropped files."""

from __future__ import annotations

import asyncio
from pathlib import Path

from fastapi import APIRouter, Request, Response

from ...mapping import Avatar, AvatarPlayer, Pose, Puppet, save_puppet
from ...mapping.posing import Poser
from ..audience.slicing import FOREVER, sliced
from ..cast import NotInShowError
from ..drops import receive_file
from ..folder import safe_stem
from ..messages.control import Dropped
from ..portraits import Sitting
from ..show import Show
from ..wire import character_block, pose_frame
from .downloads import made_download

BYTES = "application/octet-stream"


def routes(show: Show) -> APIRouter:
    router = APIRouter()

    @router.get("/shapes/{name}")
    async def shape(name: str) -> Response:
        return sliced(show.cast.shape_file(name), {"Cache-Control": FOREVER})

    @router.get("/api/cast/{number}/pose")
    async def pose(number: int, move: int, frame: int) -> Response:
        posed = _example(show.cast[number].character, move, frame)
        return Response(pose_frame(0, 0.0, [character_block(number, 0, posed)], []), 200, {}, BYTES)

    @router.get("/api/cast/{number}/puppet")
    async def puppet_file(number: int) -> Response:
        puppet = show.cast[number].puppet

        async def make(path: Path) -> None:
            await asyncio.to_thread(save_puppet, puppet, path)

        return await made_download(f"{safe_stem(puppet.name)}.puppet", make)

    @router.post("/api/files")
    async def drop(
        name: str, request: Request, body: bool = False, face: int | None = None
    ) -> Dropped:
        return await receive_file(show, name, request.stream(), Sitting(body, face))

    return router


def _example(character: Puppet | Avatar, move: int, frame: int) -> Pose:
    if isinstance(character, Avatar):  # It has no examples, so it stands at ease.
        return AvatarPlayer(character).coast(0.01)
    moves = character.repertoire.moves
    if not 0 <= move < len(moves) or not 0 <= frame < len(moves[move]):
        raise NotInShowError(f"{character.name} has no frame {frame} of move {move}.")
    return Poser(character.repertoire).pose(moves[move].at(frame), 1.0, 1.0)
