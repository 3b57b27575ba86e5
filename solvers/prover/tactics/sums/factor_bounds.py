"""Multiply together a bound that holds for each factor of a product."""

import itertools
from collections.abc import Iterator

from certificates.kernel.rules import Theorem
from certificates.language.normal import value_at
from certificates.language.terms import ZERO, Term, conjuncts
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import index_for, over, visible
from solvers.prover.tactics.logic.deduction import apply
from solvers.prover.tactics.sums.linearity import normal_forms


def _taken_apart(prover: Prover, domain: Term, i: Term, factor: Term) -> Iterator[Theorem]:
    """The product of this factor, by powers, exponentials and products of its own factors."""
    if factor.op == "exp":
        yield prover.use("prod_of_exponentials", over(i, factor.args[0]), *domain.args)
    elif i not in factor.free:
        yield prover.use("prod_constant", factor, *domain.args)
    elif factor.op == "mul":
        yield prover.use("prod_times", *(over(i, part) for part in factor.args), *domain.args)
        for part in factor.args:
            yield from _taken_apart(prover, domain, i, part)


def _comparisons(fact: Term, i: Term) -> Iterator[tuple[Term, Term]]:
    """The smaller and the larger term of each link of a chain, and of any run of links."""
    links = [c for c in conjuncts(value_at(fact.args[1], i)) if c.op in ("lt", "le", "eq")]
    runs = [(a.args[0], b.args[1]) for a, b in itertools.combinations(links, 2)]
    is_chain = all(a.args[1] is b.args[0] for a, b in itertools.pairwise(links))
    yield from runs if is_chain else ()
    yield from ((link.args[0], link.args[1]) for link in links)


def multiplied_facts(prover: Prover, goal: Goal) -> Iterator[list[Theorem]]:
    """For each bound on a factor of the target: the bound on the product, and what that is."""
    universal = [formula for formula in goal.formulas[:0:-1] if formula.op == "all"]
    products = visible([goal.target], "prod") if "prod_times" in prover.library else []
    for whole, fact in itertools.product(products, universal):
        domain, i = whole.args[0], index_for(whole, fact)
        if domain.op != "range" or fact.args[0] is not domain:
            continue
        factor = value_at(whole.args[1], i)
        for pair in (pair for pair in _comparisons(fact, i) if factor in pair):
            bound = pair[pair[0] is factor]
            lemma = prover.use("prod_monotone", *(over(i, side) for side in pair), *domain.args)
            if bound is not ZERO and (compared := apply(prover, lemma, goal, Effort.SIDE)):
                parts = [*_taken_apart(prover, domain, i, bound)]
                yield [compared, *parts, *normal_forms(prover, [p.conclusion for p in parts])]
