"""An infinite series, as the limit that it is in normal form."""

from dataclasses import dataclass

from certificates.language.normal import UPWARD, build, value_at
from certificates.language.sorts import REAL
from certificates.language.terms import Term, variable
from solvers.prover.shapes import over

_T = variable("#t", REAL)


@dataclass(frozen=True)
class Series:
    summand: Term
    start: Term

    def up_to(self, stop: Term) -> Term:
        return build("sum", build("range", self.start, stop), self.summand)

    @property
    def partial_sums(self) -> Term:
        return over(_T, self.up_to(build("floor", _T)))

    @property
    def terms(self) -> Term:
        """The summand as a function of the real t."""
        return over(_T, value_at(self.summand, build("floor", _T)))

    @property
    def value(self) -> Term:
        return build("limit", UPWARD, self.partial_sums)


def series_of(atom: Term) -> Series | None:
    """The series whose value this is, or whose convergence it asserts."""
    match atom:
        case Term("limit" | "tends_to", (_, Term("lambda", (Term("sum", (ends, summand)),)), *_)):
            if ends.op == "range" and not summand.loose and not ends.args[0].loose:
                series = Series(summand, ends.args[0])
                return series if series.partial_sums is atom.args[1] else None
    return None
