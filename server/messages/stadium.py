"""What the stadium is told about its players. See docs/reference/stadium.md."""

from __future__ import annotations

from pydantic import BaseModel


class CapturedMove(BaseModel):
    """A lab's clip on the built-in human, on the spot and facing +Z."""

    name: str
    rate: float
    moment_s: float
    left: bool
    rotations: list[float]  # (frames, joints, 4), xyzw, each in its parent's frame.
    heights: list[float]  # Of the hips, in each frame.


class Expression(BaseModel):
    """A mix of action units, as weights of ARKit's morph targets."""

    name: str
    shapes: list[str]
    weights: list[float]


class Wardrobe(BaseModel):
    expressions: list[Expression]
    moves: list[CapturedMove]
    heads: list[str]  # Each is at /stadium/heads/NAME.
    faults: list[str]  # Why a file of the show's was left out.
