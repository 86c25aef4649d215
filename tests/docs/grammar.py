"""Lines of the manual against the real command line, without running them."""

import re
import shlex
from dataclasses import dataclass

import typer

from bunraku.benchmarks import NAMES as BENCHMARKS
from bunraku.server.cli import app

CLI = typer.main.get_command(app)
PLACEHOLDER = re.compile(r"(?<![\w$])[A-Z]+(?![\w.]|/$)")


@dataclass(frozen=True)
class Parsed:
    """Attributes:
    name: The command, such as "league play".
    given: Its parameters that the line sets.
    complete: Whether it has all that the command requires.
    """

    name: str
    given: dict
    complete: bool


def commands(group=CLI, name=""):
    """Every visible command that is no group, by name."""
    if not hasattr(group, "commands"):
        return {} if group.hidden else {name.strip(): group}
    below = (commands(each, f"{name} {word}") for word, each in group.commands.items())
    return {name: command for some in below for name, command in some.items()}


def flags(command):
    """For each visible option, its spellings."""
    options = (each for each in command.params if each.param_type_name == "option")
    return [{*each.opts, *each.secondary_opts} for each in options if not each.hidden]


def split(line):
    """The variables that a line sets, and its words."""
    words, variables = shlex.split(line.removesuffix("&")), {}
    while words and (setting := re.fullmatch(r"([A-Z_]+)=(.*)", words[0])):
        variables[setting[1]] = setting[2]
        del words[0]
    return variables, words


def parse(arguments):
    """Raises as the command would, but lets a value in capitals stand for any."""
    command, path, rest = CLI, [], list(arguments)
    while hasattr(command, "commands") and rest and not rest[0].startswith("-"):
        path.append(word := rest.pop(0))
        assert word in command.commands, f"there is no command '{' '.join(path)}'"
        command = command.commands[word]
    context = command.context_class(command, **CLI.context_settings)
    values, extra, _ = command.make_parser(context).parse_args(rest)
    assert not extra, f"{extra} is more than it takes"
    given = {name: value for name, value in values.items() if _is_set(value)}
    for each in command.params:
        if path and each.name in given and not PLACEHOLDER.search(str(given[each.name])):
            each.process_value(context, given[each.name])
    if path == ["bench"]:
        unknown = [n for n in given.get("names", ()) if n.islower() and n not in BENCHMARKS]
        assert not unknown, f"there is no benchmark {unknown}"
    complete = all(each.name in given for each in command.params if each.required)
    return Parsed(" ".join(path), given, complete)


def _is_set(value):
    return isinstance(value, str | bool | int) or (isinstance(value, list | tuple) and bool(value))
