"""The address of a marker stream, such as `vicon://HOST:801?up=y` or `mqtt://HOST/TOPIC`."""

from __future__ import annotations

from typing import NamedTuple
from urllib.parse import unquote

from ...motion import BunrakuError
from ...motion.axes import Up
from .address import Address, parse_address

PORTS = {"vicon": 801, "natnet": 1510, "qtm": 22223, "mqtt": 1883}
_UPS: dict[str, Up] = {"up=x": "x", "up=y": "y", "up=z": "z"}
_LONGEST_TOPIC = 1000


class StreamAddress(NamedTuple):
    """`label` is the spec without its options."""

    label: str
    address: Address
    topic: str
    up: Up | None
    multicast: bool


def parse_stream(spec: str, scheme: str) -> StreamAddress:
    label, _, query = spec.partition("?")
    if "@" in "/".join(label.split("/")[:3]):  # The message must not repeat a password.
        raise BunrakuError(f"{scheme}://: a user name or a password cannot be given. Leave it out.")
    server, topic = label, ""
    if scheme == "mqtt":
        host, _, topic = label.removeprefix("mqtt://").partition("/")
        server, topic = f"mqtt://{host}" if label.startswith("mqtt://") else label, unquote(topic)
        if not 0 < len(topic) <= _LONGEST_TOPIC or not topic.isprintable() or {*"+#"} & {*topic}:
            raise BunrakuError(
                f"{spec}: name one topic, without + or #, as in mqtt://HOST/lab/ann."
            )
    address = parse_address(server, scheme, PORTS[scheme])
    up, multicast = None, False
    for option in filter(None, query.lower().split("&")):
        if option in _UPS:
            up = _UPS[option]
        elif option == "multicast" and scheme == "natnet":
            multicast = True
        else:
            more = ", or ?multicast" if scheme == "natnet" else ""
            raise BunrakuError(f"{spec}: no such option. Use ?up= with x, y or z{more}.")
    return StreamAddress(label, address, topic, up, multicast)
