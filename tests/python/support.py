"""A warehouse in a folder of its own, driven as a user would."""

import io
import os
import re
import subprocess
import sys
import textwrap
from contextlib import chdir, contextmanager, nullcontext, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from unittest import mock

import duckdb

import fulltime
from fulltime import cli

ROOT = Path(__file__).resolve().parents[2]
SHARED_DATA = ROOT.parent / "shared" / "data"


@dataclass
class Result:
    exit_code: int
    stdout: str
    stderr: str


class Warehouse:
    def __init__(self, folder):
        self.folder = folder
        self.path = folder / "fulltime.duckdb"
        self.is_named = True  # by FULLTIME_DB, rather than by a dbt profile

    @contextmanager
    def active(self, at=None):
        """Make this the current warehouse, with the clock stopped at `at` (ISO, UTC) if that is given."""
        clock = mock.patch("fulltime.clock.now", lambda: datetime.fromisoformat(at)) if at else nullcontext()
        with (
            chdir(self.folder),
            mock.patch.dict(os.environ, FULLTIME_DB=str(self.path) * self.is_named),
            clock,
        ):
            yield

    def run(self, *args, at=None, check=True):
        """Run the command in this process, which saves importing dbt again."""
        out, err, code = io.StringIO(), io.StringIO(), 0
        argv = mock.patch.object(sys, "argv", ["fulltime", *map(str, args)])
        with self.active(at), argv, redirect_stdout(out), redirect_stderr(err):
            try:
                cli.main()
            except SystemExit as stop:
                code = stop.code or 0
        assert code == 0 or not check, err.getvalue()
        return Result(code, out.getvalue(), err.getvalue())

    def retract(self, load, reason, at):
        with self.active(at):
            fulltime.Warehouse().retract(load, reason)

    def dbt(self, *args, project=ROOT):
        """Run the dbt command as a user would, leaving no files in the project."""
        places = ["--project-dir", project, "--profiles-dir", project]
        places += ["--target-path", self.folder / "target", "--log-path", self.folder / "logs"]
        command = [Path(sys.executable).with_name("dbt"), *args, *places]
        with self.active():
            done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, re.sub(r".* (START|OK|PASS|SKIP) .*\n", "", done.stdout)
        return done.stdout

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    def query(self, sql, *parameters):
        with duckdb.connect(self.path, read_only=True) as con:
            return con.execute(sql, parameters).fetchall()

    def execute(self, sql):
        with duckdb.connect(self.path) as con:
            con.execute(sql)
