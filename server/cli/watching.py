"""bunraku match watch."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from .options import Host, Lan, NoBrowser, Port, Public, Publish


def watch(
    log: Annotated[Path, typer.Argument(metavar="FILE.match", show_default=False)],
    live: Annotated[
        bool, typer.Option("--live", help="Show all viewers one moment, and none what follows it.")
    ] = False,
    broker: Publish = None,
    port: Port = None,
    host: Host = None,
    lan: Lan = False,
    public: Public = None,
    no_browser: NoBrowser = False,
) -> None:
    """Watch a log as a 3D broadcast in the browser."""
    import threading
    import webbrowser

    from ...sim.log import load_match
    from ..relay.broker import Broker

    outlet = Broker.parse(broker) if broker else None
    record = load_match(log, player_intentions=True)

    from .. import serving
    from ..match.ground import ground_of
    from ..show import Show

    ground = ground_of(show := Show())
    if live:
        ground.opener = record
    else:
        ground.feature(log.absolute())
    with serving.listen(port, host=host, lan=lan, public=public) as listeners:
        address = f"{listeners.url.rstrip('/')}/match"
        print(f"The match is at {address}", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        serving.serve(show, listeners, open_browser=False, broker=outlet)
