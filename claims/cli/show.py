"""`claims show ID`: a statement, with all that it rests on."""

from pathlib import Path
from typing import Annotated

import typer

from certificates.errors import InputError
from claims.cli.options import AsJson, File, Jobs, Timeout, conclude
from claims.cli.output import emit_json, say
from claims.cli.progress import progress_bar


def show(
    name: Annotated[str, typer.Argument(metavar="ID")],
    file: File = None,
    full: Annotated[bool, typer.Option("--full", help="Do not shorten a long account.")] = False,
    source: Annotated[bool, typer.Option("--source", help="Print it as code.")] = False,
    latex: Annotated[bool, typer.Option("--latex", help="Print it as LaTeX.")] = False,
    sympy: Annotated[bool, typer.Option("--sympy", help="Print it as a SymPy script.")] = False,
    smt2: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write its queries as SMT-LIB files.")
    ] = None,
    jobs: Jobs = None,
    timeout: Timeout = 60,
    json: AsJson = False,
) -> None:
    """Show a statement, with its definitions, axioms and citations."""
    from claims.catalogue import Catalogue
    from claims.commands import showing
    from claims.terminal.groundings import as_latex, as_sympy, grounding_text
    from claims.terminal.wording import counted

    if source + latex + sympy + (smt2 is not None) > 1:
        raise InputError("choose one of --source, --latex, --sympy and --smt2")
    catalogue = Catalogue()
    claim = catalogue.find(name, file)
    if latex or sympy:
        printed = as_latex(claim) if latex else as_sympy(claim)
        if json:
            emit_json({"id": claim.id, "latex" if latex else "sympy": printed})
        else:
            say(printed)
        return
    if smt2 is not None:
        smt2.mkdir(parents=True, exist_ok=True)
    with progress_bar("verifying") as progress:
        grounded = showing.grounding(catalogue, claim, smt2 is not None, jobs, timeout, progress)
    if smt2 is None:
        conclude(grounded, json, lambda found: grounding_text(found, full, source))
    paths = showing.write_queries(grounded, smt2)
    if json:
        emit_json({**grounded.as_json(), "files": list(map(str, paths))})
    else:
        say(f"{claim.id}: {grounded.result.verdict}")
        say(f"Wrote {counted(len(paths), 'file')} to {smt2}; z3 answers unsat to each.")
    raise typer.Exit(grounded.status)
