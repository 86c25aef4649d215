"""A clip to play when a constraint breaks, blended in from the plan and out into a new one."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...motion import BunrakuError, Clip, Take
from ...motion.arrays import Floats
from ...motion.chaining.conforming import yawed
from ...motion.rotations import multiply, rotate
from .blending import Blender, Run, alignment
from .body import Body
from .graph import Graph, dancer_of
from .ground import Spots, flat, raised
from .kinematics import localise
from .material import Course, Material
from .parts import take_apart
from .planner import Planner
from .settings import Group
from .sources import added_frames, conformed, mended
from .tape import Pose

_NAME = "the fall clip"


class Fall:
    def __init__(self, graph: Graph, motion: Clip | Take) -> None:
        like = graph.sources[0][0]
        first = Take(like.translations, like.names, like.rate) if graph.has_markers else like
        clip = conformed([first, motion], [graph.names[0], _NAME], graph.rate)[1]
        if clip.names != like.names:
            raise BunrakuError("The fall clip lacks some of the graph's markers. Fill its gaps.")
        clip, self._blend = mended(clip, added_frames(clip)), graph.blend
        if len(clip) <= 2 * graph.blend:
            raise BunrakuError(
                f"The fall clip lasts {len(clip) / graph.rate:.2f} s. "
                f"Give one of over {2 * graph.blend / graph.rate:.1f} s, to blend in and out of."
            )
        clips = dancer_of([clip], replace(graph.settings, mirror=False))[0]
        self._own = own = Material([clips], graph.material.dancers)
        self._blender = Blender(own, take_apart(own, [Group("body")])[0][0])
        last = own.points[len(own) - graph.blend]
        self._liking = -(((graph.material.points - last) ** 2).sum(axis=2) @ own.dancers[0].weights)

    def play(self, planner: Planner, now: int) -> Pose:
        """World points (T, J, 3) and turns (T, J, 4) from `now`. The planner goes on after them."""
        own, blend, body = self._own, self._blend, planner.bodies[0]
        old, falling = self._planned(body, now), self._run(slice(blend), own.course)
        yaw, shift = alignment(old.course, falling.course)
        turn, course = np.exp(1j * yaw), own.course
        course = replace(
            course,
            spot=course.spot * turn + shift,
            yaw=course.yaw + yaw,
            feet=course.feet * turn + shift,
        )
        rising, rise = self._run(slice(-blend, None), course), now + len(own) - blend
        spot = rising.course.spot[0]
        traffic, planner.referee.traffic, body.start_liking = (
            planner.referee.traffic,
            None,
            self._liking,
        )
        planner.restart(rise, [(spot.imag, spot.real, rising.course.yaw[0])])
        new = self._planned(body, rise)
        _move(body.places, *alignment(rising.course, new.course))
        planner.referee.traffic = traffic
        middle = slice(blend, -blend)
        parts = (
            self._blender.blend(old, falling),
            (course[middle], own.points[middle], own.turns[middle]),
            self._blender.blend(rising, new),
        )
        points, turns = [], []
        for way, seen, turned in parts:
            heading = yawed(way.yaw)[:, None]
            points.append(rotate(heading, seen) + raised(way.spot)[:, None])
            turns.append(multiply(heading, turned))
        pose = np.concatenate(points), np.concatenate(turns)
        if traffic:  # The others plan anew around this place.
            covered = flat(pose[0])
            x, _, z = raised(covered.mean())
            traffic[0].stand(traffic[1], x, z, float(np.abs(covered - covered.mean()).max()))
        return pose

    def _run(self, frames: slice, course: Course) -> Run:
        return Run(course[frames], self._own.rotations[frames], self._own.translations[frames])

    def _planned(self, body: Body, start: int) -> Run:
        at, material = body.span(start, start + self._blend), body.graph.material
        points, turns = body.tape.assembled(body.rows[at], None, body.live)
        x, z, yaw = body.places[at, :3].T.copy()  # The plan is about to be replaced.
        feet = flat(points[:, [foot[-1] for foot in material.feet]]) * np.exp(1j * yaw)[:, None]
        like = material.course[body.tape.frames[0, body.rows[at, 0]]]
        localise(material.parents, points, turns)
        spot = z + 1j * x
        return Run(replace(like, spot=spot, yaw=yaw, feet=feet + spot[:, None]), turns, points)


def _move(places: Floats, yaw: Floats, shift: Spots) -> None:
    spots = (places[:, 1] + 1j * places[:, 0]) * np.exp(1j * yaw) + shift
    places[:, 0], places[:, 1], places[:, 2] = spots.imag, spots.real, places[:, 2] + yaw
