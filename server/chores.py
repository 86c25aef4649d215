"""Heavy work for a running show, done by the command line in a process of its own.

A process neither holds up the show's threads nor keeps its memory, and a bad file cannot end both.
"""

from __future__ import annotations

import asyncio
import contextlib
import os
import sys
from pathlib import Path

import psutil

from ..motion import BunrakuError
from .access.discretion import without_folders

COMMAND = (sys.executable, "-P", "-m", f"{__package__}.cli")
PATIENCE_S = 1800
PREFIX, WARNING = "bunraku: ", "bunraku: warning: "


async def run_command(*arguments: str | Path) -> list[str]:
    """Run `bunraku ARGUMENTS` and return its warnings. Its messages name files without folders."""
    process = await asyncio.create_subprocess_exec(
        *COMMAND,
        *arguments,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
    )
    with contextlib.suppress(psutil.Error):
        psutil.Process(process.pid).nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    try:
        _, told = await asyncio.wait_for(process.communicate(), PATIENCE_S)
    except TimeoutError:
        raise BunrakuError("The work took too long. Try a shorter or lighter file.") from None
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
    folders = [each.parent for each in arguments if isinstance(each, Path)]
    text = without_folders(told.decode(errors="replace"), *folders)
    lines = [line for line in text.splitlines() if line.startswith(PREFIX)]
    if process.returncode and process.returncode < 0:
        raise BunrakuError("The work was stopped from outside, as when memory runs out. Try again.")
    if process.returncode:
        errors = [line.removeprefix(PREFIX) for line in lines if not line.startswith(WARNING)]
        raise BunrakuError(errors[-1] if errors else "The file could not be handled. Try another.")
    return [line.removeprefix(WARNING) for line in lines]
