import subprocess
import sys
import warnings

import numpy as np
import pytest
from motion_samples import AMC, ASF, BVH, FILES

from bunraku.capture import MOTION_SUFFIXES, read_motion
from bunraku.capture.formats import limits
from bunraku.motion import BunrakuError, BunrakuWarning


def attempt(folder, name, content):
    """The motion or None if it is refused, and whether the user was told anything."""
    (folder / "a.asf").write_text(ASF)
    (folder / "a.amc").write_text(AMC)
    (folder / name).write_bytes(content)
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always", BunrakuWarning)
        try:
            return read_motion(folder / name.replace(".asf", ".amc")), bool(said)
        except BunrakuError as error:
            assert str(folder) in str(error)
            return None, True


@pytest.mark.parametrize("name", [name for name in FILES if not name.endswith((".amc", ".asf"))])
def test_a_cut_never_passes_in_silence(folder, name):
    whole = FILES[name]
    for end in [*range(1, len(whole) - 60, 37), *range(len(whole) - 60, len(whole) - 1)]:
        # Nexus states no count, so a cut between two rows leaves a whole, shorter export.
        between_rows = name == "nexus.csv" and whole[:end].endswith(b"\n")
        assert attempt(folder, name, whole[:end])[1] or between_rows, whole[:end][-40:]


@pytest.mark.parametrize("suffix", MOTION_SUFFIXES)
def test_empty_and_mislabelled_files_are_refused(folder, suffix):
    foreign = FILES["a.bvh" if suffix != ".bvh" else "a.c3d"]
    for content in (b"", np.random.default_rng(0).bytes(5000), b"item,price\ntea,3\n", foreign):
        assert attempt(folder, f"bad{suffix}", content)[0] is None


@pytest.mark.parametrize("suffix", [".c3d", ".trc"])
def test_an_oversized_file_is_refused_unread(tmp_path, suffix):
    with (path := tmp_path / f"huge{suffix}").open("wb") as file:
        file.truncate(limits.MAX_C3D_BYTES + 1)
    with pytest.raises(BunrakuError, match="over the limit"):
        read_motion(path)


def test_counts_that_lie_take_no_memory(saved):
    with pytest.warns(BunrakuWarning, match="3 whole frames of the 999,999,999,999"):
        read_motion(saved("a.bvh", BVH.replace("Frames: 3", "Frames: 999999999999")))
    joints = "JOINT j\n{\n}\n" * 5000
    wide = f"ROOT r\n{{\nCHANNELS 1 Xposition\n{joints}}}\nMOTION\nFrames: 1\nFrame Time: 1\n"
    with pytest.raises(BunrakuError, match="over the limit"):
        read_motion(saved("b.bvh", wide + "1\n" * 10_000))
    header = "Trajectories\n100\n,,A\nFrame,Sub Frame" + ",X,Y,Z" * 5000 + "\n"
    with pytest.raises(BunrakuError, match="over the limit"):
        read_motion(saved("c.csv", header + "1,0\n" * 10_000))


@pytest.mark.parametrize("options", [{"up": "w"}, {"units": "furlong"}, {"units": "-1"}])
def test_bad_overrides_are_refused(saved, options):
    with pytest.raises(BunrakuError, match="Use "):
        read_motion(saved("a.bvh", BVH), **options)


def test_importing_loads_no_heavy_library():
    code = "import sys, bunraku.capture; sys.exit(bool({'scipy', 'numba'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True)
