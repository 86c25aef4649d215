"""bunraku replay."""

from __future__ import annotations

import contextlib
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from .console import blaming
from .options import Skeleton, Units, Up

if TYPE_CHECKING:
    from ...capture.sources.address import Address
    from ...motion import Take

LOOK_EVERY_S = 0.25
SYSTEMS = ("vicon", "natnet", "qtm")
CHOICES = f"{', '.join(SYSTEMS)}, vmc or mqtt://HOST/TOPIC"


class Outlet(NamedTuple):
    """Where the frames go, to follow "Playing FILE". `problem` is "" while all is well."""

    label: str
    problem: Callable[[], str] = str


def replay(
    file: Annotated[str, typer.Argument(metavar="FILE", show_default=False)],
    protocol: Annotated[str, typer.Option("--as", metavar="PROTOCOL", help=f"{CHOICES}.")],
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, metavar="P", help="By default the protocol's usual one."),
    ] = None,
    host: Annotated[
        str | None,
        typer.Option(
            metavar="H", help="The address to listen on, if not loopback: 0.0.0.0 is all."
        ),
    ] = None,
    unlabeled: Annotated[
        bool, typer.Option("--unlabeled", help="Drop the names, and shuffle each frame.")
    ] = False,
    up: Up = None,
    units: Units = None,
    skeleton: Skeleton = None,
) -> None:
    """Play a motion file or a take, looped, as a live system would send it."""
    from ...capture import read_take
    from ...motion import BunrakuError

    if protocol == "vmc":
        if unlabeled or host:
            raise BunrakuError(
                "--as vmc sends bones to loopback. Leave out --unlabeled and --host."
            )
        play = partial(_vmc, port=port)
    elif protocol in SYSTEMS:
        play = partial(_system, protocol, _address(protocol, host, port), unlabeled=unlabeled)
    elif protocol.startswith("mqtt:"):
        from ...capture.sources.stream_address import parse_stream

        parse_stream(protocol, "mqtt")
        if port or host:
            raise BunrakuError("Name the broker in --as mqtt://HOST:PORT/TOPIC, not by an option.")
        play = partial(_mqtt, protocol, unlabeled=unlabeled)
    else:
        raise BunrakuError(f"--as {protocol}: no such protocol. Use {CHOICES}.")
    take = read_take(file, up=up, units=units, skeleton=skeleton)
    with blaming(file), contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as stack:
        outlet = play(take, stack)
        print(f"Playing {file} {outlet.label}, looped. Ctrl-C stops it.", flush=True)
        _tell_problems(outlet)


def _address(protocol: str, host: str | None, port: int | None) -> Address:
    from ...capture.sources.address import LOOPBACK, Address
    from ...capture.sources.stream_address import PORTS

    return Address((host or LOOPBACK).strip("[]"), port or PORTS[protocol], frozenset())


def _system(
    protocol: str, address: Address, take: Take, stack: contextlib.ExitStack, *, unlabeled: bool
) -> Outlet:
    from ...capture.sources.rehearsal import Rehearsal

    rehearsal = Rehearsal(take, unlabeled=unlabeled)
    server = stack.enter_context(contextlib.closing(rehearsal.stand_in(protocol, address)))
    stack.callback(rehearsal.stop)
    rehearsal.start(lambda shot, _: server.show(shot))
    return Outlet(f"at {protocol}://{address}")


def _mqtt(spec: str, take: Take, stack: contextlib.ExitStack, *, unlabeled: bool) -> Outlet:
    from ...capture.point_message import MAX_POINTS
    from ...capture.sources.mqtt import MqttSender
    from ...capture.sources.rehearsal import Rehearsal
    from ...motion import BunrakuError

    rehearsal = Rehearsal(take, unlabeled=unlabeled)
    if rehearsal.most_points > MAX_POINTS:
        raise BunrakuError(
            f"a point message holds {MAX_POINTS:,} points, not {rehearsal.most_points:,}. "
            "Replay it as vicon or qtm."
        )
    sender = stack.enter_context(contextlib.closing(MqttSender(spec)))
    stack.callback(rehearsal.stop)
    rehearsal.start(lambda shot, t: sender.send(rehearsal.as_frame(shot, t)))
    return Outlet(f"to {sender.label}", lambda: sender.problem)


def _vmc(take: Take, stack: contextlib.ExitStack, *, port: int | None) -> Outlet:
    from ...capture.sources import Playback, VmcSender
    from ...capture.sources.apps import VMC_PORT
    from ...motion import BunrakuError
    from ...motion.human.reader import HumanReader

    take, probe, reader = take.markers(), HumanReader(), HumanReader()
    if take.weights is None and not any(probe.read(take.frame(at)) for at in range(len(take))):
        raise BunrakuError(
            "VMC carries a human body or a face, and neither is found here. "
            "Name a BVH, an AMC, labeled markers or a take of a person."
        )
    spec = f"vmc://127.0.0.1:{port or VMC_PORT}"
    sender, playback = stack.enter_context(contextlib.closing(VmcSender(spec))), Playback(take, "")
    stack.callback(playback.stop)
    playback.start(lambda frame: sender.send(reader.read(frame), frame.weights))
    return Outlet(f"to {sender.label}", lambda: sender.problem)


def _tell_problems(outlet: Outlet) -> None:
    told = ""
    while True:
        time.sleep(LOOK_EVERY_S)
        if (problem := outlet.problem()) != told:
            print(f"bunraku: {problem or 'Frames are getting through.'}", file=sys.stderr)
            told = problem
