"""The calls into Great Expectations. The command makes them in a second process, and a program in its own."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

from fulltime import second_process

Json = dict[str, Any]

_ONE_AT_A_TIME = threading.Lock()


class SuiteError(Exception):
    """A suite that Great Expectations cannot run."""


@dataclass(frozen=True)
class Unmet:
    name: str
    description: str | None
    column: str | None
    is_critical: bool
    rows: list[int]  # empty if it is about the whole table or column
    observed: Any


@dataclass(frozen=True)
class Outcome:
    unmet: list[Unmet]
    report: Json | None


def start() -> None:
    """Importing Great Expectations takes as long as importing dbt and reading a file, so both run at once."""
    if second_process.is_allowed:
        second_process.executor().submit(_warm_up)


def validate(suite: Json, columns: dict[str, Any], with_report: bool = False) -> Outcome:
    """Run a suite on Arrow arrays, which may differ in length."""
    return call(_validate, suite, columns, with_report)


def call(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a function wherever Great Expectations is imported."""
    if second_process.is_allowed:
        return second_process.executor().submit(function, *arguments).result()
    with _ONE_AT_A_TIME:
        return function(*arguments)


@contextmanager
def _without_pyspark() -> Iterator[None]:
    """Great Expectations imports it if it is installed. It warns, and in a notebook may call `sys.exit`."""
    hidden = [name for name in ("pyspark", "pyspark.sql.connect") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


@cache
def _batches() -> Any:
    with _without_pyspark():
        import great_expectations as gx
        from great_expectations.data_context.types.base import DataContextConfig, InMemoryStoreBackendDefaults

    stores = InMemoryStoreBackendDefaults(init_temp_docs_sites=False)
    config = DataContextConfig(
        store_backend_defaults=stores, progress_bars={"globally": False}, analytics_enabled=False
    )
    source = gx.get_context(config, mode="ephemeral").data_sources.add_pandas("fulltime")
    return source.add_dataframe_asset("rows").add_batch_definition_whole_dataframe("load")


def _warm_up() -> None:
    _batches()


def _suite(definition: Json) -> Any:
    import great_expectations as gx
    from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

    try:
        # Given dicts, a suite would skip the ones that it cannot read.
        expectations = [
            ExpectationConfiguration(**e | {"id": None}).to_domain_obj() for e in definition["expectations"]
        ]
        return gx.ExpectationSuite(definition["name"], expectations)
    except Exception as error:
        raise SuiteError(str(error.__cause__ or error)) from None


def _validate(definition: Json, columns: dict[str, Any], with_report: bool) -> Outcome:
    import pandas as pd
    import pyarrow as pa

    # Great Expectations compares floats in bulk, but integers one by one.
    series = {
        n: (c.cast(pa.float64()) if pa.types.is_integer(c.type) else c).to_pandas()
        for n, c in columns.items()
    }
    batch = _batches().get_batch({"dataframe": pd.DataFrame(series)})
    suite = _suite(definition)
    report = batch.validate(suite, result_format="SUMMARY" if with_report else "BOOLEAN_ONLY")
    # Listing the rows is slow, so it is asked only once something has failed.
    unmet = [] if report.success else list(filter(None, (_unmet(batch, e) for e in suite.expectations)))
    return Outcome(unmet, report.to_json_dict() if with_report else None)


def _unmet(batch: Any, expectation: Any) -> Unmet | None:
    found = batch.validate(expectation, result_format="COMPLETE")
    column = getattr(expectation, "column", None)
    name = expectation.expectation_type + (f" on {column}" if column else "")
    for info in (found.exception_info, *found.exception_info.values()):
        if hasattr(info, "get") and info.get("raised_exception"):
            raise SuiteError(f"{name}: {info['exception_message']}")
    if found.success:
        return None
    rows, observed = found.result.get("unexpected_index_list") or [], found.result.get("observed_value")
    return Unmet(name, expectation.description, column, expectation.severity == "critical", rows, observed)
