"""What a log of pairwise comparisons can and cannot tell, by the tools of chapter 43."""

from numbers import Integral, Real

from certificates.errors import InputError
from claims.diagnosis.columns import Layout
from claims.diagnosis.presentation import Diagnosis
from claims.extras import require

__all__ = ["Diagnosis", "diagnose"]


def diagnose(
    source: object,
    *,
    left: str | None = None,
    right: str | None = None,
    winner: str | None = None,
    left_won: str | None = None,
    preference: str | None = None,
    loser: str | None = None,
    count: str | None = None,
    first: str | None = None,
    cluster: str | None = None,
    epsilon: float | None = None,
    seed: int = 0,
) -> Diagnosis:
    """Diagnose a file, a data frame, (winner, loser) pairs or (left, right, winner) triples.

    The keywords up to `cluster` name columns, as the flags of `claims diagnose` do. `epsilon` asks
    what randomised response would cost, and `seed` fixes the simulations.

    >>> diagnose([("tea", "coffee"), ("coffee", "water")]).best
    'tea'
    """
    chosen = Layout(left, right, winner, left_won, loser, count, first, cluster, preference)
    for column in chosen.columns:
        if not isinstance(column, str) or not column:
            raise InputError(f"a column is named by a string that is not empty, not by {column!r}")
    if epsilon is not None and not (isinstance(epsilon, Real) and 1e-6 <= epsilon <= 1e6):
        raise InputError(f"epsilon must be a positive number from 1e-6 to 1e6, not {epsilon!r}")
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"the seed must be a whole number from 0 up, not {seed!r}")
    require("logs")
    from claims.diagnosis.assembly import assemble
    from claims.diagnosis.logs import read_log

    return assemble(read_log(source, chosen), epsilon, int(seed))
