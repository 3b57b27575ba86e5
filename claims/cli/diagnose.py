"""`claims diagnose LOG`: the chapter's tools on a log of comparisons."""

from pathlib import Path
from typing import Annotated

import typer

from certificates.errors import InputError
from claims.cli.output import emit_json, say
from claims.extras import require


def _column(meaning: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="COLUMN", help=meaning)
    return option


def diagnose(
    log: Annotated[
        Path, typer.Argument(metavar="LOG", help="A CSV, TSV, JSON Lines or Parquet file.")
    ],
    left: Annotated[str | None, _column("One option of each comparison.")] = None,
    right: Annotated[str | None, _column("The other option.")] = None,
    winner: Annotated[str | None, _column("Who won: a name, left, right or tie.")] = None,
    left_won: Annotated[str | None, _column("1 if the left option won, 0 if it lost.")] = None,
    preference: Annotated[str | None, _column("1 if the left option won, 2 if the right.")] = None,
    loser: Annotated[str | None, _column("The loser, in a log of winners and losers.")] = None,
    count: Annotated[str | None, _column("How many answers each row stands for.")] = None,
    first: Annotated[
        str | None, _column("The option shown first: --left, --right or a column of names.")
    ] = None,
    cluster: Annotated[
        str | None, _column("Resample whole groups, such as prompts or workers.")
    ] = None,
    epsilon: Annotated[
        float | None, typer.Option(metavar="E", help="Price randomised response at this level.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Fixes the simulations.")] = 0,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write one offline page.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Say what a log of pairwise comparisons can and cannot tell."""
    from claims import diagnosis

    if html is not None:
        require("report")
        if html.exists() and log.exists() and html.samefile(log):
            raise InputError(f"--html {html} would overwrite the log: name another file")
    result = diagnosis.diagnose(
        log,
        left=left,
        right=right,
        winner=winner,
        left_won=left_won,
        preference=preference,
        loser=loser,
        count=count,
        first=first,
        cluster=cluster,
        epsilon=epsilon,
        seed=seed,
    )
    if html is not None:
        from claims.report.log_page import write_page

        write_page(result, html)
    if json:
        emit_json(result.as_json())
    else:
        say(str(result))
