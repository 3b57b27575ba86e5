"""What is printed as LaTeX is read back as the same term. Only names may be spelt otherwise."""

import random
import re
from dataclasses import replace
from functools import cache

import pytest

from certificates.language.sorts import BOOL
from certificates.language.statements import Statement, definitions_in, records_in
from certificates.language.terms import subterms
from certificates.printing import latex_statements
from certificates.reading.files import read_text
from certificates.reading.latex.whole_statements import read_latex
from claims.catalogue import Catalogue
from claims.report import typesetting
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
        *map(latex_statements.record, records_in(*stated.terms)),
        *map(latex_statements.definition, definitions_in(*stated.terms)),
        latex_statements.statement(stated),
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


SIGNATURE = (
    "X: RandomVariable, Y: RandomVariable, A: Event, Z: Callable[[int], RandomVariable], "
    "W: RandomVector, x: Vector, y: Vector, u: Callable[[int], Vector], C: Matrix, D: Matrix, "
    "f: Callable[[Vector], Real], a: Real, d: Real, n: int"
)
DEFINITIONS = """
@definition
def centred(U: RandomVariable, c: Real) -> RandomVariable:
    return U - c

@definition
def first(H: Callable[[int], RandomVariable], v: Vector) -> Event:
    return H(0) > norm(v)
"""
# R is a number, S a random one, B a condition, Q an event, V a vector and M a matrix. K and T are
# a new integer and a new real, and F is what T does.
GRAMMAR = {
    "R": "a|d|n|2|1|0|0.5||R + R|R - R|R*R|R/R|-R|R**2|sin(R)|arctan(R)|E(S)|E(S, given=Q)|P(Q)"
    "|P(Q, given=Q)|Var(S)|Cov(S, S)|inner(V, V)|norm(V)|abs(R)|f(V)|indicator(B)"
    "|limit(T*R for T in F)|limit(R/K for K in towards(infinity, int))"
    "|sum(R**K for K in range(n, infinity))|prod(K*R for K in range(1, infinity))"
    "|integral(lambda T: R*T, R, R)|integral(lambda T: T + R, R, infinity)"
    "|integral(lambda T: R, -infinity, infinity)|sup(R*T for T in every(Real) if B and T > 0)"
    "|inf(K + R for K in range(n))|sup(inner(K, V) for K in every(Vector))",
    "S": "X|Y|Z(n)||S + S|R*S|S*S|exp(S)|indicator(Q)|sum(Z(K)*S for K in range(n))|inner(W, V)"
    "|centred(S, R)|S if Q else S",
    "Q": "A|X > 0||S <= R|S < S < S|not Q|Q or Q|Q and Q|implies(Q, Q)"
    "|any(Z(K) > R for K in range(n))|first(lambda K: K*S, V)|first(Z, V)",
    "V": "x|y|u(n)|E(W)||V + V|V - V|V + 0|-V|R*V|V/R|M @ V|sum(u(K) + V for K in range(n))"
    "|sum(K*V for K in range(n) if K > 1)|V if B else V",
    "M": "C|D|identity()||M + M|M - 0|R*M|-M|M @ M|M.T|outer(V, V)|outer(0, V)",
    "F": "towards(0)|towards(infinity)|towards(-infinity)||towards(R)|from_above(R)|from_below(R)",
    "B": "a > 0|n == 1||R < R|R <= R|R == R|V == V|V != 0|M == M|not B|B or B|B and B|implies(B, B)"
    "|almost_surely(Q)|independent(S, S)|independent(S, Q, S)"
    "|independent(Z(K)*S for K in range(n))"
    "|all(f(K) > R for K in every(Vector))|converges(T*R for T in F)"
    "|converges(sum(R**K for K in range(n, infinity)))|tends_to((R*T for T in F), R)"
    "|tends_to(sum(R**K for K in range(n, infinity)), R)|tends_to((R for T in F), infinity)"
    "|tends_to(integral(lambda T: R, 0, infinity), -infinity)|eventually(B and T > R for T in F)"
    "|eventually(R*T == O(T) for T in F)|eventually(K + o(1) <= R + Theta(K) for K in"
    " towards(infinity, int))|has_integral(lambda T: T*R, R, R)",
}


def drawn(chance, sort, depth):
    forms = GRAMMAR[sort].split("||")[depth > 0 and (sort == "B" or chance.random() < 0.8)]
    names = {letter: f"{chance.choice('knxtM')}{depth}" for letter in "KT"}

    def fill(found):
        part = names.get(found[0]) or drawn(chance, found[0], depth - 1)
        return part if found[0] in "KTF" else f"({part})"

    return re.sub(r"(?<!\.)\b[RSQVMFBKT]\b", fill, chance.choice(forms.split("|")))


def statement_of(*lines):
    body = "".join(f"    {line}\n" for line in lines)
    return read_text("c", f"{DEFINITIONS}\n@lemma\ndef c({SIGNATURE}):\n{body}").claims[0].statement


def test_random_terms_of_probability_vectors_and_analysis_are_read_back_and_typeset():
    chance, seen = random.Random(1), set()
    for _ in range(25):
        one = statement_of(*(f"show({drawn(chance, 'B', 3)})" for _ in range(3)))
        assert_read_back(one)
        assert all("\\" not in row.formula.striptags() for row in typesetting.statement(one))
        seen |= {part.op for part in subterms(*one.terms)}
    assert len(seen) > 60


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
