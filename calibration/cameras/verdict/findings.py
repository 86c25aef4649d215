"""A calibration with its figures, its faults and their remedies."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from ..camera import Rig

Grade = Literal["pass", "weak", "fail"]
_GRADES: tuple[Grade, ...] = ("pass", "weak", "fail")


@dataclass(frozen=True)
class Finding:
    """A fault and what to do about it, in a sentence or two. It names the cameras at fault."""

    grade: Grade
    advice: str
    cameras: tuple[str, ...] = ()


@dataclass(frozen=True)
class CameraFigures:
    """A figure that could not be measured is NaN.

    Attributes:
        frames: In which its sightings were used.
        used: The share of its sightings that agree with the rig.
        error_px: The median distance from a sighting to the fitted target.
        length_error_mm: The median, over the frames that it saw and that the fit left out.
        coverage: The share of the cells of `grid` that hold a sighting.
        grid: Sightings in each cell of its picture, in rows from the top.
    """

    name: str
    frames: int
    used: float
    error_px: float
    length_error_mm: float
    coverage: float
    grid: list[list[int]]


@dataclass(frozen=True, eq=False)
class Calibration:
    """Attributes:
    error_px: The median over all cameras.
    length_error_mm, length_error_95_mm: The median and the 95th percentile of how far the wand's
        length, or a square's side, is off when triangulated in frames that the fit left out.
    doubt_mm: How much the volume may be bent, given the noise and the views: one standard
        deviation, over the places that the target visited.
    floor: What set the world's axes: "l-frame", "board" or "guess".
    l_frame_m: The lengths of its arms along X and Z, to hold against a tape measure.
    """

    rig: Rig
    cameras: tuple[CameraFigures, ...]
    findings: tuple[Finding, ...]
    error_px: float
    length_error_mm: float = math.nan
    length_error_95_mm: float = math.nan
    doubt_mm: float = math.nan
    floor: str = "guess"
    l_frame_m: tuple[float, float] | None = None

    @property
    def grade(self) -> Grade:
        return _worst(self.findings)

    def grade_of(self, camera: str) -> Grade:
        return _worst(tuple(each for each in self.findings if camera in each.cameras))

    def noting(self, *findings: Finding) -> Calibration:
        return replace(self, findings=(*self.findings, *findings))

    def report(self) -> dict[str, Any]:
        """As JSON takes it, with None for NaN. The gravest advice comes first."""
        cameras = [
            _without_nan(asdict(figures))
            | {"verdict": self.grade_of(figures.name), "position": camera.position.tolist()}
            | {"focal_px": float(camera.focal[0])}
            for figures, camera in zip(self.cameras, self.rig, strict=True)
        ]
        whole = {k: v for k, v in vars(self).items() if k not in ("rig", "cameras", "findings")}
        gravest = sorted(self.findings, key=lambda each: -_GRADES.index(each.grade))
        advice = [each.advice for each in gravest]
        return {"verdict": self.grade, **_without_nan(whole), "cameras": cameras, "advice": advice}


def graded(value: float, weak: float, fail: float) -> Grade:
    """For a figure that should be small. NaN passes: what is missing is a fault of its own."""
    return "fail" if value > fail else "weak" if value > weak else "pass"


def _worst(findings: tuple[Finding, ...]) -> Grade:
    return _GRADES[max((_GRADES.index(each.grade) for each in findings), default=0)]


def _without_nan(fields: dict[str, Any]) -> dict[str, Any]:
    return {
        key: None if isinstance(value, float) and not math.isfinite(value) else value
        for key, value in fields.items()
    }
