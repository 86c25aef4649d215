"""The XML calibrations of Qualisys (.qca.txt) and Vicon (.xcp). Both are in millimetres."""

from __future__ import annotations

from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from scipy.spatial.transform import Rotation

from ....motion import BunrakuError
from ....motion.arrays import Floats
from ..camera import Camera
from .stated import Stated

SUBPIXELS = 64  # Qualisys counts in these.
CLOSE_PX = 1.0  # A lens model that is converted no better than this is remarked on.


def parse_xml(text: str) -> Stated:
    if "<!DOCTYPE" in text:  # Its entities can swell without end, and no calibration has one.
        raise BunrakuError("this XML has a DOCTYPE, so it is no calibration. Export it again.")
    try:
        root = ElementTree.fromstring(text)
    except (ElementTree.ParseError, ValueError) as error:
        raise BunrakuError(f"this is not valid XML ({error}). Export the rig again.") from None
    for element in root.iter():
        element.tag = element.tag.lower()
        element.attrib = {key.lower(): value for key, value in element.attrib.items()}
    return _qualisys(root) if root.tag == "calibration" else _vicon(root)


def _qualisys(root: Element) -> Stated:
    stated = Stated("Qualisys", units="mm")  # The lab chooses which axis is up.
    for camera in root.iterfind("cameras/camera"):
        name = camera.get("serial", "").strip()
        pose, lens = camera.find("transform"), camera.find("intrinsic")
        if camera.get("active") == "0" or pose is None or lens is None:
            stated.remarks.append(f"camera '{name}' is not calibrated, and is left out.")
            continue
        films = any(word in camera.get("model", "none").lower() for word in ("video", "none"))
        view = camera.find("fov_video" if films else "fov_marker")
        left, top, right, bottom = _numbers(name, view, 4, "left", "top", "right", "bottom")
        keys = "focalLengthU", "focalLengthV", "centerPointU", "centerPointV"
        fx, fy, cx, cy = _numbers(name, lens, 4, *keys) / SUBPIXELS
        # These act on the plane z = 1, so unlike the lengths they are not in subpixels.
        keys = (f"{kind}Distortion{n}" for kind in ("radial", "tangental") for n in (1, 2))
        lens.attrib.setdefault("radialdistortion3", "0")
        terms = _numbers(name, lens, 5, *keys, "radialDistortion3")
        rows = _numbers(name, pose, 9, *(f"r{row}{column}" for row in "123" for column in "123"))
        turn = rows.reshape(3, 3) * [[1], [-1], [-1]]  # Its cameras look along -z, with y up.
        matrix = np.array([[fx, 0, cx - left], [0, fy, cy - top], [0, 0, 1]])
        size, place = (right - left + 1, bottom - top + 1), _numbers(name, pose, 3, "x", "y", "z")
        stated.cameras.append(Camera(name, size, matrix, terms, turn, -turn @ place))
    return stated


def _vicon(root: Element) -> Stated:
    stated, rough = Stated("Vicon", units="mm"), {}
    for camera in root.iterfind("camera"):
        name = camera.get("deviceid", "").strip()  # USERID is counted anew for video cameras.
        frame = camera.find("keyframes/keyframe")
        if frame is None:
            stated.remarks.append(f"camera '{name}' is not calibrated, and is left out.")
            continue
        camera.attrib.setdefault("pixel_aspect_ratio", "1")
        width, height, aspect = _numbers(name, camera, 3, "SENSOR_SIZE", "PIXEL_ASPECT_RATIO")
        focal, cx, cy = _numbers(name, frame, 3, "FOCAL_LENGTH", "PRINCIPAL_POINT")
        xyzw = _numbers(name, frame, 4, "ORIENTATION")
        if min(focal, aspect, width, height) <= 0 or np.linalg.norm(xyzw) < 0.5:
            raise BunrakuError(f"camera '{name}' has no usable lens or pose. Calibrate it again.")
        reach = max(width, height) / 2  # In the corners, Vicon's own polynomial runs wild.
        focal, terms, off_px = _opencv_lens(focal, _vicon_terms(name, frame), reach)
        if off_px > CLOSE_PX:
            rough[name] = off_px
        matrix = np.array([[focal, 0, cx], [0, focal / aspect, cy], [0, 0, 1]])
        turn, place = Rotation.from_quat(xyzw).as_matrix(), _numbers(name, frame, 3, "POSITION")
        stated.cameras.append(Camera(name, (width, height), matrix, terms, turn, -turn @ place))
    if rough:
        listed = ", ".join(f"{name} by {off_px:.1f} px" for name, off_px in rough.items())
        stated.remarks.append(f"in OpenCV's model some lenses are off, at worst: {listed}.")
    return stated


def _vicon_terms(name: str, frame: Element) -> Floats:
    if "vicon_radial2" in frame.attrib:  # A word and the centre come first.
        frame.set("vicon_radial2", " ".join(frame.attrib["vicon_radial2"].split()[3:]))
        return _numbers(name, frame, 3, "VICON_RADIAL2")
    frame.attrib.setdefault("vicon_radial", "0 0")
    return _numbers(name, frame, 2, "VICON_RADIAL")


def _opencv_lens(focal: float, terms: Floats, reach_px: float) -> tuple[float, Floats, float]:
    """OpenCV's focal length and distortions, and their worst error in pixels.

    Vicon's polynomial takes a radius in the picture to the ideal one, and OpenCV's goes the other
    way, so one is fitted to the other.
    """
    seen = np.linspace(0, reach_px, 200)
    ideal = seen * np.polynomial.polynomial.polyval(seen**2, [1, *terms]) / focal
    powers = ideal[:, None] ** [1, 3, 5, 7]
    if not np.isfinite(powers).all():
        return np.nan, np.zeros(5), 0.0
    weights, errors, fit = np.ones(len(seen)), seen, np.ones(4)
    for _ in range(20):  # Lawson's reweighting, which makes the worst error least.
        fit = np.linalg.lstsq(powers * weights[:, None], seen * weights)[0]
        errors = np.abs(powers @ fit - seen)
        weights *= np.sqrt(errors + 1e-9)
        weights /= weights.max()
    k1, k2, k3 = fit[1:] / fit[0]
    return float(fit[0]), np.array([k1, k2, 0, 0, k3]), float(errors.max())


def _numbers(camera: str, element: Element | None, count: int, *keys: str) -> Floats:
    """All the numbers in these attributes. A Windows in German writes decimal commas."""
    cells = [] if element is None else [element.get(key.lower(), "") for key in keys]
    try:
        values = np.array(" ".join(cells).replace(",", ".").split(), dtype=float)
    except ValueError:
        values = np.empty(0)
    if len(values) != count or not (np.abs(values) < 1e12).all():
        raise BunrakuError(
            f"camera '{camera}' needs {count} numbers in {', '.join(keys)}. Export the rig again."
        )
    return values
