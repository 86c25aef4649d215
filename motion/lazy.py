"""A package's names, each imported when it is first used, so that nobody pays for the others."""

from __future__ import annotations

import ast
import functools
import inspect
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy_names(package: str) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The `__getattr__` and `__dir__` of a package whose imports stand under `if TYPE_CHECKING`.

    They are read from its source, so what runs is always what a type checker sees.
    """
    module = sys.modules[package]

    @functools.cache
    def origins() -> dict[str, tuple[str, str]]:
        blocks = [at for at in ast.parse(inspect.getsource(module)).body if isinstance(at, ast.If)]
        return {
            alias.asname or alias.name: ("." * line.level + (line.module or ""), alias.name)
            for block in blocks
            for line in block.body
            if isinstance(line, ast.ImportFrom)
            for alias in line.names
        }

    def find(name: str) -> Any:
        if name.startswith("_") or name not in origins():
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        source, own_name = origins()[name]
        if source == ".":
            return import_module(f".{own_name}", package)
        setattr(module, name, value := getattr(import_module(source, package), own_name))
        return value

    return find, lambda: sorted(module.__all__)
