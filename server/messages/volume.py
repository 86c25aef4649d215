"""The JSON of the cameras on the Lab page. See docs/reference/lab.md."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, Field

RigGrade = Literal["pass", "weak", "fail"]
Point = tuple[float, float, float]


class RigCamera(BaseModel):
    """One camera of the rig in use."""

    name: str
    size: tuple[int, int]
    position: Point | None  # Null until it is calibrated.
    corners: list[Point]  # Of its picture, a metre ahead, clockwise from the top left.
    masks: list[tuple[int, int]]


class CameraVerdict(BaseModel):
    """How well one camera fits. A figure that could not be measured is null."""

    name: str
    verdict: RigGrade
    error_px: float | None
    length_error_mm: float | None
    coverage: float
    grid: list[list[int]]  # Sightings in each cell of its picture, in rows from the top.


class RigVerdict(BaseModel):
    """The last calibration. One that failed is neither used nor saved."""

    verdict: RigGrade
    error_px: float | None
    length_error_mm: float | None
    l_frame_m: tuple[float, float] | None
    cameras: list[CameraVerdict]
    advice: list[str]


class UsableVolume(BaseModel):
    """The cubes in which a marker is measured to 3 mm."""

    cell_m: float
    cubic_metres: float
    centres: list[Point]


class VolumeState(BaseModel):
    """The answer of GET /api/volume."""

    revision: int
    sees: Literal["markers", "body"] | None  # Null if no performer's source is `cameras:`.
    scene: str | None  # What is in the simulated volume. Null if the cameras are real.
    doing: Literal["masking", "waving", "flooring"] | None
    masked: bool
    calibrated: bool
    has_floor: bool
    cameras: list[RigCamera]
    problem: str  # Why pictures are missing, or empty.
    bumped: list[str]
    recovery: str  # What was last found of a bumped camera, or empty.
    report: RigVerdict | None
    usable: UsableVolume | None
    rig: str | None  # The saved rig that is in use.
    rigs: list[str]  # The newest first.
    dropped: list[str]  # Image points and videos that wait to be calibrated from.


class CameraGlimpse(BaseModel):
    """What one camera sees now."""

    blobs: list[tuple[int, int]]
    residual_px: float | None
    grid: list[list[int]]  # As in CameraVerdict, while the wand is waved. Otherwise empty.


class Glimpse(BaseModel):
    """On /ws/volume."""

    revision: int  # When it changes, so has the VolumeState.
    cameras: dict[str, CameraGlimpse]


class RigChoice(BaseModel):
    """The body of POST /api/volume/wand/calibration and /files/calibration."""

    length_m: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    refine: Literal["none", "focal", "distortion", "all"] | None = None
    board: str | None = None
    floor_frame: Annotated[int, Field(ge=0, lt=10**9)] | None = None


class DeviceChoice(BaseModel):
    """The body of PUT /api/volume/devices."""

    performer: int
    sees: Literal["markers", "body"]
    devices: dict[str, Annotated[int, Field(ge=0, lt=100)]]  # By the camera's name.
