"""Turn the steps of a written proof into a theorem. Each step is left to the automatic prover."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from certificates.kernel import rules
from certificates.kernel.postulates import axiom_statement
from certificates.kernel.rules import KernelError, Theorem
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
from solvers.prover.contexts import Context, Gap
from solvers.prover.goals import Effort, Goal, Prover, Stalled, specialise
from solvers.prover.impasses import searched
from solvers.prover.recollection import Recollection
from solvers.prover.tactics.logic import deduction

_MOST_GAPS = 4
_OF_WITNESS = "this property of the witness"
_FIRST_TRY = 2.0
"""Processor seconds after which a proof, or a step, pauses for a search for a counterexample."""


class Abandoned(Exception):
    """The proof cannot go on."""


@dataclass
class Elaborator:
    """A step that fails is noted and assumed, so that one run reports several. The kernel awards
    nothing to a theorem with such an assumption."""

    prover: Prover
    is_refuted: Callable[[], bool]
    """Searches the statement itself. No step is worth more work if that is false."""
    step_seconds: float
    gaps: list[Gap] = field(default_factory=list)
    record: Recollection = field(default_factory=Recollection)
    final: Context | None = None
    """The context at the end of the outermost block."""
    started: float = field(default_factory=time.process_time)

    def doubt(self, gap: Gap) -> Gap:
        if self.is_refuted():
            raise Abandoned
        return searched(gap, self.prover.deadline)

    def attempt(self, goal: Goal, values: Sequence[Term], seconds: float) -> Theorem | None:
        attack = partial(self.prover.prove, effort=Effort.STEP)
        search = partial(deduction.exhibit, self.prover, goal, values, attack)
        with self.prover.allowing(seconds):
            return self.record.step(self.prover, goal, search)

    def establish(
        self,
        context: Context,
        written: Term,
        at: Written,
        subject: str,
        values: Sequence[Term] = (),
    ) -> Theorem:
        """Prove a formula. If it says that something exists, `values` may give the witnesses."""
        goal = context.goal.aiming(context.meaning(written))
        if time.process_time() > self.started + _FIRST_TRY and self.is_refuted():
            raise Abandoned
        self.gaps.append(Gap(at, subject, written, context))  # so that it stands if time runs out
        try:
            if (found := self.attempt(goal, values, _FIRST_TRY)) is None:
                self.gaps[-1] = self.doubt(self.gaps[-1])
        except Stalled:
            found, self.gaps[-1] = None, self.doubt(self.gaps[-1])
            with suppress(Stalled):
                if not self.gaps[-1].is_false:
                    found = self.attempt(goal, values, self.step_seconds)
        if found:
            self.gaps.pop()
            return found
        if len(self.gaps) >= _MOST_GAPS:
            raise Abandoned
        # Falsehood mentions no variable, so the steps around this one can still be generalised.
        absurd = rules.assume(FALSE)
        return self.prover.solve(goal.target, [absurd]) or absurd

    def conclude(
        self,
        steps: Sequence[Step],
        context: Context,
        target: Term,
        at: Written,
        subject: str = "the conclusion",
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
                        proof = self.conclude([*branch, *rest], inside, target, step, subject)
                        cases.append(rules.discharge(context.meaning(guard), proof))
                    return self.combine(context.meaning(target), cases, step)
            context = self.step(step, context)
        self.final = context
        return self.establish(context, target, at, subject)

    def witnessed(
        self, context: Context, target: Term, at: Written, witnesses: Sequence[Term]
    ) -> Theorem:
        self.final, required = context, target
        for witness in witnesses:
            required = instantiate(required.args[1], witness)
        for part in conjuncts(required):
            context = context.knowing(self.establish(context, part, at, _OF_WITNESS), part)
        values = [context.meaning(witness) for witness in witnesses]
        return self.establish(context, target, at, _OF_WITNESS, values)

    def combine(self, target: Term, parts: Sequence[Theorem], at: Written) -> Theorem:
        context = Context(Goal(TRUE).knowing(*parts), supposed=tuple(p.conclusion for p in parts))
        return self.establish(context, target, at, "the joining of this step's parts")

    def block(self, steps: Sequence[Step], context: Context) -> Context:
        context = replace(context, last=None)
        for step in steps:
            context = self.step(step, context)
        return context

    def step(self, step: Step, context: Context) -> Context:
        try:
            return self.take(step, context)
        except (KernelError, SortError) as error:
            self.gaps.append(Gap(step, str(error), None, context))
            raise Abandoned from error

    def take(self, step: Step, context: Context) -> Context:
        match step:
            case Assert(term=term):
                links = []
                for link in conjuncts(term):
                    links.append(self.establish(context, link, step, "this step"))
                    context = context.knowing(links[-1], link)
                return replace(context, last=(rules.join(*links), term))
            case Let(term=Term("named", (Term("choose", (domain, condition)),)) as term):
                exists = make("any", domain, condition)
                found = self.establish(context, exists, step, "the existence of a choice")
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
                subject = "the premise of the mean value theorem (a < b, and a derivative)"
                return self.obtained(self.detached(rule, context, step, subject), [point], context)
            case Fundamental(function=f, start=a, stop=b):
                rule = rules.fundamental(*map(context.meaning, (f, a, b)))
                subject = "the premise of the fundamental theorem (a <= b, and a derivative)"
                return context.knowing(self.detached(rule, context, step, subject), None)
            case ForEach(variable=x, domain=domain, body=body):
                inside = context.assuming(make("member", x, domain)).naming(x)
                last, written = self.block(body, inside).last or (rules.join(), None)
                general = rules.generalise(x, context.meaning(domain), last)
                shown = written and make("all", domain, abstract([x], written))
                return context.knowing(general, shown)
            case Induction():
                return self.induction(step, context)
            case Proving(goal=target, body=body):
                return context.knowing(
                    self.conclude(body, context, target, step, "this step"), target
                )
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
                lasts.append((guard, end.last[0], end.last[1] or end.last[0].conclusion))
        guarded = [rules.discharge(context.meaning(guard), last) for guard, last, _ in lasts]
        if len(lasts) == 2 and lasts[0][1].conclusion is lasts[1][1].conclusion:
            return after.knowing(self.combine(lasts[0][1].conclusion, guarded, step), lasts[0][2])
        shown = conjunction(make("implies", guard, written) for guard, _, written in lasts)
        return after.knowing(rules.join(*guarded), shown)

    def detached(self, theorem: Theorem, context: Context, at: Written, subject: str) -> Theorem:
        theorem = deduction.detach(theorem, context.goal)
        if theorem.conclusion.op != "implies":
            return theorem
        premise = self.establish(context, theorem.conclusion.args[0], at, subject)
        return rules.modus_ponens(theorem, premise)

    def use(self, step: Use, context: Context) -> Context:
        if isinstance(step.lemma, str):
            general, statement = rules.axiom(step.lemma), axiom_statement(step.lemma)
        else:
            general, statement = self.prover.cite(step.lemma), step.lemma.statement
        if len(step.arguments) != len(statement.parameters):
            raise KernelError(f"this takes {len(statement.parameters)} argument(s)")
        arguments = [context.as_seen(argument) for argument in step.arguments]
        values = dict(zip(statement.parameters, arguments, strict=True))
        premises: list[Theorem] = []
        for hypothesis in statement.hypotheses:
            subject = f"the lemma's hypothesis {hypothesis.name}"
            here = replace(context, goal=context.goal.knowing(*premises))
            premises.append(
                self.establish(here, substitute(hypothesis.term, values), step, subject)
            )
        written = substitute(statement.conclusion, values)
        theorem, premise = (
            specialise(general, map(context.meaning, arguments)),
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
        supposed = (*after.supposed, written) if step.obtains else after.supposed
        last = after.last and (after.last[0], written)
        return replace(after, known=(*after.known, ("", written)), supposed=supposed, last=last)

    def obtained(self, theorem: Theorem, names: Sequence[Term], context: Context) -> Context:
        for name in names:
            if chosen := deduction.obtain(self.prover, theorem):
                context, theorem = context.naming(chosen[0], name), chosen[1]
        return context.knowing(theorem, None)

    def induction(self, step: Induction, context: Context) -> Context:
        k, (start, stop) = step.variable, step.domain.args
        invariant = abstract([k], step.invariant)
        forwards = make("le", start, stop)
        subject = "the invariant at the start"
        base = self.establish(
            context.assuming(forwards), instantiate(invariant, start), step, subject
        )
        inside = context.assuming(make("member", k, step.domain)).naming(k)
        inside = inside.assuming(step.invariant, "invariant")
        onward = self.conclude(
            step.body,
            inside,
            instantiate(invariant, make("add", k, ONE)),
            step,
            "the invariant at the next index",
        )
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
