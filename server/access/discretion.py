"""Keep this machine's folders and its database out of what viewers are told."""

from __future__ import annotations

import os
import re
from pathlib import Path

# A folder's name may hold spaces, but not the end of a clause, and it ends in none.
_FOLDERS = re.compile(
    r"""(?<![\w:/\\.~])(?!/(?:ws|api)/)(?:/|[A-Za-z]:[/\\]+|\\\\+)"""
    r"""(?:(?:(?![.:] )[^/\\\n]){1,255}(?<![ '"(])[/\\]+)+"""
)
_DATABASE = re.compile(r"\b(?:postgres|mysql|mariadb|sqlite)[\w+]*://\S*[^\s:.,)]")


def discreet(text: str) -> str:
    """With each whole path cut down to its last name, and with no database's URL."""
    return _FOLDERS.sub("", _DATABASE.sub("The database", text))


def without_folders(message: object, *folders: Path) -> str:
    """With the files in these folders named from there, as the user knows them."""
    text = str(message)
    for folder in folders:
        text = text.replace(f"{folder}{os.sep}", "")
    return text
