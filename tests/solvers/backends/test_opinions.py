import pytest

from certificates.language.terms import ONE, make, number, substitute
from certificates.reading.files import read_text
from certificates.reading.typed import read_typed
from solvers.backends import sympy_opinion
from solvers.backends.cvc5_opinion import on_query, relaxed
from solvers.backends.differentiated import derivatives_in
from solvers.backends.script import sympy_script
from tests.certificates.language.formulas import VARIABLES, outcome, points, random_terms


def formula(text, ints=()):
    return read_typed(text, ints=ints).conclusion


@pytest.mark.parametrize(("bound", "opinion"), [("0.0", "agreed"), ("1.0", "disagreed")])
def test_cvc5_agrees_only_with_an_unsatisfiable_query(bound, opinion):
    assert on_query(f"(declare-fun x () Real)\n(assert (< (* x x) {bound}))\n", 30) == opinion


def test_relaxing_gives_equal_applications_one_real_constant():
    script = "(declare-fun f (Int) Int)(declare-fun n () Int)(assert (< (f n) (f (f n))))"
    assert " ".join(relaxed(script).split()) == (
        "(declare-fun n () Real) (declare-fun applied0 () Real) (declare-fun applied1 () Real) "
        "(assert (< applied0 applied1))"
    )


def test_a_model_of_the_relaxed_query_is_no_disagreement(monkeypatch):
    monkeypatch.setattr("solvers.backends.cvc5_opinion._ATTACKS", [(True, {}, 1)])
    assert on_query("(declare-fun n () Int)(assert (< 0 n 1))", 30) == "undecided"


def test_sympy_confirms_an_identity_and_rejects_its_neighbour():
    point = {"x": number(3)}
    assert sympy_opinion.on_identity(formula("(x + 1)**2 == x**2 + 2*x + 1"), point) == "agreed"
    assert sympy_opinion.on_identity(formula("(x + 1)**2 == x**2 + 1"), point) == "disagreed"


def test_an_equation_that_needs_its_hypotheses_is_no_disagreement():
    assert sympy_opinion.on_identity(formula("x**2 == x"), {"x": ONE}) == "undecided"
    assert sympy_opinion.on_identity(formula("x**2 == x"), None) == "undecided"


@pytest.mark.parametrize("n", range(-3, 4))
def test_sympy_reads_a_remainder_of_a_remainder_rightly(n):
    equation = formula(f"2*(n % 3) % 3 == {2 * (n % 3) % 3}", ["n"])
    assert sympy_opinion.on_identity(equation, {"n": number(n)}) != "disagreed"
    names = {}
    exec(sympy_script(read_typed(str(equation), ints=["n"])), names)
    assert names["conclusions"][0].subs(names["n"], n)


def test_a_backwards_sum_is_empty_for_sympy_too():
    equation = formula("sum(i for i in range(n)) == 0", ["n"])
    assert sympy_opinion.on_identity(equation, {"n": number(-3)}) != "disagreed"


@pytest.mark.parametrize("relation", ["==", "!=", "<", "<=", ">", ">="])
def test_sympy_counts_under_a_constant_condition(relation):
    count = {"==": 1, "!=": 4, "<": 1, "<=": 2, ">": 3, ">=": 4}[relation]
    counted = f"sum(1 for i in range(5) if i {relation} 1)"
    assert sympy_opinion.on_identity(formula(f"{counted} == {count}"), {}) == "agreed"
    assert sympy_opinion.on_identity(formula(f"{counted} == {count + 1}"), {}) == "disagreed"


def test_sympy_gives_random_terms_the_evaluators_value():
    compared = 0
    for i, drawn in enumerate(random_terms("rational", 150, sort="R")):
        values = points(40)[i % 40]
        value = outcome(drawn, values)
        if isinstance(value, str):
            continue
        for term in drawn, substitute(drawn, {VARIABLES[name]: v for name, v in values.items()}):
            assert (
                sympy_opinion.on_identity(make("eq", term, number(value)), values) != "disagreed"
            ), term
            wrong = sympy_opinion.on_identity(make("eq", term, number(value + 1)), values)
            assert wrong != "agreed", term
            compared += wrong == "disagreed"
    assert compared > 75


def test_sympy_confirms_the_kernels_derivative_and_rejects_a_wrong_one(monkeypatch):
    text = "@lemma\ndef c(a: Real, x: Real): show(derivative(x*log(x) + tanh(a*x), x) > 0)"
    (derivative,) = derivatives_in(read_text("c", text).claims[0].statement.conclusion)
    assert sympy_opinion.on_derivative(derivative) == "agreed"
    monkeypatch.setattr(sympy_opinion, "normal", lambda term: formula("log(x) > 0").args[0])
    assert sympy_opinion.on_derivative(derivative) == "disagreed"


@pytest.mark.parametrize(("bound", "holds"), [("14", True), ("13", False)])
def test_the_sympy_script_runs_and_means_the_same(bound, holds):
    goal = f"sum(i*E for i in range(N)) + exp(1)/sqrt(lambda) + 1/3 <= {bound} or E > pi"
    names = {}
    exec(sympy_script(read_typed(goal, ["lambda > 0"], ["N"])), names)
    values = {names["E"]: 2, names["N"]: 4, names["lambda_"]: 4}
    assert bool(names["conclusions"][0].subs(values).doit()) is holds
