"""Compile or load the kernels that a character will need, before an audience waits for them."""

from __future__ import annotations

import numpy as np

from ..characters.cast import demo_lesson
from ..motion import Frame
from .avatars.avatar import Avatar
from .avatars.player import AvatarPlayer
from .gaits.gestures import learn_gesture
from .gaits.rhythm import Listener
from .posing import Poser
from .puppet import Puppet
from .puppeteer import Puppeteer
from .reading.alignment import learn_alignment


def warm_up(puppet: Puppet | Avatar) -> None:
    if isinstance(puppet, Avatar):
        player, take = AvatarPlayer(puppet), demo_lesson()
        for index in range(2):
            player.step(take.frame(index))
        return
    if puppet.taught:
        lesson = puppet.lesson
        Puppeteer(puppet).step(Frame(0.0, lesson.pairs[0].points[-1], lesson.names))
        return
    Poser(puppet.repertoire).pose(puppet.repertoire.rest, 1.0, 0.0)
    learn_alignment(np.eye(3), np.eye(3)[None])  # It is about to be taught.
    circle = np.sin(np.arange(40)[:, None] / 2 + [0, 1])
    Listener(learn_gesture(circle, 0.1, circle)).hear(np.zeros(2), 0.1)
