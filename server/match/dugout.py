"""Everyone who plays in the live match. It loads nothing before the first of them joins."""

from __future__ import annotations

import asyncio
import itertools
import logging
import time
from typing import TYPE_CHECKING

from ...motion import BunrakuError
from ..cast import NotInShowError
from ..messages.match import PerformedShirt, SeatChoice, SeatState
from .ground import Ground

if TYPE_CHECKING:
    from ...sim.engine import Match
    from ...sim.spells import Spell
    from ..show import Show
    from .seat import Seat

SENSING_S = 1 / 30
ABANDONED_S = 60.0  # Then a stick that is silent gives up its shirt. A hidden tab may be slow.
MOST_SEATS = 22

log = logging.getLogger(__name__)


class Dugout:
    """Use it from the event loop. Seats last for one match."""

    def __init__(self, show: Show, ground: Ground) -> None:
        self._show, self._ground = show, ground
        self._seats: dict[int, Seat] = {}
        self._numbers = itertools.count(1)
        self._joining = asyncio.Lock()
        self._sensing: asyncio.Task[None] | None = None
        self._match: Match | None = None
        self._on_pitch: list[list[int]] = [[], []]
        self._told: list[PerformedShirt] = []
        ground.before_tick.append(self._tick)

    def states(self) -> list[SeatState]:
        return [seat.state() for seat in self._seated()]

    def seat(self, number: int) -> Seat:
        for seat in self._seated():
            if seat.number == number:
                return seat
        raise NotInShowError(f"Nobody has seat {number} in the live match. Join again.")

    async def join(self, choice: SeatChoice) -> Seat:
        async with self._joining:
            self._check(choice)
            seat = await asyncio.to_thread(self._new_seat, choice)
            self._seats[seat.number] = seat
            if not self._sensing or self._sensing.done():
                self._sensing = asyncio.create_task(self._sense())
            return seat

    async def close(self) -> None:
        self._seats.clear()
        if self._sensing:
            await self._sensing

    def _seated(self) -> list[Seat]:
        live = self._ground.on_air.state == "live"
        return [seat for seat in self._seats.copy().values() if live and not seat.left]

    def _check(self, choice: SeatChoice) -> None:
        if self._ground.on_air.state != "live" or self._ground.rerun:
            raise BunrakuError("No match is being played now. Kick off a new one, and then join.")
        shirts = self._on_pitch[choice.side]
        if choice.shirt is not None and choice.shirt not in shirts:
            raise BunrakuError(
                f"No shirt {choice.shirt} on the pitch. Choose from {sorted(shirts)}."
            )
        if len(seats := self._seated()) >= MOST_SEATS:
            raise BunrakuError(f"All {MOST_SEATS} players are taken.")
        for seat in seats:
            had = seat.choice
            if choice.shirt is not None and (had.side, had.shirt) == (choice.side, choice.shirt):
                raise BunrakuError(f"{seat.name} has number {choice.shirt}. Choose another.")
            if choice.performer is not None and had.performer == choice.performer:
                raise BunrakuError(f"{seat.name} is already playing. Leave first.")

    def _new_seat(self, choice: SeatChoice) -> Seat:
        from ..stadium import DressingRoom
        from .seat import Body, Seat

        body = None
        if choice.performer is not None:
            performer = self._show.performer(choice.performer)
            body = Body(performer, self._show.folder, DressingRoom(self._show.folder).human)
        return Seat(next(self._numbers), choice, body)

    def _tick(self, match: Match) -> list[Spell]:
        """On the match's thread, which alone touches the engine."""
        if match is not self._match:
            self._match, self._told = match, []
        self._on_pitch = [match.on_pitch(side) for side in (0, 1)]
        for seat in self._seats.copy().values():
            if seat.left:
                seat.stand_in.release(match)
                self._seats.pop(seat.number, None)
        # Those who roam go first, so that they let go of a shirt before its owner takes it.
        seats = sorted(self._seated(), key=lambda seat: seat.choice.shirt is not None)
        for seat in seats:
            mates = [
                each for each in seats if each is not seat and each.choice.side == seat.choice.side
            ]
            taken = [shirt for each in mates if (shirt := each.stand_in.shirt) is not None]
            seat.stand_in.step(match, seat.take_stick(), taken)
        playing = [
            (seat, shirt)
            for seat in seats
            if seat.playing and (shirt := seat.stand_in.shirt) is not None
        ]
        performed = [
            PerformedShirt(
                side=seat.choice.side, shirt=shirt, name=seat.name, performer=seat.choice.performer
            )
            for seat, shirt in playing
        ]
        if performed != self._told:
            self._told = performed
            self._ground.perform(performed)
        shirts = match.record(since=match.tick - 1).shirts if playing else ()
        return [
            seat.spell(match.tick, shirts.index((seat.choice.side, shirt)))
            for seat, shirt in playing
        ]

    async def _sense(self) -> None:
        match = self._match
        while self._seats:
            began = time.monotonic()
            if self._ground.on_air.state != "live" or (match and match is not self._match):
                self._seats.clear()
            for seat in self._seated():
                if seat.body:
                    seat.left |= seat.body.performer not in self._show.performers.values()
                else:
                    seat.left |= began > seat.heard + ABANDONED_S
            await asyncio.to_thread(self._follow)
            await asyncio.sleep(began + SENSING_S - time.monotonic())

    def _follow(self) -> None:
        for seat in self._seated():
            try:
                seat.sense()
            except Exception:  # The others play on.
                log.exception("%s could not be followed, and has left the match", seat.name)
                seat.left = True
