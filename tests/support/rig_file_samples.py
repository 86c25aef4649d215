"""One ring of cameras, as each vendor states it."""

import numpy as np
from scipy.spatial.transform import Rotation

from bunraku.calibration.cameras.simulation import ring_rig

RIG = ring_rig(4)
Z_UP_MM = RIG.moved(Rotation.from_euler("x", 90, degrees=True).as_matrix(), np.zeros(3), 1000)
RADIAL = 4e-8, 1e-14, 0


def words(values):
    return " ".join(map(str, np.ravel(values).tolist()))


def qualisys(rig=Z_UP_MM):
    def camera(c):
        rows = (c.rotation * [[1], [-1], [-1]]).ravel()
        pose = zip([f"r{a}{b}" for a in "123" for b in "123"], rows, strict=True)
        pose = dict(pose) | dict(zip("xyz", c.position, strict=True))
        keys = [key + axis for key in ("focalLength", "centerPoint") for axis in "UV"]
        keys += [f"{kind}Distortion{n}" for kind in ("radial", "tangental") for n in "12"]
        values = [*64 * c.focal, *64 * (c.centre + np.array([16, 0])), *c.distortions[:4]]
        lens = dict(zip(keys, values, strict=True))
        pose, lens = (" ".join(f'{k}="{v}"' for k, v in each.items()) for each in (pose, lens))
        view = '<fov_video left="16" top="0" right="1935" bottom="1079"/>'
        head = f'<camera active="1" model="Miqus Video" serial="{c.name}">'
        return f"{head}{view}<transform {pose}/><intrinsic {lens}/></camera>"

    return f"<calibration><cameras>{''.join(map(camera, rig))}</cameras></calibration>"


def vicon(rig=Z_UP_MM):
    cameras = (
        f'<Camera DEVICEID="{c.name}" SENSOR_SIZE="1920 1080"><KeyFrames><KeyFrame '
        f'FOCAL_LENGTH="1200" PRINCIPAL_POINT="950 550" POSITION="{words(c.position)}" '
        f'ORIENTATION="{words(Rotation.from_matrix(c.rotation.copy()).as_quat())}" '
        f'VICON_RADIAL2="Vicon3Parameter 950 550 {words(RADIAL)}"/></KeyFrames></Camera>'
        for c in rig
    )
    return f'<?xml version="1.0" encoding="UTF-8"?><Cameras>{"".join(cameras)}</Cameras>'


def table(camera):
    keys = ("matrix", "distortions", "rotation", "translation")
    return {"size": list(camera.size)} | {key: getattr(camera, key).tolist() for key in keys}
