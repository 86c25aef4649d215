"""A coach's settings, explained in the words of the fields that hold them."""

from __future__ import annotations

from typing import get_args

from pydantic import BaseModel

from ...sim.league import SESSIONS, Instruction, Training
from ...sim.teams import FORMATIONS, Duties, Rule, Skills, Tactics
from ...sim.teams.selection import BENCH
from ...sim.teams.team import MOST_RULES
from ...sim.teams.values import Choice
from ..messages.league import CoachGuide, CoachSetting, PitchPlace


def coach_guide() -> CoachGuide:
    return CoachGuide(
        tactics=_settings(Tactics),
        training=_settings(Training),
        instruction=_settings(Instruction),
        duties=_settings(Duties),
        rule=_settings(Rule),
        skills=_settings(Skills),
        sessions={session: list(skills) for session, skills in SESSIONS.items()},
        formations={
            name: [PitchPlace(position=s.position.word, depth=s.depth, left=s.left) for s in slots]
            for name, slots in FORMATIONS.items()
        },
        seats=BENCH,
        most_rules=MOST_RULES,
    )


def _settings(model: type[BaseModel]) -> list[CoachSetting]:
    return [
        CoachSetting(
            name=name,
            help=field.description or "",
            choices=list(FORMATIONS) if name == "formation" else _words(field.annotation),
        )
        for name, field in model.model_fields.items()
    ]


def _words(annotation: object) -> list[str]:
    kinds = (annotation, *get_args(annotation))
    choices = (kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Choice))
    return [each.word for choice in choices for each in choice]
