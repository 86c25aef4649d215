"""Take a port: on loopback always, and on the addresses that other devices reach if asked."""

from __future__ import annotations

import contextlib
import errno
import re
import socket
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..motion import BunrakuError
from .access import addresses
from .access.entrance import Entrance
from .remote_control import DEFAULT_PORT

LOOPBACK = "127.0.0.1"
SPARE_PORTS = 20
BACKLOG = 2048
UNSENT_BYTES = 16_000  # What the kernel may hold for a slow viewer; more would only be stale.
_PUBLIC = re.compile(r"(https?)://(\[[0-9a-f:.]+\]|[a-z0-9][a-z0-9.-]*)(:[0-9]{1,5})?/?")


@dataclass(frozen=True)
class Listeners:
    """Attributes:
    plain: HTTP on loopback, which stays because OBS cannot accept a self-made certificate.
    secure: HTTPS, on the same port of other addresses.
    proxied: Whether a reverse proxy stands in front, perhaps on another machine.
    """

    plain: socket.socket
    secure: Sequence[socket.socket]
    entrance: Entrance | None
    proxied: bool

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.plain.getsockname()[1]}/"


@contextlib.contextmanager
def listen(
    port: int | None, *, host: str | None = None, lan: bool = False, public: str | None = None
) -> Iterator[Listeners]:
    """Take `port`, or the first free one from the default on. 0 takes any.

    `public` is the address of a reverse proxy, which links then use.
    """
    proxy = public and _proxy(public)
    if proxy and not proxy[0].startswith("https:"):
        raise BunrakuError(f"--public {public}: the token and a camera need https://.")
    with _sockets(port, host, lan) as ((plain, *secure), hosts):
        entrance = Entrance.open(hosts, plain.getsockname()[1]) if secure or proxy else None
        if entrance and proxy:
            url, name = proxy
            entrance = replace(entrance, urls=(url, *entrance.urls), names=entrance.names | {name})
        yield Listeners(plain, secure, entrance, bool(proxy))


@contextlib.contextmanager
def listen_plainly(
    port: int | None, *, host: str | None, public: str | None
) -> Iterator[tuple[list[socket.socket], set[str], str]]:
    """For a relay, which has no secrets: its sockets, the names that it answers to, and its URL."""
    proxy = public and _proxy(public)
    with _sockets(port, host, lan=False) as (sockets, hosts):
        hosts = [*map(addresses.in_url, hosts)]
        names = {*hosts, *addresses.machine_names()} if hosts else set()
        url = f"http://{(hosts or [LOOPBACK])[0]}:{sockets[0].getsockname()[1]}/"
        yield (sockets, names | {proxy[1]}, f"{proxy[0]}/") if proxy else (sockets, names, url)


def _proxy(public: str) -> tuple[str, str]:
    """Its URL without a last slash, and its name."""
    if not (found := _PUBLIC.fullmatch(public.strip().lower())):
        raise BunrakuError("--public: give an address without a path, as in https://example.org.")
    return found[0].rstrip("/"), found[2]


@contextlib.contextmanager
def _sockets(
    port: int | None, host: str | None, lan: bool
) -> Iterator[tuple[list[socket.socket], list[str]]]:
    """Loopback's socket and then the others, and the names and addresses of those."""
    if lan and host is not None:
        raise BunrakuError("--lan serves on every local network, and --host on one. Give only one.")
    outer, name = addresses.lan_addresses() if lan else [], None
    if host is not None and host.lower() != "localhost":
        outer, name = addresses.resolve_host(host)
    outer = [address for address in outer if address != LOOPBACK]
    sockets = _take_port([LOOPBACK, *outer], port)
    try:
        yield sockets, [name, *outer] if name else outer
    finally:
        for each in sockets:
            each.close()


def _take_port(hosts: Sequence[str], port: int | None) -> list[socket.socket]:
    """One socket for each of `hosts`, all on one port."""
    spares = range(DEFAULT_PORT, DEFAULT_PORT + SPARE_PORTS) if port is None else [0] * SPARE_PORTS
    for candidate in [port] if port else spares:
        with contextlib.ExitStack() as taken:
            sockets = []
            for host in hosts:
                if not (listener := _bind(host, candidate)):
                    break
                sockets.append(taken.enter_context(listener))
                candidate = listener.getsockname()[1]
            else:
                taken.pop_all()
                return sockets
    raise BunrakuError(
        f"Port {port or DEFAULT_PORT} is in use. Stop what holds it, or pick another --port."
    )


def _bind(host: str, port: int) -> socket.socket | None:
    """None if the port is in use."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            return None
        if error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
            own = ", ".join([*addresses.machine_addresses(), LOOPBACK])
            raise BunrakuError(f"{host} is no address of this machine. It has {own}.") from None
        raise BunrakuError(
            f"Port {port} cannot be used: {error.strerror}. Pick another --port."
        ) from None
    # Accepted sockets inherit both. asyncio would leave Nagle on for a socket made this way.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with contextlib.suppress(AttributeError, OSError):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, UNSENT_BYTES)
    return listener
