import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Tests run side by side.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")  # Some load OpenCV before the product does.
gc.set_threshold(20_000)  # The default makes importing and collecting a quarter slower.
settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

SHARING_KERNELS = (
    "calibration/cameras",
    "calibration/cleaning",
    "calibration/labeling",
    "characters/cloth",
    "library/graphs",
    "library/retrieval",
    "sim",
)
TESTS = Path(__file__).parent
DATA = Path(os.environ.get("BUNRAKU_TEST_DATA", TESTS.parents[1] / "shared" / "data"))


def pytest_xdist_auto_num_workers():
    return (os.cpu_count() or 1) + 1  # Tests of servers and pages spend much time waiting.


def pytest_xdist_make_scheduler(config, log):
    """Files that share kernels go to one worker, or several would compile them at once."""
    from xdist.scheduler import LoadFileScheduling

    class Scheduler(LoadFileScheduling):
        def _split_scope(self, nodeid):
            file = super()._split_scope(nodeid)
            return next((each for each in SHARING_KERNELS if f"tests/{each}/" in file), file)

    return Scheduler(config, log)


def pytest_collection_modifyitems(items):
    """Quick files go last, so that no worker is left alone with a long one."""
    last = ("test_packaging.py", "server", "web_client", "mapping", "capture", "motion")
    ranks = {name: rank for rank, name in enumerate(last, 1)}
    items.sort(key=lambda item: ranks.get(item.path.relative_to(TESTS).parts[0], 0))


@pytest.fixture(scope="session")
def real_data():
    """The folder of real captures and models, which is not part of the repository."""
    if not DATA.is_dir():
        pytest.skip("the folder of real data is absent: set BUNRAKU_TEST_DATA")
    return DATA
