import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parents[1]
DATA_DIR = os.environ.pop("REPRO_DATA_DIR", None)

# Set before any kernel is imported. No test sees the user's cache, or any server but one on loopback.
os.environ["REPRO_CACHE_DIR"] = str(ROOT / "build" / "test-cache")
os.environ["REPRO_OPENML_SERVER"] = "http://127.0.0.1:9"
os.environ["OPENML_CACHE_DIR"] = str(ROOT / "build" / "test-cache" / "openml")
os.environ.pop("REPRO_OFFLINE", None)

# A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data_dir():
    if not (DATA_DIR and Path(DATA_DIR).is_dir()):
        pytest.skip("needs the papers' datasets as ARFF files in REPRO_DATA_DIR")
    return Path(DATA_DIR).resolve()


@pytest.fixture
def weka():
    from repro.experiments.weka_installation import weka_jar

    if not weka_jar():
        pytest.skip("needs Weka and Java")
