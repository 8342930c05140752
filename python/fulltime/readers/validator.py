"""Great Expectations, in a process of its own, so that its seconds of start-up overlap other work."""

import atexit
import json
import os
import pickle
import subprocess
import sys
from contextlib import redirect_stdout, suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from fulltime.collector import collect_rarely
from fulltime.project import PROJECT_DIR

if TYPE_CHECKING:
    import pandas as pd

Unmet = tuple[str, str, list[int]]  # the column, the expectation's description, and the rows that fail it


@cache
def start() -> Any:
    """The process. It reads requests from its input, and so ends with this one, even if that is killed."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"GX_ANALYTICS_ENABLED": "false"},
        start_new_session=True,
    )
    atexit.register(process.kill)
    return process


def unmet(suite_name: str, frame: "pd.DataFrame") -> list[Unmet]:
    process = start()
    pickle.dump((suite_name, frame), process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _serve() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    with redirect_stdout(sys.stderr), suppress(EOFError, BrokenPipeError):
        suites = {file.stem: _suite(file.stem) for file in (PROJECT_DIR / "expectations").glob("*.json")}
        while True:
            name, frame = pickle.load(requests)
            pickle.dump(_validate(*suites[name], frame), answers)
            answers.flush()


def _suite(name: str) -> tuple[Any, Any]:
    import great_expectations as gx
    from great_expectations.data_context.types.base import DataContextConfig, InMemoryStoreBackendDefaults

    stores = InMemoryStoreBackendDefaults(init_temp_docs_sites=False)
    config = DataContextConfig(store_backend_defaults=stores, progress_bars={"globally": False})
    context = gx.get_context(config, mode="ephemeral")
    asset = context.data_sources.add_pandas(name).add_dataframe_asset(name)
    definition = json.loads((PROJECT_DIR / "expectations" / f"{name}.json").read_text(encoding="utf-8"))
    return asset.add_batch_definition_whole_dataframe(name), gx.ExpectationSuite(**definition)


def _validate(batches: Any, suite: Any, frame: "pd.DataFrame") -> list[Unmet]:
    batch = batches.get_batch({"dataframe": frame})
    report = batch.validate(suite, result_format="BOOLEAN_ONLY")
    failed = {result.expectation_config.description for result in report.results if not result.success}
    # Listing the values is slow, so it is asked only of the expectations that failed.
    return [
        (e.column, e.description, batch.validate(e, result_format="COMPLETE").result["unexpected_index_list"])
        for e in suite.expectations
        if e.description in failed
    ]


if __name__ == "__main__":
    collect_rarely()
    # Where the spark extra is installed, Great Expectations would import it, which prints a warning.
    sys.modules["pyspark"] = None  # type: ignore[assignment]
    _serve()
