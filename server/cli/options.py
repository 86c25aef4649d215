"""Options that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import typer

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document, not a table.")]
Up = Annotated[
    Literal["x", "y", "z"] | None,
    typer.Option(case_sensitive=False, help="The file's up axis, if it is guessed wrongly."),
]
Units = Annotated[
    str | None,
    typer.Option(metavar="UNIT", help="The file's unit of length: mm, cm, m, in or ft."),
]
Skeleton = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The ASF of an AMC file, if not beside it.")
]
Port = Annotated[
    int | None,
    typer.Option(min=0, max=65535, metavar="P", help="By default the first free one from 8765."),
]
Promptness = Annotated[
    float | None,
    typer.Option(min=0, max=1, metavar="0..1", help="From steady to prompt. By default 0.5."),
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")]
Host = Annotated[str | None, typer.Option(metavar="H", help="Serve on this address too, by HTTPS.")]
Lan = Annotated[bool, typer.Option("--lan", help="Serve to phones on the local network, by HTTPS.")]
Public = Annotated[
    str | None,
    typer.Option(metavar="https://NAME", help="The address of a reverse proxy in front of it."),
]
Publish = Annotated[
    str | None,
    typer.Option(
        metavar="mqtt://HOST", envvar="BUNRAKU_BROKER", help="Publish the show for relays."
    ),
]
