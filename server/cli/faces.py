"""bunraku face: a head from a photo."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from .console import blaming, check_output, print_json, print_table, progress_bars, working
from .options import Json


def face(
    photo: Annotated[Path, typer.Argument(metavar="PHOTO", show_default=False)],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="HEAD.glb")],
    body: Annotated[bool, typer.Option("--body", help="Put it on the built-in human.")] = False,
    choice: Annotated[
        int | None,
        typer.Option("--face", metavar="N", help="Which of several faces: 1 is the leftmost."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Make a head that blinks and speaks from one portrait."""
    from ...capture.files import atomic_output, read_bytes
    from ...capture.tracking.models import fetch_models
    from ...capture.tracking.stills import MAX_PHOTO_BYTES, decode_photo
    from ...characters.face import head_glb, photo_head
    from ...motion import BunrakuError

    if output.suffix.lower() != ".glb":
        raise BunrakuError(f"{output}: a head is written as GLB. Use a name that ends in .glb.")
    check_output(output, photo)
    content = read_bytes(photo, MAX_PHOTO_BYTES)
    with blaming(photo):
        picture = decode_photo(content)
    with progress_bars("Downloading the model") as (downloading,):
        fetch_models(["face"], downloading)
    with working("Sculpting"):
        with blaming(photo):
            head = photo_head(picture, choice)
        if body:
            from ...characters.cast.human import human_glb

            glb = human_glb(head, output.stem)
        else:
            glb = head_glb(head, output.stem)
    with atomic_output(output) as partial:
        partial.write_bytes(glb)
    kind = "human" if body else "bust"
    if as_json:
        print_json({"file": str(output), "kind": kind, "bytes": len(glb)})
    else:
        print_table(("File", "Kind", "Size"), [(output, kind, f"{len(glb) / 1e6:.1f} MB")])
