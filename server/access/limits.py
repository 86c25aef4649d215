"""What one request, one address and the whole crowd may cost. See docs/reference/serving.md."""

# ruff: noqa: RUF009  (A Rate is frozen, so it can be a default.)
from __future__ import annotations

import functools
from collections import OrderedDict
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from starlette.datastructures import Headers
from starlette.types import Scope

from ..audience.pacing import Allowance, Rate

MAX_UPLOAD_BYTES = 500_000_000
MOST_ADDRESSES = 20_000  # That are remembered. The one not heard from for longest is forgotten.
_PRIVATE = tuple(map(ip_network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")))

Endpoint = tuple[str, int | None] | None


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Attributes:
    private_proxies: A proxy may be at any private address, as in a container's network, and not
        only on this machine.
    viewers: Sockets without the token. It leaves connections over for pages and for control.
    """

    private_proxies: bool = False
    upload_bytes: int = MAX_UPLOAD_BYTES
    body_bytes: int = 1_000_000
    connections: int = 10_000
    viewers: int = 9_000
    connections_an_address: int = 500
    viewers_an_address: int = 500
    requests: Rate = Rate(100, burst=1000)
    wrong_secrets: Rate = Rate(1 / 6, burst=10)
    pushed_messages: Rate = Rate(2000, burst=20_000)
    pushed_bytes: Rate = Rate(50e6, burst=200e6)
    head_s: float = 10.0
    body_s: float = 30.0
    unread_s: float = 60.0

    def peer(self, client: Endpoint, server: Endpoint) -> str | None:
        """The address to hold a connection against. None if a whole crowd may be behind it."""
        if not client or (server and client[0] == server[0]):
            return None
        return _counted(client[0], self.private_proxies)

    def asker(self, scope: Scope) -> str | None:
        """The address to hold a request against: its peer, or whom a proxy of ours names."""
        if peer := self.peer(scope.get("client"), scope.get("server")):
            return peer
        named = Headers(scope=scope).getlist("x-forwarded-for")
        # Only the last is the proxy's own word.
        return _counted(named[-1].rpartition(",")[2].strip()[:64], False) if named else None


class Allowances:
    """One for each address."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._known: OrderedDict[str, Allowance] = OrderedDict()

    def __getitem__(self, address: str) -> Allowance:
        allowance = self._known[address] = self._known.pop(address, None) or Allowance(self._rate)
        if len(self._known) > MOST_ADDRESSES:
            self._known.popitem(last=False)
        return allowance


@functools.lru_cache(maxsize=1024)
def _counted(host: str, but_private: bool) -> str | None:
    try:
        address: IPv4Address | IPv6Address = ip_address(host)
    except ValueError:
        return host or None
    address = getattr(address, "ipv4_mapped", None) or address
    if address.is_loopback or (but_private and any(address in each for each in _PRIVATE)):
        return None
    if address.version == 6 and address.is_global:  # One customer has a whole /64 to choose from.
        return str(ip_network((address, 64), strict=False))
    return str(address)
