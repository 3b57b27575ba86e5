"""The moves of natural deduction: taking a goal apart, and giving and getting witnesses."""

from collections.abc import Callable, Sequence

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT, DomainSort, Sort, fits
from certificates.language.terms import TRUE, Term, conjunction, conjuncts
from solvers.prover.goals import Effort, Goal, Prover

Attack = Callable[[Goal], Theorem | None]


def member_sort(domain: Term) -> Sort:
    if not isinstance(domain.sort, DomainSort):
        raise ValueError(f"{domain} is not a domain")
    return domain.sort.member


def known(goal: Goal) -> Theorem | None:
    """The target, if each of its conjuncts is a fact."""
    facts = {fact.conclusion: fact for fact in goal.facts}
    parts = [part for part in conjuncts(goal.target) if part is not TRUE]
    return rules.join(*map(facts.__getitem__, parts)) if facts.keys() >= set(parts) else None


def detach(theorem: Theorem, goal: Goal) -> Theorem:
    """The theorem, less those of its premises that are among the goal's facts."""
    while theorem.conclusion.op == "implies" and (
        premise := known(goal.aiming(theorem.conclusion.args[0]))
    ):
        theorem = rules.modus_ponens(theorem, premise)
    return theorem


def apply_by(prover: Prover, theorem: Theorem, goal: Goal, attack: Attack) -> Theorem | None:
    """The theorem's conclusion, once each part of its premise is proved from the goal's facts."""
    if theorem.conclusion.op != "implies":
        return theorem
    premise = take_apart(prover, goal.aiming(theorem.conclusion.args[0]), attack)
    return premise and rules.modus_ponens(theorem, premise)


def apply(prover: Prover, theorem: Theorem, goal: Goal, effort: Effort) -> Theorem | None:
    return apply_by(prover, theorem, goal, lambda part: prover.prove(part, effort))


def take_apart(prover: Prover, goal: Goal, attack: Attack) -> Theorem | None:
    """Fix what is universal and assume what is given, then attack each conjunct."""
    if found := known(goal) or prover.recall(goal):
        return found
    if found := _take_apart(prover, goal, attack):
        prover.proofs.setdefault(goal.target, []).append(found)
    return found


def _take_apart(prover: Prover, goal: Goal, attack: Attack) -> Theorem | None:
    match goal.target:
        case Term("implies", (premise, conclusion)):
            inner = goal.knowing(rules.assume(premise)).aiming(conclusion)
            found = take_apart(prover, inner, attack)
            return found and rules.discharge(premise, found)
        case Term("all", (domain, function)):
            x = goal.unused_variable(member_sort(domain))
            inner = goal.knowing(rules.assume(build("member", x, domain))).naming(x)
            found = take_apart(prover, inner.aiming(value_at(function, x)), attack)
            return found and restate(prover, rules.generalise(x, domain, found), goal.target)
        case Term("and", parts):
            proofs = []
            for part in parts:
                if (found := take_apart(prover, goal.aiming(part), attack)) is None:
                    return None
                proofs.append(found)
                goal = goal.knowing(found) if part.op in ("lt", "le", "eq", "not") else goal
            return rules.join(*proofs)
    return attack(goal)


def restate(prover: Prover, theorem: Theorem, target: Term) -> Theorem | None:
    """The target, from a theorem that says the same or plainly more."""
    if theorem.conclusion is target:
        return theorem
    links = []
    if theorem.conclusion.op == target.op == "all":
        # A read of a clipped table is unfolded only outside the table's binder, so compare there.
        (domain, shown), (_, wanted) = theorem.conclusion.args, target.args
        worst = build("counter", domain, wanted)
        links = [rules.instance(domain, shown, worst), rules.worst_case(domain, wanted)]
    return prover.solve(target, [theorem, *links])


def existential(formula: Term) -> tuple[Term, Term] | None:
    """For `any(P(x) for x in D)`: D, and the lambda of `not P`."""
    match formula:
        case Term("not", (Term("all", (domain, function)),)):
            return domain, function
    return None


def exhibit(prover: Prover, goal: Goal, values: Sequence[Term], attack: Attack) -> Theorem | None:
    """Prove that something exists, by attacking what it must satisfy at these values."""
    links, inside, target = [], [], goal.target
    for value in values:
        if quantifier := existential(target):
            links.append(rules.instance(*quantifier, value))
            inside.append(build("member", value, quantifier[0]))
            target = build("not", value_at(quantifier[1], value))
    found = attack(goal.aiming(conjunction([*inside, target])))
    return found and (prover.solve(goal.target, [found, *links]) if links else found)


def by_witness(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    """Offer the terms that the author has named. At a glance, instances find an integer."""
    quantifier = existential(goal.target)
    if quantifier is None or (effort is Effort.GLANCE and member_sort(quantifier[0]) is INT):
        return None
    hints = (hint for hint in goal.hints[::-1] if fits(hint.sort, member_sort(quantifier[0])))
    for hint in prover.first(3, hints, "witnesses"):
        if found := exhibit(prover, goal, [hint], lambda inner: prover.prove(inner, effort)):
            return found
    return None


def obtain(prover: Prover, theorem: Theorem) -> tuple[Term, Theorem] | None:
    """From a theorem that something exists: such a thing, and what it satisfies."""
    quantifier = existential(theorem.conclusion)
    if quantifier is None:
        return None
    domain, function = quantifier
    chosen = build("counter", domain, function)
    meets = build("and", build("member", chosen, domain), build("not", value_at(function, chosen)))
    found = prover.solve(meets, [theorem, rules.worst_case(domain, function)])
    return (chosen, found) if found else None
