"""What is printed as LaTeX is read back as the same term. Only names may be spelt otherwise."""

from dataclasses import replace
from functools import cache

import pytest

from certificates.language.sorts import BOOL
from certificates.language.statements import Statement, definitions_in, records_in
from certificates.language.terms import subterms
from certificates.printing import latex_printer
from certificates.reading.files import read_text
from certificates.reading.latex.goals import read_latex
from claims.catalogue import Catalogue
from tests.certificates.language import formulas


@cache
def nameless(term):
    """The closed term, with its abbreviations written out and no name left in it."""
    data = term.data
    match term.op:
        case "named":
            return nameless(term.args[0])
        case "lambda":
            data = tuple(sort for _, sort in data)
        case "call":
            data = nameless(data.function), data.result
    return term.op, data, *map(nameless, term.args)


def assert_read_back(stated):
    displays = [
        *map(latex_printer.record, records_in(*stated.terms)),
        *map(latex_printer.definition, definitions_in(*stated.terms)),
        latex_printer.statement(stated),
    ]
    text = "% a comment\n" + "\n".join(f"\\[\n{display}\n\\]" for display in displays)
    read = read_latex(text).statement
    assert nameless(read.formula) == nameless(stated.formula), text


def test_shipped_statements_are_read_back():
    """Those that bring new names, or new pairs of operators. The rest only take time."""
    stated = [claim.statement for claim in Catalogue().shipped.values() if claim.statement]
    seen = set()
    for one in sorted(stated, key=lambda s: len(definitions_in(*s.terms))):
        bodies = [definition.body for definition in definitions_in(*one.terms)]
        parts = list(subterms(*one.terms, *bodies))
        shapes = {(part.op, arg.op) for part in parts for arg in part.args}
        shapes |= {part.name for part in one.parameters}
        if len(shapes - seen) > 3:
            seen |= shapes
            assert_read_back(one)
    assert len(seen) > 200


@pytest.mark.parametrize("grammar", formulas.GRAMMARS)
def test_random_terms_are_read_back(grammar):
    terms = formulas.random_terms(grammar, 60)
    assert all(term.sort is BOOL for term in terms)
    stated = Statement(tuple(formulas.VARIABLES.values()), (), ())
    for start in range(0, len(terms), 10):
        assert_read_back(replace(stated, conclusions=tuple(terms[start : start + 10])))


@pytest.mark.parametrize(
    ("signature", "goal"),
    [
        ("x: list[Real], x1: Real, x_1: Real", "x[1] + x1 < x_1"),
        ("eps: Real, ε: Real, alpha: Real, α: Real", "eps + alpha < ε + α"),
        ("e: Real, d: Real, x: Real, E: Real, O: Real", "e**x + d/(d*x) < E*(x + 1)*O*(x - 1)"),
        ("n: int, x: Real", "all(abs(abs(t)) < x for t in range(n)) and n in range(2, 2**n)"),
        ("u: list[Real], i: int, j: int", "u[i*j] < u[i*j*i] + -(i*j) + (-i)*j"),
        ("f: Callable[[bool, int], Real]", "f(all(i > 0 for i in range(3)), 1) > 0"),
        (
            "n: int",
            "prod(i*(1/n) for i in range(n)) < sum(i*sum(j for j in range(n)) for i in range(n))",
        ),
        ("x: Real, y: Real", "derivative(y, x) < x // y + floor(x/y) + normal_cdf(x)"),
    ],
)
def test_terms_that_look_like_others_are_read_back(signature, goal):
    file = read_text("case", f"@lemma\ndef case({signature}): show({goal})")
    assert_read_back(file.claims[0].statement)
