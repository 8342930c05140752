"""Time every command, dbt and typical queries, with peak memory, into a Markdown table for each data set.

    python benchmarks/run.py [sample] [real] [1 10 50 100] [--data FOLDER] [--shape few|many] [--spark]

A number is millions of synthetic forecasts. Those are also settled by pandas_peer.py, which must agree.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[1]
BIN = Path(sys.executable).parent
FULLTIME = BIN / "fulltime"
ENVIRONMENT = os.environ | {
    "FULLTIME_DB": "fulltime.duckdb",
    "DO_NOT_TRACK": "1",
    "SPARK_LOCAL_IP": "127.0.0.1",
}
# pandas holds everything in memory, about 0.4 GB for each million forecasts.
PEER_GB_PER_MILLION = 0.4
# Matches and forecasters. Each forecaster needs enough matches not to repeat them.
SHAPES = {
    "few": lambda forecasts: (min(forecasts // 10, 200_000), max(10, forecasts // 200_000)),
    "many": lambda forecasts: (20_000, 100_000),
}
QUERIES = {
    "all overall scores": "from brier_scores where scope = 'overall'",
    "one calibration table": "from calibration_bins where forecaster = '{}' and scope = 'overall'",
    "one head to head": "from head_to_head where forecaster = '{}' and scope = 'overall'",
    "count by status": "select status, count(*) from forecast_record group by all",
}


@dataclass
class Bench:
    """A scratch folder with a warehouse, in which commands are timed."""

    folder: Path

    def measure(self, command: list[object]) -> tuple[float, float]:
        """Seconds, and the peak GB of the largest process."""
        with tempfile.TemporaryFile() as log:
            started = time.perf_counter()
            process = subprocess.Popen(
                list(map(str, command)), cwd=self.folder, env=ENVIRONMENT, stdout=log, stderr=log
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            if status:
                log.seek(0)
                sys.exit(f"{command} failed:\n{log.read().decode()[-2000:]}")
        return seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9

    def time(self, commands: dict[str, list[object]], rounds: int = 1) -> None:
        """Print each command's median time. They take turns, so that a slow minute slows them all."""
        runs = [[self.measure(command) for command in commands.values()] for _ in range(rounds)]
        for label, measured in zip(commands, zip(*runs, strict=True), strict=True):
            seconds, peaks = zip(*measured, strict=True)
            print(f"| {label} | {median(seconds):.2f} | {max(peaks):.2f} |", flush=True)

    def fulltime(self, *arguments: object, label: str | None = None) -> None:
        self.time({f"`fulltime {arguments[0]}`" + (f", {label}" if label else ""): [FULLTIME, *arguments]})

    def dbt(self, *arguments: str, project: Path = ROOT) -> list[object]:
        places = ["--project-dir", project, "--profiles-dir", project, "--log-path", self.folder / "logs"]
        return [BIN / "dbt", *arguments, *places, "--target-path", self.folder / "target" / project.name]

    def queries(self, forecaster: str) -> None:
        self.fulltime("score")
        self.fulltime("compare", forecaster, "market")
        for label, query in QUERIES.items():
            self.fulltime("sql", query.format(forecaster), "--format", "csv", label=label)

    def daily_commands(self, forecaster: str, *report_options: object) -> None:
        for command in ("teams", "verify"):
            self.fulltime(command)
        self.queries(forecaster)
        self.fulltime("report", "--out", "site", *report_options)
        self.fulltime("export", "backup")
        (self.folder / "fulltime.duckdb").unlink()
        self.fulltime("restore", "backup")


def one_model_project(folder: Path) -> Path:
    """What dbt costs with next to nothing to do."""
    (folder / "models").mkdir(parents=True)
    (folder / "models" / "one.sql").write_text("select 1 as one")
    (folder / "dbt_project.yml").write_text("{name: one, profile: one, flags: {log_level_file: none}}")
    (folder / "profiles.yml").write_text("one: {outputs: {default: {type: duckdb}}}")
    return folder


def sample(bench: Bench) -> None:
    bench.fulltime("--help")
    builds = {
        "`dbt build`": bench.dbt("build"),
        "`dbt build` of a one-model project": bench.dbt(
            "build", project=one_model_project(bench.folder / "one")
        ),
    }
    bench.time({f"{label}, the first time": command for label, command in builds.items()})
    builds["`dbt build` without the unit tests"] = bench.dbt("build", "--exclude-resource-type", "unit_test")
    bench.time(builds, rounds=5)
    bench.measure([FULLTIME, "build"])
    bench.fulltime("build")
    bench.fulltime("retrain")
    bench.fulltime("predict")
    bench.daily_commands("sharp")
    bench.fulltime("benchmark")
    bench.fulltime("sample")
    bench.fulltime("load", "sample")
    bench.fulltime("retract", 1, "--reason", "benchmark")
    small_loads(bench)


