"""Small motions and motion files, made without the product's writers."""

import struct

import numpy as np

from bunraku.motion import Take

# A person standing at the origin: metres, Y up.
BODY = {
    "Head": (0.0, 1.7, 0.02),
    "LeftShoulder": (0.2, 1.45, -0.03),
    "RightShoulder": (-0.2, 1.45, -0.03),
    "LeftHand": (0.45, 0.95, 0.15),
    "RightHand": (-0.45, 0.95, 0.15),
    "Hips": (0.0, 0.95, -0.12),
    "LeftKnee": (0.12, 0.5, 0.06),
    "RightKnee": (-0.12, 0.5, 0.06),
    "LeftFoot": (0.12, 0.04, 0.1),
    "RightFoot": (-0.12, 0.04, 0.1),
}


def walk(frames=12, rate=100.0):
    """A take of the body drifting forward, with a little noise."""
    noise = np.random.default_rng(0).normal(0, 0.003, (frames, len(BODY), 3))
    drift = np.linspace(0, 0.3, frames)[:, None, None] * [0, 0, 1]
    return Take(np.array(list(BODY.values())) + drift + noise, tuple(BODY), rate)


def z_up_mm(points):
    """Metres with Y up, as a lab stores them."""
    return points[..., [0, 2, 1]] * [1000, -1000, 1000]


