import math
from itertools import pairwise

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from bunraku.benchmarks.graphs_measures import accelerations, foot_slide, used_share
from bunraku.capture import read_motion
from bunraku.characters.cast.human import make_move
from bunraku.library import graphs
from bunraku.library.graphs import Constraint, Couple, Floor, Player, Settings, build, record
from bunraku.motion import BunrakuError


def run(players, seconds, every=1):
    """For each frame that is looked at, the steps."""
    return [
        players.skip(every - 1) or players.steps()
        for _ in range(round(seconds * players.rate / every))
    ]


def points(frames):
    return np.array([[step.points for step in steps] for steps in frames])


def twists(clip):
    """Degrees, by joint positions alone."""
    at = dict(zip(clip.names, (clip.world_poses()[0] @ [1, 0, 1j]).T, strict=True))
    arms, thighs = (at["Left" + part] - at["Right" + part] for part in ("Arm", "UpLeg"))
    return np.abs(np.angle(arms / thighs, deg=True))


def assert_as_smooth_as_its_clips(graph, motion, peak, dancer=0):
    clips = [graph.clip_motion(name, dancer) for name in graph.names]
    ours, theirs = accelerations(graph, [motion]), accelerations(graph, clips)
    assert ours.max() < peak * theirs.max() and ours.mean() < 1.5 * theirs.mean()
    assert foot_slide(graph, [motion]) < 1.5 * foot_slide(graph, clips) + 0.002


def test_play_is_smooth_and_the_seed_decides_it(walker, split_dancer):
    for graph, peak in ((walker, 1.5), (split_dancer, 2)):
        first, again, other = (
            record(Player(graph, seed=seed), 15).motions[0] for seed in (1, 1, 2)
        )
        assert_as_smooth_as_its_clips(graph, first, peak)
        assert np.array_equal(first.rotations, again.rotations)
        assert not np.allclose(first.rotations, other.rotations)


def test_a_step_tells_its_nodes_and_its_balance(split_walker):
    steps = [each[0] for each in run(Player(split_walker), 6)]
    for number, group in enumerate(split_walker.groups):
        joined = {(edge.source, edge.target) for edge in group.edges}
        nodes = [step.nodes[number] for step in steps]
        assert {(a, b) for a, b in pairwise(nodes) if a != b} <= joined
        assert {step.edges[number] for step in steps} - {None} <= {
            e.id for e in group.edges if e.blended
        }
    step = steps[100]
    stretch = np.linspace(*step.feet, 1000)
    assert step.imbalance == pytest.approx(
        cdist([step.centre[::2]], stretch[:, ::2]).min(), abs=1e-3
    )
    assert 0.8 < step.centre[1] < 1.1 and step.frame.joints.turns.shape == (len(step.points), 4)


def test_limits_hold_on_every_frame_and_the_rest_is_still_used(split_walker):
    assert twists(record(Player(split_walker), 30).motions[0]).max() > 45
    limits = [graphs.twist(math.radians(25)), graphs.balance(0.15), graphs.rhythm(0.5)]
    played = record(Player(split_walker, constraints=limits), 40)
    assert twists(played.motions[0]).max() <= 25.001 and not played.softened
    steps = [each[0] for each in run(Player(split_walker, constraints=limits[:2]), 90)]
    assert max(step.imbalance for step in steps) <= 0.15
    assert used_share(split_walker, np.array([step.frames for step in steps])) > 0.7


def test_what_nothing_can_meet_is_refused_at_first_and_softens_later(split_walker):
    with pytest.raises(BunrakuError, match=r"Loosen 'twist' from 0.573 degrees to about"):
        Player(split_walker, constraints=[graphs.twist(0.01)])
    player = Player(split_walker)
    player.constraints = [graphs.twist(0.05)]
    steps = [each[0] for each in run(player, 3)]
    assert [("twist" in s.softened) for s in steps] == [s.twist > 0.05 for s in steps]
    assert record(player, 2).softened[0].constraint == "twist"
    player.constraints = [graphs.twist(0.6)]
    player.skip(60)
    assert not record(player, 5).softened


def test_a_fall_is_blended_in_and_out_where_balance_breaks(walker):
    fall = make_move("squat")
    played = record(Player(walker, constraints=[graphs.balance(0.005)], fall=fall), 12)
    (clip,) = played.motions
    assert len(played.falls) >= 1 and not played.softened
    assert clip.translations[:, 0, 1].min() == pytest.approx(
        fall.translations[:, 0, 1].min(), abs=1e-3
    )
    assert (
        accelerations(walker, [clip]).max()
        < 2 * accelerations(walker, [walker.clip_motion("left")]).max()
    )


def test_a_users_function_is_a_constraint(split_dancer):
    low = Constraint("low hand", lambda body: body.joint("leftHand")[:, 1], high=1.5)
    hand = split_dancer.material.dancers[0].find("LeftHand")
    assert points(run(Player(split_dancer), 30, 4))[:, 0, hand, 1].max() > 1.6
    assert points(run(Player(split_dancer, constraints=[low]), 30))[:, 0, hand, 1].max() <= 1.5
    with pytest.raises(BunrakuError, match="'odd' failed with ZeroDivisionError"):
        Player(split_dancer, constraints=[Constraint("odd", lambda body: 1 / 0, high=1)])


