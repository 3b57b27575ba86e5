"""Decide one claim: whether it is defined, whether it is true, and whether it has an instance."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Literal

from certificates.instances.findings import examine
from certificates.kernel import rules
from certificates.kernel.awards import Award, Title, at_instance, award
from certificates.kernel.rules import KernelError, Theorem
from certificates.language.definedness import defined
from certificates.language.models import finite_form
from certificates.language.normal import normal
from certificates.language.proofs import Written
from certificates.language.sorts import is_random
from certificates.language.statements import Instance, Statement
from certificates.language.terms import FALSE, TRUE, Term, conjunction, make
from certificates.printing.printer import text
from solvers.prover import impasses, schedule
from solvers.prover.accounts import EVALUATION, account
from solvers.prover.contexts import Context, Gap
from solvers.prover.elaborator import Abandoned, Elaborator
from solvers.prover.goals import Effort, Goal, OutOfTime, Prover
from solvers.prover.impasses import coverage, point, stuck_at
from solvers.prover.nearby import fault_near
from solvers.prover.outcomes import Job, Outcome
from solvers.prover.recollection import Grant, Recollection
from solvers.prover.shapes import is_limiting, suprema_in
from solvers.prover.tactics.logic.triggers import special_terms
from solvers.search import Search, find

_STEP_SECONDS = 10.0
"""A written step's processor time. A timeout above a minute raises it in proportion."""
Wanted = Literal["fails", "undefined"]


def decide(job: Job, record: Recollection | None = None) -> Outcome:
    """The claim's verdict, supposing that the lemmas in its award are true."""
    statement = job.claim.statement
    if statement is None:
        return Outcome("cited")
    attempt = _Attempt(job, statement, record or Recollection())
    with suppress(OutOfTime):
        if outcome := next(filter(None, attempt.stages()), None):
            return outcome
    return attempt.undecided()


