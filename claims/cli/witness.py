"""`claims witness`: run one of the proofs' constructions, in exact arithmetic."""

from pathlib import Path
from typing import Annotated

import typer

from certificates.errors import InputError
from claims.cli.options import AsJson, conclude

_DEFAULT_SIZES = {"N": 12, "m": 4, "r": 1, "p": 1, "seed": 0}


def _size(name: str, *flags: str, meaning: str) -> typer.models.OptionInfo:
    text = f"{meaning}  [default: {_DEFAULT_SIZES[name]}]"
    option: typer.models.OptionInfo = typer.Option(*flags, metavar="INT", help=text)
    return option


def witness(
    construction: Annotated[str, typer.Argument(metavar="CONSTRUCTION")],
    queries: Annotated[int | None, _size("N", "-N", "--queries", meaning="Queries.")] = None,
    circuits: Annotated[int | None, _size("m", "-m", "--circuits", meaning="Circuits.")] = None,
    representations: Annotated[
        int | None, _size("r", "-r", "--representations", meaning="Representations.")
    ] = None,
    encoders: Annotated[int | None, _size("p", "-p", "--encoders", meaning="Encoders.")] = None,
    seed: Annotated[int | None, _size("seed", "--seed", meaning="Fixes the tables.")] = None,
    tables: Annotated[
        Path | None,
        typer.Option("--input", metavar="FILE.json", help="Your own tables, in place of sizes."),
    ] = None,
    learner: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="borda, plurality or uniform.  [default: borda]"),
    ] = None,
    k: Annotated[
        int | None, typer.Option("-k", metavar="INT", help="Labels, or thresholds.  [default: 2]")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.json", help="Also write a certificate.")
    ] = None,
    json: AsJson = False,
) -> None:
    """Run an adversary, a labelling or a voting rule.

    The adversaries are theorem_13, randomized_distortion and theorem_19; the labellings are
    greedy_labelling and lemma_15; the rules are borda, range_voting and routed_range_voting.
    """
    from claims.commands import witnessing
    from claims.constructions import Defeat, certificate
    from claims.terminal.witnessed import figures_text

    asked = zip(_DEFAULT_SIZES, (queries, circuits, representations, encoders, seed), strict=True)
    sizes = {name: size for name, size in asked if size is not None}
    if tables is None:
        given = witnessing.generated(construction, **_DEFAULT_SIZES | sizes)
    elif sizes:
        raise InputError("--input fixes the sizes; leave out -N, -m, -r, -p and --seed")
    elif out is not None and out.exists() and out.samefile(tables):
        raise InputError(f"--out {out} would overwrite the input: name another file")
    else:
        given = witnessing.read_tables(tables)
    found = witnessing.run(construction, given, learner, k)
    if out is not None:
        certificate(found, out)
    who = {"learner": learner or "borda"} if isinstance(found, Defeat) else {}
    where = {"certificate": None if out is None else str(out)}
    conclude(
        witnessing.Figures(construction, {**who, **witnessing.figures(found), **where}),
        json,
        figures_text,
    )
