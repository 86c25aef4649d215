"""Who gets to a free ball, and what comes of it: control, a header, a block or a save."""

from __future__ import annotations

from ....record import NOBODY, SHOOT_OUT, BodyPart, EventType
from ...sport.chance import bell, between, happens, uniform
from ...sport.compiling import kernel
from ...sport.flight import RADIUS
from ...sport.plane import TICK_S, length, nearest_share, ramp, squared, turned, unit
from ..agents.first_time import plays_first_time
from ..laws.offences import call_offside, mark_offside
from ..notebook import note, note_touch
from ..pitch import GOAL, in_box, on_pitch, room, sign, to_safety
from ..world import Footballer, World, give_possession, is_keeper, new_situation, player_at
from .duels import leap_for_it
from .kicks import HEAD_HEIGHT

LEAP, KEEPERS_LEAP = 2.35, 2.75


@kernel
def may_handle(world: World, player: Footballer, place: complex) -> bool:
    """A keeper in his box, unless a team-mate has kicked or thrown it to him."""
    if not (is_keeper(player) and in_box(-place * world.sides[player.side].attacks)):
        return False
    if world.ball.open_kick == NOBODY:
        return True
    kick = world.events[world.ball.open_kick]
    return kick["side"] != player.side or kick["body"] == BodyPart.HEAD


@kernel
def meet_ball(world: World) -> None:
    """Of those who reach the ball's path in this tick, the one with the best claim has it."""
    ball = world.ball
    way = ball.at - ball.before
    first, best, best_share = NOBODY, -1e9, 0.0
    for side in world.sides:
        for player in side.players:
            if squared(player.at - ball.at) < 30.0 and world.tick >= player.busy_until:
                share = nearest_share(ball.before, way, player.at)
                claim = _claim(world, player, share)
                if claim > best:
                    first, best, best_share = player.index, claim, share
    if first == NOBODY:
        return
    ball.at = ball.before + way * best_share
    ball.height = ball.height_before + (ball.height - ball.height_before) * best_share
    player = player_at(world, first)
    if player.offside:
        call_offside(world, player)
        return
    if ball.height > 0.9 and ball.shot == NOBODY and not may_handle(world, player, ball.at):
        player = leap_for_it(world, player)
    if world.in_play:
        _touch(world, player)


@kernel
def _claim(world: World, player: Footballer, share: float) -> float:
    """Higher for the sooner and the nearer; -1e9 if he cannot get it."""
    ball, tuning, skills = world.ball, world.tuning, player.skills
    place = ball.before + (ball.at - ball.before) * share
    gap = length(place - player.at)
    if gap > 2.0 or not on_pitch(place, -RADIUS):
        return -1e9
    height = ball.height_before + (ball.height - ball.height_before) * share
    hands = may_handle(world, player, place)
    if height > (KEEPERS_LEAP if hands else LEAP + 0.15 * skills.heading):
        return -1e9
    if not hands and (player.down_s > 0.0 or world.period == SHOOT_OUT):
        return -1e9
    speed, seen_s = length(ball.velocity), (world.tick - ball.touched - 1 + share) * TICK_S
    ours = player_at(world, ball.toucher).side == player.side and ball.open_kick != NOBODY
    wanted = player.index == world.sides[player.side].chaser or player.orders.given
    if ours and (ball.shot != NOBODY or (not wanted and (gap > 0.4 or seen_s < 0.5))):
        return -1e9
    if hands and ball.shot != NOBODY and ball.shot == ball.open_kick and not ball.on_target:
        reach = 0.5  # He lets it go wide.
    elif hands:
        reach = tuning.keeper_reach_m * (1.0 + 0.25 * skills.keeping)
        reach *= 0.55 + 0.45 * ramp(seen_s, 0.1, 0.5)
    elif ours:
        reach = tuning.reach_m + 0.2
    else:
        stretch = tuning.reach_m * (1.0 + 0.25 * skills.positioning) - tuning.block_m
        reach = tuning.block_m + stretch * ramp(seen_s, 0.2, 0.7)
    if height > HEAD_HEIGHT and not hands:
        reach = 1.3 if seen_s > 0.6 else 0.3
    still_coming = share >= 1.0 and speed > 5.0 and gap > 0.6
    if gap > reach or still_coming or (share <= 0.0 and seen_s < 0.05):
        return -1e9
    if not ours and speed > 8.0 and uniform(world.dice) > ramp(gap, reach * 1.1, reach * 0.6):
        player.busy_until = world.tick + 3
        return -1e9
    return 1.0 * hands - share * speed * TICK_S - gap + 0.3 * bell(world.dice)


