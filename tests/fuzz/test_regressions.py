"""One case of each kind of fault that a campaign has found, or that reading beside one showed."""

import io
import json
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pytest
from containers import members_of, npy, zipped

from bunraku.calibration import load_subject
from bunraku.calibration.cameras import read_rig
from bunraku.calibration.subjects.name_map import read_name_map
from bunraku.library import graphs
from bunraku.library.graphs.constraint_files import read_constraints
from bunraku.library.retrieval import Library, Templates
from bunraku.library.retrieval.features import FEATURES, packed
from bunraku.mapping import load_puppet
from bunraku.motion import BunrakuError
from bunraku.server.show_file import read_show
from bunraku.sim.log import container, decode_match
from bunraku.sim.teams import load_team

TESTS = Path(__file__).parents[1]
ARCHIVES = {
    "subject": ("calibration", load_subject),
    "puppet": ("mapping", load_puppet),
    "graph": ("library/graphs", graphs.load),
    "templates": ("library/retrieval", Templates.load),
}


def stored(kind):
    return members_of((TESTS / ARCHIVES[kind][0] / f"version1.{kind}").read_bytes())


def in_loose_triangles(faces):
    """As many faces over the same vertices, each of which is still in one."""
    last = faces.max()
    return np.resize(np.minimum(np.arange(3 * (last // 3 + 1)), last), faces.shape)


def assert_refused(folder, kind, content):
    (path := folder / f"bad.{kind}").write_bytes(content)
    with pytest.raises(BunrakuError, match=rf"bad\.{kind}: .*damaged"):
        ARCHIVES[kind][1](path)


@pytest.mark.parametrize("read", [read_name_map, read_rig, read_show, load_team, read_constraints])
def test_toml_that_python_cannot_hold(tmp_path, read):
    for text, cause in {
        "a = " + "9" * 5000: "too long",
        "a = " + "9" * 400: "too long",
        "a = 0x" + "f" * 5000: "too long",
        "a = " + "[" * 5000 + "]" * 5000: "too deeply",
        "a" + ".a" * 5000 + " = 1": "too deeply",
    }.items():
        (path := tmp_path / "bad.toml").write_text(text)
        with pytest.raises(BunrakuError, match=rf"bad\.toml: .*{cause}"):
            read(path)


@pytest.mark.parametrize("stated_size", [100, 1_500_000_000])
def test_a_zip_bomb_is_not_unpacked(tmp_path, stated_size):
    bomb = zipped(stored("subject"), bomb="poses.npy", stated_size=stated_size)
    tracemalloc.start()
    try:
        assert_refused(tmp_path, "subject", bomb)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_an_archive_may_be_packed_again_but_only_by_deflate(tmp_path):
    (path := tmp_path / "a.subject").write_bytes(zipped(stored("subject"), zipfile.ZIP_DEFLATED))
    assert load_subject(path).name == "Ann"
    assert_refused(tmp_path, "subject", zipped(stored("subject"), zipfile.ZIP_BZIP2))


@pytest.mark.parametrize("shape", [b"(44,, ", b"(%d,)" % 10**30, b"(-1,)"])
def test_an_array_header_that_lies(tmp_path, shape):
    members = stored("subject")
    members["seen.npy"] = members["seen.npy"].replace(b"(44,)", shape)
    assert_refused(tmp_path, "subject", zipped(members))


@pytest.mark.parametrize(
    ("kind", "name", "change"),
    [
        ("subject", "poses", lambda values: values * 1e300),
        ("graph", "translations0", lambda values: values * 1e300),
        ("graph", "translations0", np.zeros_like),
        ("puppet", "repertoire/volume/axes", lambda values: values * 1e38),
        ("puppet", "repertoire/volume/mean", lambda values: values + 1e9),
        ("puppet", "lesson/pairs/2/latents", lambda values: values[:1]),
        ("puppet", "lesson/pairs/0/latents", lambda values: values + 1e9),
        ("puppet", "repertoire/space/surface/faces", np.zeros_like),
        ("puppet", "repertoire/space/surface/faces", in_loose_triangles),
    ],
)
def test_an_array_that_no_step_could_use(tmp_path, kind, name, change):
    members = stored(kind)
    members[f"{name}.npy"] = npy(change(np.load(io.BytesIO(members[f"{name}.npy"]))))
    assert_refused(tmp_path, kind, zipped(members))


@pytest.mark.parametrize(
    ("kind", "keys", "value"),
    [
        ("subject", ["name"], "\ud800"),
        ("templates", ["classes", 0, "examples"], np.inf),
        ("graph", ["edits", "edges", 0, 1], 10**30),
        ("puppet", ["repertoire", "resting_mesh", "materials"], []),
        ("puppet", ["repertoire", "resting_mesh", "materials", 0, "color", 0], "x"),
    ],
)
def test_a_value_that_no_step_could_use(tmp_path, kind, keys, value):
    members = stored(kind)
    inner = manifest = json.loads(members["manifest.json"])
    for key in keys[:-1]:
        inner = inner[key]
    inner[keys[-1]] = value
    assert_refused(tmp_path, kind, zipped(members | {"manifest.json": json.dumps(manifest)}))


def test_a_library_opens_whichever_features_its_steps_have(tmp_path):
    members = members_of((TESTS / "library/retrieval/version1.library").read_bytes())
    steps = len(np.load(io.BytesIO(members["words.npy"])))
    members["words.npy"] = npy(packed(np.ones((steps, len(FEATURES)), bool)))
    (path := tmp_path / "a.library").write_bytes(zipped(members))
    assert len(Library.load(path).files) == 2


def test_a_log_with_endless_spans_or_no_grid():
    header, columns = container.unpack("match", (TESTS / "sim/log/version1.match").read_bytes())
    endless = columns | {"spans": np.tile(columns["spans"], 1000)}
    no_grid = header | {"spacing": header["spacing"] | {"grid_m": np.inf}}
    for parts in ((header, endless), (no_grid, columns)):
        with pytest.raises(BunrakuError, match="damaged"):
            decode_match(container.pack("match", *parts))
