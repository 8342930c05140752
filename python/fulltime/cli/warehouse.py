"""Commands that start a project, and build and query the marts."""

from typing import Annotated

import typer

from fulltime import starter
from fulltime.cli.output import Format, FormatOption, print_result, say
from fulltime.warehouse import Warehouse


def init() -> None:
    """Start a dbt project of your own in this folder, with Fulltime as its package.

    Commands run here then refresh your models too. In a dbt project that exists, it only adds or renews
    dbt_packages/fulltime.

    Example: fulltime init && dbt build
    """
    for path in starter.init():
        say(f"Wrote {path}")
    say("Next: `dbt build` builds the sample, and `fulltime load` or `fulltime fetch` brings in real data.")


def build() -> None:
    """Build every mart and run the data tests, from any folder.

    Example: fulltime build
    """
    warehouse = Warehouse()
    warehouse.build()
    say(f"Built the marts in {warehouse.path}")


def sql(
    query: Annotated[str, typer.Argument(help="One SELECT, DESCRIBE, SHOW or SUMMARIZE statement.")],
    format: FormatOption = Format.TABLE,
) -> None:
    """Run a read-only query.

    Example: fulltime sql "select * from brier_scores where scope = 'overall'"
    """
    from fulltime.querying import read_only_query

    with Warehouse().connect() as con, read_only_query(con, query) as result:
        print_result(result, format)
