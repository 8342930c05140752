"""The manual matches the product."""

import re
import runpy
import shlex
import subprocess

import pytest
import typer

from fulltime.cli import app
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = runpy.run_path(str(ROOT / "docs" / "reference.py"))
COMMANDS = typer.main.get_command(app).commands


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize("page", REFERENCE["PAGES"])
def test_the_generated_references_are_current(page):
    assert (ROOT / "docs" / page).read_text(encoding="utf-8") == REFERENCE["PAGES"][page](), "run `make docs`"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example(name):
    assert re.search(rf"Example.*fulltime {name}", COMMANDS[name].help, re.DOTALL)


def test_every_mart_has_a_contract_and_is_in_the_readme(sample_warehouse):
    built = sample_warehouse.query(
        "select table_name from information_schema.tables where table_schema = 'main'"
    )
    assert {name for (name,) in built} == {model["name"] for model in REFERENCE["contracted_models"]()}
    assert [name for (name,) in built if f"`{name}`" not in PAGES[0].read_text(encoding="utf-8")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_the_commands_run(page, warehouse):
    """`fulltime` lines run in this process, which saves seconds each. The shell runs the rest."""
    script = "".join(blocks(page, "sh"))
    for step in re.split(r"^((?:FULLTIME_DB=\S+ )?fulltime .*)\n", script, flags=re.MULTILINE):
        if command := re.fullmatch(r"(?:FULLTIME_DB=(\S+) )?fulltime (.*)", step):
            warehouse.path = warehouse.folder / (command[1] or "fulltime.duckdb")
            result = warehouse.run(*shlex.split(command[2], comments=True))
            assert result.stdout or result.stderr
        else:
            subprocess.run(["sh", "-ec", step], cwd=warehouse.folder, check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_that_need_the_network_or_a_users_files_use_real_options(page):
    for name, arguments in re.findall(
        r"^(?:\$ )?fulltime ([\w-]+)(.*)", "".join(blocks(page, "console")), re.MULTILINE
    ):
        options = {
            option
            for parameter in COMMANDS[name].params
            for option in parameter.opts + parameter.secondary_opts
        }
        assert set(re.findall(r"(?<= )--[\w-]+", arguments)) <= options
