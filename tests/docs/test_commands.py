"""Types every page's commands in a scratch folder. For one page: -m slow -k puppets.md

A new command that fails here for want of a file needs a line in samples.py, and one that cannot
run as it is written a line in substitutes.py.
"""

import ast
import functools
import os
import re
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from databases import Servers

from tests.conftest import DATA
from tests.docs.grammar import parse, split
from tests.docs.pages import read_pages
from tests.docs.substitutes import why_not_run

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="the manual's sh")]
PAGES = read_pages()
FENCED = {command.line for page in PAGES for command in page.commands if command.fenced}


def is_typed(command):
    """In a sentence, a bare name or what a block has too is only a mention."""
    if command.fenced:
        return not why_not_run(command.line)
    parsed = parse(split(command.line)[1][1:])
    is_new = parsed.given and command.line not in FENCED and parsed.name != "bench"
    return bool(parsed.complete and is_new)


@pytest.fixture
def terminal(tmp_path, monkeypatch):
    from bunraku.capture.tracking.models import cache_folder
    from tests.docs.terminal import Terminal

    variables = {
        "BUNRAKU_CACHE": str(cache_folder()),
        "BUNRAKU_HOME": str(tmp_path / "Bunraku"),
        "BUNRAKU_MODELS": str(DATA / "models"),  # Even if it is absent, nothing is downloaded.
        "HOME": str(tmp_path),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONIOENCODING": "utf-8",
        "PYTHONUNBUFFERED": "1",
    }
    monkeypatch.chdir(tmp_path)
    for name in ("BUNRAKU_LEAGUE_DB", "BUNRAKU_BROKER"):
        monkeypatch.delenv(name, raising=False)
    with patch.dict(os.environ, variables), Servers() as servers:
        database = functools.cache(lambda kind: servers.empty_database(kind, tmp_path))
        with Terminal(tmp_path, database) as opened:
            yield opened


@pytest.mark.parametrize("page", [page for page in PAGES if page.commands], ids=str)
def test_the_commands_of_a_page_run(page, terminal):
    from tests.docs.footage import NoRealDataError, real

    untried = []
    for line in [command.line for command in page.commands if is_typed(command)]:
        try:
            if "bunraku doctor" in line or (untried and not _stands_alone(line, untried)):
                real("models")
            terminal.type(line)
        except NoRealDataError:
            untried.append(line)
        except Exception as error:
            error.add_note(f"{page}: {line}")
            raise
    terminal.finish()
    if untried:
        pytest.skip(f"the rest ran, but these need BUNRAKU_TEST_DATA: {untried}")


def _stands_alone(line, earlier):
    """Whether it needs nothing that the `earlier` lines would have written."""
    written = re.findall(r"(?:-o|--record) (\S+)", " ".join(earlier))
    return not set(written) & set(line.split())


def test_the_python_examples_import_what_exists():
    for page in PAGES:
        for block in page.blocks("python"):
            tree = ast.parse(block, str(page))
            tree.body = [
                each for each in tree.body if isinstance(each, ast.Import | ast.ImportFrom)
            ]
            exec(compile(tree, str(page), "exec"), {})
