import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from bunraku.benchmarks.graphs_measures import accelerations, foot_slide
from bunraku.library.graphs import Group, Player, Settings, build, halves, load, record, save
from bunraku.library.graphs.settings import Cut, Edits
from bunraku.motion import BunrakuError, BunrakuWarning, Clip, Skeleton
from bunraku.motion.chaining import cropped
from bunraku.motion.rotations import from_rotvec, identity, inverse, multiply, rotate


def reachable(group, start):
    found = [start]
    for node in found:
        found += {edge.target for edge in group.edges if edge.source == node} - set(found)
    return set(found)


def test_every_node_leads_to_every_other(walker):
    (group,) = walker.groups
    ids = {node.id for node in group.nodes}
    assert all(reachable(group, node) == ids for node in ids)
    assert group.kept > 0.6 and {node.clip for node in group.nodes} == set(walker.names)
    assert max(edge.distance for edge in group.edges) <= group.threshold


def test_the_gap_and_the_threshold_are_kept_to(walker):
    (group,) = walker.rebuilt(Settings(threshold=0.02, gap=30)).groups
    network = group.network
    assert (group.threshold, group.gap) == (0.02, 30) and network.distance.max() <= 0.02
    assert np.abs(network.enter - walker.blend - network.leave)[network.blended].min() >= 30
    assert min(node.stop - node.start for node in group.nodes) >= 15


def test_a_mirror_image_has_the_other_hand_in_the_mirrored_place(walks):
    graph = build(walks[1:2], Settings(mirror=True))
    plain, image = (graph.clip_motion(name).world_poses()[0] for name in graph.names)
    left, right = (walks[1].names.index(side + "Hand") for side in ("Left", "Right"))
    assert np.allclose(image[:, left], plain[:, right] * (-1, 1, 1), atol=2e-3)
    assert {node.clip for node in graph.groups[0].nodes} == {"clip 1", "clip 1 mirrored"}


def test_a_skeleton_whose_joints_have_axes_of_their_own_is_mirrored_too(walks):
    old, parents = walks[0], np.array(walks[0].skeleton.parents)
    axes = from_rotvec(np.pi / 2 * np.eye(3)[np.arange(len(parents)) % 3])
    back = np.where(parents[:, None] < 0, identity(), inverse(axes[parents]))
    skeleton = replace(old.skeleton, offsets=rotate(back, old.skeleton.offsets))
    rotations = multiply(back, multiply(old.rotations, axes))
    clip = Clip(skeleton, rotations, rotate(back, old.translations), old.rate)
    images = (
        build([each], Settings(mirror=True)).clip_motion("clip 1 mirrored") for each in (clip, old)
    )
    assert np.allclose(*(each.world_poses()[0] for each in images), atol=2e-3)


def test_a_node_cut_by_hand_is_played_whole(walker):
    graph = walker.rebuilt(Settings(cuts=(Cut("left", 90, 170),)))
    (node,) = [
        each for each in graph.groups[0].nodes if each.clip == "left" and 80 < each.start < 170
    ]
    assert (node.start, node.stop) == (90, 170) and len(graph.node_motion("body", node.id)) == 80
    network = graph.groups[0].network
    assert set(network.enter[network.start[network.target] == node.id]) == {node.id}


def test_edits_and_notes_are_saved_and_outlast_new_settings(split_walker, tmp_path):
    lower, upper = split_walker.groups
    node, edge = lower.nodes[5], next(each for each in upper.edges if each.blended)
    edited = split_walker.without_node("lower", node.id).without_edge("upper", edge.id)
    save(edited.with_notes({"places": {"7": [1, 2]}}), tmp_path / "a.graph")
    again = load(tmp_path / "a.graph")
    assert (
        again.notes == {"places": {"7": [1, 2]}} and again.groups[1].edges == edited.groups[1].edges
    )
    assert np.array_equal(
        *(record(Player(g, seed=3), 3).motions[0].rotations for g in (edited, again))
    )
    wider = again.rebuilt(replace(again.settings, threshold=0.2))
    assert node not in wider.groups[0].nodes and edge not in wider.groups[1].edges
    assert again.with_edits(Edits()).groups[0].nodes == lower.nodes
    with pytest.raises(BunrakuError, match="no loop left"):
        again.with_edits(Edits(nodes=(("upper", 0, 10_000),)))


def test_an_edge_plays_smoothly_in_every_group(split_walker):
    clips = [split_walker.clip_motion(name) for name in split_walker.names]
    for group in split_walker.groups:
        edge = next(each for each in group.edges if each.blended)
        motion = split_walker.edge_motion(group.name, edge.id)
        assert len(motion) > split_walker.blend
        assert (
            accelerations(split_walker, [motion]).max()
            < 1.5 * accelerations(split_walker, clips).max()
        )


def test_bare_markers_are_split_mirrored_and_planted(marker_walk):
    points = marker_walk.points.copy()
    points[50:54, 7] = np.nan
    settings = Settings(
        groups=halves(marker_walk),
        mirror=True,
        centroids=(("PELVIS", ("LASI", "RASI", "LPSI", "RPSI")),),
        links=(("LKNE", "LANK"),),
    )
    graph = build([replace(marker_walk, points=points)], settings)
    assert set(graph.groups[1].joints) == {s + m for s in "LR" for m in ("SHO", "ELB", "WRB")}
    (take,) = record(Player(graph), 20).motions
    assert take.names == (*marker_walk.names, "PELVIS") and take.links == ((2, 3),)
    assert np.allclose(take.points[:, -1], take.points[:, [0, 1, 9, 10]].mean(axis=1), atol=1e-3)
    assert np.ptp(np.linalg.norm(take.points[:, 2] - take.points[:, 3], axis=1)) < 0.03
    assert foot_slide(graph, [take]) < 1.5 * foot_slide(graph, [marker_walk]) + 0.002


