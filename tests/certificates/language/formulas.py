"""Formulas over one set of names, written out or drawn at random, and points to try them at."""

import random
import re
from functools import cache

from certificates.language.arithmetic import Undecided
from certificates.language.evaluator import Undefined, evaluate
from certificates.reading.expressions import read_expression
from certificates.reading.files import read_text
from certificates.reading.scope import Scope
from certificates.reading.source import Source

DECLARATIONS = """
class Pair(NamedTuple):
    weight: Real
    labels: list[int]

@definition
def ratio(top: Real, bottom: Real) -> Real:
    return top / bottom

@definition
def total(h: Callable[[int], Real], count: int) -> Real:
    return sum(h(k) for k in range(count))

@definition
def square(n: int) -> Real:
    return n * n
"""
SIGNATURE = (
    "x: Real, y: Real, n: int, m: int, p: bool, u: list[Real], w: list[list[int]], a: Sequence, "
    "r: Pair, f: Callable[[int], Real], g: Callable[[list[int]], Real]"
)
_FILE = read_text("formulas", f"{DECLARATIONS}\n@lemma\ndef names({SIGNATURE}): show(True)")
VARIABLES = {v.name: v for v in _FILE.claims[0].statement.parameters}
UNDEFINED, UNDECIDED = "undefined", "undecided"


def term(text, sort=None, closed=False):
    source = Source("formula", text)
    scope = Scope(source, {**_FILE.names, **({} if closed else VARIABLES)}, in_proof=True)
    return read_expression(source.parse().body[0].value, scope, sort)


def point(**texts):
    return {name: term(str(t), VARIABLES[name].sort, closed=True) for name, t in texts.items()}


def outcome(formula, values=None):
    try:
        return evaluate(formula, values)
    except Undefined:
        return UNDEFINED
    except Undecided:
        return UNDECIDED


_REALS = ["0", "1", "-1", "1/2", "-3/2", "2", "4"]
_VALUES = {
    "x": _REALS,
    "y": _REALS,
    "n": ["-1", "0", "1", "2", "3"],
    "m": ["-2", "0", "1", "2"],
    "p": ["True", "False"],
    "u": ["[]", "[1/2]", "[0, 1]", "[2, -1, 1/3]"],
    "w": ["[[1]]", "[[0, 1], [1, 0]]", "[[0, 1, 2], [3, -1, 5]]"],
    "a": ["[1, 2, 3, 5]", "[0, -1/2, 7, 1]"],
    "r": ["Pair(weight=1/2, labels=[0, 1])", "Pair(weight=0, labels=[1])"],
    "f": ["lambda k: k*k - 1", "lambda k: k/2"],
    "g": ["lambda t: len(t) + sum(t[k]*(k + 1) for k in range(len(t)))"],
}


@cache
def point_texts(count):
    draw = random.Random(1).choice
    return [{name: draw(texts) for name, texts in _VALUES.items()} for _ in range(count)]


@cache
def points(count):
    return [point(**texts) for texts in point_texts(count)]


# I, R, B, T and D stand for an integer, a real, a condition, a table and a range. K is a new index,
# and a small letter is the same sort with that index in force.
_LEAVES = {
    "I": "n|m|0|1|2|-1|len(u)|shape(w)[1]",
    "R": "x|y|x|y|0|1|0.5|3|n|r.weight",
    "B": "p|x < y|n <= m|x == 0|n > 0|True|False",
    "T": "r.labels|w[0]|[0, 1]|[n]",
    "D": "range(n)|range(2)|range(m, n)",
}
_POLYNOMIAL = {
    "I": "I + I|I - I|I*I|-I|I**2|abs(I)|min(I, I)|I if B else I",
    "R": "I|R + R|R - R|R*R|-R|R**2|R**3|R/R|R**-1|abs(R)|max(R, R)|R if B else R",
    "B": "R < R|R <= R|R == R|R != R|R >= R > R|I < I|I == I|not B|B and B|B or B|implies(B, B)"
    "|B == B",
}
_RATIONAL = {
    "I": _POLYNOMIAL["I"] + "|I // I|I % I|floor(R)|ceil(R)|T[I]|w[I][I]|len(T)|factorial(I % 5)"
    "|comb(I, I)|sum(i for K in D)|[[1, 2], [3, 4]][I][I]",
    "R": _POLYNOMIAL["R"] + "|R % R|R**(I % 5 - 2)|u[I]|a[I]|f(I)|g(T)|ratio(R, R)"
    "|sum(r for K in D)"
    "|sum(r for K in D if b)|prod(r for K in D)|max(r for K in D)|min(r for K in D)"
    "|total(lambda K: r, I % 4)|total(square, I % 4)|total(f, n)|Pair(weight=R, labels=T).weight"
    "|max(g(M) + r for M in maps(m, n))|sum(M[I]*r for M in maps(n, 2))",
    "B": _POLYNOMIAL["B"] + "|all(b for K in D)|any(b for K in D)|all(b for K in D if b)|I in D"
    "|T == T|T in maps(I, I)|shape(w) == (I, I)|r == Pair(weight=R, labels=T)"
    "|any(M == T for M in maps(m, 2))|w == [[i for K in range(n)] for L in range(m)]",
    "T": "w[I]|[I, I]|[i for K in range(I % 4)]|T if B else T",
    "D": "range(I % 4)|range(I % 3 - 1, I % 4)",
}
_ANALYTIC = _RATIONAL | {
    "R": _RATIONAL["R"] + "|sqrt(R)|log(R)|exp(R % 3)|tanh(R)|sinh(R % 2)|cosh(R % 2)|R**(R % 2)"
    "|log(R, R)|R**0.5|normal_cdf(R)|pi|derivative(lambda Z: Z**n*R + R/(Z + R), R)",
}
GRAMMARS = {"polynomial": _POLYNOMIAL, "rational": _RATIONAL, "analytic": _ANALYTIC}


def _draw(chance, grammar, sort, depth, indices):
    if depth <= 0 or sort not in grammar or (sort != "B" and chance.random() < 0.15):
        leaves = _LEAVES[sort].split("|")
        if grammar is _POLYNOMIAL:
            leaves = [leaf for leaf in leaves if "(" not in leaf and "r." not in leaf]
        return chance.choice(leaves + (3 * indices if sort in "IR" else []))
    form = chance.choice(grammar[sort].split("|"))
    inner = [*indices, f"k{depth}"] if "K" in form else indices

    def fill(match):
        letter = match[0]
        if letter in "KLMZ":
            return f"{letter.lower()}{depth}"
        part = _draw(chance, grammar, letter.upper(), depth - 1, inner if letter > "Z" else indices)
        return part if letter == "D" else f"({part})"

    return re.sub(r"\b(?:[IRBTDKLMZib]|r(?! ==))\b", fill, form)


@cache
def random_texts(grammar, count, depth=3, sort="B"):
    chance = random.Random(f"{grammar} {depth} {sort}")
    return [_draw(chance, GRAMMARS[grammar], sort, depth, []) for _ in range(count)]


@cache
def random_terms(grammar, count, depth=3, sort="B"):
    return [term(text) for text in random_texts(grammar, count, depth, sort)]
