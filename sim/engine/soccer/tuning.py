"""The numbers that set how soccer is played. They reach the kernels at run time.

Each was tuned until matches between average teams added up like the real game.
Worth is the chance that a possession ends in a goal. Errors are deviations, in radians.
"""

from __future__ import annotations

from ..sport.compiling import Record

# Rolling, bounce and skid, as in `Surface`.
SURFACES = {"dry": (1.5, 0.58, 0.72), "rain": (1.1, 0.48, 0.84), "snow": (2.4, 0.36, 0.6)}


class Tuning(Record):
    # The home crowd lifts every skill of its side by this, on the scale from -1 to 1.
    home_lift: float = 0.05
    # How much of a difference in skill shows on the pitch.
    skill_spread: float = 1.0

    # Choosing what to do with the ball.
    worth_of_ball: float = 0.010
    worth_of_ground: float = 0.026
    worth_of_chance: float = 0.85
    worth_of_byline: float = 0.027
    worth_of_room: float = 0.26
    worth_of_middle: float = 0.05
    fear_of_loss: float = 0.42
    patience_of_passers: float = 0.8  # Good passers would rather wait for a safer ball.
    misjudgement: float = 0.10
    offside_misjudgement_m: float = 0.15
    lane_margin_m: float = 1.2
    liking_for_lofts: float = 0.95
    liking_for_through_balls: float = 1.5
    dislike_of_short: float = 0.38
    liking_for_crosses: float = 2.25
    liking_for_carrying: float = 1.0
    liking_for_clearing: float = 0.004
    liking_for_shots: float = 1.1
    whim_in_shots: float = 0.4
    liking_for_headers: float = 0.09  # The least chance for which a player heads at goal.
    hope_in_shots: float = 0.0072
    dribble_risk: float = 0.7
    optimism: float = 0.35  # The share of the risk of a forward pass that a player overlooks.
    dribbling_pace: float = 0.7
    impatience: float = 0.03  # The share of a carry's worth that goes with each second on the ball.
    settling_ticks: float = 23.0
    alarm_m: float = 2.6  # An opponent this near makes a player on the ball think again.
    panic: float = 0.32  # The chance that a clearance from near the goal is put behind.
    safety_first: float = 0.8  # How much a tackle or a block near a line aims over it.

    # Playing it.
    pass_error: float = 0.07
    loft_error: float = 0.07
    cross_error: float = 0.11
    shot_error: float = 0.16
    penalty_error: float = 0.055
    header_error: float = 0.21
    clearance_error: float = 0.4
    pass_arrival_speed: float = 8.0
    miscontrol: float = 0.05
    heavy_touch: float = 0.03
    reach_m: float = 1.0
    block_m: float = 0.65
    keeper_reach_m: float = 1.32
    dive_speed: float = 4.0
    keeper_reaction_s: float = 0.2

    # Duels. Chances are for each tick or each challenge.
    challenge_chance: float = 0.06
    tackle_chance: float = 0.68
    ricochet_chance: float = 0.42
    foul_chance: float = 0.19
    aerial_foul_chance: float = 0.06
    defenders_edge: float = 0.5  # In the air, for facing the ball.
    care_in_box: float = 0.2
    yellow_chance: float = 0.15
    red_chance: float = 0.003

    # Moving without the ball.
    amble_speed: float = 1.1
    haste: float = 0.44  # More speed for each metre out of place.
    stoppage_haste: float = 0.14
    leeway_m: float = 3.6
    shape_lag_s: float = 2.0  # A team does not shift for every short pass.
    ease: float = 0.3  # How briskly he changes pace when the ball is far, from 0 to 1.
    attacking_half_width_m: float = 31.0
    defending_half_width_m: float = 21.5
    run_chance: float = 0.17
    marking_gap_m: float = 1.5
    stand_off_m: float = 4.0
    tiring: float = 1.1e-05

    # Mean waits for restarts, seconds.
    throw_in_s: float = 16.0
    goal_kick_s: float = 29.0
    corner_s: float = 34.0
    free_kick_s: float = 27.0
    penalty_s: float = 75.0
    kick_off_s: float = 60.0
