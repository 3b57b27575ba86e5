"""Put the library's bounds in place of binomial coefficients and factorials."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial

from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.terms import ONE, TRUE, ZERO, Term, conjuncts, number
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Goal, Prover
from solvers.prover.shapes import index_for, replaced, visible
from solvers.prover.tactics.algebra.inference import attempt, need
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.logic.substitution import abstracted

_LEMMAS = {
    "comb": (
        *("comb_below_two_power", "comb_between_powers", "comb_below_power"),
        "comb_below_entropy",
    ),
    "factorial": ("factorial_between",),
    "sum": ("sauer", "comb_sum_below_power", "comb_sum_below_entropy"),
}
_TRIES = 3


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
    for name in (name for name in _LEMMAS[atom.op] if name in region.prover.library):
        claim = region.prover.use(name, *arguments).conclusion
        premise, bounds = claim.args if claim.op == "implies" else (TRUE, claim)
        if all(samples.approximate(premise, point) == 1 for point in region.points):
            for bound in conjuncts(bounds):
                if bound.op == "le" and bound.args[way > 0] is atom:
                    yield bound.args[way < 0], partial(_shown, region, bound, name, arguments)


def _shown(region: Region, bound: Term, name: str, arguments: tuple[Term, ...]) -> Theorem:
    return region.close(bound, region.by(name, *arguments))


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
        if found := attempt(partial(_by_bounds, region, atoms, proofs, attack)):
            return found
    return None
