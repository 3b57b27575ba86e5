"""The truth or the value of each limit, order of growth and `eventually` in a goal."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import UPWARD, build
from certificates.language.terms import (
    FALSE,
    TRUE,
    Term,
    rewrite,
    subterms,
    truth,
)
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort
from solvers.prover.shapes import LIMITING, visible
from solvers.prover.tactics.limits import asymptotics, pointwise
from solvers.prover.tactics.limits.asymptotics import Course
from solvers.prover.tactics.limits.constants import Constants
from solvers.prover.tactics.limits.inference import Later, Stuck, composed, derive, plainly, ready
from solvers.prover.tactics.limits.integrals import integrated
from solvers.prover.tactics.limits.partial_sums import PartialSums
from solvers.prover.tactics.limits.paths import paths
from solvers.prover.tactics.limits.studies import Study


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

    @cached_property
    def sums(self) -> PartialSums:
        return PartialSums(self.study)

    def study(self, *functions: Term) -> Study:
        return Study(self.constants, functions, self.sums, integrated)

    def use(self, name: str, arguments: list[Term], *premises: Theorem) -> Theorem:
        return derive(self.constants.prover, name, arguments, *premises)

    def simplified(self, formula: Term, effort: Effort) -> tuple[Term, list[Later]]:
        """The formula with what was found in place of its atoms, and the proofs of those."""
        atoms = [atom for atom in visible([formula], *LIMITING) if atom.args[0] is UPWARD]
        found = {atom: each for atom in atoms if (each := self.finding(atom, effort))}

        def leaf(part: Term, binders: int) -> Term | None:
            if part in found:
                value = found[part].value
                return value if part in subterms(value) else rewrite(value, leaf)
            return part if part.op == "lambda" else None

        return build("checked", rewrite(formula, leaf)), [each.proof for each in found.values()]

    def finding(self, atom: Term, effort: Effort) -> Finding | None:
        if (atom, effort) not in self._found:
            earlier = (self._found.get((atom, less)) for less in Effort if less < effort)
            self._found[atom, effort] = next(filter(None, earlier), None) or self._finding(
                atom, effort
            )
        return self._found[atom, effort]

    def _finding(self, atom: Term, effort: Effort) -> Finding | None:
        for fact in self.constants.goal.facts:
            if fact.conclusion is atom:
                return Finding(TRUE, ready(fact))
        found = self._expanded(atom) or self._along_paths(atom)
        if found is None and atom.op != "limit":
            theorem = pointwise.proved(self.study, atom, effort)
            return theorem and Finding(TRUE, lambda: theorem)
        return found

    def course(self, function: Term) -> Course | None:
        if function not in self.courses:
            self.courses[function] = self._course(function)
        return self.courses[function]

    def _course(self, function: Term) -> Course | None:
        is_unknown = any(part.op in ("apply", "read") for part in subterms(function))
        for fact in self.constants.goal.facts if is_unknown else ():
            if fact.conclusion.op == "tends_to" and fact.conclusion.args[1] is function:
                return Course(fact.conclusion.args[2], ready(fact))
        with suppress(Stuck):
            return self.study(function).answer(partial(asymptotics.course, function=function))
        return None

    def _expanded(self, atom: Term) -> Finding | None:
        if atom.op in ("limit", "tends_to", "grows"):
            course = self.course(atom.args[1])
            return course and self._read_off(atom, course)
        question = asymptotics.lasting if atom.op == "eventually" else asymptotics.compared
        if atom.op == "eventually" and (found := pointwise.at_a_glance(self.study, atom)):
            return Finding(TRUE, lambda: found)
        if atom.op == "eventually" and (never := pointwise.across_a_pole(self.study, atom)):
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
        """If the atom holds, it holds along the path."""
        course = self.course(path)
        if course is None or course.grows is None:
            raise Stuck
        there = self.use(
            f"{atom.op}_along", [*atom.args[1:], path], course.grows[1](), rules.assume(atom)
        )
        return rules.discharge(atom, there)
