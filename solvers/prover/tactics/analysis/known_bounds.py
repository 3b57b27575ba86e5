"""Put the library's bounds in place of exps, logs, powers, binomials and factorials."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from certificates.kernel.rules import Theorem
from certificates.kernel.translation import is_interpreted
from certificates.language.normal import build, value_at
from certificates.language.terms import ONE, TRUE, ZERO, Term, conjuncts, number
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Goal, Prover
from solvers.prover.shapes import index_for, replaced, visible
from solvers.prover.tactics.algebra.inference import infer, need, within
from solvers.prover.tactics.algebra.rational import atoms_of
from solvers.prover.tactics.algebra.regions import Region, times
from solvers.prover.tactics.algebra.roots import Signer
from solvers.prover.tactics.logic.substitution import abstracted

_LEMMAS = {
    "comb": (
        *("comb_below_two_power", "comb_between_powers", "comb_below_power"),
        "comb_below_entropy",
    ),
    "factorial": ("factorial_between",),
    "sum": ("sauer", "comb_sum_below_power", "comb_sum_below_entropy"),
}
_ELEMENTARY = {
    "exp": ("exp_bounds",),
    "log": ("log_bounds",),
    "pow": ("power_bounds",),
    "normal_cdf": ("normal_cdf_bounds",),
}
_TRIES = 3
_SECONDS = 4.0
_MORE_POINTS = 120


def _arguments(atom: Term) -> tuple[Term, ...] | None:
    """What the lemmas take. For the start of a row of Pascal's triangle, the row and the last k."""
    if atom.op != "sum":
        return atom.args
    k = index_for(atom)
    match atom.args[0], value_at(atom.args[1], k):
        case Term("range", (start, stop)), Term("comb", (n, i)) if start is ZERO and i is k:
            return None if k in n.free else (n, poly.tidy(build("sub", stop, ONE)))
    return None


def _bounds(region: Region, atom: Term, way: int) -> Iterator[tuple[Term, Callable[[], Theorem]]]:
    """Each lower bound, or for the way -1 upper bound, that applies, and how to show it."""
    arguments = need(_arguments(atom))
    for name in filter(region.prover.library.__contains__, (_LEMMAS | _ELEMENTARY)[atom.op]):
        lemma = region.prover.use(name, *arguments)
        for premise, bound in _promises(lemma.conclusion):
            fits = bound.op == "le" and bound.args[way > 0] is atom
            if fits and all(samples.approximate(premise, point) == 1 for point in region.points):
                yield bound.args[way < 0], partial(_shown, region, lemma, premise, bound)


def _promises(claim: Term, premise: Term = TRUE) -> Iterator[tuple[Term, Term]]:
    """Each conclusion, with all that it is conditional on."""
    for part in conjuncts(claim):
        if part.op == "implies":
            yield from _promises(part.args[1], build("and", premise, part.args[0]))
        else:
            yield premise, part


def _shown(region: Region, lemma: Theorem, premise: Term, bound: Term) -> Theorem:
    return region.close(bound, lemma, *map(region.compared, conjuncts(premise)))


@dataclass(frozen=True)
class _Plan:
    """The term is `lower` plus a product of two factors, neither of them negative."""

    lower: Term
    weight: Term
    loss: Term
    proof: Callable[[], Theorem]


def _plans(region: Region, term: Term) -> Iterator[_Plan]:
    polynomial = poly.expand(term)
    points = [*region.points, *samples.sample(region.goal.aiming(term), _MORE_POINTS)]
    for atom in atoms_of(polynomial):
        weight, rest = poly.apart(polynomial, atom)
        is_function = atom.op in _ELEMENTARY and atom.free and not is_interpreted(atom)
        if is_function and len(ways := region.signs(weight)) == 1:
            for bound, proof in _bounds(region, atom, way := min(ways)):
                lower = build("add", build("mul", weight, bound), rest)
                if samples.never_negative(lower, points):
                    loss = times(way, build("sub", atom, bound))
                    yield _Plan(lower, times(way, weight), loss, proof)


def by_standard_bound(region: Region, term: Term, relation: str, sign: Signer) -> Theorem:
    """Replace one exp, log or power in which the term is linear, if what is left looks true."""
    plan = need(next(_plans(region, term), None))
    loss = region.close(build("le", ZERO, plan.loss), plan.proof())
    signed = region.compared(build("le", ZERO, plan.weight))
    left = region.shows(build(relation, ZERO, plan.lower)) or sign(region, plan.lower, relation)
    law = "0 <= a and 0 <= b and 0 ? c and d == c + a*b => 0 ? d"
    terms = plan.weight, plan.loss, plan.lower, term
    found = infer(law, terms, signed, loss, left, relation=relation)
    return region.prover.remark(found, f"use the standard bound 0 <= {plan.loss}")


def easy_side(region: Region, term: Term) -> Term | None:
    """That an exponent of either sign is not positive, if a standard bound then suffices."""
    for exp in visible([term], "exp"):
        guard = build("le", exp.args[0], ZERO)
        if len(region.signs(exp.args[0])) > 1 and next(_plans(region.assuming(guard), term), None):
            return guard
    return None


def _way(region: Region, gap: Term, atom: Term) -> int:
    """Whether the gap grows with the atom."""
    low, high = (replaced(gap, atom, number(n)) for n in (2, 3))
    return min(region.signs(build("sub", high, low)), default=1)


def _by_bounds(
    region: Region,
    atoms: list[Term],
    proofs: list[Callable[[], Theorem]],
    attack: Callable[[Prover, Goal], Theorem | None],
) -> Theorem:
    signs = [region.shows(build("lt", ZERO, atom)) for atom in atoms]
    goal = region.goal.knowing(*filter(None, signs), *(proof() for proof in proofs))
    return need(abstracted(region.prover, goal, atoms, partial(attack, region.prover)))


def by_known_bounds(
    prover: Prover, goal: Goal, attack: Callable[[Prover, Goal], Theorem | None]
) -> Theorem | None:
    """`attack` gets the goal with a bounded variable in place of each such term."""
    comparison = poly.positive_form(goal.target)
    atoms = [atom for atom in visible([goal.target], *_LEMMAS) if atom.free and _arguments(atom)]
    if comparison is None or comparison.op == "eq" or not 0 < len(atoms) <= 3:
        return None
    region, plans = Region(prover, goal), []
    ways = [(atom, _way(region, poly.slack(comparison), atom)) for atom in atoms]
    for choice in itertools.product(*(list(_bounds(region, *pair)) for pair in ways)):
        gap = poly.slack(comparison)
        for atom, (bound, _) in zip(atoms, choice, strict=True):
            gap = replaced(gap, atom, bound)
        if samples.never_negative(gap, region.points):
            plans.append([proof for _, proof in choice])
    for proofs in prover.first(_TRIES, plans, "bounds from the library"):
        if found := within(prover, _SECONDS, partial(_by_bounds, region, atoms, proofs, attack)):
            return found
    return None
