"""The stadium, its players and what the server gives them. Most tests pose without drawing."""

import dataclasses
from pathlib import Path

import httpx
import numpy as np
import pytest
from browser import Complaints, pixels
from match_wire import EXHIBITION
from running import running

from bunraku.capture import write_motion
from bunraku.characters.cast.human import make_move
from bunraku.characters.face import built_in_head, head_glb
from bunraku.motion.chaining import chain
from bunraku.sim.log import encode_match, load_match
from bunraku.sim.record import RATE, BodyPart, EventType, Strategy
from bunraku.sim.spells import POSE_SIZE, POSED_JOINTS, Spell

ROOT = Path(__file__).parents[2]
PROBE = Path(__file__).with_name("stadium_probe.ts")


@pytest.fixture(scope="module")
def record():
    return load_match(EXHIBITION)


@pytest.fixture(scope="module")
def server(home, record):
    """The show has a kick, a walk and a head of its own, and some files that are no use."""
    moves, heads = home / "stadium/moves", home / "stadium/heads"
    moves.mkdir(parents=True), heads.mkdir()
    write_motion(make_move("kick", mirrored=True), moves / "Kick.bvh")
    write_motion(chain([make_move("walk")] * 3), moves / "walk.bvh")
    write_motion(make_move("squat"), moves / "run.bvh")
    (moves / "dive.bvh").write_text("not a clip")
    (moves / "moonwalk.bvh").write_text("")
    first, second = record.teams[0].eleven[:2]
    bust = head_glb(dataclasses.replace(built_in_head(), skin=(0.3, 0.2, 0.1)), "bust")
    (heads / f"{first.name.upper()}.glb").write_bytes(bust)
    (heads / f"{second.name}.glb").write_text("not a head")
    (home / "private.glb").write_bytes(bust)
    (heads / "linked.glb").symlink_to(home / "private.glb")
    with running("serve") as started:
        yield started


