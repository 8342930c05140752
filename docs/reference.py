"""Writes commands.md from the commands' --help and marts.md from the models' YAML. `make docs` runs it."""

import re
from pathlib import Path

import typer
import yaml
from typer.testing import CliRunner

from fulltime.cli import app

DOCS = Path(__file__).resolve().parent
MODELS = DOCS.parent / "models"
NOTE = "<!-- Written by `make docs`. Edit {} instead. -->"


def commands() -> str:
    parts = ["# Commands", NOTE.format("the commands' help texts")]
    for name in ["", *typer.main.get_command(app).commands]:
        arguments = [*name.split(), "--help"]
        text = CliRunner().invoke(app, arguments, prog_name="fulltime", terminal_width=110).output
        parts += [f"## {name}"] if name else []
        parts.append(f"```text\n{text.strip()}\n```")
    return "\n\n".join(parts) + "\n"


def contracted_models() -> list[dict]:
    """The marts: the models with an enforced contract."""
    files = (yaml.safe_load(file.read_text(encoding="utf-8")) for file in MODELS.rglob("*.yml"))
    models = (model for file in files for model in file.get("models", []))
    return sorted((m for m in models if "contract" in m.get("config", {})), key=lambda model: model["name"])


def marts() -> str:
    pages = "".join(file.read_text(encoding="utf-8") for file in MODELS.rglob("*.md"))
    blocks = dict(re.findall(r"{% docs (\w+) %}(.*?){% enddocs %}", pages, re.DOTALL))

    def text(item: dict) -> str:
        filled = re.sub(r"{{ doc\(.(\w+).\) }}", lambda match: blocks[match[1]], item["description"])
        return " ".join(filled.split()).replace("|", "\\|")

    parts = ["# Marts", NOTE.format("the YAML beside each model"), "All are in the default schema."]
    for model in contracted_models():
        rows = [f"| `{c['name']}` | {c['data_type']} | {text(c)} |" for c in model["columns"]]
        table = "\n".join(["| Column | Type | Meaning |", "|---|---|---|", *rows])
        parts += [f"## {model['name']}", text(model), table]
    return "\n\n".join(parts) + "\n"


PAGES = {"commands.md": commands, "marts.md": marts}

if __name__ == "__main__":
    for page, write in PAGES.items():
        (DOCS / page).write_text(write(), encoding="utf-8")
