"""What can be told of the manual without running it. test_commands.py runs it."""

import functools
import re
from urllib.parse import unquote

import pytest

from tests.docs.grammar import CLI, commands, flags, parse, split
from tests.docs.pages import ROOT, Page, read_pages, spelled_out
from tests.docs.substitutes import OTHER_PROGRAMS, scaled, why_not_run

PAGES = read_pages()
COMMANDS = commands()
# One page explains each of these for all the commands that have it.
SHARED_FLAGS = {"--json", "--output", "--up", "--units", "--skeleton", "--no-browser", "--port"}
SHARED_FLAGS |= {"--host", "--lan", "--track", "--mirror", "--seated"}


def assert_none(faults):
    assert not faults, "\n".join(faults)


def faults_in_commands(page):
    for command in page.commands:
        try:
            if why_not_run(command.line):
                continue
            written, words = split(command.line)[1], split(scaled(command.line))[1]
            if written[:1] == ["bunraku"]:
                assert parse(written[1:]).complete or not command.fenced, "it lacks an argument"
            elif words:
                assert words[0] in ("bunraku", *OTHER_PROGRAMS), "see tests/docs/substitutes.py"
        except Exception as error:
            yield f"{page}: {command.line}: {error}"


def faults_in_links(page):
    anchors = {each.path: each.anchors for each in [*PAGES, page]}
    for link in page.links:
        name, _, anchor = unquote(link).partition("#")
        target = (page.path.parent / name).resolve() if name else page.path
        if name and not (target.exists() and target.is_relative_to(ROOT)):
            yield f"{page}: {link}: no such file"
        elif anchor and anchor not in anchors.get(target, ()):
            yield f"{page}: {link}: no such heading"


@functools.cache
def code_of(page):
    return [*page.spans, *(command.line for command in page.commands)]


def flags_in(pieces):
    return set(re.findall(r"(?<![\w-])(?:--[a-z][\w-]*|-o\b)", " ".join(pieces)))


def names(page, command):
    """In full, or by its last word on a page that names its group."""
    group, _, word = command.rpartition(" ")
    code = "\n".join(code_of(page))
    whole = command in code and re.search(rf"(^|bunraku ){command}\b", code, re.MULTILINE)
    return whole or (f"bunraku {group} " in code and re.search(rf"^{word}\b", code, re.MULTILINE))


def test_every_command_parses():
    assert sum(len(page.commands) for page in PAGES) > 100
    assert_none([fault for page in PAGES for fault in faults_in_commands(page)])


def test_every_flag_that_is_mentioned_exists():
    known = {"--help"}.union(*flags(CLI), *(f for each in COMMANDS.values() for f in flags(each)))
    faults = []
    for page in PAGES:
        for span in page.spans:
            named = [name for name in COMMANDS if re.match(rf"(\w+ )?{name} ", span)]
            named = named or [name for name in COMMANDS if span.startswith(f"{name.split()[-1]} ")]
            allowed = {flag for name in named for each in flags(COMMANDS[name]) for flag in each}
            if (named and span.split()[0] not in OTHER_PROGRAMS) or span.startswith("--"):
                unknown = flags_in([span]) - (allowed | {"--help"} if named else known)
                faults += [f"{page}: {span}"] if unknown else []
    assert_none(faults)


def test_every_command_and_flag_is_in_the_manual():
    mentioned = {page: flags_in(code_of(page)) for page in PAGES}
    anywhere = set().union(*mentioned.values())
    faults = [f"bunraku {min(each)}" for each in flags(CLI) if not each & anywhere]
    for name, command in COMMANDS.items():
        beside = [said for page, said in mentioned.items() if names(page, name)]
        faults += [] if beside else [name]
        for each in flags(command):
            if not each & (anywhere if each & SHARED_FLAGS else set().union(*beside)):
                faults.append(f"{name} {min(each)}")
    assert_none(faults)


def test_every_link_and_picture_resolves():
    assert_none([fault for page in PAGES for fault in faults_in_links(page)])


def test_every_page_and_picture_is_linked_to():
    linked = {(p.path.parent / link.partition("#")[0]).resolve() for p in PAGES for link in p.links}
    files = [*(page.path for page in PAGES[1:]), *(ROOT / "docs" / "pictures").iterdir()]
    assert not [path.name for path in files if path.resolve() not in linked]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("```\nbunraku sevre\n```", "no command"),
        ("```sh\nbunraku serve \\\n  --sorce demo\n```", "--sorce"),
        ("```\nbunraku convert a.c3d\n```", "lacks"),
        ("```\nwget x\n```", "substitutes.py"),
        ("Try `bunraku serve --cloth hat`.", "hat"),
        ("`bunraku doctor now`", "more than"),
        ("`bunraku bench nothing`", "no benchmark"),
        ("![a](pictures/none.png)", "no such file"),
        ("# Here\n[a](#here) [b](formats.md#nowhere)", "no such heading"),
    ],
)
def test_a_fault_in_a_page_is_found(text, cause):
    page = Page(ROOT / "docs" / "new.md", text)
    [fault] = [*faults_in_commands(page), *faults_in_links(page)]
    assert cause in fault


def test_a_synopsis_is_spelled_out():
    assert spelled_out("bunraku x --as a|b [--port P]") == [
        "bunraku x --as a --port P",
        "bunraku x --as b --port P",
    ]