@kernel
def _touch(world: World, player: Footballer) -> None:
    ball, tuning = world.ball, world.tuning
    hands = may_handle(world, player, ball.at)
    speed = length(ball.velocity)
    theirs = player_at(world, ball.toucher).side != player.side
    sudden = theirs and (world.tick - ball.touched <= 3 or ball.shot != NOBODY) and speed > 11.0
    passer = ball.passer
    note_touch(world, player)
    if ball.shot != NOBODY:
        ball.passer = passer
    if hands:
        _handle(world, player, speed)
        return
    pressure = ramp(room(world.sides[1 - player.side], player.at), 3.5, 1.0)
    if not sudden and plays_first_time(world, player, pressure):
        ball.striker = player.index
        return
    hard = (speed / 11.0) ** 2 * (1.0 + pressure + ramp(ball.height, 0.3, 1.2))
    hard *= 4.0 if theirs else 1.0
    fumble = tuning.miscontrol * hard + tuning.heavy_touch * pressure
    fumble = min(fumble * (1.0 - 0.7 * player.skills.control), 0.7)
    if sudden or happens(world.dice, fumble):
        note(world, EventType.DEFLECTION, player, ball.at)
        angle = 1.3 * bell(world.dice)
        kept = between(world.dice, 0.35, 0.8) / (1.0 + 0.3 * abs(angle))
        attacks = world.sides[player.side].attacks
        aim = to_safety(ball.at * attacks) * (attacks * tuning.safety_first * speed * theirs)
        _rebound(world, player, turned(ball.velocity, angle) * kept + aim, 0.3 * speed)
    else:
        event = note(world, EventType.RECEPTION, player, ball.at)
        event["body"] = BodyPart.CHEST if ball.height > 0.9 else BodyPart.RIGHT_FOOT
        take_ball(world, player)


@kernel
def _handle(world: World, keeper: Footballer, speed: float) -> None:
    """He holds what is slow or straight at him, and pushes the rest away from his goal."""
    ball, attacks = world.ball, world.sides[keeper.side].attacks
    awkward = speed * (0.6 + 0.5 * length(ball.at - keeper.at)) - 4.0 * keeper.skills.keeping
    held = uniform(world.dice) > 0.9 * ramp(awkward, 8.0, 18.0)
    event = note(world, EventType.CATCH if held else EventType.PARRY, keeper, ball.at)
    event["body"] = BodyPart.HANDS
    if held:
        take_ball(world, keeper)
        ball.in_hands = True
        return
    aside = sign((ball.at.imag * 0.3 + ball.at.imag - keeper.at.imag) * attacks)
    away = unit(ball.at + GOAL * attacks) * 0.3
    away += turned(complex(attacks, 0.0), aside * between(world.dice, 0.7, 2.5))
    _rebound(world, keeper, unit(away) * (speed * between(world.dice, 0.35, 0.6)), 6.0)


@kernel
def _rebound(world: World, player: Footballer, velocity: complex, highest: float) -> None:
    world.ball.velocity, world.ball.climb = velocity, highest * uniform(world.dice)
    player.busy_until = world.tick + 6
    new_situation(world)


@kernel
def take_ball(world: World, player: Footballer) -> None:
    ball = world.ball
    ball.holder, ball.shot = player.index, NOBODY
    ball.toucher, ball.touched = player.index, world.tick
    player.facing = unit(player.velocity * 0.5 + unit(ball.at - player.at))
    mark_offside(world, player, True)
    give_possession(world, player.side)
    new_situation(world)
