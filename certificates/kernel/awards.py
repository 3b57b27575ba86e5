"""The one place where theorems become verdicts, so that no tactic's bug can give one."""

from collections.abc import Iterable, Sequence
from dataclasses import InitVar, dataclass, replace
from typing import Literal

from certificates.instances.findings import check_values, examine
from certificates.kernel.oracle import Query
from certificates.kernel.rules import KernelError, Theorem
from certificates.language.definedness import defined
from certificates.language.models import finite_form
from certificates.language.normal import normal
from certificates.language.proofs import Lemma
from certificates.language.statements import Instance, Statement
from certificates.language.terms import Term, conjunction, make, substitute

Title = Literal["proved", "refuted", "vacuous", "ill-defined", "tested", "defined", "satisfiable"]
_SEAL = object()


@dataclass(frozen=True)
class Award:
    """The statement has this title, provided that the lemmas with these keys are true."""

    title: Title
    statement: Statement
    values: Instance | None
    """The instance, for a title that rests on one."""
    lemmas: tuple[Lemma, ...]
    axioms: tuple[str, ...]
    queries: tuple[Query, ...]
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise KernelError("only the kernel makes an award")

    def without_queries(self) -> "Award":
        """They are most of its size, and it travels from a worker to its parent."""
        return Award(self.title, self.statement, self.values, self.lemmas, self.axioms, (), _SEAL)


def obligations(statement: Statement, order: Sequence[int]) -> list[Term]:
    """That each hypothesis in this order, and then the conclusion, is defined given the earlier."""
    if sorted(order) != list(range(len(statement.hypotheses))):
        raise KernelError("the order must list each hypothesis once")
    parts = [*(statement.hypotheses[i].term for i in order), statement.conclusion]
    return [make("implies", conjunction(parts[:i]), defined(p)) for i, p in enumerate(parts)]


def _at(statement: Statement, values: Instance, formula: Term) -> Term:
    check_values(statement.parameters, values)
    chosen = {parameter: values[parameter.name] for parameter in statement.parameters}
    return conjunction([*map(defined, chosen.values()), substitute(formula, chosen)])


def at_instance(statement: Statement, values: Instance, refuting: bool) -> Term:
    """That the hypotheses are defined and true there and, if `refuting`, that the conclusion is
    defined and false, whatever its witnesses: they are left free."""
    statement = finite_form(statement)
    parts = [part for h in statement.hypotheses for part in (defined(h.term), h.term)]
    if refuting:
        conclusion = conjunction(statement.conclusions)
        parts += [defined(conclusion), make("not", conclusion)]
    return _at(statement, values, conjunction(parts))


def undefined_at(statement: Statement, values: Instance) -> Term:
    """That no hypothesis is false there, and that one of them, or the conclusion, has no value."""
    statement = finite_form(statement)
    given = [hypothesis.term for hypothesis in statement.hypotheses]
    whole = conjunction(map(defined, [*given, statement.conclusion]))
    parts = [*(make("implies", defined(term), term) for term in given), make("not", whole)]
    return _at(statement, values, conjunction(parts))


def award(
    title: Title,
    statement: Statement,
    theorems: Sequence[Theorem] = (),
    lemmas: Iterable[Lemma] = (),
    order: Sequence[int] = (),
    values: Instance | None = None,
    others: Sequence[Instance] = (),
) -> Award:
    """Check that the theorems are what the title needs, with nothing assumed but the lemmas.

    With no theorems, the evaluator must settle the matter at `values`. A statement is `tested`
    at those and at all the `others`.
    """
    point = values or {}
    examples = (point, *others) if theorems else others
    if title == "tested" and any(examine(statement, v).outcome != "holds" for v in examples):
        raise KernelError("evaluation does not show the statement to hold at its examples")
    if not theorems:
        return _by_evaluation(title, statement, point)
    match title:
        case "proved":
            claimed = make("implies", statement.premise, statement.conclusion)
            needed = [*obligations(statement, order), claimed]
        case "defined" | "tested":
            needed = obligations(statement, order)
        case "vacuous":
            needed = [*obligations(statement, order)[:-1], make("not", statement.premise)]
        case "refuted" | "satisfiable":
            needed = [at_instance(statement, point, refuting=title == "refuted")]
        case "ill-defined":
            # The evaluator may find the fault in the conclusion, and not manage the hypotheses.
            needed = [undefined_at(statement, point)]
            if all(theorem.conclusion is not normal(needed[0]) for theorem in theorems) and (
                examine(replace(finite_form(statement), hypotheses=()), point).outcome
                == "undefined"
            ):
                needed = [at_instance(statement, point, refuting=False)]
    if any(type(theorem) is not Theorem for theorem in theorems):
        raise KernelError("only the kernel's theorems count")
    shown = {theorem.conclusion for theorem in theorems}
    for formula in needed:
        if normal(formula) not in shown:
            raise KernelError(f"{formula} has not been proved")
    assumed = frozenset[Term]().union(*(theorem.assumptions for theorem in theorems))
    offered = {normal(lemma.statement.formula): lemma for lemma in lemmas}
    for formula in assumed:
        if formula not in offered or formula.free:
            raise KernelError(f"{formula} is assumed and never discharged")
    grounds = frozenset[str | Query]().union(*(theorem.grounds for theorem in theorems))
    return Award(
        title,
        statement,
        values,
        tuple(sorted((offered[formula] for formula in assumed), key=lambda lemma: lemma.key)),
        tuple(sorted(ground for ground in grounds if isinstance(ground, str))),
        tuple(sorted((q for q in grounds if isinstance(q, Query)), key=lambda q: q.replay)),
        _SEAL,
    )


def _by_evaluation(title: Title, statement: Statement, values: Instance) -> Award:
    finding = examine(statement, values)
    closed = not finite_form(statement).parameters and not values
    settled = {
        "proved": closed and finding.outcome == "holds",
        "defined": closed and finding.outcome in ("holds", "fails"),
        "vacuous": closed and finding.outcome == "excluded",
        "tested": closed and finding.outcome == "holds",
        "ill-defined": finding.outcome == "undefined",
        "refuted": finding.outcome == "fails",
        "satisfiable": finding.hypotheses_hold,
    }
    if not settled[title]:
        raise KernelError(f"evaluation does not show the statement to be {title}")
    return Award(title, statement, values, (), ("evaluation",), (), _SEAL)
