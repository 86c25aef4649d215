"""Every parser and codec: what is damaged, the function that users reach, and the next step."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import seeds
import uses
from seeds import given, stored
from stream_samples import SYSTEMS
from subject_samples import VST

from bunraku.calibration import load_subject
from bunraku.calibration.cameras import read_rig, read_sightings
from bunraku.calibration.subjects.name_map import read_name_map
from bunraku.capture import read_motion
from bunraku.capture.point_message import decode_points
from bunraku.capture.protocols import LiveLinkDecoder, VmcDecoder
from bunraku.capture.recording import take_performers, take_seconds
from bunraku.capture.tracking.jpeg import split_picture_message
from bunraku.characters import load_character, load_rig
from bunraku.library import graphs
from bunraku.library.graphs.constraint_files import read_constraints
from bunraku.library.retrieval import Library, Templates
from bunraku.mapping import load_puppet
from bunraku.server.lab.history import read_history
from bunraku.server.show_file import read_show
from bunraku.sim.league import read_entries
from bunraku.sim.log import load_match
from bunraku.sim.teams import load_team


class Target(NamedTuple):
    seeds: Callable  # Of a scratch folder.
    read: Callable  # Of a path.
    use: Callable  # Of what was read, and a scratch folder.
    real: str = ""  # Patterns in the folder of real data.
    from_file: bool = True
    compiles: bool = False


def read_whole_take(path):
    take_seconds(path), take_performers(path)
    return read_motion(path)


def motion(*suffixes):
    patterns = " ".join(f"mocap/**/*{suffix}" for suffix in suffixes)
    return Target(
        lambda folder: seeds.motion(folder, *suffixes), read_motion, uses.motion, patterns
    )


def kept(path, read, use, **options):
    return Target(lambda _: stored(path), read, use, **options)


def typed(suffix, text, read, use, real=""):
    return Target(lambda _: given(suffix, text), read, use, real)


wire = partial(Target, use=uses.frames, from_file=False)
heavy = partial(kept, compiles=True)
TARGETS = {
    "c3d": motion(".c3d"),
    "trc": motion(".trc"),
    "csv": motion(".csv", ".tsv"),
    "bvh": motion(".bvh"),
    "amc": Target(seeds.amc, read_motion, uses.motion),
    "take": Target(seeds.takes, read_whole_take, uses.motion),
    "gltf": Target(seeds.models, load_character, uses.character, "*.glb *.vrm"),
    "gltf-rig": Target(seeds.models, load_rig, uses.rig, "*.glb *.vrm"),
    "draco": Target(seeds.draco, load_character, uses.character),
    "meshopt": heavy("fuzz/meshopt.glb", load_character, uses.character),
    "obj": Target(seeds.obj, load_character, uses.character, "*.obj"),
    "ply": Target(seeds.ply, load_character, uses.character, "*.ply"),
    "puppet": heavy("mapping/version1.puppet", load_puppet, uses.puppet),
    "rig-puppet": Target(seeds.rig_puppet, load_puppet, uses.puppet, compiles=True),
    "subject": kept("calibration/version1.subject", load_subject, uses.saved_subject),
    "subject-solved": heavy("calibration/version1.subject", load_subject, uses.subject),
    "library": heavy("library/retrieval/version1.library", Library.load, uses.library),
    "templates": heavy("library/retrieval/version1.templates", Templates.load, uses.templates),
    "graph": heavy("library/graphs/version1.graph", graphs.load, uses.graph),
    "constraints": typed(".toml", seeds.CONSTRAINTS, read_constraints, uses.constraints),
    "vst": typed(".vst", VST, load_subject, uses.saved_subject, "*.vs[kt]"),
    "name-map": typed(".toml", seeds.NAME_MAP, read_name_map, lambda names, _: uses.text(*names)),
    "rig": Target(seeds.rigs, read_rig, uses.camera_rig, "*.xcp Calib* camera_array.toml"),
    "sightings": typed(".csv", seeds.SIGHTINGS, read_sightings, uses.sightings, "keypoints2d.csv"),
    "show": typed(".toml", seeds.SHOW, read_show, uses.show),
    "edits": kept(
        "server/lab/version1.edits.json",
        lambda path: read_history(path.with_name("sample")),
        lambda history, _: history.model_dump_json(),
    ),
    "team": kept("sim/teams/version1.toml", load_team, uses.team),
    "players": Target(seeds.players, read_entries, uses.entries, "players/*.csv"),
    "match": kept("sim/log/version1.match", load_match, uses.match),
    "intentions": Target(
        seeds.side_file, partial(load_match, player_intentions=True), uses.match, compiles=True
    ),
    "vicon": wire(lambda _: seeds.marker_stream("vicon"), partial(uses.hear_markers, "vicon")),
    "natnet": wire(seeds.natnet, partial(uses.hear_markers, "natnet")),
    "qtm": wire(lambda _: seeds.marker_stream("qtm"), partial(uses.hear_markers, "qtm")),
    "vmc": wire(seeds.vmc, lambda path: uses.hear_app(VmcDecoder(), path)),
    "livelink": wire(seeds.livelink, lambda path: uses.hear_app(LiveLinkDecoder(), path)),
    "points": wire(seeds.points, lambda path: [decode_points(path.read_bytes())]),
    "picture": wire(
        seeds.pictures,
        lambda path: split_picture_message(path.read_bytes()),
        use=lambda parts, _: uses.finite(parts[0]),
    ),
} | {
    f"{system}-requests": wire(
        lambda _, system=system: seeds.marker_stream(system, 1),
        partial(uses.answer, system),
        use=uses.show_a_shot,
    )
    for system in SYSTEMS
}
