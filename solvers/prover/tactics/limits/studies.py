"""Expand some functions to more and more terms, until a question about them is answered."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from certificates.kernel.rules import Theorem
from certificates.language.terms import Term, subterms
from solvers.prover.tactics.algebra.inference import Stuck
from solvers.prover.tactics.limits.constants import Constants
from solvers.prover.tactics.limits.estimates import Imprecise
from solvers.prover.tactics.limits.expansions import Expander, Rule
from solvers.prover.tactics.limits.frame import Frame
from solvers.prover.tactics.limits.scale import Scale
from solvers.prover.tactics.limits.unknowns import Unknowns, unknown_parts

T = TypeVar("T")
_LENGTHS = 1, 2, 3, 4, 6


class Study:
    def __init__(self, constants: Constants, functions: tuple[Term, ...], *rules: Rule) -> None:
        self.frame = frame = Frame(constants, *functions)
        self.scale = Scale(frame)
        self.scale.grow_from(*self._base([frame.at(function) for function in functions]))
        self.unknowns = Unknowns(self.scale)
        self.rules: tuple[Rule, ...] = (self.unknowns, *rules)
        self._expanders: dict[int, Expander] = {}

    def _base(self, bodies: list[Term]) -> tuple[Term, Callable[[Term], Theorem]]:
        """The variable; or an unknown function that tends to infinity, if it plays that part."""
        frame = self.frame
        for fact in frame.constants.goal.facts:
            if fact.conclusion.op == "grows":
                base = frame.at(fact.conclusion.args[1])
                if unknown_parts(frame, base) and base in subterms(*bodies):
                    return base, partial(frame.exceeding, fact)
        return frame.x, frame.past

    def expander(self, length: int) -> Expander:
        if length not in self._expanders:
            self._expanders[length] = Expander(self.scale, length, self.rules)
        return self._expanders[length]

    def answer(self, question: Callable[[Expander], T]) -> T:
        for length in _LENGTHS:
            try:
                return question(self.expander(length))
            except Imprecise:
                continue
        raise Stuck
