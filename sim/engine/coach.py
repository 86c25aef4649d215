"""The coach: his settings and rules, the duties that he gives, and his substitutions."""

from __future__ import annotations

from collections.abc import Callable

from ..record import NOBODY, EventType
from ..teams import Player, Position, Skills, Tactics
from .soccer.notebook import note
from .soccer.pitch import TOUCH_LINE
from .soccer.world import World
from .sport.chance import between
from .squad import Squad

MOST_SUBSTITUTES, MOST_WINDOWS = 5, 3
# Left to himself: from which minute, give or take five, he wants how many changes made in all.
HABITS = ((61, 2), (73, 4), (83, 5))
SUBSTITUTION_TICKS = 250


class Coach:
    def __init__(self, world: World, squad: Squad) -> None:
        self._world, self.squad, self._team = world, squad, squad.team
        self._bench = list(self._team.bench)
        self._orders = [rule for rule in self._team.rules if rule.off is not None]
        self._habits = [(minute + between(world.dice, -5, 5), total) for minute, total in HABITS]
        self._coming: dict[int, Player] = {}  # By the slot of the player who is walking off.
        self._made = self._windows = 0
        self._holding: tuple[object, ...] = ()
        self._tactics: Tactics = self._team.tactics_at(0, 0)
        self._behind = False
        self._instruct()

    def review(self, minute: float, lead: int) -> None:
        """Apply the rules that hold now."""
        holding = (lead < 0, *(rule.holds(minute, lead) for rule in self._team.rules))
        if holding == self._holding:
            return
        before, self._tactics = self._tactics, self._team.tactics_at(minute, lead)
        self._holding, self._behind = holding, lead < 0
        self._instruct()
        if self._tactics != before:
            event = note(self._world, EventType.TACTICS, self.squad.bodies[0], 0j)
            event["player"] = NOBODY

    def fill_gap(self) -> None:
        """After a red card the foremost player drops into the empty slot, even into goal."""
        squad = self.squad
        for slot in range(11):
            if squad.fielded[slot] and squad.bodies[slot].leaving and slot not in self._coming:
                squad.fielded[slot] = None
                foremost = max(other for other in range(11) if squad.fielded[other])
                if foremost > slot and not squad.bodies[foremost].leaving:
                    squad.swap(slot, foremost)
                self._instruct()

    def substitute(self, minute: float, lead: int, in_break: bool) -> None:
        """At a stoppage, call players off: by his rules, for want of a keeper, or when tired."""
        if self._made >= MOST_SUBSTITUTES or (self._windows >= MOST_WINDOWS and not in_break):
            return
        squad, made = self.squad, self._made
        for rule in [rule for rule in self._orders if rule.holds(minute, lead)]:
            self._orders.remove(rule)
            on = next((player for player in self._bench if player.shirt == rule.on), None)
            self._call(squad.slot_of(rule.off), on)
        in_goal = squad.fielded[0]
        if in_goal and in_goal.position != Position.KEEPER:
            self._call(0, next((p for p in self._bench if p.position == Position.KEEPER), None))
        # He keeps a change and a window in hand for the rules that may yet hold.
        spare_window = self._windows < MOST_WINDOWS - len({rule.minute for rule in self._orders})
        if self._habits and minute >= self._habits[0][0] and (spare_window or self._made > made):
            self._rest_the_tired(min(self._habits.pop(0)[1], MOST_SUBSTITUTES - len(self._orders)))
        if self._made > made and not in_break:
            self._windows += 1
            self._world.period_ends += SUBSTITUTION_TICKS

    def send_on(self, at_once: bool = False) -> None:
        """A substitute enters at the halfway line once his man is off."""
        world, squad = self._world, self.squad
        for slot in list(self._coming):
            body = squad.bodies[slot]
            if at_once or not body.playing:
                place = complex(-body.side * 2.0 + 1.0 + 0.05 * slot, -TOUCH_LINE - 0.4)
                event = note(world, EventType.SUBSTITUTION, body, place)
                squad.field(slot, self._coming.pop(slot), place)
                event["other"] = body.column
                world.restart.due = max(world.restart.due, world.tick + 70)
                self._instruct()
        for slot, player in enumerate(squad.fielded):
            if player is None and not squad.bodies[slot].playing:
                squad.bodies[slot].leaving = False

    def _call(self, slot: int | None, player: Player | None) -> None:
        if slot is None or player is None or slot in self._coming or self._made >= MOST_SUBSTITUTES:
            return
        self._bench.remove(player)
        self._coming[slot] = player
        self.squad.bodies[slot].leaving = True
        self._made += 1

    def _rest_the_tired(self, total: int) -> None:
        squad = self.squad
        named = {shirt for rule in self._orders for shirt in (rule.off, rule.on)}
        for slot in sorted(range(1, 11), key=lambda slot: squad.bodies[slot].energy):
            player, wanted = squad.fielded[slot], squad.slots[slot].position
            free = [
                p for p in self._bench if p.position != Position.KEEPER and p.shirt not in named
            ]
            if self._made >= total or not free:
                return
            performer = squad.bodies[slot].orders.given
            if player in self._team.eleven and player.shirt not in named and not performer:
                self._call(slot, min(free, key=lambda each: abs(each.position - wanted)))

    def _instruct(self) -> None:
        tactics, duties, settings = self._tactics, self._team.duties, self.squad.side.settings
        self.squad.arrange(tactics.formation)
        for dial in ("mentality", "passing", "shooting", "holding", "pressing", "side"):
            setattr(settings, dial, getattr(tactics, dial))
        first = 11 * self.squad.side.index
        settings.penalty_taker = first + self._pick(duties.penalties, lambda s: s.penalties)
        settings.corner_taker = first + self._pick(
            duties.corners, lambda s: s.crossing - s.heading / 4
        )
        settings.free_kick_taker = first + self._pick(
            duties.free_kicks, lambda s: s.crossing + s.finishing
        )
        captain = self.squad.fielded[self._pick(duties.captain, _leadership)]
        steadying = (_leadership(captain.skills) - 50) / 100 if captain else 0.0
        settings.composure = steadying if self._behind else 0.0

    def _pick(self, shirt: int | None, merit: Callable[[Skills], float]) -> int:
        """The slot of that shirt, or else of the best outfield player."""
        named = self.squad.slot_of(shirt)
        if named is not None:
            return named
        merits = {s: merit(p.skills) for s, p in enumerate(self.squad.fielded) if p and s}
        return max(merits, key=merits.__getitem__)


def _leadership(skills: Skills) -> float:
    return (skills.vision + skills.positioning) / 2
