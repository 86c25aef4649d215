"""Points in to one creature's wire bytes out, and what the wire's basis costs in accuracy."""

from __future__ import annotations

import numpy as np
from scipy.spatial.transform import Rotation

from ..characters.cast import demo_performance
from ..mapping import Puppet, animate
from ..mapping.offline.mesh_performance import MeshPerformance
from ..motion import Frame, Take
from ..motion.arrays import Floats
from ..server.demo import demo_puppet
from ..server.performing.pipeline import Pipeline
from ..server.wire import pose_frame
from .figure import Figure, median_ms
from .plain import PlainPuppet

PLAIN = "solved vertices as float32"


def measure() -> list[Figure]:
    puppet, take = demo_puppet("horse"), demo_performance()
    pipeline, plain = Pipeline(0), PlainPuppet(puppet)
    pipeline.recast({0: puppet})

    def ours(frame: Frame) -> bytes:
        blocks = pipeline.step(frame)
        return pose_frame(0, blocks.t, blocks.characters, [blocks.performer])

    def baseline(frame: Frame) -> bytes:
        return plain.vertices(plain.latent(frame.points)).astype("<f4").tobytes()

    frames = [take.frame(at) for at in range(400)]
    ours_ms, plain_ms = median_ms([ours, baseline], frames)
    errors = _wire_errors(puppet, take)
    return [
        Figure(f"{len(take.names)} points to wire bytes", ours_ms, "ms", plain_ms, PLAIN, 0.3),
        Figure("A frame", len(ours(frames[0])), "B", len(baseline(frames[0])), PLAIN, 1024),
        Figure("Wire against the solve, RMS", float(np.sqrt((errors**2).mean())), "% of diagonal"),
        Figure("The same, worst vertex", float(errors.max()), "% of diagonal"),
    ]


def _wire_errors(puppet: Puppet, take: Take) -> Floats:
    played, errors = animate(take, puppet), []
    assert isinstance(played, MeshPerformance)
    repertoire = played.repertoire
    for latent in played.latents[::15]:
        shape = repertoire.basis.shape(latent)
        local = repertoire.basis.local_vertices(shape.coefficients)[repertoire.weld]
        shown = Rotation.from_quat(shape.rotation).apply(local) + shape.shift
        errors.append(np.linalg.norm(shown - repertoire.vertices(latent), axis=1))
    return 100 * np.array(errors) / repertoire.space.surface.size
