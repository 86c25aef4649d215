"""TEAM.toml: a team as its coach edits it. See docs/reference/teams.md."""

from __future__ import annotations

import contextlib
import os
import re
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ...capture.documents import read_toml
from ...capture.files import atomic_output
from ...motion import BunrakuError
from .builtin import BUILT_IN, built_in_team
from .formations import FORMATIONS
from .player import Player, Position, Skills
from .profiles import typical_skills
from .tactics import Duties, Rule, Tactics
from .team import Kit, Team
from .values import Choice, Value

FORMAT, VERSION = "bunraku.team", 1
MAX_BYTES = 1_000_000

_TABLES: dict[str, type[Value]] = {
    "kit": Kit,
    "tactics": Tactics,
    "duties": Duties,
    "rules": Rule,
    "eleven": Player,
    "bench": Player,
    "skills": Skills,
}
_WANTED = {
    "int": "a whole number",
    "finite": "a whole number",
    "string": "text in quotes",
    "tuple": "a list of [[tables]]",
}


def load_team(spec: str | os.PathLike[str]) -> Team:
    """The team of a TOML file, or the built-in one of that name."""
    name = os.fspath(spec)
    path, key = Path(name), "-".join(name.lower().replace("_", " ").split())
    if key in BUILT_IN and not path.is_file():
        return built_in_team(key)
    if not path.suffix and not path.is_file():
        raise BunrakuError(
            f"{name}: no such team. Name a TOML file, or one of {', '.join(BUILT_IN)}."
        )
    return _read_team(path)


def _read_team(path: Path) -> Team:
    fields = _lower_keys(read_toml(path, MAX_BYTES))
    if str(fields.pop("format", FORMAT)).lower() != FORMAT:
        raise BunrakuError(f'{path}: this is not a team. A team has format = "{FORMAT}".')
    if (version := str(fields.pop("version", VERSION))) != str(VERSION):
        raise BunrakuError(
            f"{path}: this team has format version {version}, and this Bunraku reads up to "
            f"{VERSION}. Upgrade Bunraku."
        )
    return parse_team(fields, str(path))


def parse_team(fields: dict[str, Any], source: str) -> Team:
    """From the plain values of a file or a page. A fault names `source`, and its field."""
    fields = fields | {
        group: [_with_typical_skills(player) for player in fields[group]]
        for group in ("eleven", "bench")
        if isinstance(fields.get(group), list)
    }
    try:
        return Team.model_validate(fields)
    except ValidationError as error:
        # A misspelt field is also missing, and the spelling is the cause.
        fault = min(error.errors(), key=lambda each: each["type"] == "missing")
        raise BunrakuError(f"{source}: {_where(fault, fields)}{_why(fault)}.") from None


def _lower_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {key.lower(): _lower_keys(each) for key, each in value.items()}
    return [_lower_keys(each) for each in value] if isinstance(value, list) else value


def _with_typical_skills(player: Any) -> Any:
    with contextlib.suppress(KeyError, TypeError, ValueError):  # Validation says what is wrong.
        typical = typical_skills(Position.named(player["position"]))
        return player | {"skills": typical | player.get("skills", {})}
    return player


def _where(fault: ErrorDetails, fields: dict[str, Any]) -> str:
    place = fault["loc"]
    path = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in place)[1:]
    with contextlib.suppress(LookupError, TypeError):
        path += f" of {fields[str(place[0])][place[1]]['name']!r}"
    return f"{path}: " if path else ""


def _why(fault: ErrorDetails) -> str:
    kind = fault["type"]
    if kind == "extra_forbidden":
        tables = [_TABLES[key] for key in fault["loc"][:-1] if isinstance(key, str)]
        return f"no such field; use {', '.join([Team, *tables][-1].model_fields)}"
    if kind == "missing":
        return "it is missing; add it"
    if kind == "value_error":
        return fault["msg"].removeprefix("Value error, ")
    wanted = _WANTED.get(kind.partition("_")[0], "a table of settings")
    return f"{textwrap.shorten(repr(fault['input']), 40)} is not {wanted}"


def file_stems(teams: Iterable[Team]) -> list[str]:
    """Names that are safe for files, and all different."""
    stems: list[str] = []
    for team in teams:
        stem = "-".join(re.findall(r"\w+", team.name.lower()))[:60] or "team"
        while stem in stems:
            stem += "_"
        stems.append(stem)
    return stems


def save_team(team: Team, path: str | os.PathLike[str]) -> None:
    """With a comment on each setting, so that the file explains itself."""
    lines = [f'format = "{FORMAT}"', f"version = {VERSION}", _setting("name", team.name)]
    lines += ["", "[kit]", *_settings(team.kit), "", "[tactics]"]
    for name, value in team.tactics:
        words = [each.word for each in type(value)] if isinstance(value, Choice) else FORMATIONS
        lines += [f"# {Tactics.model_fields[name].description}"]
        lines += [f"{_setting(name, value)}  # {', '.join(words)}"]
    lines += ["", f"# {Duties.__doc__}", "[duties]"]
    for name, shirt in team.duties:
        line = f"# {name} = {team.eleven[-1].shirt}" if shirt is None else _setting(name, shirt)
        lines += [f"{line}  # {Duties.model_fields[name].description}"]
    lines += [
        "",
        "# A rule holds from `minute`, while `score` is any, leading, level or trailing (`by` so",
        "# many). It sets any of the tactics, or takes the shirt `off` for the shirt `on`.",
    ]
    for rule in team.rules:
        lines += ["[[rules]]", *_settings(rule, exclude_defaults=True), ""]
    lines += ["# Skills run from 1 to 99. Aggressiveness and effort are low, normal or high."]
    for group in ("eleven", "bench"):
        for player in getattr(team, group):
            skills = ", ".join(_settings(player.skills))
            lines += [f"[[{group}]]", *_settings(player, exclude={"skills"})]
            lines += [f"skills = {{ {skills} }}", ""]
    with atomic_output(Path(path)) as partial:
        partial.write_text("\n".join(lines), encoding="utf-8")


def _settings(value: Value, **options: Any) -> list[str]:
    return [_setting(name, each) for name, each in value.model_dump(**options).items()]


def _setting(name: str, value: str | int) -> str:
    return (
        f"{name} = {tomlkit.item(value.word if isinstance(value, Choice) else value).as_string()}"
    )
