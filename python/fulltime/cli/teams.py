"""The command that shows and changes which names are paired."""

from typing import Annotated

import typer

from fulltime.cli.output import Format, FormatOption, print_frame, say
from fulltime.errors import UserError
from fulltime.warehouse import Warehouse

_Names = tuple[str, str] | None


def teams(
    pair: Annotated[
        _Names, typer.Option(metavar="NAME CLUB", help="Record that two names are one club.")
    ] = None,
    pair_competition: Annotated[
        _Names, typer.Option(metavar="NAME COMPETITION", help="Record that two names are one competition.")
    ] = None,
    undo: Annotated[
        _Names, typer.Option(metavar="NAME PARTNER", help="Cancel a pair, and never infer it again.")
    ] = None,
    competition: Annotated[
        str | None,
        typer.Option("--in", help="With --pair: CLUB's competition, if several clubs share its name."),
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """List the names that were paired and why, and those left with their likely partners. Or change a pair.

    Example: fulltime teams --pair "Spurs" "Tottenham"
    """
    if sum(names is not None for names in (pair, pair_competition, undo)) > 1:
        raise UserError("Give one of --pair, --pair-competition and --undo at a time.")
    if undo:
        alias = Warehouse().unpair(*undo)
    elif names := pair or pair_competition:
        alias = Warehouse().pair(*names, "team" if pair else "competition", competition)
    else:
        print_frame(Warehouse().teams(), format)
        return
    say(f"{alias.name} and {alias.paired_with} are {'no longer' if undo else 'now'} one {alias.kind}.")
