"""Single steps of a proof that is planned in full before it is made, so that none should fail."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction

from certificates.kernel import rules
from certificates.kernel.evidence import Combination, Have, Meaning, Product
from certificates.kernel.postulates import AXIOMS
from certificates.kernel.rules import KernelError, Theorem
from certificates.language.normal import build, normal, value_at
from certificates.language.schemas import fill
from certificates.language.sorts import REAL
from certificates.language.terms import ONE, TRUE, Term, conjuncts, make, variable
from solvers.prover.goals import Prover
from solvers.prover.shapes import over
from solvers.prover.tactics.algebra.inference import Stuck, need
from solvers.prover.tactics.logic.closing import identity

Later = Callable[[], Theorem]
"""A proof that is made only if it turns out to be needed."""
_SHORT = 2_000


def term(schema: str, **names: Term) -> Term:
    return normal(fill(schema, names))


def composed(function: Term, path: Term) -> Term:
    t = variable("#t", REAL)
    return over(t, value_at(function, value_at(path, t)))


def ready(theorem: Theorem) -> Later:
    return lambda: theorem


def plainly(prover: Prover, target: Term, *premises: Theorem) -> Theorem:
    """What follows from these premises with no idea."""
    for premise in premises:
        if target in (parts := conjuncts(premise.conclusion)):
            return rules.part(premise, parts.index(target)) if len(parts) > 1 else premise
    if target is TRUE:
        return rules.join()
    short = [premise for premise in premises if premise.conclusion.length < _SHORT]
    for chosen in ([], short) if short else ([],):
        with suppress(KernelError):
            return rules.arithmetic(target, chosen, ())
    found = identity(prover, target, short)
    if found is None and len(short) < len(premises):
        found = prover.solve(target, premises)
    return need(found)


def derive(prover: Prover, name: str, arguments: Sequence[Term], *premises: Theorem) -> Theorem:
    """A lemma's conclusion. Its hypotheses are among the premises, or plainly follow."""
    prover.seconds_left()
    if name not in prover.library and name not in AXIOMS and not prover.has_whole_library:
        raise Stuck
    theorem = prover.use(name, *arguments)
    if theorem.conclusion is TRUE:
        return rules.join(*premises)
    if theorem.conclusion.op != "implies":
        return theorem
    parts = [plainly(prover, part, *premises) for part in conjuncts(theorem.conclusion.args[0])]
    return rules.modus_ponens(theorem, rules.join(*parts) if len(parts) > 1 else parts[0])


def equal(a: Term, b: Term, uses: Iterable[tuple[Theorem, Term]] = ()) -> Theorem:
    """a == b, where a - b is the sum of each multiplier times its equation's left less right."""
    target = build("eq", a, b)
    used = [(equation, factor) for equation, factor in uses if equation.conclusion is not TRUE]
    if not used or target is TRUE:
        return rules.arithmetic(target, [], ())

    def against(comparison: Term, sign: int) -> Combination:
        parts = (Product(Fraction(sign), (e.conclusion,), factor) for e, factor in used)
        return Combination((Product(Fraction(1), (comparison,), ONE), *parts))

    below, above = make("lt", a, b), make("lt", b, a)
    evidence = Meaning(target), Have(make("not", below), (against(below, -1),)), against(above, 1)
    return rules.arithmetic(target, [equation for equation, _ in used], evidence)
