"""Binders, sorts, normal forms and printed names."""

import pickle

import pytest

from certificates.language.normal import normal
from certificates.language.signature import SortError
from certificates.language.sorts import INT, REAL
from certificates.language.terms import abstract, bound, instantiate, make, substitute, variable
from certificates.printing.printer import definition_source, statement_source, text
from certificates.reading.files import read_text
from tests.certificates.language.formulas import VARIABLES, term

N, M, X = (VARIABLES[name] for name in "nmx")


def test_a_pickled_term_comes_back_as_itself():
    formula = term("total(lambda k: ratio(k, x), n) > r.weight")
    assert pickle.loads(pickle.dumps(formula)) is formula


def test_instantiating_undoes_abstracting():
    formula = term("sum(sum(i*n + j*m for j in range(i, n)) for i in range(m))")
    swapped = term("sum(sum(i*m + j*n for j in range(i, m)) for i in range(n))")
    assert instantiate(abstract([N, M], formula), N, M) is formula
    assert instantiate(abstract([N, M], formula), M, N) is swapped
    assert substitute(formula, {N: M, M: N}) is swapped


def test_an_outer_index_is_not_captured_under_a_binder():
    inner = substitute(term("sum(i*n for i in range(m))"), {N: bound(0, INT)})
    assert instantiate(make("lambda", inner, data=(N.data,)), N) is term(
        "sum(i*n for i in range(m))"
    )


def test_a_real_cannot_stand_for_an_integer():
    with pytest.raises(SortError):
        substitute(term("2*n != 1"), {N: X})
    with pytest.raises(SortError):
        instantiate(abstract([N], term("2*n != 1")), term("1/2"))


@pytest.mark.parametrize("text", ["n/1", "n**-1", "n**m", "2**n", "n if p else x", "x % 2", "f(n)"])
def test_what_may_not_be_whole_is_real(text):
    assert term(text).sort is REAL


@pytest.mark.parametrize(
    "text",
    [
        "max(g(t) + t[0] for t in maps(n, m))",
        "min(sum(t[i]*s[i] for i in range(n)) for t in maps(n, m) for s in maps(n, 2))",
        "max(g(t if p else s) for t in maps(n, m) for s in maps(n, m) )",
        "sum(1 for t in maps(n, m) if t == w[0])",
        "prod(g([t[i] for i in range(n)]) for t in maps(n, m))",
    ],
)
def test_normal_is_idempotent_over_maps(text):
    assert normal(normal(term(text))) is normal(term(text))


def test_the_normal_form_forgets_the_names_of_indices():
    first, second = (term(f"sum(f({i}) for {i} in range(n))") for i in "ij")
    assert normal(first) is normal(second)


@pytest.mark.parametrize(
    "written",
    "x - (y - 1)|x/(y*2)|(-x)**2|-x**2|(x**y)**2|x**(y**2)|-(x + y)|x*(n // 2)|(x < y) == p"
    "|(not p) == p|not (p and p)|(p or p) and p|(x if p else y) + 1|x < y <= 2|0.001*x".split("|"),
)
def test_brackets_are_printed_where_they_matter(written):
    assert text(term(written)) == written


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("sum(i*n for i in range(3))", "sum(i1*i for i1 in range(3))"),
        (
            "[[0 for j in range(n)] for i in range(2)]",
            "[[0 for j in range(i)] for i1 in range(2)]",
        ),
    ],
)
def test_a_printed_index_captures_no_variable(written, printed):
    assert text(substitute(term(written), {N: variable("i", INT)})) == printed


ABOVE = """
SIX = sum(i for i in range(4))

@definition
def double(x: Real) -> Real:
    return 2 * x

@definition
def at_one(h: Callable[[Real], Real]) -> Real:
    return h(1) + sum(SIX for i in range(2))
"""


@pytest.mark.parametrize(
    "body",
    [
        "show(at_one(double) > x)",
        "show(SIX > i)",
        "show(all(k > 0 for k in range(i))); k = 2; show(k > x)",
        "s: Sequence = [1, 2]; show(s[5] == 0)",
        "s: Sequence = [1, 2]; t = s; show(t[5] == 0)",
        "t: list[list[Real]] = []; show(shape(t) == (0, 0))",
        "k: int = 2**i; show((-1)**k == 1)",
    ],
)
def test_a_printed_statement_can_be_read_and_means_the_same(body):
    file = read_text("first", f"{ABOVE}\n@lemma\ndef c(x: Real, i: int): {body}")
    original = file.claims[0].statement
    printed = [*map(definition_source, file.definitions), "@lemma", statement_source("c", original)]
    again = read_text("second", "\n".join(printed)).claims[0].statement
    assert normal(again.formula) is normal(original.formula)
    assert [q.sort for q in again.quantities] == [q.sort for q in original.quantities]