@pytest.fixture(scope="module")
def tab(browser, server, tmp_path_factory):
    script = tmp_path_factory.mktemp("probe") / "probe.js"
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "packaging_hooks")
        from node_runtime import run_npm

        run_npm(
            ROOT / "web_client", "exec", "--no", "--", "rolldown", str(PROBE), "-o", str(script)
        )
    page = browser.new_page(viewport={"width": 320, "height": 180})
    complaints = Complaints(page)
    html = '<body style="margin:0"><canvas style="width:320px;height:180px"></canvas>'
    page.route("**/probe", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.route("**/probe.match", lambda route: route.fulfill(path=EXHIBITION))
    page.goto(f"{server.url}/probe")
    page.add_script_tag(path=script, type="module")
    page.wait_for_function("window.probed", timeout=300_000)
    yield page
    page.close()
    assert complaints.crashes == complaints.outside == []
    assert not [line for line in complaints.console if "THREE" in line]


def times_of(record, kinds, parts=tuple(BodyPart)):
    events = record.events
    chosen = events[np.isin(events["type"], kinds) & np.isin(events["body"], parts)]
    return [
        [int(event["tick"]) / RATE, int(event["player"]), int(event["body"])] for event in chosen
    ]


def test_the_page_reads_a_log_as_python_does(tab, record):
    ticks = list(range(0, len(record.ball), 97))
    rows = tab.evaluate(
        """ticks => ticks.map(tick => [
            timeline.ball(tick / 10).toArray(),
            timeline.header.shirts.map((_, p) => timeline.place(p, tick / 10)?.x ?? NaN),
            timeline.state(tick / 10).strategies[1],
        ])""",
        ticks,
    )
    balls, places, strategies = zip(*rows, strict=True)
    np.testing.assert_allclose(balls, record.ball[ticks], atol=1e-3)
    np.testing.assert_allclose(places, record.players[ticks, :, 0], atol=1e-3)
    assert [Strategy[word.upper()] for word in strategies] == record.strategies[ticks, 1].tolist()
    events = tab.evaluate("timeline.events.map(e => [e.type, e.endTick, e.other, e.endY])")
    kinds, *numbers = zip(*events, strict=True)
    assert [EventType[kind.upper()] for kind in kinds] == record.events["type"].tolist()
    fields = [record.events[name] for name in ("end_tick", "other", "end_y")]
    np.testing.assert_allclose(numbers, fields, atol=1e-3)
    assert tuple(tab.evaluate("timeline.score(timeline.end)")) == record.score
    with pytest.raises(Exception, match="damaged or cut off"):
        tab.evaluate("readMatch(log.subarray(0, 5000))")


@pytest.mark.parametrize("dressed", ["plainOutfit", "outfit"])
def test_foot_and_head_meet_the_ball_at_the_tick_of_the_event(tab, record, dressed):
    parts = {BodyPart.LEFT_FOOT: "LeftToeBase", BodyPart.RIGHT_FOOT: "RightToeBase"}
    parts[BodyPart.HEAD] = "Head"
    strikes = times_of(record, [EventType.PASS, EventType.SHOT], list(parts))[:120]
    gaps = tab.evaluate(
        f"""strikes => {{
            const squad = new Squad(timeline, {dressed});
            return strikes.map(([t, player, name]) =>
                joint(pose(squad, t).get(player), name).distanceTo(timeline.ball(t)));
        }}""",
        [[t, player, parts[body]] for t, player, body in strikes],
    )
    assert len(gaps) > 50 and np.median(gaps) < 0.15  # The ball's radius is 0.11 m.
    assert np.quantile(gaps, 0.97) < 0.35


def test_feet_stay_where_they_are_put_and_above_the_ground(tab):
    toes = tab.evaluate(
        """() => {
            const squad = new Squad(timeline, plainOutfit);
            const toes = actor => ["LeftToeBase", "RightToeBase"].map(name => joint(actor, name));
            return Array.from({ length: 120 }, (_, frame) =>
                [...pose(squad, 5 + frame / 60).values()].flatMap(toes).map(at => at.toArray()));
        }"""
    )
    toes = np.array(toes)
    down = toes[..., 2] < 0.026  # The joint is 25 mm above the sole.
    speeds = 60 * np.linalg.norm(np.diff(toes[..., :2], axis=0), axis=2)
    assert toes[..., 2].min() > -0.02 and 0.2 < down.mean() < 0.7
    assert speeds[down[1:] & down[:-1]].mean() < 0.05 < 1 < speeds.mean()


def test_a_pose_is_the_same_after_a_seek_and_close_to_it_in_a_live_match(tab):
    sought, live = tab.evaluate(
        """() => {
            const feet = (squad, t) => [...pose(squad, t).values()].map(a => joint(a, "LeftFoot"));
            const apart = (these, those) => these.map((at, i) => at.distanceTo(those[i]));
            const [straight, seeking] = [0, 1].map(() => new Squad(timeline, plainOutfit));
            const growing = new Timeline(timeline.header);
            const watching = new Squad(growing, plainOutfit);
            const gaps = [[], []];
            feet(seeking, 90);
            for (let tick = 10; tick < 200; tick++) {
                const t = tick / 10 - 0.67;
                growTo(growing, tick);
                gaps[0].push(...apart(feet(straight, t), feet(seeking, t)));
                gaps[1].push(...apart(feet(straight, t), feet(watching, t)));
            }
            return gaps;
        }"""
    )
    assert max(sought) == 0
    assert np.quantile(live, 0.99) < 0.02  # A foot in the air aims at a place not yet known.


def test_a_goal_shows_on_the_faces(tab, record):
    t, scorer, _ = times_of(record, [EventType.CELEBRATION])[0]
    faces = tab.evaluate(
        """t => [...pose(new Squad(timeline, plainOutfit), t).values()]
            .map(({ person, reaction }) => [person.side, reaction.feelings])""",
        t + 3,
    )
    for side, feelings in faces[:-1]:
        glad = side == record.shirts[scorer][0]
        assert feelings.get("happiness", 0) == glad
        assert feelings.get("sadness", 0) + feelings.get("anger", 0) >= (not glad)


def test_a_logged_performer_raises_the_arm_of_his_player(tab, record):
    poses = np.zeros((20, POSE_SIZE), np.int8)
    poses[:, -1] = -7
    poses[:, 3 * POSED_JOINTS.index("LeftArm") + 2] = [-64] * 10 + [64] * 10
    log = encode_match(dataclasses.replace(record, spells=(Spell(0, "Zoë", 10, 20, poses),)))
    names, heights = zip(
        *tab.evaluate(
            """bytes => {
                const performed = readMatch(new Uint8Array(bytes));
                const squad = new Squad(performed, plainOutfit);
                return [0.5, 1.8, 1.95, 2.5, 3.5].map(t => [
                    performed.spells.name(0, 10 * t), joint(pose(squad, t).get(0), "LeftHand").z]);
            }""",
            list(log),
        ),
        strict=True,
    )
    before, hanging, between, raised, after = heights
    assert names == (None, "Zoë", "Zoë", "Zoë", None)
    assert max(before, hanging, after) < 1.2 and raised > 1.7 and hanging < between < raised


def test_bodies_keep_out_of_each_other_in_tackles(tab, record):
    gaps = tab.evaluate(
        """tackles => {
            const squad = new Squad(timeline, plainOutfit);
            return tackles.flatMap(([t, player]) => [-0.3, -0.15, 0, 0.15, 0.3].map(later => {
                const actors = pose(squad, t + later);
                const { origin } = actors.get(player).stance;
                actors.delete(player);
                const others = [...actors.values()].map(({ stance }) => stance.origin);
                return Math.min(...others.map(at => at.distanceTo(origin)));
            }));
        }""",
        times_of(record, [EventType.TACKLE])[:20],
    )
    assert np.mean(np.array(gaps) < 0.35) < 0.05


def test_the_shows_own_clips_and_heads_are_used_and_bad_ones_are_named(tab, server, record):
    moves = tab.evaluate("Object.fromEntries(outfit.captured)")
    assert set(moves) == {"kick", "walk"} and moves["kick"]["left"]
    assert len(moves["walk"]["heights"]) == pytest.approx(1.1 * 30, abs=3)
    first, second = (player.name for player in record.teams[0].eleven[:2])
    skins = tab.evaluate(
        "[...outfit.photoHeads].map(([name, head]) => [name, head.skin.toArray()])"
    )
    assert skins == [[first, pytest.approx([0.3, 0.2, 0.1], abs=0.01)]]
    faults = "\n".join(tab.evaluate("outfit.faults"))
    for words in ("dive.bvh: ", "moonwalk.bvh: no move", "run.bvh: it holds no whole", second):
        assert words in faults
    assert "stadium" not in faults  # Viewers learn nothing of this machine's folders.
    for path in ("heads/linked", "heads/..%2F..%2Fprivate", "private.glb"):
        assert httpx.get(f"{server.url}/stadium/{path}", trust_env=False).status_code == 404


def test_the_whole_stadium_is_drawn_in_few_calls_and_in_fewer_on_a_weak_card(tab, record):
    t = times_of(record, [EventType.GOAL])[0][0] + 3
    calls = tab.evaluate(
        """async t => {
            timeline.header.weather = "rain";
            window.arena = new Arena(document.querySelector("canvas"), timeline);
            await arena.ready;
            window.shot = { position: point(0, -58, 27), target: point(0, 0, 0), fov: 78 };
            arena.draw(t, shot);
            return arena.drawCalls;
        }""",
        t,
    )
    assert 90 < calls < 150
    red, green, blue, _ = pixels(tab)[85:110, 110:210].mean(axis=(0, 1))
    assert green > 1.3 * max(red, blue)
    assert tab.evaluate("arena.project(point(0, 0, 0))") == pytest.approx({"x": 160, "y": 90})
    weak = tab.evaluate(
        """t => {
            for (let frame = 0; frame < 30; frame++) arena.quality.observe(0.2);
            arena.draw(t, shot, 0.2);
            return [arena.drawCalls, document.querySelector("canvas").width];
        }""",
        t,
    )
    assert weak[0] < calls - 40 and weak[1] < 320
