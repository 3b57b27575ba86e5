"""Lemmas that turn a question about limits into simpler ones, with the arguments to try."""

from collections.abc import Iterator, Sequence

from certificates.language.normal import build, value_at
from certificates.language.sorts import REAL
from certificates.language.terms import ONE, Term, subterms, variable
from solvers.prover.shapes import over
from solvers.prover.tactics.limits.series import series_of

Use = tuple[str, list[Term]]
_T = variable("#t", REAL)


def reductions(atom: Term, facts: Sequence[Term]) -> Iterator[Use]:
    if series := series_of(atom):
        yield "divergence_test", [series.summand, series.start, *atom.args[2:]]
        for fact in (
            fact for fact in facts if fact.op == "tends_to" and atom.args[2:] == (series.value,)
        ):
            if larger := series_of(fact):
                yield (
                    "comparison_test",
                    [series.summand, larger.summand, series.start, larger.start, fact.args[2]],
                )
    elif atom.op in ("big_o", "little_o") and any(
        p.op in ("apply", "read") for p in subterms(atom)
    ):
        yield from _orders(atom, facts)


def _orders(atom: Term, facts: Sequence[Term]) -> Iterator[Use]:
    op, (_, f, g) = atom.op, atom.args
    a, b = value_at(f, _T), value_at(g, _T)
    for fact in facts:
        if fact.op in ("big_o", "little_o") and (fact.args[1] is f or fact.args[2] is g):
            middle = fact.args[2] if fact.args[1] is f else fact.args[1]
            yield from ((name, [f, middle, g]) for name in _IN_TURN[op] if middle not in (f, g))
    if a is b or (a.op == "if" and a is build("abs", b)):
        return
    if a.op == "add":
        yield f"{op}_sum", [*(over(_T, part) for part in a.args), g]
    if a.op == "mul":
        splits = [(ONE, b), (b, ONE), *([b.args, b.args[::-1]] if b.op == "mul" else [])]
        for parts in (a.args, a.args[::-1]) if op == "little_o" else (a.args,):
            yield from (
                (f"{op}_product", [*(over(_T, p) for p in (*parts, *split)), f, g])
                for split in splits
            )
    if b is not ONE:
        yield f"{op}_by_ratio", [f, g]


_IN_TURN = {"big_o": ["big_o_in_turn"], "little_o": ["little_o_then_big_o", "big_o_then_little_o"]}
