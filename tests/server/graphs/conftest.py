import pytest

from bunraku.server.folder import ShowFolder
from bunraku.server.show import Show


@pytest.fixture
def show(tmp_path):
    return Show(ShowFolder(tmp_path / "höme"))
