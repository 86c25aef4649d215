"""Write the web client's message types from the pydantic models in `server/messages`.

Run `.venv/bin/python scripts/generate_types.py` after changing a message.
"""

from __future__ import annotations

import importlib
import inspect
import json
import re
from collections import abc
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter

OUTPUT = Path(__file__).resolve().parents[1] / "web_client" / "src" / "wire" / "messages.ts"
MODULES = (
    "stage",
    "control",
    "status",
    "studio",
    "lab",
    "volume",
    "library",
    "graphs",
    "match",
    "stadium",
    "league",
)
HEADER = "// Generated from server/messages by scripts/generate_types.py. Do not edit."
SCALARS = {
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    NoneType: "null",
    None: "null",
    Any: "unknown",
    object: "unknown",
    list: "unknown[]",
    dict: "Record<string, unknown>",
}


class Translator:
    """Spells Python annotations in TypeScript, and notes each model that they mention."""

    def __init__(self) -> None:
        self.models: list[type[BaseModel]] = []

    def spell(self, annotation: Any) -> str:
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            return self.spell(arguments[0])
        if origin is Literal:
            return _literals(arguments)
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.spell, arguments)))
        if origin is tuple and Ellipsis not in arguments:
            return f"[{', '.join(map(self.spell, arguments))}]"
        if origin in (list, tuple, set, frozenset, abc.Sequence):
            item = self.spell(arguments[0])
            return f"({item})[]" if " | " in item else f"{item}[]"
        if origin in (dict, abc.Mapping):
            return f"Record<string, {self.spell(arguments[1])}>"  # JSON has only text keys.
        if _derives(annotation, BaseModel):
            if annotation not in self.models:
                self.models.append(annotation)
            return annotation.__name__
        if _derives(annotation, Enum):
            return _literals(annotation)
        if annotation in SCALARS:
            return SCALARS[annotation]
        raise TypeError(f"{annotation!r} has no TypeScript form. Add one to {Path(__file__).name}.")

    def interface(self, model: type[BaseModel]) -> str:
        summary = " ".join((model.__doc__ or "").split())
        lines = [f"/** {summary} */"] if summary else []
        lines.append(f"export interface {model.__name__} {{")
        for name, field in model.model_fields.items():
            key = field.serialization_alias or name
            key = key if key.isidentifier() else json.dumps(key)
            # The server sends every default, so only a default of None makes a key optional.
            mark = "?" if field.default is None else ""
            if note := field.description or _trailing_comment(model, name):
                lines.append(f"  /** {note} */")
            lines.append(f"  {key}{mark}: {self.spell(field.annotation)};")
        return "\n".join([*lines, "}"])


def generate() -> str:
    """Return TypeScript for the constants, models and unions of the message modules."""
    modules = [importlib.import_module(f"bunraku.server.messages.{name}") for name in MODULES]
    own = {module.__name__ for module in modules}
    names = {name: value for module in modules for name, value in vars(module).items()}
    translator = Translator()
    constants, aliases = [], []
    for name, value in names.items():
        if name.startswith("_") or name == "TYPE_CHECKING":
            continue
        if name.isupper() and isinstance(value, int | float | str):
            constants.append(f"export const {name} = {json.dumps(value)};")
        elif _derives(value, BaseModel) and value.__module__ in own:
            translator.spell(value)
        elif get_origin(value) is not None:
            aliases.append(f"export type {name} = {translator.spell(value)};")
    # The list grows during this loop when a field mentions a model of another module.
    interfaces = [translator.interface(model) for model in translator.models]
    return "\n\n".join([HEADER, *constants, *interfaces, *aliases]) + "\n"


def _derives(value: Any, base: type) -> bool:
    return inspect.isclass(value) and get_origin(value) is None and issubclass(value, base)


def _literals(values: abc.Iterable[Any]) -> str:
    """As pydantic sends them: a `Choice` is a number to the engine, but travels as a word."""
    sent = (TypeAdapter(type(each)).dump_python(each, mode="json") for each in values)
    return " | ".join(map(json.dumps, sent))


def _trailing_comment(model: type[BaseModel], field: str) -> str:
    found = re.search(rf"^\s+{field}:.*?  # (.+)$", inspect.getsource(model), re.MULTILINE)
    return found[1] if found else ""


if __name__ == "__main__":
    OUTPUT.write_text(generate(), encoding="utf-8", newline="\n")
