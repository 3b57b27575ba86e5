"""The series whose sums the library knows."""

import itertools
from dataclasses import dataclass

from certificates.language.normal import build
from certificates.language.sorts import INT
from certificates.language.terms import ONE, Term, number, subterms, variable
from solvers.prover.shapes import over
from solvers.prover.tactics.limits.comparisons import settled
from solvers.prover.tactics.limits.derivations import term
from solvers.prover.tactics.limits.estimates import Estimate, Estimator
from solvers.prover.tactics.limits.series import Series

EXP_TERM, LOG_TERM, PI_TERM = "1/factorial(i) * x**i", "1/i * x**i", "x**i / (2*i + 1)"
_I = variable("#i", INT)
EULER = Series(over(_I, term("(1/i)**2", i=_I)), ONE)


def every_other(s: int, r: int) -> str:
    """The summand of cosh, sinh, cos or sin."""
    return f"({s})**i * x**(2*i + {r}) / factorial(2*i + {r})"


def standard(schema: str, x: Term, start: Term, stop: Term) -> Term:
    return build("sum", build("range", start, stop), over(_I, term(schema, i=_I, x=x)))


@dataclass(frozen=True)
class _Known:
    """The lemma says that the terms from the start up to n are within C*error of the total."""

    lemma: str
    arguments: str
    summand: str
    total: str
    C: str
    error: str
    start: int = 0
    condition: str = "True"


def _like_exp(lemma: str, arguments: str, summand: str, total: str, degree: str) -> _Known:
    error = f"1/factorial({degree}) * (abs(x) + 1)**({degree})"
    return _Known(lemma, arguments, summand, total, "exp(abs(x))", error)


_WAVES = {(1, 0): "cosh(x)", (1, 1): "sinh(x)", (-1, 0): "cos(x)", (-1, 1): "sin(x)"}
_KNOWN = (
    _like_exp("exp_terms", "x n", EXP_TERM, "exp(x)", "n"),
    _Known("log_terms", "x n", LOG_TERM, "-log(1 - x)", "1/min(1, 1 - x)", "1/n", 1, "-1 <= x < 1"),
    _Known("leibniz_terms", "n", PI_TERM, "pi()/4", "1", "1/(2*n + 1)", 0, "x == -1"),
    *(
        _like_exp("every_other_terms", f"x {s} {r} n", every_other(s, r), total, f"2*n + {r}")
        for (s, r), total in _WAVES.items()
    ),
)


def near_its_sum(estimator: Estimator, value: Term) -> Estimate | None:
    """The estimate of a partial sum of one of them."""
    n = value.args[0].args[1]
    bases = (p.args[0] for p in subterms(value.args[1]) if p.op == "pow" and not p.args[0].loose)
    for x, known in itertools.product(bases, _KNOWN):
        if value is standard(known.summand, x, number(known.start), n):
            return _estimate(estimator, value, known, x, n)
    return None


def _estimate(
    estimator: Estimator, value: Term, known: _Known, x: Term, n: Term
) -> Estimate | None:
    holds, applies = settled(estimator, term(f"{known.start} <= n and {known.condition}", x=x, n=n))
    if not holds:
        return None
    schemas = known.total, known.C, known.error, *known.arguments.split()
    total, C, most, *arguments = (term(schema, x=x, n=n) for schema in schemas)
    gap = build("sub", value, total)
    error = estimator.dominated(
        gap, most, lambda: (C, estimator.use(known.lemma, arguments, applies()))
    )
    return estimator.restated(estimator.plus(error, estimator.constant(total)), value)
