"""Commands that build and query the marts."""

from typing import Annotated

import typer

from fulltime.cli.output import Format, FormatOption, print_query, say
from fulltime.errors import UserError


def build() -> None:
    """Build every mart and run the data tests, from any folder.

    Example: fulltime build
    """
    from fulltime import building
    from fulltime.warehouse import connect, database_path

    with connect() as con:
        building.rebuild_and_test(con)
    say(f"Built the marts in {database_path()}")


def sql(
    query: Annotated[str, typer.Argument(help="One SELECT, DESCRIBE, SHOW or SUMMARIZE statement.")],
    format: FormatOption = Format.TABLE,
) -> None:
    """Run a read-only query.

    Example: fulltime sql "select * from brier_scores where scope = 'overall'"
    """
    import duckdb

    from fulltime.building import open_marts

    readers = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)
    with open_marts() as con:
        try:
            statements = con.extract_statements(query)
            if len(statements) != 1 or statements[0].type not in readers:
                raise UserError("`fulltime sql` is read-only and runs one query. Give it a single SELECT.")
            print_query(con, query, None, format)
        except duckdb.Error as error:
            raise UserError(str(error)) from None
