"""A tube with a few animations, and the demo performer to teach it. Quick enough for any test."""

import functools

import numpy as np
from small_show import bar

from bunraku.characters.cast.performer import RATE, Controls, perform
from bunraku.characters.character import Animation, Character, Mesh
from bunraku.mapping import Puppeteer, teach
from bunraku.motion import Take

WAG = 24


def _animation(name, frames, pose):
    return Animation(name, frames, lambda at: np.array([pose(f) for f in at], np.float32))


def _swollen(amount):
    vertices = bar()[0]
    vertices[:, ::2] *= 1 + amount * np.sin(np.pi * vertices[:, 1:2])
    return vertices


def _circling(frame):
    """The middle of the tube goes round, and its ends stay."""
    vertices, angle = bar()[0], 2 * np.pi * frame / WAG
    vertices[:, ::2] += 0.1 * np.sin(np.pi * vertices[:, 1:2]) * [np.cos(angle), np.sin(angle)]
    return vertices


def tube():
    vertices, faces = bar()
    animations = (
        _animation("idle", 1, lambda _: vertices),
        _animation("bow", 11, lambda frame: bar(forward=frame / 10)[0]),
        _animation("lean", 11, lambda frame: bar(sideways=frame / 10)[0]),
        _animation("swell", 11, lambda frame: _swollen(frame / 20)),
        _animation("walk", WAG + 1, _circling),
    )
    return Character("tube", Mesh(vertices.astype(np.float32), faces.astype(np.int32)), animations)


def acting(seconds, rate=RATE, **controls):
    """The demo performer, with each control a number or a function of time."""
    t = np.arange(round(seconds * rate)) / rate
    values = {name: controls.get(name, 0) for name in ("walk", "cycles", "arms", "bow", "lean")}
    take = perform(Controls(**{k: v(t) if callable(v) else v + 0 * t for k, v in values.items()}))
    return Take(take.points, take.names, rate, links=take.links)


def pose(**controls):
    return acting(1 / RATE, **controls).points[0]


def joined(*takes):
    first = takes[0]
    return Take(
        np.concatenate([each.points for each in takes]), first.names, first.rate, links=first.links
    )


def lesson():
    """Rest, bow, lean and arms for 10 frames each, and from frame 40 three cycles of marching."""
    held = [acting(10 / RATE, **each) for each in ({}, {"bow": 1}, {"lean": 1}, {"arms": 1})]
    return joined(*held, acting(3, walk=1, cycles=lambda t: t))


POSES = [(5, "idle:0"), (15, "bow:10"), (25, "lean:10"), (35, "swell:10")]
MARCH = range(40, 220)


@functools.cache
def posed_tube():
    return teach(lesson(), tube(), POSES)


@functools.cache
def marching_tube():
    return teach(lesson(), tube(), POSES, cycles=[(MARCH, "walk")])


def play(puppet, take, watch=lambda puppeteer, pose: pose.latent):
    puppeteer = Puppeteer(puppet)
    return np.array([watch(puppeteer, puppeteer.step(take.frame(i))) for i in range(len(take))])