def test_weights_and_styles_choose_among_the_clips(walker):
    def share(graph, player, clip):
        clips = {node.id: node.clip for node in graph.groups[0].nodes}
        return np.mean([clips[steps[0].nodes[0]] == clip for steps in run(player, 60, 10)])

    plain, keen = (Player(walker, choice="weighted", weights={"left": w}) for w in (0.05, 20))
    assert share(walker, keen, "left") > 0.8 > 0.2 > share(walker, plain, "left")
    styled = walker.rebuilt(Settings(styles=(("right", "veering"),)))
    moves = [node.move for node in styled.groups[0].nodes]
    assert len(set(moves)) < len(moves)
    player = Player(styled)
    player.style = "veering"
    assert share(styled, player, "right") > 0.75


def test_a_path_is_followed_and_a_target_is_reached(walker):
    angles = np.linspace(0, 2 * np.pi, 200)
    ring, player = 3 * np.stack([np.cos(angles) - 1, np.sin(angles)], axis=1), Player(walker)
    player.follow(ring)
    way = points(run(player, 40, 6))[:, 0, 0, ::2]
    assert cdist(way, ring).min(axis=1).mean() < 0.3 and cdist(way, ring).min(axis=0).max() < 0.6
    player.head_for((9, -9))
    assert cdist(points(run(player, 25, 6))[:, 0, 0, ::2], [(9, -9)]).min() < 0.4
    with pytest.raises(BunrakuError, match="x and z"):
        player.follow([(0, math.nan)])


def test_a_performer_takes_the_upper_body(split_walker):
    wave, player = make_move("wave").to_take(), Player(split_walker, live="upper")
    steps = [player.step(wave.frame(min(at, 80))) for at in range(200)]
    hand, neck = wave.names.index("RightHand"), wave.names.index("Neck")
    ours, theirs = (each[hand] - each[neck] for each in (steps[-1].points, wave.points[80]))
    assert ours[1] == pytest.approx(theirs[1], abs=0.02) and steps[-1].nodes[1] is None
    assert np.linalg.norm(steps[-1].points[0] - steps[0].points[0]) > 1


def test_a_partner_keeps_to_a_performer(duet, dances):
    couple, take = (
        Couple(duet, live=0, constraints=[graphs.distance(0.8, 2.2)]),
        dances[0].to_take(),
    )
    frames = [couple.step(take.frame(at)) for at in range(400)]
    at = points(frames)
    assert np.abs(at[60:, 0, :, 1] - take.points[60:400, :, 1]).mean() < 0.04
    assert not any(steps[1].softened for steps in frames)


def test_the_legs_look_for_what_was_captured_with_the_performers_arms(dances):
    moves = {"idle": make_move("idle"), "dance": dances[0]}
    graph = build(
        list(moves.values()), Settings(groups=graphs.halves(dances[0])), names=list(moves)
    )
    clips = {node.id: node.clip for node in graph.groups[0].nodes}
    for name, move in moves.items():
        take, player = move.to_take(), Player(graph, live="upper")
        steps = [player.step(take.frame(at % len(take))) for at in range(900)]
        assert np.mean([clips[step.nodes[0]] == name for step in steps[450:]]) > 0.6


def test_two_split_dancers_make_a_couple(split_dancer):
    limits = [graphs.distance(0.9, 2), graphs.facing(1.4), graphs.clearance()]
    frames = run(Couple(split_dancer, split_dancer, constraints=limits), 20)
    apart = np.linalg.norm(np.diff(points(frames)[:, :, 0, ::2], axis=1), axis=2)
    assert apart.min() >= 0.9 and apart.max() <= 2 and not any(s[0].softened for s in frames)
    with pytest.raises(BunrakuError, match="between partners"):
        Player(split_dancer, constraints=limits)


def nearest_strangers(frames, acts):
    at = points(frames)[..., ::2].reshape(len(frames), acts, -1, 2)
    return min(cdist(f[a], f[b]).min() for f in at for a in range(acts) for b in range(a))


def test_walkers_collide_unless_they_share_a_floor(walker):
    floor = Floor([Player(walker, seed=seed) for seed in range(6)], spacing=2.5)
    frames = run(floor, 30, 6)
    assert nearest_strangers(frames, 6) >= 0.15 and not any(s.softened for f in frames for s in f)
    alone = [Player(walker, seed=at, place=(*spot, 0)) for at, spot in enumerate(floor.spots)]
    for player, spot in zip(alone, floor.spots, strict=True):
        player.head_for(spot, 0.4)
    blind = [[s[0] for s in f] for f in zip(*(run(p, 30, 6) for p in alone), strict=True)]
    assert nearest_strangers(blind, 6) < 0.1


def test_the_salsa_couples_share_a_floor(real_data):
    folder = real_data / "mocap" / "bvh" / "salsa"
    leaders, partners = ([read_motion(p) for p in sorted(folder.glob(f"{s}_*"))] for s in (60, 61))
    graph = build(leaders, partners=partners)
    played = record(Floor([Couple(graph, seed=seed) for seed in range(3)]), 20)
    assert not played.softened
    for at, motion in enumerate(played.motions[:2]):
        assert_as_smooth_as_its_clips(graph, motion, 1.2, at)


def test_a_fall_on_a_floor_has_no_pop_and_the_others_keep_clear(walker):
    falling = Player(walker, constraints=[graphs.balance(0.06)], fall=make_move("squat"))
    others = [Player(walker, seed=seed) for seed in (1, 2)]
    frames = run(Floor([falling, *others], spacing=3.0), 10)
    assert sum(b[0].falling > a[0].falling for a, b in pairwise(frames)) >= 2
    assert nearest_strangers(frames[::6], 3) >= 0.15
    assert not any(step.softened for steps in frames for step in steps)
    assert np.linalg.norm(np.diff(points(frames), axis=0), axis=3).max() < 0.15
