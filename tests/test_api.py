"""The public names are kept for ever: lines may be added to `PUBLIC`, and none changed."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from bunraku import calibration, capture, characters, mapping, sim
from bunraku.motion import Take

# Each name, then its attributes and methods. `...` is a default that is not spelt out.
PUBLIC = {
    "bunraku.motion": """
        Take(points, names, rate, *, links=(), confidence=None, weights=None, joints=None,
            times=None, kinds=(), analog=None, events=(), first_frame=0, timecode=None, axes=None,
            filled=None) .frame(index) .select(points) .markers()
        Frame(t, points, names=None, *, confidence=None, links=(), weights=None, joints=None)
        Skeleton(names, parents, offsets, tips=()) .links
            .forward_kinematics(rotations, translations=None)
        Tip(joint, offset)
        Clip(skeleton, rotations, translations, rate, *, axes=None) .names .world_poses() .to_take()
        Joints(skeleton, turns)
        Weights(names, values)
        Analog(values, names, units, rate)
        Event(t, label, context='', subject='', description='')
        Timecode(reading, rate, capture_frame=0, drop_frame=False)
        Axes(up='y', unit_m=1.0)
        PointKind .MARKER .VIRTUAL .ANGLE .FORCE .MOMENT .POWER .SCALAR
        BunrakuError
        BunrakuWarning
    """,
    "bunraku.capture": """
        read_motion(path, *, up=None, units=None, skeleton=None)
        read_take(path, *, up=None, units=None, skeleton=None)
        write_motion(motion, path)
        MOTION_SUFFIXES
        track_video(path, settings)
        TrackingSettings(parts=..., *, mirror=True, seated=False)
        open_source(spec, *, tracking=None)
        Source .start(deliver) .stop() .advice
    """,
    "bunraku.characters": """
        load_character(spec)
        Character(name, mesh, animations)
        Mesh(vertices, faces, *, colors=None, uvs=None)
        Animation(name, frames, bake)
        load_rig(spec)
        Rig .name .mesh .clips .names .parents .rest .world(pose) .skin(pose)
        RigPose(rotations, translations, weights)
        RigClip .name .frames .sample
        performance_glb(rig, poses, rate)
        performance_clip(rig, poses, rate, *, metres_per_unit=1.0)
        make_move(name, *, tempo=1.0, size=1.0, mirrored=False, seed=0, veer=0.0)
        drape(grid, size, pins, *, relaxed=True)
    """,
    "bunraku.mapping": """
        teach(take, character, pairs=(), *, cycles=())
        Puppet .name .mesh .vertices(pose)
        save_puppet(puppet, path)
        load_puppet(path)
        Avatar .of(rig) .name .rig
        animate(take, puppet, *, smoothing=True, promptness=0.5)
        Performance .rate .confidence .translation .faces .vertices(frame) .save(path)
        Puppeteer(puppet, *, soften=True) .step(frame) .coast(dt) .recentre(frame=None)
        AvatarPlayer(avatar) .step(frame) .coast(dt) .recentre(frame=None)
        Pose .travel .confidence .rig_pose
    """,
    "bunraku.calibration": """
        calibrate_subject(takes, name, *, prefix=None, aliases=None, rigid=False)
        template_subject(marker_set)
        label_from_standing(takes, template)
        Subject .name .names .distances
        save_subject(subject, path)
        load_subject(path)
        label(take, subjects, *, causal=False)
        find_faults(take, subject=None)
        repair(take, faults)
        Fault(kind, markers, start, end)
        fill(take, subject=None, *, longest_s=None)
        smooth(take, cutoff_hz=None)
        solve(take, subject)
        Labeler(subjects) .step(t, points) .names
        Filler(subject) .step(t, points)
        WrongSubjectError
        read_rig(path, *, up=None, units=None)
        CameraRig(cameras) .cameras .names .project(points)
        Camera(name, size, matrix, distortions=..., rotation=..., translation=...)
        triangulate(rig, pixels, confidence=None, *, tolerance_px=inf, tolerance_m=0.0)
        Triangulation .points .errors_px .used
    """,
    "bunraku.library": """
        Library() .files .updated(paths) .without(paths) .search(query, top=10, *, features=(),
            tolerance=None, mirror=False, distance='pose') .save(path) .load(path)
        Changes .added .kept .removed .moved .skipped
        Hit .start .end .file .score .mirrored
        cut(path, start, end)
        Templates .learn(classes) .annotate(take, *, mirror=False, belief=...) .save(path)
            .load(path)
        Span .start .end .name .score .mirrored
        Recogniser(templates=None, *, mirrored=False, belief=...) .step(frame) .finish()
        Recognition .name .start_s .end_s .score
        graphs
    """,
    "bunraku.library.graphs": """
        build(motions, settings=None, *, names=None, partners=(), rate=None)
        Settings(*, groups=(), threshold=None, gap=None, mirror=False, styles=())
        Group(name, joints=(), *, heading=None, up=None, threshold=None, gap=None)
        halves(motion)
        Graph .names .rate
        save(graph, path)
        load(path)
        Player(graph, *, seed=0, constraints=(), choice='ahead', weights=None, place=..., live=None,
            fall=None) .step(live=None) .follow(path) .head_for(target, within=0.0) .style
            .constraints
        Couple(graph, partner=None, *, seed=0, constraints=(), choice='ahead', weights=None,
            place=..., live=None) .step(live=None) .follow(path) .head_for(target, within=0.0)
            .style .constraints
        Floor(acts, *, spacing=3.5, margin=0.15) .steps(live=None)
        Step .t .points .frame .softened .falling
        record(players, seconds)
        Recording .motions
        twist(most)
        balance(most)
        rhythm(most, *, partners=False)
        distance(least=-inf, most=inf)
        facing(most)
        clearance(least=0.15)
        Constraint(name, measure, low=-inf, high=inf, *, partners=False, unit='')
        Poses .points .turns .joint(name) .hips .centre .feet .heading .twist .imbalance
    """,
    "bunraku.sim": """
        default_teams()
        load_team(spec)
        save_team(team, path)
        Team .name .tactics .but(**changes)
        Tactics(*, formation='4-4-2', mentality=..., passing=..., shooting=..., side=...,
            holding=..., pressing=...) .but(**changes)
        simulate(home, away, *, seed, weather='dry', cup=False)
        Match(home, away, *, seed, weather='dry', cup=False) .step(ticks=1) .over .tick .score
            .holder .on_pitch(side) .intend(side, shirt, intention) .record(*, since=0)
        Run(x=0.0, y=0.0)
        Pass(to, lofted=False)
        Shoot(y=0.0, height=0.8)
        Tackle()
        MatchRecord .teams .score .shoot_out .period .in_play .ball .players .shirts .events
        EventType .PASS .SHOT .GOAL .TACKLE .FOUL .YELLOW .RED .OFFSIDE .SUBSTITUTION .KICK_OFF
            .THROW_IN .GOAL_KICK .CORNER .FREE_KICK .PENALTY
        Outcome .COMPLETE .LOST .WON .GOAL .SAVED .BLOCKED .POST .WIDE .OWN_GOAL .SECOND_YELLOW
        save_match(record, path)
        load_match(path)
    """,
}
PAGE = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"(?ms)^## `([\w.]+)`\n(.*?)(?=^## |\Z)", PAGE))
ENTRY = re.compile(r"(\.?\w+)(\((?:[^()]|\(\))*\))?")
QUICK = ("bunraku.motion", "bunraku.capture")  # The other examples sculpt or compile.


def entries(text):
    """Each `name` or `name.member`, with its parameters in brackets or with ""."""
    found, owner = {}, None
    for name, parameters in ENTRY.findall(" ".join(text.split())):
        owner = owner if name.startswith(".") else name
        found[owner + name if name.startswith(".") else name] = parameters
    return found


def has_member(cls, name):
    sources = [inspect.getsource(c) for c in cls.__mro__ if c.__module__.startswith("bunraku")]
    given = rf"(?m)^    {name}: |^        (self\.\w+(, | = ))*self\.{name}\b.* = ?|self\.{name} = "
    return hasattr(cls, name) or any(re.search(given, source) for source in sources)


def check_parameters(function, promised, where):
    """Every call that the promise allows must work, and mean the same."""
    real = {n: p for n, p in inspect.signature(function).parameters.items() if n != "self"}
    wanted = inspect.signature(eval(f"lambda {promised[1:-1]}: 0", {"inf": np.inf})).parameters
    for at, (name, promise) in enumerate(wanted.items()):
        assert name in real, f"{where} has lost {name}"
        assert real[name].kind == promise.kind, f"{where}: how {name} is passed"
        if promise.kind is promise.POSITIONAL_OR_KEYWORD:
            assert list(real)[at] == name, where
        if promise.default is ...:
            assert real[name].default is not promise.empty, f"{where} now needs {name}"
        else:
            assert real[name].default == promise.default, f"{where}: the default of {name}"
    needed = [name for name, each in real.items() if each.default is each.empty]
    assert set(needed) <= set(wanted), where


@pytest.mark.parametrize("package", PUBLIC)
def test_a_package_has_exactly_its_public_names_and_keeps_their_parameters(package):
    module, promised = import_module(package), entries(PUBLIC[package])
    assert sorted(module.__all__) == sorted(name for name in promised if "." not in name)
    for path, parameters in promised.items():
        name, _, member = path.partition(".")
        value = getattr(module, name)
        if member:
            assert has_member(value, member), path
        if parameters:
            check_parameters(getattr(value, member) if member else value, parameters, path)


@pytest.mark.parametrize("package", PUBLIC)
def test_the_page_shows_exactly_the_public_names(package):
    shown = []
    for names, about in re.findall(r"(?m)^\| (`.*?) \| (.*) \|$", SECTIONS[package]):
        shown += re.findall(r"`(.*?)`", names)
        shown += re.findall(r"`(\.\w+(?:\(.*?\))?)`", about) if names[1].isupper() else []
    assert entries(" ".join(shown)) == entries(PUBLIC[package])


def test_nothing_else_is_public():
    assert list(SECTIONS) == list(PUBLIC)
    assert import_module("bunraku.server").__all__ == []
    assert dir(calibration) == sorted(calibration.__all__)
    with pytest.raises(AttributeError, match=r"'bunraku\.calibration' has no attribute 'lable'"):
        _ = calibration.lable


@pytest.mark.parametrize(
    "package", [p if p in QUICK else pytest.param(p, marks=pytest.mark.slow) for p in PUBLIC]
)
def test_the_example_runs_and_its_assertion_holds(package, tmp_path, monkeypatch):
    (example,) = re.findall(r"(?s)```python\n(.*?)```", SECTIONS[package])
    assert "\nassert " in example
    for source, names in re.findall(r"from (bunraku\S*) import (.*)", example):
        assert set(names.split(", ")) <= set(entries(PUBLIC[source]))
    monkeypatch.chdir(tmp_path)
    exec(example, {})


def test_a_team_is_saved_and_loaded_by_a_plain_string(tmp_path):
    team = sim.default_teams()[0].but(tactics=sim.Tactics(formation="4-3-3"))
    sim.save_team(team, str(tmp_path / "team.toml"))
    assert sim.load_team(tmp_path / "team.toml") == team


def test_a_source_is_opened_by_a_path_object(tmp_path):
    capture.write_motion(Take(np.ones((2, 1, 3)), ("a",), 30), tmp_path / "a.c3d")
    assert capture.open_source(tmp_path / "a.c3d").label == "a.c3d"


@pytest.mark.slow
def test_an_avatars_rig_pose_includes_its_travel():
    rig, take = characters.load_rig("human"), characters.make_move("walk").to_take()
    player = mapping.AvatarPlayer(mapping.Avatar.of(rig))
    *_, pose = (player.step(take.frame(at)) for at in range(len(take)))
    assert pose.travel[1] > 1
    assert rig.skin(pose.rig_pose).mean(axis=0)[::2] == pytest.approx(pose.travel, abs=0.15)
