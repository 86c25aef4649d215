"""Engine matches for the goal model to learn from. As a program, it prints the usual model."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence

from ..teams import FORMATIONS, Player, Position, Skills, Tactics, pick_team
from ..teams.profiles import typical_skills
from .goal_model import DIALS, GoalModel
from .matches import Engine, Job, play_for_score
from .workers import Workers

Squad = Sequence[Player]


def spar(
    model: GoalModel,
    squads: Sequence[Squad],
    matches: int,
    workers: Workers,
    *,
    seed: int = 0,
    engine: Engine | None = None,
) -> GoalModel:
    """`model`, fitted to matches between these squads under all kinds of orders."""
    jobs = list(_jobs(squads, matches, random.Random(seed), engine))
    scores, waiting, running = [(0, 0)] * matches, list(range(matches)), {}
    while waiting or running:
        while waiting and len(running) < workers.capacity:
            at = waiting.pop()
            running[workers.submit(play_for_score, jobs[at])] = at
        for future, score in workers.finished(running).items():
            scores[running.pop(future)] = score
    return model.fitted([(job.home, job.away) for job in jobs], scores)


def generated_squads(count: int, seed: int = 0) -> list[tuple[Player, ...]]:
    """Of 24 each. Clubs differ in level, and so do their positions, players and skills."""
    draw, squads = random.Random(seed), []
    for club in range(count):
        level, players = draw.uniform(-13, 11), []
        for position, size in zip(Position, (2, 5, 4, 5, 4, 4), strict=True):
            unit = level + draw.gauss(0, 5)
            for _ in range(size):
                talent, shirt = unit + draw.gauss(0, 4), len(players) + 1
                skills = {
                    skill: min(99, max(1, round(typical + talent + draw.gauss(0, 7))))
                    for skill, typical in typical_skills(position).items()
                }
                name = f"Player {club + 1}.{shirt}"
                players.append(
                    Player(name=name, shirt=shirt, position=position, skills=Skills(**skills))
                )
        squads.append(tuple(players))
    return squads


def _jobs(
    squads: Sequence[Squad], matches: int, draw: random.Random, engine: Engine | None
) -> Iterator[Job]:
    def dial(choices: type) -> str:
        return choices(draw.choice((-1, 0, 0, 1))).word

    for _ in range(matches):
        teams = []
        for name, squad in zip(("Home", "Away"), draw.sample(squads, 2), strict=True):
            dials = {each: dial(type(getattr(Tactics(), each))) for each in DIALS}
            tactics = Tactics().but(formation=draw.choice(list(FORMATIONS)), **dials)
            asked = {each: dial(type(squad[0].effort)) for each in ("effort", "aggressiveness")}
            teams.append(pick_team(name, [player.but(**asked) for player in squad], tactics))
        yield Job(teams[0], teams[1], draw.getrandbits(48), engine=engine)


if __name__ == "__main__":
    with Workers() as cores:
        print(spar(GoalModel(), generated_squads(200), 2000, cores).model_dump_json(indent=4))
