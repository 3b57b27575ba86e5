"""On random formulas, the evaluator, the normal form, `defined` and the printer tell one story."""

import ast
import itertools
import math
from collections import Counter, namedtuple
from fractions import Fraction

from certificates.language.arithmetic import ball, is_exact
from certificates.language.definedness import defined
from certificates.language.normal import normal
from certificates.language.sorts import fits
from certificates.language.statements import Statement
from certificates.language.terms import make, substitute
from certificates.printing.printer import statement_source, text
from certificates.reading.files import read_text
from tests.certificates.language.formulas import (
    DECLARATIONS,
    UNDECIDED,
    UNDEFINED,
    VARIABLES,
    outcome,
    point_texts,
    points,
    random_terms,
    random_texts,
    term,
)

COUNT = 400


# Each rewrite that moves a term under a binder, with an outer index in that term.
UNDER_BINDERS = [
    "sum(1 for k in range(m + 3) if r.labels in maps(len(r.labels), k))",
    "sum(k + 1 for k in range(len(w)) if w[k] == w[0])",
    "sum(g(w[k]) for k in range(len(w)))",
    "sum(len([[u[j] for j in range(k)] for i in range(2)]) for k in range(n + 1))",
    "sum(len([i for i in range(k)]) for k in range(m, n))",
    "sum(max(k*g(t) for t in maps(2, 2)) for k in range(n))",
    "sum(derivative(lambda t: sum(t*t*i*k for i in range(n)), k) for k in range(n))",
]


def terms():
    drawn = random_terms("analytic", COUNT) + random_terms("analytic", COUNT, sort="R")
    return drawn + 10 * [term(written) for written in UNDER_BINDERS]


def cases():
    for i, formula in enumerate(terms()):
        for values in points(40)[i % 10 :: 10]:
            yield formula, values, outcome(formula, values)


def agree(first, second):
    if is_exact(first) and is_exact(second):
        return first == second
    return not isinstance(second, str) and ball(first).overlaps(ball(second))


def test_the_normal_form_has_the_same_value_before_and_after_substitution():
    compared = 0
    for formula, values, value in cases():
        if not isinstance(value, str):
            closed = substitute(formula, {VARIABLES[name]: v for name, v in values.items()})
            for other in outcome(normal(formula), values), outcome(normal(closed)):
                assert other is UNDECIDED or agree(value, other), (formula, values)
                compared += other is not UNDECIDED
    assert compared > 4000


def test_defined_is_true_exactly_where_the_evaluator_finds_a_value():
    seen = Counter()
    for formula, values, value in cases():
        condition = outcome(defined(formula), values)
        if value is not UNDECIDED and condition is not UNDECIDED:
            assert condition is (value is not UNDEFINED), (formula, values)
            seen[condition] += 1
    assert min(seen[True], seen[False]) > 400


def test_normal_is_idempotent_and_never_widens_a_sort():
    for formula in terms():
        assert normal(normal(formula)) is normal(formula), formula
        assert fits(normal(formula).sort, formula.sort), formula


def nameless(formula):
    data = tuple(("", sort) for _, sort in formula.data) if formula.op == "lambda" else formula.data
    return make(formula.op, *map(nameless, formula.args), data=data)


def test_printing_and_then_reading_gives_the_same_term_but_for_the_names_of_indices():
    for formula in terms():
        if "square" not in text(formula):  # its parameter is named like a variable: see below
            assert nameless(term(text(formula))) is nameless(formula)


def test_a_printed_statement_is_read_back_with_the_same_meaning():
    conclusions = tuple(random_terms("analytic", COUNT))
    statement = Statement(tuple(VARIABLES.values()), (), conclusions)
    again = read_text("again", f"{DECLARATIONS}\n@lemma\n{statement_source('s', statement)}")
    assert list(map(normal, again.claims[0].statement.conclusions)) == list(
        map(normal, conclusions)
    )


class Exactly(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.parse("Fraction(1, 2)", mode="eval").body if node.value == 0.5 else node

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if not isinstance(node.op, ast.Div | ast.Pow):
            return node
        return ast.Call(ast.Name(type(node.op).__name__, ast.Load()), [node.left, node.right], [])


class Zeros(list):
    def __getitem__(self, i):
        return super().__getitem__(i) if i < len(self) else 0


PYTHON = {
    **{name: getattr(math, name) for name in ("floor", "ceil", "factorial", "comb", "prod")},
    "Fraction": Fraction,
    "Div": lambda a, b: Fraction(a) / b,
    "Pow": lambda a, b: a**b if b >= 0 else Fraction(a) ** b,
    "Pair": namedtuple("Pair", "weight labels"),
    "ratio": lambda a, b: Fraction(a) / b,
    "total": lambda h, count: sum(map(h, range(count))),
    "square": lambda n: n * n,
    "implies": lambda p, q: not p or q,
    "shape": lambda table: (len(table), len(table[0])),
    "maps": lambda n, k: [[*t] for t in itertools.product(range(k), repeat=n)] if n >= 0 else [],
}


def in_python(source, names):
    tree = ast.fix_missing_locations(Exactly().visit(ast.parse(source, mode="eval")))
    return eval(compile(tree, "formula", "eval"), {**PYTHON, **names})


def test_the_evaluator_agrees_with_python_on_fractions():
    compared = 0
    sources = random_texts("rational", 200) + random_texts("rational", 200, sort="R")
    for texts, values in zip(point_texts(4), points(4), strict=True):
        names = {name: in_python(source, {}) for name, source in texts.items()}
        names["a"] = Zeros(names["a"])
        for source in sources:
            value = outcome(term(source), values)
            if value is not UNDEFINED and "implies" not in source:  # Python's would be strict
                assert value == in_python(source, names), (source, texts)
                compared += 1
    assert compared > 900