def test_gaps_in_markers_cost_few_frames_and_are_told(marker_walk):
    points, tenth = marker_walk.points.copy(), len(marker_walk) // 10
    points[:tenth, 0] = points[-tenth:, 1] = points[tenth:, 8] = np.nan
    with pytest.warns(BunrakuWarning) as told:
        take = build([replace(marker_walk, points=points)]).clip_motion("clip 1")
    assert [str(each.message) for each in told] == [
        "Left out, as some take hardly sees them: LWRB.",
        "clip 1: gaps were filled in LASI, LPSI.",
    ]
    assert np.abs(take.points - np.delete(marker_walk.points, 8, axis=1)).max() < 0.02
    points = marker_walk.points.copy()
    points[:tenth] = np.nan
    with pytest.warns(BunrakuWarning, match=r"only 0\.\d to .* is used, as the rest lacks LASI"):
        build([replace(marker_walk, points=points)])


def test_markers_of_unknown_names_need_a_heading(marker_walk):
    take = replace(marker_walk, names=tuple(f"m{at}" for at in range(18)))
    with pytest.raises(BunrakuError, match="heading"):
        build([take])
    graph = build([take], Settings(groups=(Group("all", heading=("m1", "m0")),)))
    assert graph.groups[0].kept > 0.6


def test_a_t_pose_is_dropped_and_a_leap_is_mended(walks):
    rotations = walks[0].rotations.copy()
    rotations[0], arm = identity(), walks[0].names.index("LeftArm")
    rotations[100, arm] = multiply(from_rotvec(np.array([0, 0, 1.0])), rotations[100, arm])
    graph = build([replace(walks[0], rotations=rotations)])
    clip = graph.clip_motion("clip 1")
    assert len(clip) == len(walks[0]) - 1 and accelerations(graph, [clip]).max() < 350


def test_a_root_that_stays_behind_is_taken_along(walks):
    old, count = walks[0], len(walks[0])
    parents = (-1, *(parent + 1 for parent in old.skeleton.parents))
    skeleton = Skeleton(
        ("Reference", *old.names), parents, np.vstack([np.zeros(3), old.skeleton.offsets])
    )
    clip = Clip(
        skeleton,
        np.hstack([identity(count, 1), old.rotations]),
        np.hstack([np.zeros((count, 1, 3)), old.translations]),
        old.rate,
    )
    played, plain = (record(Player(build([c])), 8).motions[0].world_poses()[0] for c in (clip, old))
    steps = [np.linalg.norm(np.diff(each[:, -1], axis=0), axis=1).max() for each in (played, plain)]
    assert steps[0] == pytest.approx(steps[1], rel=0.1)


def test_other_bone_lengths_are_resized_with_a_warning(walks):
    skeleton = replace(walks[1].skeleton, offsets=walks[1].skeleton.offsets * 1.1)
    taller = replace(walks[1], skeleton=skeleton, translations=walks[1].translations * 1.1)
    with pytest.warns(BunrakuWarning, match="tall.*resized"):
        graph = build([walks[0], taller], names=["short", "tall"])
    assert {node.clip for node in graph.groups[0].nodes} == {"short", "tall"}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"groups": (Group("arm", ("LeftArn",)),)}, "No joint 'LeftArn'. Did you mean 'LeftArm'"),
        ({"groups": (Group("all", ("Hips",)),)}, "is the root"),
        ({"threshold": float("nan")}, "above 0"),
        ({"cuts": (Cut("clip 1", 100, 9000),)}, "Cut between frames"),
        ({"contacts": ("LeftFoot",)}, "for marker takes"),
    ],
)
def test_bad_settings_say_what_to_change(walks, settings, message):
    with pytest.raises(BunrakuError, match=message):
        build(walks[:1], Settings(**settings))


def test_clips_that_do_not_go_together_or_cannot_loop_are_refused(walks, dances, marker_walk):
    renamed = replace(walks[0].skeleton, names=("Pelvis", *walks[0].names[1:]))
    with pytest.raises(BunrakuError, match="clip 1 and clip 2 have different skeletons"):
        build([walks[0], replace(walks[0], skeleton=renamed)])
    with pytest.raises(BunrakuError, match="bare markers"):
        build([walks[0], marker_walk])
    for frames in (1, 3, 30):
        with pytest.raises(BunrakuError, match="too short to loop"):
            build([cropped(walks[0], 0, frames)])
    with pytest.raises(BunrakuError, match="raise the threshold to"):
        build([cropped(dances[0], 100, 260)], Settings(threshold=0.0001))


def test_the_first_version_opens_and_damage_or_a_newer_one_is_refused(tmp_path):
    first = Path(__file__).with_name("version1.graph")
    graph = load(first)
    assert [group.name for group in graph.groups] == ["lower", "upper"] and graph.edits.edges
    assert np.isfinite(Player(graph).step().points).all()
    changes = {
        "Upgrade": {"version": 2},
        "damaged": {"clips": [["a", 5]]},
        "is damaged": {"settings": 1},
    }
    for message, change in changes.items():
        with zipfile.ZipFile(first) as old, zipfile.ZipFile(tmp_path / "b.graph", "w") as new:
            for name in old.namelist():
                content = old.read(name)
                new.writestr(
                    name,
                    json.dumps(json.loads(content) | change) if name.endswith("json") else content,
                )
        with pytest.raises(BunrakuError, match=f"b.graph.*{message}"):
            load(tmp_path / "b.graph")
