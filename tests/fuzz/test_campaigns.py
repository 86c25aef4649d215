import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
MISBEHAVING = """
import ctypes, itertools
from children import in_children
cases = [lambda: ctypes.string_at(0), lambda: sum(itertools.count()), lambda: bytes(2**31), str]
for _, outcome in in_children(lambda number: cases[number](), range(4), cpu_s=0.2):
    print(outcome)
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are those of Linux")


def run(*arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=HERE, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


def test_a_crash_a_hang_and_greed_are_each_reported_and_cost_no_other_case():
    crash, hang, greed, last = run("-c", MISBEHAVING)
    assert (crash, hang, last) == ("killed by SIGSEGV", "out of time", "")
    assert greed.startswith("MemoryError")


@pytest.mark.parametrize(
    ("targets", "cases"), [("light", "20"), pytest.param("heavy", "150", marks=pytest.mark.slow)]
)
def test_damaged_input_is_used_or_refused(targets, cases):
    lines = run("run.py", "--only", targets, "--cases", cases)
    assert lines and all(" 0 faults" in line and ": 0 read" not in line for line in lines), lines
