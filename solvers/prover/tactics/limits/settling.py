"""The truth or the value of each limit, order of growth and `eventually` in a goal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import UPWARD, build, normal, value_at
from certificates.language.sorts import INT, REAL
from certificates.language.terms import (
    FALSE,
    TRUE,
    ZERO,
    Term,
    abstract,
    conjuncts,
    number,
    rewrite,
    subterms,
    truth,
    variable,
)
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort
from solvers.prover.shapes import LIMITING, is_limiting, over, sums_in, visible
from solvers.prover.tactics.algebra.inference import Stuck, attempt, need
from solvers.prover.tactics.limits import asymptotics, pointwise
from solvers.prover.tactics.limits.asymptotics import Course
from solvers.prover.tactics.limits.constants import Cases, Constants
from solvers.prover.tactics.limits.derivations import Later, composed, derive, plainly, ready
from solvers.prover.tactics.limits.estimates import Estimate
from solvers.prover.tactics.limits.expansions import Expander
from solvers.prover.tactics.limits.integrals import by_gamma, dominated, integrated
from solvers.prover.tactics.limits.order_symbols import guesses, ranges_over_functions
from solvers.prover.tactics.limits.partial_sums import PartialSums
from solvers.prover.tactics.limits.paths import paths
from solvers.prover.tactics.limits.reductions import reductions
from solvers.prover.tactics.limits.series import series_of
from solvers.prover.tactics.limits.studies import Study
from solvers.prover.tactics.logic.quantifiers import with_instances

_T = variable("#t", REAL)


@dataclass(frozen=True)
class Finding:
    """An atom equals a simpler term, as plainly follows from the proof."""

    value: Term
    proof: Later


@dataclass
class Findings:
    """What has been found from one list of facts."""

    constants: Constants
    courses: dict[Term, Course | None] = field(default_factory=dict)
    _found: dict[tuple[Term, Effort], Finding | None] = field(default_factory=dict)

    _open: set[Term] = field(default_factory=set)

    @cached_property
    def sums(self) -> PartialSums:
        return PartialSums(self.study)

    def study(self, *functions: Term) -> Study:
        facts = [fact for way in self._consequences(functions) if (fact := attempt(way))]
        known = Constants(self.constants.prover, self.constants.goal.knowing(*facts))
        return Study(
            known if facts else self.constants, functions, self.sums, integrated, _inner_limit
        )

    def _consequences(self, functions: Sequence[Term]) -> Iterator[Callable[[], Theorem]]:
        """The hypotheses at 2n or n + 1, if an unknown is read there; and limits term by term."""
        bodies = [value_at(function, _T) for function in functions]
        points = {
            part.args[-1]: None
            for part in visible(bodies, "apply", "read")
            if _T in part.args[-1].free
        }
        for point in (
            p for p in points if p not in (_T, build("floor", _T)) and not _is_unknown(p)
        ):
            for fact in (
                fact for fact in self.constants.goal.facts if fact.conclusion.op in LIMITING
            ):
                own = (value_at(f, _T) for f in fact.conclusion.args if f.op == "lambda")
                if point not in subterms(*own):
                    yield partial(self._along, fact, over(_T, point))
        for total in sums_in(bodies):
            if _T in total.free and _T not in total.args[0].free and _is_unknown(total):
                yield partial(self._termwise, total)
            elif _is_unknown(total):
                yield from self._shifts(total.args[1])

    def _shifts(self, summand: Term) -> Iterator[Callable[[], Theorem]]:
        """A series in the hypotheses, with its index shifted so that it has this summand."""
        k = self.constants.prover.fresh(INT)
        for fact in (
            fact for fact in self.constants.goal.facts if fact.conclusion.op == "tends_to"
        ):
            known = series_of(fact.conclusion)
            for s in map(number, (1, -1, 2, -2)):
                if known and value_at(known.summand, build("add", k, s)) is value_at(summand, k):
                    arguments = [known.summand, s, known.start, fact.conclusion.args[2]]
                    yield partial(self.use, "series_shift", arguments, fact)

    def _termwise(self, total: Term) -> Theorem:
        (domain, summand), i = total.args, self.constants.prover.fresh(INT)
        inside, each = rules.assume(build("member", i, domain)), value_at(summand, i)
        goal = with_instances(
            self.constants.goal.knowing(inside).aiming(build("le", ZERO, each)).naming(i)
        )
        try:
            course = need(Findings(Constants(self.constants.prover, goal)).course(over(_T, each)))
            limits = over(i, need(course.value))
            general = rules.generalise(i, domain, course.tends())
        except Cases as cases:
            raise Stuck from cases
        return self.use(
            "limit_termwise", [normal(abstract([i, _T], each)), limits, *domain.args], general
        )

    def use(self, name: str, arguments: list[Term], *premises: Theorem) -> Theorem:
        return derive(self.constants.prover, name, arguments, *premises)

    def simplified(self, formula: Term, effort: Effort) -> tuple[Term, list[Later]]:
        """The formula with what was found in place of its atoms, and the proofs of those."""
        parts = visible([formula], *LIMITING, "all")
        atoms = [p for p in parts if p.op != "all" or (ranges_over_functions(p) and is_limiting(p))]
        found = {atom: each for atom in atoms if (each := self.finding(atom, effort))}

        def leaf(part: Term, binders: int) -> Term | None:
            if part in found:
                value = found[part].value
                return value if part in subterms(value) else rewrite(value, leaf)
            return part if part.op == "lambda" else None

        return build("checked", rewrite(formula, leaf)), [each.proof for each in found.values()]

    def finding(self, atom: Term, effort: Effort) -> Finding | None:
        if (atom, effort) not in self._found and atom not in self._open:
            earlier = (self._found.get((atom, less)) for less in Effort if less < effort)
            self._open.add(atom)
            try:
                found = next(filter(None, earlier), None) or self._finding(atom, effort)
            finally:
                self._open.remove(atom)
            self._found[atom, effort] = found
        return self._found.get((atom, effort))

    def _finding(self, atom: Term, effort: Effort) -> Finding | None:
        for fact in self.constants.goal.facts:
            if fact.conclusion is atom:
                return Finding(TRUE, ready(fact))
        if atom.op == "all":
            return self._at_witnesses(atom, effort)
        found = self._expanded(atom) or self._along_paths(atom)
        is_convergence = atom.op == "tends_to" and atom.args[2] is build("limit", *atom.args[:2])
        if found is None and is_convergence and (bound := next(self.dominated(atom.args[1]), None)):
            return Finding(TRUE, ready(bound))
        if found is None and atom.op != "limit":
            study = self.study(*(f for f in atom.args if f.op == "lambda"))
            theorem = attempt(partial(pointwise.proved, study, atom, effort))
            return Finding(TRUE, ready(theorem)) if theorem else self._by_rules(atom, effort)
        return found

    def dominated(self, function: Term) -> Iterator[Theorem]:
        return dominated(self.constants.prover, self.constants.goal, function, self.course)

    def _by_rules(self, atom: Term, effort: Effort) -> Finding | None:
        """By a lemma whose hypotheses are found in turn."""
        for name, arguments in reductions(atom, self.constants.goal.formulas[1:]):
            if name not in self.constants.prover.library:
                continue
            law = self.constants.prover.use(name, *arguments)
            if law.conclusion.op != "implies" or law.conclusion.args[1] not in (
                atom,
                build("not", atom),
            ):
                continue
            premise, conclusion = law.conclusion.args
            rest, proofs = self.simplified(premise, effort)
            if (
                not is_limiting(rest)
                and rest is not FALSE
                and (found := self.constants.shown(rest, Effort.GLANCE))
            ):
                return Finding(
                    truth(conclusion is atom),
                    cache(partial(self._detached, law, [*proofs, ready(found)])),
                )
        return None

    def _detached(self, law: Theorem, proofs: list[Later]) -> Theorem:
        return plainly(
            self.constants.prover, law.conclusion.args[1], law, *(proof() for proof in proofs)
        )

    def course(self, function: Term) -> Course | None:
        if function not in self.courses:
            self.courses[function] = self._course(function)
        return self.courses[function]

    def _course(self, function: Term) -> Course | None:
        for fact in self.constants.goal.facts if _is_unknown(function) else ():
            if fact.conclusion.op == "tends_to" and fact.conclusion.args[1] is function:
                return Course(fact.conclusion.args[2], ready(fact))
        with suppress(Stuck):
            value, tends = by_gamma(self.constants.prover, self.constants.goal, function)
            return Course(value, ready(tends))
        with suppress(Stuck):
            return self.study(function).answer(partial(asymptotics.course, function=function))
        return None

    def _expanded(self, atom: Term) -> Finding | None:
        if atom.op in ("limit", "tends_to", "grows"):
            course = self.course(atom.args[1])
            return self._read_off(atom, course) if course else None
        question = asymptotics.lasting if atom.op == "eventually" else asymptotics.compared
        if atom.op == "eventually" and (
            found := pointwise.at_a_glance(self.study(atom.args[1]), atom)
        ):
            return Finding(TRUE, lambda: found)
        if atom.op == "eventually" and (
            never := pointwise.across_a_pole(self.study(atom.args[1]), atom)
        ):
            return Finding(FALSE, lambda: never)
        with suppress(Stuck):
            holds, proof = self.study(*atom.args[1:]).answer(partial(question, atom=atom))
            return Finding(truth(holds), proof)
        return None

    def _read_off(self, atom: Term, course: Course) -> Finding | None:
        function, c = atom.args[1], course.value
        match atom.op:
            case "grows" if course.grows:
                return Finding(truth(course.grows[0]), course.grows[1])
            case "limit" if c is not None and c is not atom:
                return Finding(
                    c, cache(lambda: self.use("limit_exists", [function, c], course.tends()))
                )
            case "tends_to" if c is atom.args[2]:
                # Uniqueness is not needed, and the library's first lemmas on limits cannot use it.
                return Finding(TRUE, course.tends)
            case "tends_to" if c is not None:
                L = atom.args[2]
                unique = cache(
                    lambda: self.use("limit_is_unique", [function, c, L], course.tends())
                )
                return Finding(build("eq", L, c), unique)
            case "tends_to" if course.avoids:
                return Finding(FALSE, partial(course.avoids, atom.args[2]))
        return None

    def _along_paths(self, atom: Term) -> Finding | None:
        """False, if it is so along one path to infinity, or two paths give two limits."""
        if atom.op == "limit":
            return None
        prover, values, proofs = self.constants.prover, list[Term](), list[Later]()
        for path in paths(atom):
            operands = [composed(f, path) if f.op == "lambda" else f for f in atom.args[1:]]
            there = build(atom.op, UPWARD, *operands)
            found = self._expanded(there) if there.op == atom.op else None
            if found is None or found.value is TRUE:
                continue
            proofs += [found.proof, partial(self._restricted, atom, path)]
            values += found.value.args[1:] if found.value.op == "eq" else ()
            differ = len(values) > 1 and self.constants.sign(
                poly.tidy(build("sub", values[-1], values[0]))
            )
            if found.value is FALSE or (differ and differ[0]):
                proofs += [differ[1]] if differ else []
                break
        else:
            return None
        denial = build("not", atom)
        return Finding(FALSE, cache(lambda: plainly(prover, denial, *(p() for p in proofs))))

    def _restricted(self, atom: Term, path: Term) -> Theorem:
        return rules.discharge(atom, self._along(rules.assume(atom), path))

    def _along(self, fact: Theorem, path: Term) -> Theorem:
        holds, grows = need(need(self.course(path)).grows)
        if not holds:
            raise Stuck
        return self.use(
            f"{fact.conclusion.op}_along", [*fact.conclusion.args[1:], path], grows(), fact
        )

    def _at_witnesses(self, atom: Term, effort: Effort) -> Finding | None:
        """A claim about all functions is false, if it is so at some."""
        prover = self.constants.prover
        for functions in guesses(prover, atom):
            links, claim = [], atom
            for function in functions:
                links.append(rules.instance(claim.args[0], claim.args[1], function))
                claim = value_at(claim.args[1], function)
            parts = (
                conjuncts(build("not", claim))
                if claim.op != "implies"
                else (*conjuncts(claim.args[0]), build("not", claim.args[1]))
            )
            if any(self.simplified(part, Effort.GLANCE)[0] is FALSE for part in parts):
                continue
            if found := self.constants.shown(build("and", *parts), max(effort, Effort.SIDE)):
                return Finding(FALSE, ready(plainly(prover, build("not", atom), found, *links)))
        return None


def _is_unknown(part: Term) -> bool:
    return any(each.op in ("apply", "read") for each in subterms(part))


def _inner_limit(expander: Expander, value: Term) -> Estimate | None:
    """A rule for the expander. Inside another limit, the outer variable is a large constant."""
    if value.op != "limit":
        return None
    inner = Findings(Constants(expander.frame.prover, expander.frame.here(TRUE)))
    try:
        found = need(inner.finding(value, Effort.GLANCE))
        return expander.rewritten(value, found.value, ready(found.proof()))
    except Cases as cases:
        raise Stuck from cases
