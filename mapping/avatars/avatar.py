"""A character that needs no teaching: a humanoid, a head, or a prop that nods as a whole."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from ...characters.face import Face, find_face
from ...characters.rig import Rig
from ...motion import BunrakuError
from ..retarget import Humanoid, find_humanoid
from ..rig_shape import Channels
from .nodding import Neck


@dataclass(frozen=True, eq=False)
class Avatar:
    """Played by an `AvatarPlayer`.

    Attributes:
        body: The humanoid, or else the joint that follows the performer's head.
    """

    name: str
    rig: Rig
    body: Humanoid | Neck
    face: Face | None

    @classmethod
    def of(cls, rig: Rig, *, props: bool = False) -> Avatar:
        """Raises a BunrakuError for what is neither humanoid nor a face, unless `props` will do."""
        face = find_face(rig)
        try:
            body = find_humanoid(rig)
        except BunrakuError:
            if not props and (face is None or rig.clips):  # A creature with a face is a puppet.
                raise
            body = Neck.of(rig)
        return cls(rig.name, rig, body, face)

    @property
    def kind(self) -> Literal["humanoid", "head", "prop"]:
        return "humanoid" if isinstance(self.body, Humanoid) else "head" if self.face else "prop"

    @property
    def floor(self) -> float:
        return 0.0 if self.kind == "humanoid" else float(self.rig.vertices[:, 1].min())

    @cached_property
    def channels(self) -> Channels:
        morphing = self.face.morphs if self.face else np.empty(0, int)
        return Channels(self.body.turning, self.body.sliding, morphing)

    def named(self, name: str) -> Avatar:
        return replace(self, name=name)
