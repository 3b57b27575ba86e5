"""The one place where theorems become verdicts, so that no tactic's bug can give one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from certificates.instances.findings import check_values, examine
from certificates.kernel.oracle import Query
from certificates.kernel.rules import KernelError, Theorem
from certificates.language.definedness import defined
from certificates.language.normal import normal
from certificates.language.proofs import Lemma
from certificates.language.statements import Instance, Statement
from certificates.language.terms import Term, conjunction, make, substitute

Title = Literal["proved", "refuted", "vacuous", "defined", "satisfiable"]


@dataclass(frozen=True)
class Award:
    """The statement has this title, provided that the lemmas with these keys are true."""

    title: Title
    statement: Statement
    lemmas: tuple[Lemma, ...] = ()
    axioms: tuple[str, ...] = ()
    queries: tuple[Query, ...] = ()


def obligations(statement: Statement, order: Sequence[int]) -> list[Term]:
    """That each hypothesis in this order, and then the conclusion, is defined given the earlier."""
    if sorted(order) != list(range(len(statement.hypotheses))):
        raise KernelError("the order must list each hypothesis once")
    parts = [*(statement.hypotheses[i].term for i in order), statement.conclusion]
    return [make("implies", conjunction(parts[:i]), defined(p)) for i, p in enumerate(parts)]


def at_instance(statement: Statement, values: Instance, refuting: bool) -> Term:
    """That the hypotheses are defined and true there and, if `refuting`, that the conclusion is
    defined and false, whatever its witnesses: they are left free."""
    check_values(statement.parameters, values)
    parts = [part for h in statement.hypotheses for part in (defined(h.term), h.term)]
    if refuting:
        conclusion = conjunction(statement.conclusions)
        parts += [defined(conclusion), make("not", conclusion)]
    chosen = {parameter: values[parameter.name] for parameter in statement.parameters}
    return conjunction([*map(defined, chosen.values()), substitute(conjunction(parts), chosen)])


def award(
    title: Title,
    statement: Statement,
    theorems: Sequence[Theorem] = (),
    lemmas: Iterable[Lemma] = (),
    order: Sequence[int] = (),
    values: Instance | None = None,
) -> Award:
    """Check that the theorems are what the title needs, with nothing assumed but the lemmas.

    With no theorems, the evaluator must settle the matter at `values`.
    """
    if not theorems:
        return _by_evaluation(title, statement, values or {})
    match title:
        case "proved":
            claimed = make("implies", statement.premise, statement.conclusion)
            needed = [*obligations(statement, order), claimed]
        case "defined":
            needed = obligations(statement, order)
        case "vacuous":
            needed = [*obligations(statement, order)[:-1], make("not", statement.premise)]
        case "refuted" | "satisfiable":
            needed = [at_instance(statement, values or {}, refuting=title == "refuted")]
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
        tuple(sorted((offered[formula] for formula in assumed), key=lambda lemma: lemma.key)),
        tuple(sorted(ground for ground in grounds if isinstance(ground, str))),
        tuple(sorted((q for q in grounds if isinstance(q, Query)), key=lambda q: q.replay)),
    )


def _by_evaluation(title: Title, statement: Statement, values: Instance) -> Award:
    finding = examine(statement, values)
    closed = not statement.parameters and not values
    settled = {
        "proved": closed and finding.outcome == "holds",
        "defined": closed and finding.outcome in ("holds", "fails"),
        "vacuous": closed and finding.outcome == "excluded",
        "refuted": finding.outcome == "fails",
        "satisfiable": finding.hypotheses_hold,
    }
    if not settled[title]:
        raise KernelError(f"evaluation does not show the statement to be {title}")
    return Award(title, statement, axioms=("evaluation",))


def citations(
    earned: Award, awards: Mapping[str, Award | None], cited: Iterable[str]
) -> frozenset[str] | None:
    """The keys of the cited claims that an award rests on, through all its lemmas.

    None if some lemma is neither proved nor cited and well defined, or if they form a circle.
    """
    trusted = set(cited)
    resolved: dict[str, frozenset[str] | None] = {}

    def through(lemmas: Sequence[Lemma]) -> frozenset[str] | None:
        found = frozenset[str]()
        for lemma in lemmas:
            own = awards.get(lemma.key)
            if own is None or own.statement.formula is not lemma.statement.formula:
                return None
            if lemma.key not in resolved:
                resolved[lemma.key] = None  # what a circle finds
                below = through(own.lemmas)
                if below is not None and own.title == "proved":
                    resolved[lemma.key] = below
                elif below is not None and own.title == "defined" and lemma.key in trusted:
                    resolved[lemma.key] = below | {lemma.key}
            if (rests_on := resolved[lemma.key]) is None:
                return None
            found |= rests_on
        return found

    return through(earned.lemmas)
