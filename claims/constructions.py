"""The constructions of the proofs, as functions to run. docs/constructions.md describes them."""

from collections.abc import Iterator
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any

from certificates.errors import InputError
from certificates.instances import format as certificate_format
from certificates.instances.format import Certificate, Rejected
from certificates.instances.values import decode
from certificates.instances.writer import write
from claims.catalogue import Catalogue
from claims.outputs import write_whole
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

_STATED_IN = {
    "greedy_labelling": "ledger/notes/labelling.py",
    "lemma_15": "ledger/notes/partition.py",
    "theorem_22": "ledger/notes/range_voting.py",
    "routed_range_voting": "ledger/notes/routed_voting.py",
}
_MOST_WORK = 1_000_000
"""The definitions are evaluated as written, so the comparator tries every router."""


def certificate(
    run: Defeat | Election | Labelling, path: str | PathLike[str] | None = None
) -> dict[str, Any]:
    """The run's certificate as JSON, also written to `path` if one is given."""
    catalogue = Catalogue()
    offers = (_filled_in(catalogue, *instance) for instance in _instances(run))
    made = next((offer for offer in offers if not offer.left_to_verify), None)
    if made is None:
        raise InputError("this run is too large for a certificate; use smaller sizes")
    if path is not None:
        write_whole(Path(path), certificate_format.dumps(made))
    return certificate_format.as_json(made)


def _filled_in(catalogue: Catalogue, name: str, tables: dict[str, object]) -> Certificate:
    claim = catalogue.find(name, catalogue.root / _STATED_IN.get(name, "witnesses.py"))
    if (statement := claim.statement) is None:
        raise RuntimeError(f"{name} states no formula")
    variables = (*statement.parameters, *statement.witnesses)
    values = {v.name: decode(_strings(tables[v.name]), v.sort) for v in variables}
    try:
        return write(name, statement, values, "example", claim.source)
    except Rejected as error:
        raise InputError(f"this run does not meet {name}: {error}") from error


def _instances(run: Defeat | Election | Labelling) -> Iterator[tuple[str, dict[str, object]]]:
    """The statements that the run is an example of, the most informative first."""
    match run:
        case Labelling(claim, encoders, k, labels):
            N, r, p = len(labels), 1 + max(map(max, encoders)), len(encoders)
            _require_small(N * r * p * k)
            yield claim, {"encoders": encoders, "N": N, "r": r, "p": p, "k": k, "f": labels}
        case Defeat(theorem, model, utility, (weights, routings)):
            _require_small(model.N * model.m * len(weights))
            used, routers = zip(*routings, strict=True)
            lottery = {"weights": weights, "encoders": used, "routers": routers}
            answer = routings[0] if theorem == "theorem_13" else lottery
            yield f"{theorem}_witness", {**_tables(model, utility), "answer": answer}
        case Election("borda", model, utility):
            yield "borda_witness", {**_tables(model, utility), "winner": run.winners[0]}
        case Election(rule, model, utility, k, e, g):
            shared = {**_tables(model, utility), "k": k}
            first = [row.index(max(row)) for row in utility]
            if rule == "range_voting":
                voters = {"v": utility, "first": first, "n": model.N, "m": model.m}
                yield "theorem_22", {**voters, "k": k, "winner": g[0]}
            else:
                yield "routed_range_voting", {**shared, "first": first, "e": e, "g": g}
            # Enclosures cannot show that an irrational simulated total is the largest, since it
            # must be compared with itself. The bound can still be certified.
            routing = checked_routing(model, (e, g), "routing")
            yield "range_voting_witness", {**shared, "answer": routing}
        case _:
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
