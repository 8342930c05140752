"""Running a command and killing it part way."""

import multiprocessing
import time

from support import Warehouse

# Children start from a process that has the slow imports done, so that kills land in the work itself.
FORK = multiprocessing.get_context("forkserver")
FORK.set_forkserver_preload(
    ["support", "dbt.cli.main", "fulltime.readers.intake", "fulltime.training.retrain"]
)


def run_until_killed(warehouse, command, seconds):
    """Returns how long the command ran."""
    child = FORK.Process(target=Warehouse.run, args=(warehouse, *command))
    child.start()
    started = time.monotonic()
    child.join(seconds)
    child.kill()
    child.join()
    assert child.exitcode in (0, -9)
    return time.monotonic() - started
