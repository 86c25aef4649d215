"""A character together with what a performer taught it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..capture.tracking import TrackingSettings
from ..characters.character import Mesh
from ..motion.arrays import Floats
from .gaits.gestures import Gesture, learn_gesture
from .latent import LatentVolume, spread_out
from .lesson import Lesson
from .posing import Pose
from .reading.features import Features, group_by_part
from .reading.pose_map import PoseMap, fit_pose_map, measure_pair
from .repertoire import Repertoire

KEYS_OF_A_MOTION = 4


@dataclass(frozen=True, eq=False)
class Puppet:
    """Made by `teach` or `load_puppet`, and played by a `Puppeteer`."""

    repertoire: Repertoire
    lesson: Lesson = field(default_factory=Lesson)

    @property
    def name(self) -> str:
        return self.repertoire.name

    @property
    def taught(self) -> bool:
        return bool(self.lesson.pairs)

    @property
    def floor(self) -> float:
        return self.repertoire.global_motion.floor

    @property
    def followed(self) -> str:
        """The parts that it was taught with, in words."""
        parts = group_by_part(tuple(self.lesson.names[at] for at in self.features.used))
        return " and ".join(f"the {part.replace('_', ' ')}" for part in parts)

    @property
    def mesh(self) -> Mesh:
        """As it is displayed, in the rest pose."""
        return self.repertoire.mesh

    def vertices(self, pose: Pose) -> Floats:
        """Those of `mesh`, (V, 3) float32, in a pose of this puppet, without its travel."""
        return self.repertoire.vertices(pose.latent)

    def tracked(self, tracking: TrackingSettings) -> Puppet:
        """The same puppet, knowing how the pictures that taught it were tracked."""
        return Puppet(self.repertoire, replace(self.lesson, tracking=tracking))

    def named(self, name: str) -> Puppet:
        return (
            self if name == self.name else Puppet(replace(self.repertoire, name=name), self.lesson)
        )

    @cached_property
    def features(self) -> Features:
        return self.lesson.features()

    @cached_property
    def pose_map(self) -> PoseMap:
        return fit_pose_map(self.lesson, self.features)

    @cached_property
    def gestures(self) -> tuple[Gesture, ...]:
        features, rest = self.features, self.lesson.pairs[0].latents[0]
        return tuple(
            learn_gesture(measure_pair(pair, features), pair.step_s, pair.latents - rest)
            for pair in self.lesson.pairs
            if pair.kind == "cycle"
        )

    @cached_property
    def volume(self) -> LatentVolume:
        """The character's latent volume, with room for the taught poses to superpose."""
        keys = [p.latents[spread_out(p.latents, KEYS_OF_A_MOTION)] for p in self.lesson.pairs]
        rest, *poses = np.concatenate(keys)
        return self.repertoire.volume.with_sums(self.repertoire.examples, rest, np.array(poses))
