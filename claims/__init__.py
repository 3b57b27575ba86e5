"""Prove, refute and audit the claims of theory papers.

Each function imports what it needs when it is called: `check` must run with no solver loaded.
It also imports its result's wording from `claims.terminal`, which is what `str` then gives.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from claims.shadowing import require_own_packages

require_own_packages()

if TYPE_CHECKING:
    from collections.abc import Iterable
    from os import PathLike

    from certificates.errors import InputError
    from claims.commands.dropping import Drop, Drops
    from claims.commands.results import Result
    from claims.commands.scans import Scan
    from claims.commands.verifying import Verification
    from claims.diagnosis import diagnose

__all__ = ["InputError", "diagnose", "drop", "prove", "scan", "verify"]


def prove(
    goal: object,
    given: Iterable[object] = (),
    ints: Iterable[object] = (),
    nats: Iterable[object] = (),
    *,
    timeout: float = 10,
    latex: bool = False,
    random: Iterable[str] = (),
    event: Iterable[str] = (),
    vector: Iterable[str] = (),
    matrix: Iterable[str] = (),
    macros: str | PathLike[str] | Iterable[str | PathLike[str]] | None = None,
    events: Iterable[str] = (),
    vectors: Iterable[str] = (),
    matrices: Iterable[str] = (),
) -> Result:
    """Prove or refute one statement. Formulas and variables are strings or SymPy expressions.

    The keywords are the command's options. `events`, `vectors` and `matrices` are the plurals.

    >>> prove("x + 1/x >= 2", given=["x > 0"]).verdict
    'proved'
    """
    import time

    from solvers.pool.runner import Pool

    started = time.monotonic()
    with Pool(2) as pool:
        pool.warm()
        from claims.commands import proving
        from claims.terminal import wording  # noqa: F401

        a, b, c = map(_flat, ((event, events), (vector, vectors), (matrix, matrices)))
        typed = proving.Typed(goal, given, ints, nats, latex, random, a, b, c, macros or ())
        return proving.prove(typed, timeout, pool, started)


def scan(
    paper: str | PathLike[str],
    *,
    html: str | PathLike[str] | None = None,
    claims: str | PathLike[str] | None = None,
    jobs: int | None = None,
    timeout: float = 3,
    fresh: bool = False,
) -> Scan:
    """Check each link of a paper's displayed formulas. The keywords are the command's options."""
    from claims.commands import scanning
    from claims.terminal import scanned  # noqa: F401

    def run() -> Scan:
        return scanning.scan(paper, jobs, timeout, fresh, claims=claims)

    if html is None:
        return run()
    from claims.report.scan_page import with_page

    return with_page(html, run)


def verify(
    *targets: str | PathLike[str],
    jobs: int | None = None,
    timeout: float = 60,
    cross_check: bool = False,
    fresh: bool = False,
) -> Verification:
    """Check ids of the ledger, claims files, or by default "all", with all that they use.

    >>> verify("ratio_floor")["ratio_floor"].verdict
    'proved'
    """
    from claims.commands import verifying
    from claims.terminal import tabulating  # noqa: F401

    named = _flat(targets) if targets else ["all"]
    return verifying.verify(named, jobs, timeout, cross_check, fresh=fresh)


def drop(
    claim: str,
    *hypotheses: str,
    file: str | PathLike[str] | None = None,
    jobs: int | None = None,
    timeout: float = 10,
) -> Drop | Drops:
    """Drop the named hypotheses together or, with none named, each in turn.

    >>> sorted(dropped.verdict for dropped in drop("example_12").hypotheses)
    ['needed', 'needed', 'needed', 'redundant']
    """
    from claims.commands import dropping
    from claims.terminal import hypotheses as _  # noqa: F401

    return dropping.drop(claim, list(map(str, _flat(hypotheses))), file, jobs, timeout)


def _flat(names: Iterable[Any]) -> list[Any]:
    return [
        one for name in names for one in (name if isinstance(name, list | tuple | set) else [name])
    ]


def __getattr__(name: str) -> object:
    if name == "InputError":  # late, so that a worker starts before the language is imported
        from certificates.errors import InputError

        return InputError
    if name == "diagnose":
        from claims.diagnosis import diagnose

        return diagnose
    raise AttributeError(f"module 'claims' has no attribute {name!r}")
