"""Run the live path over a whole take."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...motion import Frame, Take
from ...motion.arrays import present
from ...motion.errors import warn
from ...motion.filters import DEFAULT_PROMPTNESS
from ..avatars.avatar import Avatar
from ..avatars.expression import Expression
from ..avatars.player import AvatarPlayer
from ..mesh_repertoire import MeshRepertoire
from ..puppet import Puppet
from ..puppeteer import Puppeteer
from ..retarget import Humanoid, retarget_take
from ..rig_repertoire import RigRepertoire
from ..rig_shape import carried, carrying_roots, stacked
from ..smoothing import Smoother
from .mesh_performance import MeshPerformance
from .performance import Performance
from .rig_performance import RigPerformance


def animate(
    take: Take,
    puppet: Puppet | Avatar,
    *,
    smoothing: bool = True,
    promptness: float = DEFAULT_PROMPTNESS,
) -> Performance:
    """Play a puppet or an avatar with every frame of `take`.

    Args:
        smoothing: Whether to filter the points, hold those that go missing and blend after a loss.
        promptness: Of the filter, from 0, the steadiest, to 1.
    """
    frames = _frames(take, promptness if smoothing else 1.0)
    if isinstance(puppet, Avatar):
        return _animate_avatar(take, list(frames), puppet)
    puppeteer, repertoire = Puppeteer(puppet, soften=smoothing), puppet.repertoire
    latents = np.empty((len(take), len(repertoire.rest)))
    translation, confidence = np.zeros((len(take), 3)), np.empty(len(take))
    for index, pose in enumerate(map(puppeteer.step, frames)):
        latents[index], confidence[index] = pose.latent, pose.confidence
        translation[index, ::2] = pose.travel
    if not confidence.any():
        message = f"{puppet.name} follows {puppet.followed}, which the take never shows."
        warn(message)
    if isinstance(repertoire, MeshRepertoire):
        return MeshPerformance(take.rate, translation, confidence, repertoire, latents)
    assert isinstance(repertoire, RigRepertoire)
    shapes, rig = [repertoire.shape(latent) for latent in latents], repertoire.rig
    shifts = translation + [shape.shift for shape in shapes]
    poses = carried(stacked([shape.pose for shape in shapes]), carrying_roots(rig), shifts)
    return RigPerformance(take.rate, translation, confidence, rig, poses)


def _animate_avatar(take: Take, frames: list[Frame], avatar: Avatar) -> RigPerformance:
    """A humanoid's feet are planted with the whole take in view, unless it was recentred live."""
    body, rig, translation = avatar.body, avatar.rig, np.zeros((len(take), 3))
    face_alone = take.weights is not None and not present(take.points).any()
    if isinstance(body, Humanoid) and not take.neutrals and not face_alone:
        poses = retarget_take(replace(take, points=np.array([f.points for f in frames])), body)
        if avatar.face:
            poses = replace(poses, weights=np.array([*map(Expression(avatar.face).step, frames)]))
    else:
        played = map(AvatarPlayer(avatar).step, frames)
        poses = stacked([pose.rig_pose for pose in played if pose.rig_pose])
    scale, confidence = 1.0, present(take.points).any(axis=1).astype(float)
    if isinstance(body, Humanoid):
        scale, translation[:, ::2] = (
            body.metres_per_unit,
            rig.world(poses)[:, body.roles["hips"], :3:2, 3],
        )
    return RigPerformance(take.rate, translation, confidence, rig, poses, scale)


def _frames(take: Take, promptness: float) -> Iterator[Frame]:
    return map(Smoother(promptness).step, map(take.frame, range(len(take))))
