"""Turn the steps of a written proof into a theorem. Each step is left to the automatic prover."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from certificates.kernel import rules
from certificates.kernel.postulates import axiom_statement
from certificates.kernel.rules import KernelError, Theorem
from certificates.language.normal import normal
from certificates.language.proofs import (
    Assert,
    Cases,
    ForEach,
    Fundamental,
    Induction,
    Let,
    MeanValue,
    Proving,
    Return,
    Step,
    Use,
    Written,
)
from certificates.language.signature import SortError
from certificates.language.sorts import FunctionSort
from certificates.language.terms import (
    FALSE,
    ONE,
    TRUE,
    Term,
    abstract,
    conjunction,
    conjuncts,
    instantiate,
    make,
    substitute,
)
from solvers.prover.goals import Effort, Goal, OutOfTime, Prover, specialise
from solvers.prover.recollection import Recollection
from solvers.prover.tactics.logic import deduction

_MOST_GAPS = 4


@dataclass(frozen=True)
class Gap:
    """A step that was not proved, with what was known there, as the author wrote them."""

    at: Written
    problem: str
    target: Term | None
    known: tuple[tuple[str, Term], ...]


class Abandoned(Exception):
    """The proof cannot go on."""


@dataclass(frozen=True)
class Context:
    goal: Goal
    known: tuple[tuple[str, Term], ...] = ()
    """The facts with their definitions folded, for messages."""
    values: Mapping[Term, Term] = field(default_factory=dict)
    """What the names of obtained witnesses stand for."""
    last: Theorem | None = None

    def meaning(self, term: Term) -> Term:
        return normal(substitute(term, self.values))

    def knowing(self, theorem: Theorem, written: Term | None, label: str = "") -> "Context":
        known = (*self.known, (label, written)) if written else self.known
        return replace(self, goal=self.goal.knowing(theorem), known=known, last=theorem)

    def assuming(self, condition: Term, label: str = "") -> "Context":
        return self.knowing(rules.assume(self.meaning(condition)), condition, label)

    def naming(self, term: Term, name: Term | None = None) -> "Context":
        values = {**self.values, name: term} if name else self.values
        return replace(self, goal=self.goal.naming(term), values=values)


@dataclass
class Elaborator:
    """A step that fails is noted and assumed, so that one run reports several. The kernel awards
    nothing to a theorem with such an assumption."""

    prover: Prover
    gaps: list[Gap] = field(default_factory=list)
    record: Recollection = field(default_factory=Recollection)
    final: Context | None = None
    """The context at the end of the outermost block."""

    def establish(
        self,
        context: Context,
        written: Term,
        at: Written,
        problem: str,
        values: Sequence[Term] = (),
    ) -> Theorem:
        """Prove a formula. If it says that something exists, `values` may give the witnesses."""
        goal = context.goal.aiming(context.meaning(written))
        attack = partial(self.prover.prove, effort=Effort.STEP)
        try:
            search = partial(deduction.exhibit, self.prover, goal, values, attack)
            found = self.record.step(self.prover, goal, search)
        except OutOfTime:
            self.gaps.append(Gap(at, "time ran out at this step", written, context.known))
            raise
        if found is None:
            self.gaps.append(Gap(at, problem, written, context.known))
            if len(self.gaps) >= _MOST_GAPS:
                raise Abandoned
        # Falsehood mentions no variable, so the steps around this one can still be generalised.
        absurd = rules.assume(FALSE)
        return found or self.prover.solve(goal.target, [absurd]) or absurd

    def conclude(
        self, steps: Sequence[Step], context: Context, target: Term, at: Written
    ) -> Theorem:
        """Run the steps, and then prove the target."""
        for position, step in enumerate(steps):
            rest = steps[position + 1 :]
            match step:
                case Return(witnesses=witnesses):
                    return self.witnessed(context, target, step, witnesses)
                case Cases(condition=condition, then=then, otherwise=otherwise) if (
                    not rest or _returns([step])
                ):
                    cases = []
                    for guard, branch in (condition, then), (make("not", condition), otherwise):
                        inside = context.assuming(guard)
                        proof = self.conclude([*branch, *rest], inside, target, step)
                        cases.append(rules.discharge(context.meaning(guard), proof))
                    return self.combine(context.meaning(target), cases, step)
            context = self.step(step, context)
        self.final = context
        return self.establish(context, target, at, "the conclusion does not follow")

    def witnessed(
        self, context: Context, target: Term, at: Written, witnesses: Sequence[Term]
    ) -> Theorem:
        self.final, required = context, target
        for witness in witnesses:
            required = instantiate(required.args[1], witness)
        for part in conjuncts(required):
            problem = "the witness is not shown to satisfy this"
            context = context.knowing(self.establish(context, part, at, problem), part)
        values = [context.meaning(witness) for witness in witnesses]
        return self.establish(context, target, at, "the witness does not serve", values)

    def combine(self, target: Term, parts: Sequence[Theorem], at: Written) -> Theorem:
        context = Context(Goal(TRUE).knowing(*parts))
        return self.establish(context, target, at, "the parts of this step do not fit together")

    def block(self, steps: Sequence[Step], context: Context) -> Context:
        context = replace(context, last=None)
        for step in steps:
            context = self.step(step, context)
        return context

    def step(self, step: Step, context: Context) -> Context:
        try:
            return self.take(step, context)
        except (KernelError, SortError) as error:
            self.gaps.append(Gap(step, str(error), None, context.known))
            raise Abandoned from error

    def take(self, step: Step, context: Context) -> Context:
        match step:
            case Assert(term=term):
                links = []
                for link in conjuncts(term):
                    links.append(self.establish(context, link, step, "this step does not follow"))
                    context = context.knowing(links[-1], link)
                return replace(context, last=rules.join(*links))
            case Let(term=Term("named", (Term("choose", (domain, condition)),)) as term):
                exists = make("any", domain, condition)
                found = self.establish(context, exists, step, "there may be nothing to choose")
                chosen = deduction.obtain(self.prover, found)
                inside = context.naming(context.meaning(term))
                if chosen:
                    return inside.knowing(chosen[1], instantiate(condition, term))
                worst = rules.worst_case(*context.meaning(term).args)
                return inside.knowing(found, None).knowing(worst, instantiate(condition, term))
            case Let(term=term):
                is_function = isinstance(term.sort, FunctionSort)
                return context if is_function else context.naming(context.meaning(term))
            case Use():
                return self.use(step, context)
            case MeanValue(function=f, start=a, stop=b, obtains=point):
                rule = rules.mean_value(*map(context.meaning, (f, a, b)))
                problem = "the mean value theorem needs a < b, continuity and a derivative"
                return self.obtained(self.detached(rule, context, step, problem), [point], context)
            case Fundamental(function=f, start=a, stop=b):
                rule = rules.fundamental(*map(context.meaning, (f, a, b)))
                subject = "the premise of the fundamental theorem (a <= b, and a derivative)"
                return context.knowing(self.detached(rule, context, step, subject), None)
            case ForEach(variable=x, domain=domain, body=body):
                inside = context.assuming(make("member", x, domain)).naming(x)
                end = self.block(body, inside)
                general = rules.generalise(x, context.meaning(domain), end.last or rules.join())
                written = end.known[-1][1]
                shown = make("all", domain, abstract([x], written)) if end.last else None
                return context.knowing(general, shown)
            case Induction():
                return self.induction(step, context)
            case Proving(goal=target, body=body):
                return context.knowing(self.conclude(body, context, target, step), target)
            case Cases():
                return self.cases(step, context)
        raise KernelError("a return cannot stand here")

    def cases(self, step: Cases, context: Context) -> Context:
        after, lasts = context, []
        for guard, branch in (
            (step.condition, step.then),
            (make("not", step.condition), step.otherwise),
        ):
            end = self.block(branch, context.assuming(guard))
            for fact in (fact for fact in end.goal.facts if fact not in context.goal.facts):
                after = after.knowing(rules.discharge(context.meaning(guard), fact), None)
            if end.last:
                lasts.append((guard, end.last, end.known[-1][1]))
        guarded = [rules.discharge(context.meaning(guard), last) for guard, last, _ in lasts]
        if len(lasts) == 2 and lasts[0][1].conclusion is lasts[1][1].conclusion:
            return after.knowing(self.combine(lasts[0][1].conclusion, guarded, step), lasts[0][2])
        shown = conjunction(make("implies", guard, written) for guard, _, written in lasts)
        return after.knowing(rules.join(*guarded), shown)

    def detached(self, theorem: Theorem, context: Context, at: Written, problem: str) -> Theorem:
        theorem = deduction.detach(theorem, context.goal)
        if theorem.conclusion.op != "implies":
            return theorem
        premise = self.establish(context, theorem.conclusion.args[0], at, problem)
        return rules.modus_ponens(theorem, premise)

    def use(self, step: Use, context: Context) -> Context:
        if isinstance(step.lemma, str):
            general, statement = rules.axiom(step.lemma), axiom_statement(step.lemma)
        else:
            general, statement = self.prover.cite(step.lemma), step.lemma.statement
        if len(step.arguments) != len(statement.parameters):
            raise KernelError(f"this takes {len(statement.parameters)} argument(s)")
        values = dict(zip(statement.parameters, step.arguments, strict=True))
        premises: list[Theorem] = []
        for hypothesis in statement.hypotheses:
            problem = f"the hypothesis {hypothesis.name} is not shown to hold here"
            here = replace(context, goal=context.goal.knowing(*premises))
            premises.append(
                self.establish(here, substitute(hypothesis.term, values), step, problem)
            )
        written = substitute(statement.conclusion, values)
        theorem, premise = (
            specialise(general, map(context.meaning, step.arguments)),
            rules.join(*premises),
        )
        if theorem.conclusion.op == "implies" and theorem.conclusion.args[0] is premise.conclusion:
            theorem = rules.modus_ponens(theorem, premise)
        if theorem.conclusion is not context.meaning(written):
            theorem = self.combine(context.meaning(written), [theorem, premise], step)
        for name in step.obtains:
            written = instantiate(written.args[1], name)
        context = replace(
            context, goal=context.goal.knowing(*(p for p in premises if _is_plain(p)))
        )
        after = self.obtained(theorem, step.obtains, context)
        return replace(after, known=(*after.known, ("", written)))

    def obtained(self, theorem: Theorem, names: Sequence[Term], context: Context) -> Context:
        for name in names:
            if chosen := deduction.obtain(self.prover, theorem):
                context, theorem = context.naming(chosen[0], name), chosen[1]
        return context.knowing(theorem, None)

    def induction(self, step: Induction, context: Context) -> Context:
        k, (start, stop) = step.variable, step.domain.args
        invariant = abstract([k], step.invariant)
        forwards = make("le", start, stop)
        problem = "the invariant is not shown to hold at the start"
        base = self.establish(
            context.assuming(forwards), instantiate(invariant, start), step, problem
        )
        inside = context.assuming(make("member", k, step.domain)).naming(k)
        inside = inside.assuming(step.invariant, "invariant")
        onward = self.conclude(step.body, inside, instantiate(invariant, make("add", k, ONE)), step)
        onward = rules.discharge(context.meaning(step.invariant), onward)
        parts = [
            self.prover.use("induction", *map(context.meaning, (invariant, start, stop))),
            rules.discharge(context.meaning(forwards), base),
            rules.generalise(k, context.meaning(step.domain), onward),
        ]
        written = instantiate(invariant, stop)
        ordered = self.prover.prove(context.goal.aiming(context.meaning(forwards)), Effort.GLANCE)
        if ordered:
            return context.knowing(
                self.combine(context.meaning(written), [*parts, ordered], step), written
            )
        written = make("implies", forwards, written)
        return context.knowing(self.combine(context.meaning(written), parts, step), written)


def _is_plain(theorem: Theorem) -> bool:
    return all(part.op in ("lt", "le", "eq") for part in conjuncts(theorem.conclusion))


def _returns(steps: Sequence[Step]) -> bool:
    return any(
        isinstance(step, Return)
        or (isinstance(step, Cases) and _returns(step.then + step.otherwise))
        for step in steps
    )