class _Attempt:
    def __init__(self, job: Job, statement: Statement, record: Recollection) -> None:
        self.record = record
        self.job, self.claim, self.statement = job, job.claim, statement
        self.prover = Prover(job.library, time.monotonic() + job.seconds, schedule.prove)
        self.prover.is_frugal = not job.claim.proof
        self.prover.has_whole_library = job.has_whole_library
        self.order: list[int] = []
        self.obligations: list[Theorem] = []
        """The proofs of definedness so far: one for each hypothesis in `order`, then one more."""
        self.gaps: list[Gap] = []
        self.searches: list[Search] = []

    def stages(self) -> Iterator[Outcome | None]:
        claim = self.claim
        if not finite_form(self.statement).parameters and not claim.proof:
            yield self.evaluated()
        if self.job.dropped is not None:
            # One changed entry of a distribution breaks its other hypotheses too.
            is_chance = any(is_random(p.sort) for p in self.statement.parameters)
            yield self.searched(0) if is_chance else None
            yield fault_near(self.statement, self.job.dropped, claim.examples, self.prover)
            yield self.fault_in_limit
            yield from (self.searched(effort) for effort in range(2))
            return
        if self.job.lane == "search":
            yield self.fault_in_limit
            yield from (self.searched(effort) for effort in range(3))
            return
        if claim.kind == "refuted" and (claim.proof or claim.counterexample):
            yield self.supplied()
        if not self.is_defined(Effort.SIDE) and not (claim.proof and self.hypotheses_defined):
            yield self.searched(0, "undefined") or self.fault_in_limit
            if not self.is_defined(Effort.STEP):
                yield self.searched(1, "undefined")
        if claim.kind == "refuted":
            yield self.fault_in_limit
            yield from (self.searched(effort) for effort in range(3))
            yield None if claim.proof else self.proved(Effort.STEP)
        elif claim.kind in ("cited", "tested"):
            yield self.searched(0)
            yield self.tested() if claim.kind == "tested" else self.searched(1) or self.cited()
        elif claim.proof:
            yield self.elaborated()
            yield self.fault
        else:
            yield self.searched(0)
            yield self.proved(Effort.SIDE) or self.fault_in_limit
            yield self.searched(1) if self.job.lane == "both" else None
            yield self.proved(Effort.FULL)
            yield self.searched(2) if self.job.lane == "both" else None
        yield self.vacuous(Effort.STEP)

    def granted(self, title: Title, *theorems: Theorem, values: Instance | None = None) -> Award:
        lemmas = self.prover.cited.values()
        others = self.claim.examples[:-1] if title == "tested" else ()
        earned = award(title, self.statement, theorems, lemmas, self.order, values, others)
        self.record.grants.append(Grant(earned, theorems, tuple(self.order), values))
        return earned

    def evaluated(self) -> Outcome | None:
        if self.claim.kind in ("claim", "lemma"):
            with suppress(KernelError):
                return Outcome("proved", self.granted("proved"), example={}, method=(EVALUATION,))
        finding = examine(self.statement, {})
        if finding.outcome == "holds" and self.claim.kind in ("cited", "tested"):
            title: Title = "tested" if self.claim.kind == "tested" else "defined"
            return Outcome(self.claim.kind, self.granted(title), example={})
        if finding.outcome == "holds":
            return Outcome("proved", self.granted("proved"), example={}, method=(EVALUATION,))
        if finding.outcome == "excluded":
            names = tuple(h.name for h in self.statement.hypotheses if h.term is finding.term)
            return Outcome("vacuous", self.granted("vacuous"), contradictory=names)
        return self.judged({})

    def judged(self, values: Instance) -> Outcome | None:
        """What the evaluator finds wrong at a point, if anything."""
        finding = examine(self.statement, values)
        if finding.outcome == "undefined":
            granted = self.granted("ill-defined", values=values)
            return Outcome("ill-defined", granted, values, finding.term)
        if finding.outcome == "fails":
            return Outcome(
                "refuted", self.granted("refuted", values=values), values, example=values
            )
        return None

    def searched(self, effort: int, wanted: Wanted = "fails") -> Outcome | None:
        self.prover.seconds_left()
        search = find(self.statement, wanted, effort, self.prover.deadline)
        if search.instance is not None:
            return self.judged(search.instance)
        if wanted == "fails":
            self.searches.append(search)
            return next(filter(None, map(self.refuted_in_kernel, search.candidates[:3])), None)
        return None

    def refuted_in_kernel(self, values: Instance, effort: Effort = Effort.SIDE) -> Outcome | None:
        goal = Goal(normal(at_instance(self.statement, values, refuting=True)))
        theorem = self.prover.prove(goal, effort)
        return self.refutation(theorem, values) if theorem else None

    def refutation(self, theorem: Theorem, values: Instance) -> Outcome:
        granted = self.granted("refuted", theorem, values=values)
        notes = self.reasons(values, *self.statement.conclusions)
        return Outcome(
            "refuted", granted, values, example=values, example_award=granted, notes=notes
        )

    def reasons(self, values: Instance, *formulas: Term) -> tuple[str, ...]:
        if not any(is_limiting(normal(formula)) for formula in formulas):
            return ()
        from solvers.prover.tactics.limits import instances

        return instances.reasons(self.statement, self.prover, values, *formulas)

    def supplied(self) -> Outcome | None:
        values = self.claim.counterexample or {}
        if not self.claim.proof:
            return self.judged(values) or self.refuted_in_kernel(values, Effort.STEP)
        context = Context(Goal(TRUE), values={p: values[p.name] for p in self.statement.parameters})
        theorem = self.run(context, at_instance(self.statement, values, refuting=True))
        return theorem and self.refutation(theorem[0], values)

    @cached_property
    def fault(self) -> Outcome | None:
        return self.searched(0) or self.fault_in_limit or self.searched(1)

    @cached_property
    def fault_in_limit(self) -> Outcome | None:
        """What the search cannot find, since the evaluator cannot decide a limit."""
        if self.job.lane == "proof" or not is_limiting(normal(self.statement.formula)):
            return None
        from solvers.prover.tactics.limits import instances

        offered = [self.claim.counterexample] if self.claim.counterexample else []
        if (fault := instances.fault(self.statement, self.prover, offered)) is None:
            return None
        if fault.undefined is None:
            return self.refutation(fault.theorem, fault.values)
        granted = self.granted("ill-defined", fault.theorem, values=fault.values)
        notes = self.reasons(fault.values, fault.undefined)
        return Outcome("ill-defined", granted, fault.values, fault.undefined, notes=notes)

    def is_refuted(self) -> bool:
        return self.claim.kind != "refuted" and self.fault is not None

    def run(self, context: Context, target: Term) -> tuple[Theorem, Context] | None:
        """Elaborate the claim's proof."""
        seconds = max(_STEP_SECONDS, self.job.seconds / 6)
        elaborator = Elaborator(self.prover, self.is_refuted, seconds, self.gaps, self.record)
        with suppress(Abandoned):
            start = Written(self.claim.place, "")
            theorem = elaborator.conclude(self.claim.proof, context, target, start)
            return None if self.gaps else (theorem, elaborator.final or context)
        return None

    def given(self, order: Sequence[int]) -> Goal:
        hypotheses = (self.statement.hypotheses[i].term for i in order)
        return Goal(TRUE, hints=suprema_in(map(normal, self.statement.terms))).knowing(
            rules.assume(conjunction(hypotheses))
        )

    def follows(self, order: Sequence[int], target: Term, effort: Effort) -> Theorem | None:
        """The theorem that these hypotheses imply the target."""
        goal = self.given(order).aiming(target)
        theorem = self.record.step(self.prover, goal, lambda: self.prover.prove(goal, effort))
        premise = conjunction(self.statement.hypotheses[i].term for i in order)
        return theorem and rules.discharge(premise, theorem)

    @property
    def hypotheses_defined(self) -> bool:
        return len(self.order) == len(self.statement.hypotheses)

    @property
    def wholly_defined(self) -> bool:
        return len(self.obligations) > len(self.statement.hypotheses)

    def is_defined(self, effort: Effort) -> bool:
        """Prove the obligations that are left, taking the hypotheses in any order that works."""
        hypotheses = self.statement.hypotheses
        while not self.hypotheses_defined:
            waiting = [i for i in range(len(hypotheses)) if i not in self.order]
            waiting.sort(key=lambda i: defined(hypotheses[i].term) is not TRUE)
            for level, i in [
                (e, i) for e in dict.fromkeys([Effort.GLANCE, effort]) for i in waiting
            ]:
                if theorem := self.follows(self.order, defined(hypotheses[i].term), level):
                    self.order.append(i)
                    self.obligations.append(theorem)
                    break
            else:
                return False
        if not self.wholly_defined and (
            theorem := self.follows(self.order, defined(self.statement.conclusion), effort)
        ):
            self.obligations.append(theorem)
        return self.wholly_defined

    def proved(self, effort: Effort) -> Outcome | None:
        if not self.is_defined(effort):
            return None
        theorem = self.follows(range(len(self.order)), self.statement.conclusion, effort)
        return self.finished(theorem) if theorem else None

    def elaborated(self) -> Outcome | None:
        statement = self.statement
        if not self.hypotheses_defined:
            return None
        known = tuple((hypothesis.name, hypothesis.term) for hypothesis in statement.hypotheses)
        start = Context(self.given(range(len(known))), known, tuple(h for _, h in known))
        if (result := self.run(start, statement.conclusion)) is None:
            return None
        theorem, end = result
        if not self.wholly_defined:
            lemmas = (lemma.statement.formula for lemma in self.prover.cited.values())
            allowed = theorem.assumptions | set(map(normal, (statement.premise, *lemmas)))
            facts = [fact for fact in end.goal.facts if fact.assumptions <= allowed]
            goal = start.goal.knowing(*facts).aiming(defined(statement.conclusion))
            if (has_value := self.prover.prove(goal, Effort.STEP)) is None:
                return None
            has_value = rules.discharge(statement.premise, has_value)
            if (has_value := self.reordered(has_value, defined(statement.conclusion))) is None:
                return None
            self.obligations.append(has_value)
        return self.finished(rules.discharge(statement.premise, theorem))

    def reordered(self, theorem: Theorem, target: Term) -> Theorem | None:
        premise = conjunction(self.statement.hypotheses[i].term for i in self.order)
        return self.prover.solve(normal(make("implies", premise, target)), [theorem])

    def finished(self, theorem: Theorem) -> Outcome:
        granted = self.granted("proved", *self.obligations, theorem)
        method = () if self.claim.proof else account(self.prover, theorem)
        outcome = Outcome("proved", granted, method=method)
        return self.with_instance(outcome)

    def cited(self) -> Outcome | None:
        if not self.wholly_defined:
            return None
        return self.with_instance(Outcome("cited", self.granted("defined", *self.obligations)))

    def tested(self) -> Outcome | None:
        examples = self.claim.examples or ({},)
        with suppress(KernelError):
            if self.wholly_defined:
                granted = self.granted("tested", *self.obligations, values=examples[-1])
                return Outcome("tested", granted, example=examples[-1])
        for values in examples:
            self.prover.seconds_left()
            finding = examine(self.statement, values)
            if finding.outcome != "holds":
                note = f"at {point(values)}: {finding.reason or 'a hypothesis is false'}"
                return self.judged(values) or Outcome("unknown", notes=(note,))
        return None

    def with_instance(self, outcome: Outcome) -> Outcome:
        """The outcome with an instance of the hypotheses; or vacuous, if they can have none."""
        statement = self.statement
        with suppress(OutOfTime):
            for values in self.claim.examples:
                finding = examine(statement, values)
                if finding.hypotheses_hold:
                    return replace(outcome, example=values)
                goal = Goal(normal(at_instance(statement, values, refuting=False)))
                if finding.outcome == "undecided" and (met := self.prover.prove(goal, Effort.STEP)):
                    granted = self.granted("satisfiable", met, values=values)
                    return replace(outcome, example=values, example_award=granted)
                why = (
                    f"{finding.term} is false" if finding.outcome == "excluded" else finding.reason
                )
                outcome = replace(
                    outcome, notes=(f"the example given is not shown to be one: {why}",)
                )
            if is_limiting(normal(statement.premise)):
                from solvers.prover.tactics.limits import instances

                if known := instances.example(statement, self.prover):
                    granted = self.granted("satisfiable", known[1], values=known[0])
                    return replace(outcome, example=known[0], example_award=granted)
            for effort in (Effort.GLANCE, Effort.SIDE):
                search = find(statement, "satisfied", effort, self.prover.deadline)
                if search.instance is not None:
                    return replace(outcome, example=search.instance)
                if contradiction := self.vacuous(Effort(effort + 1)):
                    return contradiction
        return outcome

    def vacuous(self, effort: Effort) -> Outcome | None:
        needed = list(range(len(self.statement.hypotheses)))
        if not needed or not self.hypotheses_defined or any(s.closest for s in self.searches):
            return None
        clash = self.prover.prove(self.given(needed).aiming(FALSE), effort)
        for i in needed if clash is None and effort >= Effort.STEP else ():
            # Calculus needs an inequality to aim at.
            term = normal(self.statement.hypotheses[i].term)
            others = Goal(TRUE).knowing(
                *(f for f in self.given(needed).facts if f.conclusion is not term)
            )
            if special_terms([term]) and (
                no := self.prover.prove(others.aiming(make("not", term)), effort)
            ):
                clash = self.prover.solve(FALSE, [no, *self.given(needed).facts])
                break
        if clash is None:
            return None
        premise = normal(self.statement.premise)
        never = self.prover.solve(normal(make("not", premise)), [rules.discharge(premise, clash)])
        if never is None:
            return None
        granted = self.granted("vacuous", *self.obligations, never)
        with suppress(OutOfTime):
            for i in list(needed):
                if self.follows([j for j in needed if j != i], FALSE, effort):
                    needed.remove(i)
        names = tuple(self.statement.hypotheses[i].name for i in needed)
        return Outcome("vacuous", granted, contradictory=names)

    def undecided(self) -> Outcome:
        notes = []
        if not self.wholly_defined and self.job.lane != "search" and not self.gaps:
            open_ = [h for i, h in enumerate(self.statement.hypotheses) if i not in self.order]
            part = f"the hypothesis {open_[0].name}" if open_ else "the conclusion"
            with suppress(OutOfTime):
                whole = open_[0].term if open_ else self.statement.conclusion
                if term := impasses.doubtful_part(self.prover, self.given(self.order), whole):
                    part = f"{text(term)}, in {part},"
            notes.append(f"could not show that {part} always has a value")
        if self.job.lane != "proof":
            notes += coverage(self.searches)
        is_hard = not self.gaps or not all(gap.is_false for gap in self.gaps)
        if is_hard and (cut := self.prover.cut.most_common()):
            notes.append("left untried: " + ", ".join(f"{kind} ({n:,})" for kind, n in cut))
        if time.monotonic() >= self.prover.deadline:
            notes.append("time ran out")
        stuck = tuple(stuck_at(gap, self.job.library) for gap in self.gaps)
        return Outcome("unknown", stuck=stuck, notes=tuple(notes))