def c3d_bytes(points, names, *, processor=84, scale=-1.0, rate=100.0, last=None, parameters=None):
    """A C3D file of `points` (T, P, 3) in millimetres. A parameter set to None is left out."""
    order = ">" if processor == 86 else "<"

    def floats(values):
        values = np.asarray(values, float).ravel()
        if processor == 85:
            return (values * 4).astype("<f4").view("<u2").reshape(-1, 2)[:, ::-1].tobytes()
        return values.astype(order + "f4").tobytes()

    def words(values):
        return np.asarray(values).astype(np.int64).astype(order + "i2").tobytes()

    def record(name, group, body):
        return struct.pack("bb", len(name), group) + name.encode() + words([len(body) + 2]) + body

    frames, count, _ = points.shape
    wanted = {"POINT:USED": count, "POINT:RATE": rate, "POINT:SCALE": scale, "POINT:UNITS": ["mm"]}
    for part, start in enumerate(range(0, count, 255)):
        wanted[f"POINT:LABELS{part + 1 if part else ''}"] = list(names[start : start + 255])
    section, groups = bytes([1, 80, 0, processor]), []
    for key, value in (wanted | (parameters or {})).items():
        if value is None:
            continue
        group, name = key.split(":")
        if group not in groups:
            groups.append(group)
            section += record(group, -len(groups), b"\0")
        array = np.asarray(value)
        if array.dtype.kind == "U":
            width = max(1, *map(len, value))
            body = (
                bytes([255, 2, width, len(value)]) + "".join(v.ljust(width) for v in value).encode()
            )
        else:
            code, data = (4, floats(array)) if array.dtype.kind == "f" else (2, words(array))
            body = bytes([code, array.ndim, *array.shape[::-1]]) + data
        section += record(name, groups.index(group) + 1, body + b"\0")
    section += bytes(512 - len(section) % 512)

    missing = np.isnan(points).any(axis=-1, keepdims=True)
    samples = np.where(missing, 0, points if scale < 0 else np.round(points / scale))
    samples = np.concatenate([samples, np.where(missing, -1, 0)], axis=-1)
    header = bytes([2, 80]) + words([count, 0, 1, frames if last is None else last, 0])
    header += floats([scale]) + words([2 + len(section) // 512, 0]) + floats([rate])
    return header.ljust(512, b"\0") + section + (floats if scale < 0 else words)(samples)


def _numbers(frame):
    return ["" if np.isnan(value) else f"{value:.4f}" for value in frame.ravel()]


def _spread(names):
    return [cell for name in names for cell in (name, "", "")]


def trc_rows(take):
    count = len(take.names)
    return [
        ["PathFileType", "4", "(X/Y/Z)", "walk"],
        ["DataRate", "CameraRate", "NumFrames", "NumMarkers", "Units"],
        [f"{take.rate:.2f}", f"{take.rate:.2f}", str(len(take)), str(count), "mm"],
        ["Frame#", "Time", *_spread(take.names)],
        ["", "", *(f"{axis}{n + 1}" for n in range(count) for axis in "XYZ")],
        [],
        *(
            [str(t + 1), f"{t / take.rate:.3f}", *_numbers(p)]
            for t, p in enumerate(take.points * 1e3)
        ),
    ]


def nexus_rows(take):
    return [
        ["Trajectories"],
        [f"{take.rate:g}"],
        ["", "", *_spread(take.names)],
        ["Frame", "Sub Frame", *"XYZ" * len(take.names)],
        ["", "", *["mm"] * 3 * len(take.names)],
        *([str(t + 1), "0", *_numbers(p)] for t, p in enumerate(z_up_mm(take.points))),
    ]


def motive_rows(take):
    columns = 3 * len(take.names)
    settings = {
        "Format Version": "1.23",
        "Export Frame Rate": f"{take.rate:.6f}",
        "Total Exported Frames": str(len(take)),
        "Length Units": "Centimeters",
    }
    return [
        [cell for pair in settings.items() for cell in pair],
        [],
        ["", "Type", *["Marker"] * columns],
        ["", "Name", *(name for name in take.names for _ in "XYZ")],
        ["", "ID", *["1F"] * columns],
        ["", "", *["Position"] * columns],
        ["Frame", "Time (Seconds)", *"XYZ" * len(take.names)],
        *([str(t), f"{t / take.rate:.3f}", *_numbers(p)] for t, p in enumerate(take.points * 100)),
    ]


def qualisys_rows(take):
    return [
        ["NO_OF_FRAMES", str(len(take))],
        ["NO_OF_MARKERS", str(len(take.names))],
        ["FREQUENCY", f"{take.rate:g}"],
        ["TIME_STAMP", "2020-01-02, 03:04:05"],
        ["DATA_INCLUDED", "3D"],
        ["MARKER_NAMES", *take.names],
        *(_numbers(p) for p in z_up_mm(take.points)),
    ]


# Each table's file name, with its rows and its usual delimiter.
TABLES = {
    "walk.trc": (trc_rows, "\t"),
    "nexus.csv": (nexus_rows, ","),
    "motive.csv": (motive_rows, ","),
    "qualisys.tsv": (qualisys_rows, "\t"),
}


def joined(rows, delimiter):
    return "".join(delimiter.join(row) + "\n" for row in rows)


def table_text(name, take):
    rows, delimiter = TABLES[name]
    return joined(rows(take), delimiter)


BVH = """\
HIERARCHY
ROOT Hips
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Left Foot
  {
    OFFSET 10 -90 0
    CHANNELS 3 Xrotation Yrotation Zrotation
    End Site
    {
      OFFSET 0 0 20
    }
  }
  JOINT Left Arm
  {
    OFFSET 20 50 0
    CHANNELS 3 Zrotation Yrotation Xrotation
    JOINT Left Arm Tip
    {
      OFFSET 55 0 0
      CHANNELS 0
    }
  }
}
MOTION
Frames: 3
Frame Time: 0.033333
0.00 95.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00
10.00 95.00 0.00 0.00 0.00 90.00 5.00 6.00 7.00 90.00 0.00 0.00
20.00 96.00 3.00 10.00 20.00 30.00 15.00 25.00 35.00 -40.00 50.00 60.25
"""

ASF = """\
# A leg and a back.
:version 1.10
:units
  length 0.45
  angle deg
:root
  order TX TY TZ RX RY RZ
  axis XYZ
  position 0 0 0
  orientation 0 0 0
:bonedata
  begin
    name thigh
    direction 0 -1 0
    length 8
    axis 0 0 20 XYZ
    dof rx ry rz
    limits (-160.0 20.0)
           (-70.0 70.0)
           (-60.0 70.0)
  end
  begin
    name shin
    direction 0 -1 0
    length 7.5
    axis 0 0 0 XYZ
    dof rx
  end
  begin
    name back
    direction 0 1 0
    length 9
    axis 0 0 0 XYZ
  end
:hierarchy
  begin
    root thigh back
    thigh shin
  end
"""

AMC = """\
:FULLY-SPECIFIED
:DEGREES
1
root 0.0 16.0 0.0 0.0 0.0 0.0
thigh 0.0 0.0 0.0
shin 0.125
2
root 1.0 16.5 2.0 10.0 20.0 30.0
thigh -40.0 15.0 5.0
shin 35.125
"""


SMALL = walk(6).select([0, 5, 8])
EXTRAS = {
    "POINT:FRAMES": 6,
    "TRIAL:ACTUAL_START_FIELD": [1.0, 0.0],
    "TRIAL:ACTUAL_END_FIELD": [6, 0],
    "EVENT:USED": 1,
    "EVENT:TIMES": [[0.0, 0.02]],
    "EVENT:LABELS": ["Start"],
    "TIMECODE:RATE": 25,
    "TIMECODE:TIMECODES": [[1, 2, 3, 4]],
}
FILES = {name: table_text(name, SMALL).encode() for name in TABLES} | {
    "a.c3d": c3d_bytes(z_up_mm(SMALL.points), SMALL.names, parameters=EXTRAS),
    "dec.c3d": c3d_bytes(z_up_mm(SMALL.points), SMALL.names, processor=85, scale=0.1),
    "a.bvh": BVH.encode(),
    "a.amc": AMC.encode(),
    "a.asf": ASF.encode(),
}
