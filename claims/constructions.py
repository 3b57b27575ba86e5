"""The constructions of the proofs, as functions to run. docs/constructions.md describes them."""

from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any

from certificates import format as certificate_format
from certificates.contents import declared_in
from certificates.errors import InputError
from certificates.format import Rejected
from certificates.values import decode
from certificates.writer import write
from claims.catalogue import Catalogue
from solvers.constructions.adversaries import Defeat, adversary
from solvers.constructions.labelling import Labelling, balanced_labelling, greedy_labelling
from solvers.constructions.routing import Lottery, Model, Profile, Routing, Table, checked_routing
from solvers.constructions.voting import Election, borda, range_voting, routed_range_voting

__all__ = [
    "Defeat",
    "Election",
    "Labelling",
    "Lottery",
    "Model",
    "Profile",
    "Routing",
    "adversary",
    "balanced_labelling",
    "borda",
    "certificate",
    "greedy_labelling",
    "range_voting",
    "routed_range_voting",
]

_STATED_IN = ("witnesses.py", "ledger/notes/labelling.py", "ledger/notes/partition.py")
_MOST_WORK = 1_000_000
"""The definitions are evaluated as written, so the comparator tries every router."""


def certificate(
    run: Defeat | Election | Labelling, path: str | PathLike[str] | None = None
) -> dict[str, Any]:
    """The run's certificate as JSON, also written to `path` if one is given."""
    name, written = _instance(run)
    catalogue = Catalogue()
    claim = next(
        claim
        for part in _STATED_IN
        for claim in catalogue.shelf.read(catalogue.root / part).claims
        if claim.id == name
    )
    statement = claim.statement
    if statement is None:
        raise RuntimeError(f"{name} states no formula")
    names = declared_in(statement.terms)
    variables = (*statement.parameters, *statement.witnesses)
    values = {v.name: decode(_strings(written[v.name]), v.sort, names) for v in variables}
    try:
        made = write(name, statement, values, "example", claim.source)
    except Rejected as error:
        raise InputError(f"this run does not meet {name}: {error}") from error
    if made.left_to_verify:
        raise InputError("this run is too large for a certificate; use smaller sizes")
    if path is not None:
        Path(path).write_text(certificate_format.dumps(made), encoding="utf-8")
    return certificate_format.as_json(made)


def _instance(run: Defeat | Election | Labelling) -> tuple[str, dict[str, object]]:
    match run:
        case Labelling(claim, encoders, k, labels):
            N, r, p = len(labels), 1 + max(map(max, encoders)), len(encoders)
            _require_small(N * r * p * k)
            return claim, {"encoders": encoders, "N": N, "r": r, "p": p, "k": k, "f": labels}
        case Defeat(theorem, model, utility, (weights, routings)):
            _require_small(model.N * model.m * len(weights))
            used, routers = zip(*routings, strict=True)
            lottery = {"weights": weights, "encoders": used, "routers": routers}
            answer = routings[0] if theorem == "theorem_13" else lottery
            return f"{theorem}_witness", {**_tables(model, utility), "answer": answer}
        case Election("borda", model, utility):
            return "borda_witness", {**_tables(model, utility), "winner": run.winners[0]}
        case Election(_, model, utility, k):
            tables = _tables(model, utility)
            routing = checked_routing(model, (run.encoder, run.winners), "routing")
            return "range_voting_witness", {**tables, "k": k, "answer": routing}
    raise InputError(f"expected what a construction returns, not {run!r:.60}")


def _require_small(work: int) -> None:
    if work > _MOST_WORK:
        raise InputError(
            "this run is too large for a certificate, whose check evaluates the definitions as "
            "they are written; use smaller sizes, or ask for the figures alone"
        )


def _tables(model: Model, utility: Table) -> dict[str, object]:
    """The model, and the utility on queries × responses: 0 where no circuit responds."""
    N, m = model.N, model.m
    _require_small(max(N * m * m, N * model.p * m ** min(model.r, 64), model.r * m))
    circuits = model.circuits or [[j] * N for j in range(m)]
    Y = 1 + max(map(max, circuits))
    _require_small(N * Y)
    u = [[Fraction(0)] * Y for _ in range(N)]
    for j, responses in enumerate(circuits):
        for q, y in enumerate(responses):
            u[q][y] = utility[q][j]
    sizes = {"N": N, "Y": Y, "m": m, "r": model.r, "p": model.p}
    parts = {"circuits": circuits, "encoders": model.encoders, "pretrained": model.pretrained}
    return {"model": sizes | parts, "u": u}


def _strings(value: object) -> object:
    match value:
        case Routing():
            return _strings(value._asdict())
        case dict():
            return {name: _strings(inner) for name, inner in value.items()}
        case list() | tuple():
            return [_strings(inner) for inner in value]
    return str(value)
