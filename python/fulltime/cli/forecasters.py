"""The command that lists, merges and hides forecasters."""

from typing import Annotated

import typer

from fulltime.cli.output import Format, FormatOption, print_result, say
from fulltime.errors import UserError
from fulltime.warehouse import Warehouse

_LISTED = """
    select forecaster, stored_n, array_to_string(spellings, '; ') as spellings, is_hidden
    from forecasters order by forecaster
"""


def forecasters(
    merge: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="NAME INTO", help="Join NAME to the forecaster INTO, or rename it so."),
    ] = None,
    split: Annotated[
        str | None, typer.Option(metavar="NAME", help="Make this spelling of a name a forecaster of its own.")
    ] = None,
    hide: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep this forecaster off the site.")
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """List the forecasters and the names that files gave them. Or merge, split or hide one, on the record.

    Example: fulltime forecasters --merge "Annie" "Ann"
    """
    if sum(given is not None for given in (merge, split, hide)) > 1:
        raise UserError("Give one of --merge, --split and --hide at a time.")
    if merge:
        load, done = Warehouse().merge(*merge), f"{merge[0]} is now {merge[1]}"
    elif split is not None:
        load, done = Warehouse().split(split), f"{split} is now a forecaster of its own"
    elif hide is not None:
        load, done = Warehouse().hide(hide), f"The site now leaves out {hide}"
    else:
        with Warehouse().connect() as con:
            print_result(con.execute(_LISTED), format)
        return
    say(f"{done}. To undo that, retract load {load}.")
