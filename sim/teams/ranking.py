"""From a season's totals to skills: rates, ranked among the players of one position."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from .measures import BY_AGE, OF_THE_TEAM, OWN, PENALTY_FORMULAS, TRUST, Measure
from .player import SKILLS, Position
from .profiles import typical_skills

Column = NDArray[np.float64]  # (N,), a value for each player
Numbers = Mapping[str, Column]

SPREAD = 25  # The best of a position is this far above its typical skill, the worst as far below.
PHYSICAL_SPREAD = 12  # Age says less about a player than his statistics do.


def position_skills(numbers: Numbers, position: Position) -> dict[str, Column]:
    """Unrounded skills of all the players of one position. Who did not play gets the minimum."""
    minutes = np.nan_to_num(numbers["Min"])
    skills = {}
    for skill, typical in typical_skills(position).items():
        merit = _merit(skill, numbers, minutes) if minutes.any() else None
        if skill == "keeping" and position != Position.KEEPER:
            merit = None
        rank = np.full(len(minutes), 0.5) if merit is None else _rank(merit, minutes)
        spread = PHYSICAL_SPREAD if skill in BY_AGE else SPREAD
        skills[skill] = typical + spread * (2 * np.where(minutes > 0, rank, 0) - 1)
    return skills


def unmeasured(numbers: Numbers) -> list[str]:
    """The skills of which these columns say nothing."""
    known = {skill for skill, measures in OWN.items() if _possible(measures, numbers)}
    known |= set(BY_AGE) if "Age" in numbers else set()
    known |= {"penalties"} if _penalty_formula(numbers) else set()
    return [skill for skill in SKILLS if skill not in known]


def _merit(skill: str, numbers: Numbers, minutes: Column) -> Column | None:
    """Higher is better, on no scale."""
    if skill in unmeasured(numbers):
        return None
    if skill in BY_AGE:
        best, rise, decline = BY_AGE[skill]
        years = np.nan_to_num(numbers["Age"] - best, nan=3)
        return np.minimum(rise * years, -decline * years)
    if skill == "penalties":
        return np.mean([_rate(term, numbers) for term in _penalty_formula(numbers)], axis=0)
    measures = _possible((*OWN[skill], *OF_THE_TEAM.get(skill, ()), TRUST), numbers)
    scores = [each.weight * _standardised(_rate(each, numbers), minutes) for each in measures]
    return np.sum(scores, axis=0)


def _penalty_formula(numbers: Numbers) -> tuple[Measure, ...]:
    return next((terms for terms in PENALTY_FORMULAS if _possible(terms, numbers) == terms), ())


def _possible(measures: tuple[Measure, ...], numbers: Numbers) -> tuple[Measure, ...]:
    return tuple(measure for measure in measures if measure.columns <= numbers.keys())


def _rate(measure: Measure, numbers: Numbers) -> Column:
    """Drawn toward the position's rate, so that a lucky few minutes make nobody the best."""
    count = _total(measure.amount, numbers)
    if not measure.per:
        return count
    per = _total(measure.per, numbers)
    known = np.isfinite(count + per)
    count, per = np.where(known, count, 0), np.where(known, per, 0)
    usual = count.sum() / per.sum() if per.any() else 0.0
    return (count + measure.prior * usual) / (per + measure.prior)


def _total(terms: str, numbers: Numbers) -> Column:
    signed = [-numbers[term[1:]] if term[0] == "-" else numbers[term] for term in terms.split()]
    return np.sum(signed, axis=0)


def _standardised(values: Column, minutes: Column) -> Column:
    values = np.nan_to_num(values)
    centred = values - np.average(values, weights=minutes)
    deviation = np.sqrt(np.average(centred**2, weights=minutes))
    return centred / deviation if deviation > 1e-12 else np.zeros_like(values)


def _rank(merit: Column, minutes: Column) -> Column:
    """0..1: the share of all minutes that worse players played. Equals share a rank."""
    _, place = np.unique(merit.round(9), return_inverse=True)
    played = np.bincount(place, minutes)
    return ((played.cumsum() - played / 2) / played.sum())[place]
