"""bunraku relay."""

from __future__ import annotations

from typing import Annotated

import typer

from .options import Port, Public


def relay(
    broker: Annotated[
        str,
        typer.Option(
            metavar="mqtt://HOST", envvar="BUNRAKU_BROKER", help="As given to serve --broker."
        ),
    ],
    port: Port = None,
    host: Annotated[
        str | None, typer.Option(metavar="H", help="Serve on this address too, by plain HTTP.")
    ] = None,
    public: Public = None,
) -> None:
    """Serve a show to more viewers, from the broker that it is published to."""
    from ..relay.broker import Broker

    source = Broker.parse(broker)

    from ..listening import listen_plainly

    # Viewers who come back while the rest loads wait in line, and need no further try.
    with listen_plainly(port, host=host, public=public) as (sockets, names, url):
        from ..relay.app import LIMITS, relay_app
        from ..serving import run

        print(f"Relaying {source} at {url}  Ctrl-C ends it.", flush=True)
        run(relay_app(source, names), LIMITS, sockets)
