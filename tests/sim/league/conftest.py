import pytest
from databases import KINDS, Servers

from bunraku.sim.league import Database


@pytest.fixture(scope="session")
def servers():
    with Servers() as started:
        yield started


@pytest.fixture(params=KINDS)
def url(request, servers, tmp_path):
    """An empty database of each kind."""
    return servers.empty_database(request.param, tmp_path)


@pytest.fixture
def db(url):
    with Database(url) as opened:
        yield opened


@pytest.fixture
def sqlite(tmp_path):
    with Database(tmp_path / "one.db") as opened:
        yield opened
