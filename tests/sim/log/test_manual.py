import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from bunraku.sim.log import load_match, save_match

MANUAL = Path(__file__).parents[3] / "docs/reference/match-log.md"
PRINT = """
const { people, ball } = await readMatch((await import("node:fs")).readFileSync(process.argv[2]));
const axes = (track) => Object.values(track).map((axis) => [...axis]);
console.log(JSON.stringify([people.map(axes), axes(ball)]));
"""
HAS_RAW_DEFLATE = 'new DecompressionStream("deflate-raw")'


def test_the_manuals_javascript_reads_what_python_reads(record, tmp_path):
    node = shutil.which("node")
    if not node or subprocess.run([node, "-e", HAS_RAW_DEFLATE], capture_output=True).returncode:
        pytest.skip("no recent Node")
    script, log = tmp_path / "read.mjs", tmp_path / "a.match"
    (reader,) = re.findall(r"```js\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    script.write_text(reader + PRINT)
    save_match(record, log)
    people, ball = json.loads(subprocess.check_output([node, script, log]))
    back = load_match(log)
    expected = np.concatenate([back.players, back.referee[:, None]], axis=1)
    np.testing.assert_allclose(np.array(people, float).transpose(2, 0, 1), expected, atol=1e-4)
    np.testing.assert_allclose(np.array(ball).T, back.ball, atol=1e-4)
