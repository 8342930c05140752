"""The portable models give the same rows on a Spark cluster as on DuckDB."""

import os
import sys
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from spring import live_through
from support import ROOT

pytestmark = pytest.mark.spark

MARTS = ("forecast_record", "settled_forecasts", "brier_scores", "accuracy_rates", "calibration_bins")


@pytest.fixture(scope="module")
def engines(new_warehouse):
    """The spring's cases beside a retrained synthetic league, on DuckDB and on two Spark executors."""
    import pyspark
    from dbt.cli.main import dbtRunner
    from pyspark.sql import SparkSession

    warehouse = live_through(new_warehouse())
    warehouse.run("sample", "--out", "league", "--matches", 960)
    warehouse.run("load", "league")
    warehouse.run("retrain")
    (warehouse.folder / "input").mkdir()
    settings = {
        "FULLTIME_SPARK_INPUT": str(warehouse.folder / "input"),
        "FULLTIME_SPARK_MASTER": "local-cluster[2,1,1024]",
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_HOME": str(Path(pyspark.__file__).parent),
        "PYSPARK_PYTHON": sys.executable,
        "PYSPARK_SUBMIT_ARGS": "--conf spark.sql.shuffle.partitions=4 pyspark-shell",
        "SPARK_WORKER_DIR": str(warehouse.folder / "work"),
    }
    where = ["--project-dir", str(ROOT), "--profiles-dir", str(ROOT), "--log-path", "logs"]
    where += ["--target-path", str(warehouse.folder / "target"), "--quiet"]
    with warehouse.active():
        os.environ.update(settings)
        warehouse.dbt("run-operation", "export_for_spark")
        outcome = dbtRunner().invoke(["run", "--target", "spark", "--select", "tag:portable", *where])
        assert outcome.success, outcome.exception
        spark = SparkSession.builder.getOrCreate()
        yield warehouse, spark
        spark.stop()


def test_the_data_holds_every_status_and_basis_and_two_executors_run(engines):
    warehouse, spark = engines
    assert warehouse.query("select count(distinct status), count(distinct basis) from forecast_record") == [
        (7, 3)
    ]
    # The driver is listed too.
    assert len(spark.sparkContext._jsc.sc().statusTracker().getExecutorInfos()) == 3


@pytest.mark.parametrize("mart", MARTS)
def test_marts_are_equal_row_for_row(engines, mart):
    warehouse, spark = engines
    with duckdb.connect(warehouse.path, read_only=True) as con:
        ours = con.table(mart).to_arrow_table()
    theirs = spark.table(f"main.{mart}").toArrow().cast(ours.schema)
    keys = [(field.name, "ascending") for field in ours.schema if field.type != "double"]
    frames = [table.sort_by(keys).to_pandas(types_mapper=exact_types) for table in (ours, theirs)]
    assert ours.num_rows > 0
    pd.testing.assert_frame_equal(*frames, rtol=0, atol=1e-9)


def exact_types(arrow_type):
    """A nullable integer would otherwise become a float, and lose a match id's last digits."""
    return None if arrow_type == "double" else pd.ArrowDtype(arrow_type)