def small_loads(bench: Bench) -> None:
    """Ten new rows at a time, by the command and from a program that has loaded before."""
    seconds = []
    for week in range(1, 6):
        rows = (f"2030-01-0{week},Home {n},Away {n},1\n" for n in range(10))
        (bench.folder / "ten.csv").write_text("date,home,away,pick\n" + "".join(rows))
        seconds.append(bench.measure([FULLTIME, "load", "ten.csv"]))
    print(
        f"| `fulltime load`, ten rows | {median(s for s, _ in seconds):.2f} | {seconds[-1][1]:.2f} |",
        flush=True,
    )
    subprocess.run(
        [sys.executable, ROOT / "benchmarks" / "warm.py"], cwd=bench.folder, env=ENVIRONMENT, check=True
    )


def real(bench: Bench, data: Path) -> None:
    bench.fulltime("load", data / "football-data", label="645 season files")
    bench.fulltime("load", data / "layouts" / "E1-2627.csv", label="one more week")
    bench.measure(bench.dbt("parse"))
    bench.time({"`dbt build`": bench.dbt("build")})
    bench.fulltime("build")
    bench.fulltime("retrain")
    bench.measure([FULLTIME, "load", next_week(data, bench.folder)])
    bench.fulltime("predict", label="171 fixtures")
    bench.daily_commands("meta")
    bench.fulltime("load", data / "fivethirtyeight", label="SPI, pairing its names")
    print(flush=True)
    subprocess.run(
        [sys.executable, ROOT / "benchmarks" / "dixon_coles.py"],
        cwd=bench.folder,
        env=ENVIRONMENT,
        check=True,
    )


def next_week(data: Path, folder: Path) -> Path:
    """A real fixture list, moved to a week from today."""
    listed = (data / "layouts" / "fixtures-20260417T134756Z.csv").read_bytes()
    day = f"{date.today() + timedelta(weeks=1):%d/%m/%Y}".encode()
    (folder / "fixtures.csv").write_bytes(re.sub(rb"\d\d/\d\d/\d{4}", day, listed))
    return folder / "fixtures.csv"


def synthetic(bench: Bench, millions: int, shape: str, spark: bool) -> None:
    matches, forecasters = SHAPES[shape](millions * 1_000_000)
    sizes = ["--matches", matches, "--forecasters", forecasters, "--forecasts", millions * 1_000_000]
    bench.fulltime(
        "sample", "--format", "parquet", *sizes, label=f"{forecasters:,} forecasters, {matches:,} matches"
    )
    bench.fulltime("load", "sample", "--no-build", label="without the build")
    bench.measure(bench.dbt("parse"))
    bench.time({"`dbt build`": bench.dbt("build")})
    settle(bench, millions)
    if spark:
        ENVIRONMENT["FULLTIME_SPARK_INPUT"] = str(bench.folder)
        bench.time({"export for Spark": bench.dbt("run-operation", "export_for_spark")})
        on_spark = bench.dbt("run", "--target", "spark", "--select", "tag:portable")
        bench.time({"`dbt run` on Spark (the peak leaves out Java)": on_spark})
        return
    bench.fulltime("build")
    bench.fulltime("load", more_forecasts(bench.folder), label="20,000 more")
    bench.daily_commands("user_5", "--limit", 10)


def settle(bench: Bench, millions: int) -> None:
    rivals = {
        "`dbt run`, settling and scoring": bench.dbt("run", "--select", "forecast_targets+,+score_sums")
    }
    memory_gb = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 1e9
    if millions * PEER_GB_PER_MILLION > 0.85 * memory_gb:
        bench.time(rivals)
        print("| pandas | not run | would not fit |")
        return
    bench.time(
        rivals | {"pandas": [sys.executable, ROOT / "benchmarks" / "pandas_peer.py", "sample"]}, rounds=3
    )
    bench.measure([sys.executable, ROOT / "benchmarks" / "agreement.py"])


def more_forecasts(folder: Path) -> Path:
    """Some of the same forecasts, under new forecasters' names."""
    query = "select * replace ('x' || forecaster as forecaster) from 'sample/forecasts.parquet' limit 20000"
    with (folder / "more.csv").open("w") as file:
        subprocess.run(
            [FULLTIME, "sql", query, "--format", "csv"], cwd=folder, env=ENVIRONMENT, stdout=file, check=True
        )
    return folder / "more.csv"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sets", nargs="*", default=["sample", "real", "1", "10", "50", "100"])
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data")
    parser.add_argument("--shape", choices=SHAPES, action="append")
    parser.add_argument("--spark", action="store_true", help="time Spark (an extra) in place of the commands")
    options = parser.parse_args()
    for name in options.sets:
        if name == "real" and not options.data.is_dir():
            print(f"\nSkipping the real data: {options.data} is not there.")
            continue
        for shape in (options.shape or SHAPES) if name.isdigit() else [None]:
            title = f"{name} million, {shape}" if shape else name
            print(f"\n## {title}\n\n| Step | Seconds | Peak GB |\n|---|--:|--:|")
            bench = Bench(Path(tempfile.mkdtemp(prefix="fulltime-bench-")))
            try:
                if shape:
                    synthetic(bench, int(name), shape, options.spark)
                elif name == "real":
                    real(bench, options.data.resolve())
                else:
                    sample(bench)
            finally:
                shutil.rmtree(bench.folder)


if __name__ == "__main__":
    main()
