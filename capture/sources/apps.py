"""Tracking apps as sources. See docs/reference/streaming-apps.md."""

from __future__ import annotations

from ..protocols import LiveLinkDecoder, VmcDecoder
from ..protocols.livelink import FLIPS
from .address import parse_address
from .datagrams import DatagramSource

VMC_PORT, LIVE_LINK_PORT = 39539, 11111


class VmcSource(DatagramSource):
    """`vmc://[HOST]:39539`"""

    def __init__(self, spec: str) -> None:
        address = parse_address(spec, "vmc", VMC_PORT)
        instruction = f"Turn on the app's VMC sender, with this machine and port {address.port}."
        super().__init__(spec, address, VmcDecoder(), instruction)


class LiveLinkSource(DatagramSource):
    """`livelink://[HOST]:11111`, with `?flip=` for what comes the wrong way round."""

    def __init__(self, spec: str) -> None:
        address = parse_address(spec, "livelink", LIVE_LINK_PORT, "flip", FLIPS)
        instruction = f"In Live Link Face, add this machine and port {address.port} as a target."
        super().__init__(spec, address, LiveLinkDecoder(address.choices), instruction)
