"""What an agent has resolved to do: a role, a behaviour, and a plan of a few actions."""

from __future__ import annotations

from typing import Annotated

from .compiling import Record, kernel

LONGEST_PLAN = 3


class Action(Record):
    kind: int
    place: complex
    speed: float
    other: int  # The player whom it concerns, or -1.
    ticks: int  # How much longer it lasts.


class Commitment(Record):
    role: int
    behaviour: int
    situation: int  # The situation that it was made for.
    plan: Annotated[list[Action], LONGEST_PLAN]
    planned: int
    step: int


@kernel
def commit(commitment: Commitment, role: int, behaviour: int, situation: int) -> None:
    """Take up a role and a behaviour, with a plan that is still empty."""
    commitment.role, commitment.behaviour, commitment.situation = role, behaviour, situation
    commitment.planned = commitment.step = 0


@kernel
def plan(
    commitment: Commitment, kind: int, place: complex, speed: float, other: int, ticks: int
) -> None:
    """Add an action to the plan."""
    action = commitment.plan[commitment.planned]
    action.kind, action.place, action.speed = kind, place, speed
    action.other, action.ticks = other, ticks
    commitment.planned += 1


@kernel
def holds(commitment: Commitment, situation: int) -> bool:
    """A commitment holds until its plan is done or the situation is another."""
    return commitment.step < commitment.planned and commitment.situation == situation


@kernel
def drop(commitment: Commitment) -> None:
    commitment.planned = 0


@kernel
def next_action(commitment: Commitment) -> Action:
    """The action for this tick, which is counted off."""
    action = commitment.plan[commitment.step]
    action.ticks -= 1
    if action.ticks <= 0:
        commitment.step += 1
    return action
