import os
import shutil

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
    """football-data.co.uk's seasons and SPI, loaded. Tests only read it."""
    warehouse = new_warehouse()
    warehouse.run("load", real_data / "football-data", real_data / "fivethirtyeight")
    return warehouse


@pytest.fixture(scope="session")
def real_backtest(real_warehouse, new_warehouse):
    """The same, retrained."""
    warehouse = new_warehouse()
    shutil.copy(real_warehouse.path, warehouse.path)
    warehouse.run("retrain")
    return warehouse


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a slow fixture go to one worker, and those that need the real backtest are long."""
    for item in items:
        group = "real" if "real_warehouse" in item.fixturenames else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))
        if "real_backtest" in item.fixturenames:
            item.add_marker(pytest.mark.endurance)
