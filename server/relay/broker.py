"""The address of a broker, as in `mqtts://USER:PASSWORD@HOST:PORT/PREFIX`."""

from __future__ import annotations

from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from ...motion import BunrakuError
from ..access.addresses import in_url

PORTS = {"mqtt": 1883, "mqtts": 8883}
DEFAULT_PREFIX = "bunraku"
LONGEST_PART = 1000
# No message repeats what was given, since any part of a mistyped address may be a password.
_FORM = (
    "--broker: write mqtt://HOST, or in full mqtts://USER:PASSWORD@HOST:PORT/PREFIX with a port "
    "from 1 to 65535. In a password, write / ? # @ as %2F %3F %23 %40."
)
_PREFIX = "--broker: a prefix is a plain topic such as hall/a, with no + or # and no $ in front."


@dataclass(frozen=True)
class Broker:
    """Printed, it shows neither the user nor the password."""

    host: str
    port: int
    prefix: str = DEFAULT_PREFIX
    tls: bool = False
    user: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)

    @classmethod
    def parse(cls, url: str) -> Broker:
        try:
            parts = urlsplit(url.strip())
            host, port = parts.hostname, parts.port
            url.encode()
            (host or "").encode("idna")  # As the resolver will.
        except ValueError:
            raise BunrakuError(_FORM) from None
        stray = "?" in url or "#" in url or "@" in parts.path or len(url) > LONGEST_PART
        if parts.scheme not in PORTS or not host or port == 0 or stray:
            raise BunrakuError(_FORM)
        prefix = unquote(parts.path).strip("/") or DEFAULT_PREFIX
        if not prefix.isprintable() or {*"+#"} & {*prefix} or prefix.startswith("$"):
            raise BunrakuError(_PREFIX)
        user, password = (each and unquote(each) for each in (parts.username, parts.password))
        return cls(
            host, port or PORTS[parts.scheme], prefix, parts.scheme == "mqtts", user, password
        )

    def __str__(self) -> str:
        return f"mqtt{'s' * self.tls}://{in_url(self.host)}:{self.port}/{self.prefix}"
