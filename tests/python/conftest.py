import os

import pytest
from hypothesis import settings

from support import SHARED_DATA, Warehouse

os.environ |= {"DO_NOT_TRACK": "1", "GX_ANALYTICS_ENABLED": "false"}
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def new_warehouse(tmp_path_factory):
    """Makes an empty warehouse, for fixtures that serve many tests."""
    return lambda: Warehouse(tmp_path_factory.mktemp("warehouse"))


@pytest.fixture
def warehouse(new_warehouse):
    return new_warehouse()


@pytest.fixture(scope="session")
def sample_warehouse(new_warehouse):
    """The sample, built. Tests only read it."""
    warehouse = new_warehouse()
    warehouse.run("build")
    return warehouse


@pytest.fixture(scope="session")
def real_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the real data is not beside the checkout")
    return SHARED_DATA


@pytest.fixture(scope="session")
def real_warehouse(real_data, new_warehouse):
    """football-data.co.uk's seasons and SPI, loaded and retrained. Tests only read it."""
    warehouse = new_warehouse()
    warehouse.run("load", real_data / "football-data", real_data / "fivethirtyeight")
    warehouse.run("retrain")
    return warehouse
