"""Nameless markers take over a player."""

import time

import httpx
import numpy as np
import pytest
from running import running
from scipy.spatial.transform import Rotation
from subject_samples import PARTS, RATE, SET, performer

from bunraku.calibration import save_subject
from bunraku.capture import write_motion
from bunraku.motion import Take
from bunraku.sim.log import decode_match
from bunraku.sim.spells import POSED_JOINTS, TURN_STEP


def kicking():
    """She stands with her arms down, and swings her left leg by 55 degrees every three seconds."""
    rng, t = np.random.default_rng(0), np.arange(3 * RATE) / RATE
    swing = np.radians(55) * np.exp(-(((t - 2) / 0.25) ** 2))
    points = np.tile(SET.points, (len(t), 1, 1))
    for root, limbs, turn in (
        ("leftUpperLeg", ("Leg", "Foot"), swing[:, None] * (-1, 0, 0)),
        ("leftUpperArm", ("Arm", "Hand"), (0, 0, -1.3)),
        ("rightUpperArm", ("Arm", "Hand"), (0, 0, 1.3)),
    ):
        pivot = np.array(PARTS[root][1])
        for at, part in enumerate(SET.carriers):
            if part.startswith(root[:4]) and part.endswith(limbs):
                points[:, at] = pivot + Rotation.from_rotvec(turn).apply(SET.points[at] - pivot)
    shuffled = np.array([rng.permutation(frame) for frame in points])
    names = tuple(f"*{at}" for at in range(len(SET.names)))
    return Take(shuffled + rng.normal(0, 0.0005, points.shape), names, RATE)


@pytest.mark.slow
def test_a_swing_of_raw_markers_kicks_and_is_logged(tmp_path):
    save_subject(performer(), subject := tmp_path / "Ann.subject")
    write_motion(kicking(), raw := tmp_path / "raw.c3d")

    def until(path, condition):
        deadline = time.monotonic() + 300
        while not condition(found := client.get(path).json()):
            assert time.monotonic() < deadline, found
            time.sleep(0.2)

    with (
        running("serve", "--source", raw, "--subject", subject) as server,
        httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client,
    ):
        deadline = time.monotonic() + 300
        client.post("/api/match", json={})
        while client.post("/api/match/seats", json={"performer": 0}).is_error:
            assert time.monotonic() < deadline
            time.sleep(0.2)
        until("/api/match/seats", lambda seats: seats[0]["swings"] >= 2)
        client.delete("/api/match")
        log = decode_match(client.get(client.get("/api/match").json()["kept"][0]).content)
    poses = np.concatenate([each.poses for each in log.spells if each.poses is not None])
    left, right = (
        -np.degrees(TURN_STEP * poses[:, 3 * POSED_JOINTS.index(f"{side}UpLeg")])
        for side in ("Left", "Right")
    )
    assert 35 < np.ptp(left) < 70 and np.ptp(right) < 20
