"""Real database servers for tests. As a script, it starts one and prints its URL.

python tests/support/databases.py postgresql|mysql
"""

import contextlib
import sys
import threading

import pytest

from bunraku.benchmarks.league_servers import lacking, new_database, server

KINDS = ("sqlite", "postgresql", "mysql")


class Servers(contextlib.ExitStack):
    """Each starts when it is first needed."""

    def __init__(self):
        super().__init__()
        self._urls = {}

    def empty_database(self, kind, folder):
        if kind == "sqlite":
            return f"sqlite:///{folder / 'league.db'}"
        if absent := lacking(kind):
            pytest.skip(f"there is no {kind} server to test on: install {absent}")
        if kind not in self._urls:
            self._urls[kind] = self.enter_context(server(kind))
        return new_database(self._urls[kind])


if __name__ == "__main__":
    with server(sys.argv[1]) as url, contextlib.suppress(KeyboardInterrupt):
        print(new_database(url), flush=True)
        threading.Event().wait()
