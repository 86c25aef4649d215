"""What carries over from match to match: training, cards, suspensions and injuries."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ..teams import Level, Player, Position
from ..teams.values import Value
from .orders import SESSIONS, Training

Reason = Literal["injured", "suspended"]

SESSION_GAIN = 5.0  # points that one session a week tends to; n of them give root n times as many
LEARNING = 0.15  # the share of the way there that each week goes
GAIN_BY_INTENSITY = {Level.LOW: 0.6, Level.NORMAL: 1.0, Level.HIGH: 1.3}
INJURY_CHANCE = 0.012  # for each player in each match
RISK_BY_INTENSITY = {Level.LOW: 0.7, Level.NORMAL: 1.0, Level.HIGH: 2.0}
LONGEST_INJURY = 5
YELLOWS_TO_A_BAN = 5
BANS = {"second_yellow": 1, "red": 2}


class Absence(Value):
    reason: Reason
    matches: int
    """How many more he misses."""
    imported: bool = False
    """It comes from the statistics, so the next import may lift it."""


class Appearance(NamedTuple):
    name: str
    card: Literal["", "yellow", "second_yellow", "red"] = ""


class Fitness(Value):
    """Players go by name."""

    gains: dict[str, float] = {}  # noqa: RUF012
    yellows: dict[str, int] = {}  # noqa: RUF012
    absences: dict[str, Absence] = {}  # noqa: RUF012

    def trained(self, player: Player) -> Player:
        gains = {skill: round(gain) for skill, gain in self.gains.items() if round(gain)}
        if player.position != Position.KEEPER:
            gains.pop("keeping", None)
        if not gains:
            return player
        raised = {key: min(99, getattr(player.skills, key) + gain) for key, gain in gains.items()}
        return player.model_copy(update={"skills": player.skills.model_copy(update=raised)})

    def after_match(self, played: Iterable[Appearance], training: Training, seed: str) -> Fitness:
        """Who was out has served a match, others drop out, and the club trains for the next."""
        absences = {
            name: absence.but(matches=absence.matches - 1)
            for name, absence in self.absences.items()
            if absence.matches > 1
        }
        yellows, risk = dict(self.yellows), INJURY_CHANCE * RISK_BY_INTENSITY[training.intensity]
        for name, card in played:
            ban, draw = BANS.get(card, 0), random.Random(f"{seed} {name}").random
            if card == "yellow":
                yellows[name] = yellows.get(name, 0) + 1
                ban = int(yellows[name] % YELLOWS_TO_A_BAN == 0)
            injury = 1 + int(LONGEST_INJURY * draw() ** 2) if draw() < risk else 0
            if max(ban, injury) > (absences[name].matches if name in absences else 0):
                reason = "injured" if injury > ban else "suspended"
                absences[name] = Absence(reason=reason, matches=max(ban, injury))
        return Fitness(gains=self._after_training(training), yellows=yellows, absences=absences)

    def _after_training(self, training: Training) -> dict[str, float]:
        gains, most = {}, SESSION_GAIN * GAIN_BY_INTENSITY[training.intensity]
        for session, skills in SESSIONS.items():
            aim = most * math.sqrt(training.sessions.count(session))
            for skill in skills:
                gain = self.gains.get(skill, 0.0)
                if (gain := round(gain + LEARNING * (aim - gain), 2)) >= 0.1:
                    gains[skill] = gain
        return gains
