import DracoPy
import numpy as np
import pytest
from gltf_samples import SQUARE, RandomRig, Sample, draco_sample, png

from bunraku.characters.gltf import document, read_gltf
from bunraku.motion import BunrakuError

WHOLE = RandomRig(0).sample.glb()


def refusal(path):
    with pytest.raises(BunrakuError) as caught:
        read_gltf(path)
    assert path.name in str(caught.value)
    return str(caught.value).replace(str(path), "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (png(), "neither GLB nor glTF"),
        (b"v 0 0 0\n", "neither GLB nor glTF"),
        (b'{"name": "a package"}', "neither GLB nor glTF"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b'{"asset": {"version": "2.0"}, "nod', "cut off"),
        (b'{"asset": ' + b"[" * 200_000, "damaged"),
        (b'{"asset": {"version": "1.0"}}', "version 1.0"),
        (b'{"asset": {"version": "2.0"}}', "no triangles"),
        (WHOLE[:10], "cut off"),
        (WHOLE[:-1], "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_empty_mislabelled_and_cut_off_files(tmp_path, content, cause):
    (tmp_path / "bad.glb").write_bytes(content)
    assert cause in refusal(tmp_path / "bad.glb")


def test_an_oversized_file_is_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(document, "MAX_FILE_BYTES", len(WHOLE) - 1)
    (tmp_path / "big.glb").write_bytes(WHOLE)
    assert "over the limit" in refusal(tmp_path / "big.glb")


def test_buffers_that_are_missing_short_or_outside(tmp_path):
    sample, folder = RandomRig(0).sample, tmp_path / "model"
    folder.mkdir()
    (tmp_path / "outside.bin").write_bytes(sample.binary)
    (folder / "short.bin").write_bytes(sample.binary[:-4])
    for uri, cause in {
        "no.bin": "missing",
        "short.bin": "cut off",
        "../outside.bin": "leaves",
    }.items():
        assert cause in refusal(sample.save(folder / "a.gltf", uri))


@pytest.mark.parametrize(
    ("kind", "index", "change", "cause"),
    [
        ("accessors", 0, {"count": 10**12}, "over the limit"),
        ("accessors", 0, {"count": 4}, "does not hold"),
        ("accessors", 0, {"count": -3}, "whole number"),
        ("accessors", 0, {"count": 2}, "outside 0 to 1"),
        ("nodes", 0, {"children": [0]}, "cycle"),
        ("nodes", 0, {"mesh": -1}, "meshes[-1]"),
        ("nodes", 0, {"scale": [float("nan"), 1, 1]}, "finite"),
        ("nodes", 0, {"scale": [1e300, 1, 1]}, "beyond"),
    ],
)
def test_lying_fields(tmp_path, kind, index, change, cause):
    sample = Sample()
    sample.show(sample.primitive(indices=[0, 1, 2]))
    sample.json[kind][index] |= change
    assert cause in refusal(sample.save(tmp_path / "bad.glb"))


@pytest.mark.parametrize(
    ("times", "value", "cause"),
    [([0, 1e9], 0, "lasts 1e+09 s"), ([1, 0], 0, "backwards"), ([0, 1], np.nan, "NaN")],
)
def test_absurd_animations(tmp_path, times, value, cause):
    sample = Sample()
    sample.animate({(sample.show(), "translation"): (times, np.full((2, 3), value))})
    assert cause in refusal(sample.save(tmp_path / "bad.glb"))


def test_small_files_that_would_unfold_into_huge_ones(tmp_path):
    sample = Sample()
    sample.show(
        sample.primitive(sample.add("accessors", componentType=5126, count=90_000, type="VEC3"))
    )
    sample.json["nodes"] *= 1000
    assert "vertices are over the limit" in refusal(sample.save(tmp_path / "instances.glb"))

    sample = Sample()
    zeros = sample.add("accessors", componentType=5126, count=10**10, type="VEC3")
    sample.show(sample.primitive(attributes={"NORMAL": zeros}))
    assert "over the limit" in refusal(sample.save(tmp_path / "zeros.glb"))


def test_an_unsupported_required_extension_is_named(tmp_path):
    sample = Sample()
    sample.show()
    sample.json["extensionsUsed"] = ["ACME_springs"]
    read_gltf(sample.save(tmp_path / "optional.glb"))
    sample.json["extensionsRequired"] = ["ACME_springs"]
    assert "'ACME_springs'" in refusal(sample.save(tmp_path / "required.glb"))


def test_draco_streams_that_lie_or_end_early(tmp_path):
    packed = DracoPy.encode(SQUARE, np.array([[0, 1, 2], [2, 1, 3]]), preserve_order=True)
    lying = packed[:11] + b"\xff\xff\xff\x7f" + packed[12:]
    assert "triangles are over the limit" in refusal(draco_sample(lying).save(tmp_path / "a.glb"))
    for size in range(1, len(packed) - 1, 3):
        assert "Draco" in refusal(draco_sample(packed[:size]).save(tmp_path / "a.glb"))
