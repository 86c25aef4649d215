"""The ball over a line: goals, corners, goal kicks and throw-ins."""

from __future__ import annotations

from ....record import NOBODY, SHOOT_OUT, EventType, Outcome, Technique
from ...sport.compiling import kernel
from ...sport.flight import RADIUS
from ...sport.plane import clamp
from ..notebook import end_here, note
from ..pitch import BAR, GOAL_LINE, NET_DEPTH, POST, TOUCH_LINE, on_pitch, sign
from ..world import Footballer, Side, World, player_at
from .stoppages import stop

CELEBRATION_TICKS = 170


@kernel
def watch_lines(world: World) -> None:
    ball, tuning = world.ball, world.tuning
    if on_pitch(ball.at, -RADIUS):
        return
    way = ball.at - ball.before
    last = player_at(world, ball.toucher).side
    share = (GOAL_LINE + RADIUS - abs(ball.before.real)) / (abs(way.real) + 1e-9)
    across = ball.before.imag + way.imag * share
    if abs(ball.at.real) <= GOAL_LINE + RADIUS or abs(across) > TOUCH_LINE + RADIUS:
        along = clamp(ball.at.real - way.real / 2, 1.0 - GOAL_LINE, GOAL_LINE - 1.0)
        place = complex(along, sign(ball.at.imag) * TOUCH_LINE)
        stop(world, EventType.THROW_IN, 1 - last, place, tuning.throw_in_s)
        return
    end = sign(ball.at.real)
    attackers = world.sides[0 if world.sides[0].attacks == end else 1]
    height = ball.height_before + (ball.height - ball.height_before) * share
    if abs(across) < POST and height < BAR and _may_score(world, attackers):
        beyond = max(abs(ball.at.real) - GOAL_LINE - NET_DEPTH, 0.0)
        ball.at -= way * (beyond / (abs(way.real) + 1e-9))
        _give_goal(world, attackers)
    elif last == attackers.index:
        place = complex(end * (GOAL_LINE - 5.5), sign(across) * 4.0)
        stop(world, EventType.GOAL_KICK, 1 - last, place, tuning.goal_kick_s)
    else:
        place = complex(end * (GOAL_LINE - 0.4), sign(across) * (TOUCH_LINE - 0.4))
        stop(world, EventType.CORNER, 1 - last, place, tuning.corner_s)


@kernel
def _may_score(world: World, attackers: Side) -> bool:
    """Not straight from a throw-in, nor into one's own goal from any restart."""
    restart = world.restart
    if world.ball.touched != restart.taken:
        return True
    return restart.kind != EventType.THROW_IN and restart.side == attackers.index


@kernel
def _give_goal(world: World, attackers: Side) -> None:
    ball = world.ball
    scorer = player_at(world, ball.toucher)
    technique = Technique.NONE.value
    if ball.shot != NOBODY and world.events[ball.shot]["side"] == attackers.index:
        shot = world.events[ball.shot]  # His goal, even off a defender or the keeper.
        shot["outcome"], shot["other"], technique = Outcome.GOAL, NOBODY, shot["technique"]
        end_here(world, shot)
        for player in attackers.players:
            if player.column == shot["player"]:
                scorer = player
    own_goal = scorer.side != attackers.index
    if world.period != SHOOT_OUT:
        attackers.goals += 1
        goal = note(world, EventType.GOAL, scorer, ball.at)
        goal["side"], goal["technique"] = attackers.index, technique
        goal["outcome"] = Outcome.OWN_GOAL if own_goal else Outcome.NONE
        goal["other"] = NOBODY if own_goal else ball.passer
        if not own_goal:
            party = note(world, EventType.CELEBRATION, scorer, scorer.at)
            corner = corner_to_celebrate(attackers, scorer)
            party["end_tick"] = world.tick + CELEBRATION_TICKS
            party["end_x"], party["end_y"], party["end_z"] = corner.real, corner.imag, 0.0
    stop(world, EventType.KICK_OFF, 1 - attackers.index, 0j, world.tuning.kick_off_s)
    world.restart.scorer = scorer.index


@kernel
def corner_to_celebrate(side: Side, scorer: Footballer) -> complex:
    return complex(46.0 * side.attacks, 29.0 * sign(scorer.at.imag))
