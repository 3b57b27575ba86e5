"""Search for evidence: split into cases until each is refuted by a sum of products.

A solution of the linear constraints says which case, congruence or integer is worth a split.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from itertools import takewhile
from typing import TypeVar

from certificates.kernel.evidence import (
    Combination,
    Congruence,
    Evidence,
    Have,
    Knowledge,
    Meaning,
    NoContradiction,
    Signed,
    congruence,
    meaning,
    refute,
    same,
    ways,
)
from certificates.kernel.polynomials import Monomial, difference
from certificates.language.sorts import BOOL, INT, Scalar
from certificates.language.terms import ZERO, Term, make, number
from solvers.evidence import products
from solvers.evidence.relaxation import Model, comparisons, disequalities, examined
from solvers.evidence.ring import Ring
from solvers.evidence.survey import ROOTS_AND_INVERSES, Survey, differing

Step = Have | Meaning | Congruence
_CASE = 20
"""The work of one linear program, where that of one product is 1."""
T = TypeVar("T")
_MOST_TRIALS = 60
_MOST_CUTS = 12
_MOST_SIGN_SPLITS = 3


class GivenUp(Exception):
    """A case was not refuted, or the work allowed is spent."""


@dataclass(frozen=True)
class _Case:
    known: Knowledge
    cuts: int = 0
    sign_splits: int = 0
    depth: int = -1
    """How deep a search for the signs of factors was made since the last split."""


def refutes(known: Knowledge, news: Sequence[Signed], evidence: Evidence) -> bool:
    try:
        refute(known.copy(), news, evidence)
    except NoContradiction:
        return False
    return True


def _stated(step: Step) -> Term:
    match step:
        case Have(formula):
            return formula
        case Meaning(term):
            return meaning(term)
    return congruence(step.first, step.second)


def _signs(term: Term) -> tuple[Term, Term, Term, Term]:
    """That it is positive, negative, not negative, not positive. An integer is halved, since the
    kernel would read n > 0 as n − 1 ≥ 0."""
    x = make("mul", number(Fraction(1, 2)), term) if term.sort is INT else term
    return make("lt", ZERO, x), make("lt", x, ZERO), make("le", ZERO, x), make("le", x, ZERO)


class Finder:
    def __init__(
        self, news: Sequence[Signed], work: int, deepest: int, is_late: Callable[[], bool]
    ) -> None:
        self.news, self.survey = news, Survey(formula for formula, _ in news)
        self.work, self.deepest, self.is_late = work, deepest, is_late

    def evidence(self) -> Evidence:
        """Raises GivenUp."""
        known = Knowledge()
        if known.clashes_with(*self.news):
            return ()
        if isinstance(found := examined(known), Combination):
            return (found,)
        terms = (term for term in self.survey.of("if", "floor", "size") if term.sort is not BOOL)
        return self._after(_Case(known), [Meaning(term) for term in terms])

    def _spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0 or self.is_late():
            raise GivenUp

    def _after(self, case: _Case, steps: Sequence[Step]) -> Evidence:
        """A refutation that opens with those of the steps that it needs."""
        known, taken = case.known.copy(), list[Step]()
        rest: Evidence = ()
        for step in steps:
            taken.append(step)
            if known.clashes_with((_stated(step), True)):
                break
        else:
            rest = self._refuted(replace(case, known=known))
        return trimmed(taken, lambda kept: refutes(case.known, [], (*kept, *rest))) + rest

    def _split(self, case: _Case, formula: Term) -> Evidence:
        branches = []
        for holds in (False, True):
            known = case.known.copy()
            is_closed = known.clashes_with((formula, holds))
            branches.append(
                () if is_closed else self._refuted(replace(case, known=known, depth=-1))
            )
            if not is_closed and refutes(case.known, [], branches[-1]):
                return branches[-1]
        return Have(formula, branches[0]), *branches[1]

    def _refuted(self, case: _Case) -> Evidence:
        self._spend(_CASE + len(case.known.truth) // 8)
        known, model = case.known, examined(case.known)
        if isinstance(model, Combination):
            return (model,)
        is_curved = self._is_curved(known)
        undecided = {s: choice for s in known.undecided if (choice := _choice(known, s))}
        for signed, choice in undecided.items():
            if not model.bears_out(*signed) and not _is_defining(signed[0]):
                return self._split(case, choice)
        if is_curved and case.depth < 0 and (found := self._by_products(known, -1)):
            return found
        for equation in disequalities(known):
            if model.truth(equation) and meaning(equation) not in known.truth:
                return self._after(case, [Meaning(equation)])
        if steps := self._congruences(model):
            return self._after(case, steps)
        if is_curved and case.depth < 0:
            return self._after(replace(case, depth=0), self._learnt(known, 0))
        if is_curved and (found := self._by_products(known, case.depth)):
            return found
        for choice in undecided.values():
            return self._split(case, choice)
        for equation in disequalities(known) if is_curved else ():
            is_open = not any(map(known.truth.get, (meaning(equation), *meaning(equation).args)))
            if is_open and equation in self.survey.terms:
                return self._after(case, [Meaning(equation)])
        if is_curved and case.depth < min(1, self.deepest):
            return self._after(replace(case, depth=1), self._learnt(known, 1))
        if case.cuts < _MOST_CUTS and (cut := self._cut(model, case.cuts)):
            return self._split(replace(case, cuts=case.cuts + 1), cut)
        if self._factors() and case.depth < self.deepest:
            depth = max(1, case.depth + 1)
            return self._after(replace(case, depth=depth), self._learnt(known, depth))
        if is_curved and case.sign_splits < _MOST_SIGN_SPLITS and self.deepest:
            for factor in self._factors():
                positive, negative, *_ = signs = _signs(factor)
                if not any(known.truth.get(sign) for sign in signs[:2]):
                    for sign in (sign for sign in (positive, negative) if sign not in known.truth):
                        return self._split(replace(case, sign_splits=case.sign_splits + 1), sign)
        raise GivenUp

    def _is_curved(self, known: Knowledge) -> bool:
        compared = [*(formula for formula, _ in comparisons(known)), *disequalities(known)]
        monomials = (m for formula in compared for m in difference(*formula.args))
        return bool(self.survey.of(*ROOTS_AND_INVERSES)) or any(len(m) > 1 for m in monomials)

    def _congruences(self, model: Model) -> list[Congruence]:
        """Those that the model violates."""
        steps: list[Congruence] = []
        identities = [
            f for f, holds in model.known.truth.items() if f.op == "identical" and not holds
        ]
        for formula in identities:
            steps += model.why_equal(formula.args[0], formula.args[1]) or ()
        for a, b in self.survey.pairs():
            if isinstance(a.sort, Scalar) and model.why_equal(a, b) is None:
                steps += model.why_congruent(a, b) or ()
        return [step for step in dict.fromkeys(steps) if _stated(step) not in model.known.truth]

    def _cut(self, model: Model, turn: int) -> Term | None:
        """t ≤ k, for an integer t whose value lies between k and k + 1."""
        found = list(model.fractional())
        if not found:
            return None
        whole = [(self._product(monomial), value) for monomial, value in found]
        atoms = [(atom, model.number(atom)) for atom in self.survey.of("floor")]
        gaps = [
            (make("add", a, make("mul", number(-1), b)), x - y) for a, x in whole for b, y in atoms
        ]
        whole += [(term, value) for term, value in gaps if value.q != 1]
        # The nearer to 0, the likelier that the constraints, and not chance, gave the value.
        whole.sort(key=lambda pair: abs(pair[1]))
        term, value = whole[0 if turn % 3 < 2 else turn % len(whole)]
        return make("le", term, number(int(value.floor())))

    def _product(self, monomial: Monomial) -> Term:
        return reduce(
            lambda a, b: make("mul", a, b), sorted(monomial, key=self.survey.terms.__getitem__)
        )

    def _factors(self) -> list[Term]:
        """What is multiplied by something other than a number."""
        found = []
        for term in self.survey.of("mul", "pow"):
            if term.args[0].op != "number" and (term.op == "mul" or term.args[1].op == "number"):
                found += [
                    x for x in term.args if x.op not in ("number", "mul") and x in self.survey.terms
                ]
        return list(dict.fromkeys(found))

    def _by_products(self, known: Knowledge, depth: int) -> Evidence | None:
        has_equation = any(f.op == "eq" and f in self.survey.terms for f, _ in comparisons(known))
        both_ways = depth > 0 and (has_equation or self.survey.of("sqrt"))
        for eliminating in (True, False) if both_ways else (True,):
            if found := products.refutation(
                Ring(known, self.survey, eliminating), self.survey, depth, self._spend
            ):
                return (found,)
        return None

    def _have(self, known: Knowledge, formula: Term, depth: int) -> Have | None:
        """With no cases, but those of an equation. At depth −1, with no products."""
        denied = known.copy()
        if denied.clashes_with((formula, False)):
            return Have(formula, ())
        self._spend(_CASE)
        if formula.op == "eq":
            orders = (make("not", order) for order in meaning(formula).args[1:])
            sides = list(takewhile(bool, (self._have(known, order, depth) for order in orders)))
            because: Evidence = (*filter(None, sides), Meaning(formula))
            return Have(formula, because) if len(sides) == 2 else None
        if isinstance(found := examined(denied), Combination):
            return Have(formula, (found,))
        closing = self._by_products(denied, depth) if depth >= 0 else None
        return Have(formula, closing) if closing else None

    def _learnt(self, known: Knowledge, depth: int) -> list[Step]:
        """What products need: the equations and signs of inverses, and the signs of factors."""
        known, steps = known.copy(), list[Step]()
        for step in self._lessons(known, depth):
            if step and _stated(step) not in known.truth:
                steps.append(step)
                if known.clashes_with((_stated(step), True)):
                    break
        return steps

    def _lessons(self, known: Knowledge, depth: int) -> Iterator[Step | None]:
        def sign_of(term: Term, deepest: int, count: int = 4) -> Have | None:
            signs = _signs(term)[:count]
            model = examined(known)
            if any(known.truth.get(sign) for sign in signs[:2]) or isinstance(model, Combination):
                return None
            found = (
                self._have(known, s, d)
                for pair in (signs[:2], signs[2:])
                for d in range(-1, deepest + 1)
                for s in pair
                if d >= 0 or model.truth(s)
            )
            return next(filter(None, found), None)

        for factor in self._factors():
            if factor.op not in ROOTS_AND_INVERSES:
                yield sign_of(factor, -1)
                if any(map(known.truth.get, _signs(factor)[2:])):
                    yield self._have(known, same(factor, ZERO), -1)
        for term in self.survey.of(*ROOTS_AND_INVERSES):
            yield Meaning(term)
            yield sign_of(term.args[0], 0)
            if (exception := meaning(term).args[0]) not in known.truth:
                yield self._have(known, make("not", exception), 0)
            yield sign_of(term, 0)
        for a, b in self.survey.pairs() if depth else ():
            pairs = differing(a, b)
            if all(x.sort is not BOOL and isinstance(x.sort, Scalar) for x, _ in pairs):
                for x, y in pairs:
                    yield self._have(known, same(x, y), 0)
                    if not known.truth.get(same(x, y)):
                        break
                else:
                    yield Congruence(a, b)
        for factor in self._factors() if depth else ():
            yield sign_of(factor, depth - 1)


def _is_defining(formula: Term) -> bool:
    """Whether it is the meaning of an inverse or a root, of which a linear model knows nothing."""
    if formula.op != "or" or len(formula.args) != 2 or formula.args[0].args[1:] != (ZERO,):
        return False
    inner = formula.args[0].args[0]
    return any(formula is meaning(make(op, inner)) for op in ROOTS_AND_INVERSES)


def _choice(known: Knowledge, signed: Signed) -> Term | None:
    """A part that is not yet known, of the first way in which the formula can still hold."""
    found = known.open(ways(*signed) or (), {})
    if any(all(part in known.truth for part, _ in way) for way in found):
        return None
    return next(part for way in found for part, _ in way if part not in known.truth)


def trimmed(items: Sequence[T], suffice: Callable[[list[T]], bool]) -> tuple[T, ...]:
    """As few as will do, or nearly: they are left out by halves, in a limited number of trials."""
    kept, runs = set(range(len(items))), deque([range(len(items))])
    for _ in range(_MOST_TRIALS):
        if runs and (run := runs.popleft()):
            if suffice([items[i] for i in sorted(kept.difference(run))]):
                kept.difference_update(run)
            elif len(run) > 1:
                runs += run[len(run) // 2 :], run[: len(run) // 2]
    return tuple(items[i] for i in sorted(kept))
