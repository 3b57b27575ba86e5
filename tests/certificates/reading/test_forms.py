"""Probability, vectors and analysis: what is read, how it prints, and what is refused."""

import pytest

from certificates.errors import InputError
from certificates.language.definedness import defined
from certificates.language.normal import normal
from certificates.language.terms import TRUE
from certificates.printing.printer import statement_source
from certificates.reading.files import read_text
from certificates.reading.typed import read_typed

SIGNATURE = (
    "X: RandomVariable, Y: RandomVariable, A: Event, Z: Callable[[int], RandomVariable], "
    "V: RandomVector, x: Vector, y: Vector, u: Callable[[int], Vector], M: Matrix, N: Matrix, "
    "f: Callable[[Vector], Real], a: Real, n: int"
)
UP, DOWN = "for t in towards(infinity)", "for t in from_above(0)"


def claim(*lines, head=""):
    body = "".join(f"    {line}\n" for line in lines)
    return read_text("c", f"{head}\n@lemma\ndef c({SIGNATURE}):\n{body}").claims[0]


def shown(text):
    return claim(f"show({text})").statement.conclusion


@pytest.mark.parametrize(
    "text",
    [
        "E((X - E(X))**2) == Var(X) == Cov(X, X)",
        "P(X >= a and A, given=Y > 0) <= E(indicator(A), given=not A)",
        "independent(X, Y, indicator(A)) and independent(Z(i) for i in range(1, n))",
        "all(almost_surely(0 <= Z(i) <= 1) for i in range(n))",
        "inner(E(V), M.T @ (x - a*y)/2) == norm(-x + sum(u(i) for i in range(n)))",
        "M @ N + outer(x, y) == a*identity() and x != 0 and f(x + y) > 0",
        "limit((1 + a/k)**k for k in towards(infinity, int)) == exp(a)",
        "sum(sum(a**i/j**2 for j in range(1, infinity)) for i in range(n, infinity)) > 0",
        "sum(a**i for i in range(infinity)) == prod(a for i in range(infinity))",
        "integral(lambda t: exp(t), -infinity, 0) == integral(lambda t: exp(-t), 0, infinity)",
        f"tends_to((log(t) {DOWN}), -infinity) and converges(sum(a for i in range(1, infinity)))",
        f"eventually(sin(t) == O(t) {UP}) and eventually(t > a for t in towards(1))",
        "sup(t*a for t in every(Real) if 0 < t < 1) >= inf(i for i in range(n))",
    ],
)
def test_what_is_read_prints_as_it_was_written(text):
    statement = claim(f"show({text})").statement
    assert str(statement.conclusion) == text
    again = read_text("c", f"@lemma\n{statement_source('c', statement)}").claims[0].statement
    assert again.formula is statement.formula


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("X >= 0", "almost_surely(X >= 0)"),
        ("implies(a > 0, X > Y)", "implies(a > 0, almost_surely(X > Y))"),
        ("any(X <= c for c in every(Real))", "any(almost_surely(X <= c) for c in every(Real))"),
        ("Z[n] > 0", "Z(n) > 0"),
        ("x @ y == (x*a) @ y", "inner(x, y) == inner(a*x, y)"),
        (f"limit(t {UP}) == infinity", f"tends_to((t {UP}), infinity)"),
        (f"eventually(t == a - O(1) {UP})", f"eventually(a - t == O(1) {UP})"),
        (f"eventually(t <= a + o(t) {UP})", f"eventually(max(t - a, 0) == o(t) {UP})"),
        (f"eventually(t <= a - O(t) {UP})", f"eventually(min(a - t, 0) == O(t) {UP})"),
        (f"eventually(t >= O(1) {UP})", f"eventually(min(t, 0) == O(1) {UP})"),
        (f"eventually(a == Omega(t) {UP})", f"eventually(t == O(a) {UP})"),
        (
            f"eventually(a == 1 - Omega(t) {UP})",
            f"eventually(t == O(1 - a) {UP}) and eventually((1 - a)*t >= 0 {UP})",
        ),
        (
            f"eventually(O(1) == O(t) {UP})",
            f"all(implies(eventually(h1(t) == O(1) {UP}), eventually(h1(t) == O(t) {UP}))"
            " for h1 in every(Callable[[Real], Real]))",
        ),
        (
            f"eventually(a == exp(o(1)) {UP})",
            f"any(eventually(h1(t) == o(1) {UP}) and eventually(a == exp(h1(t)) {UP})"
            " for h1 in every(Callable[[Real], Real]))",
        ),
    ],
)
def test_a_convention_is_read_as_what_it_stands_for(written, meant):
    assert shown(written) is shown(meant)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("X > 0 or Y > 0", "each outcome"),
        ("not A", "each outcome"),
        ("any(Z[i] >= Z[3 - i] for i in range(1, 3))", "each outcome"),
        ("any(Z[i] > 0 for i in every(int))", "each outcome"),
        ("(E(X**2) == 0) == (X == 0)", "each outcome"),
        ("A != (a > 0)", "each outcome"),
        ("implies(X > 0, E(X) > 0)", "each outcome"),
        ("any(W > 0 for W in every(RandomVariable))", "must be a parameter"),
        ("not all(almost_surely(X != t) for t in every(Real))", "uncountably many"),
        ("x*y > 0", "inner"),
        ("x < y", "no meaning"),
        ("x + a == x", "wrong type"),
        ("x.T @ y > 0", "unsupported"),
        ("a < infinity", "not a number"),
        ("all(i > 0 for i in range(0, infinity))", "not a number"),
        ("a == O(1)", "eventually"),
        (f"eventually(sum(O(1) for i in range(n)) == O(n) {UP})", "inside a sum"),
        (f"eventually(t != O(1) {UP})", "only in an equation"),
        ("limit(k for k in towards(0, int)) == 0", "only to infinity"),
    ],
)
def test_what_has_two_readings_or_none_is_refused(text, why):
    with pytest.raises(InputError, match=why):
        shown(text)


def implicit(*lines, head=""):
    hypotheses = claim(*lines, head=head).statement.hypotheses
    return " and ".join(str(h.term) for h in hypotheses if h.is_implicit)


def test_each_expectation_written_is_assumed_finite_and_no_other():
    assert implicit("show(P(X > 0) <= 1)") == ""
    assert implicit("show(E(X*E(Y)) <= 1)") == "integrable(Y) and integrable(X*E(Y))"
    assert implicit("show(Var(X) >= 0)") == "integrable(X) and integrable(X**2)"
    assert implicit("given(h=integrable(Y))", "show(E(X) >= 0)") == ""
    guarded = "all(E(exp(t*X)) > 0 for t in every(Real) if t < a)"
    assert implicit(f"show({guarded})") == guarded.replace("E(", "integrable(").replace(" > 0", "")


def test_an_expectation_inside_a_definition_is_assumed_finite_too():
    head = "@definition\ndef centred(W: RandomVariable) -> RandomVariable: return W - E(W)"
    assert implicit("show(P(centred(X**3) > 0) < 1)", head=head) == "integrable(X**3)"
    with pytest.raises(InputError, match="this is random"):
        claim("show(True)", head=head.replace("-> RandomVariable", "-> Real"))


def test_a_limit_or_an_integral_has_a_value_only_if_it_exists():
    for term in (
        f"limit(sin(t) {UP})",
        "integral(lambda t: t, 0, a)",
        "sup(t for t in every(Real))",
    ):
        assert normal(defined(shown(f"{term} == {term}"))) is not TRUE
    assert defined(shown(f"converges(sin(t) {UP})")) is TRUE


def test_to_suppose_a_limit_is_to_suppose_that_it_exists():
    (supposed,) = claim(f"given(h=a == limit(sin(t) {UP}))", "show(True)").statement.hypotheses
    assert supposed.term is shown(f"tends_to((sin(t) {UP}), a)")


@pytest.mark.parametrize("name", "E P O o inf sup limit norm sin infinity oo given Vector".split())
def test_a_new_word_takes_no_name_from_an_author(name):
    assert [p.name for p in read_typed(f"exp(1) == {name}").parameters] == [name]
    if name != "given":
        text = f"@definition\ndef {name}(t: Real) -> Real: return t\n"
        text += f"@lemma\ndef c(t: Real): show({name}(t) > 0)"
        assert read_text("c", text).claims[0].statement.conclusion.args[0].op == "call"


def test_a_lone_formula_takes_declarations_and_the_new_words():
    statement = read_typed(
        "E(inner(X[1], A.T @ v), given=B) = integral(lambda t: E*t, 0, ∞)",
        random=["X"],
        events=["B"],
        vectors=["X", "v"],
        matrices=["A"],
    )
    assert {p.name: str(p.sort) for p in statement.parameters} == {
        "X": "Callable[[int], RandomVector]",
        "A": "Matrix",
        "v": "Vector",
        "B": "Event",
        "E": "Real",
    }


def test_parameters_fixed_for_a_file_are_passed_without_being_written():
    head = "eta: Real\nunused: int\n@definition\ndef w(t: Real) -> Real: return eta*t"
    statement = claim("show(w(a) == w(eta, a))", head=head).statement
    assert [p.name for p in statement.parameters][:2] == ["eta", "X"]
    assert statement.conclusion.args[0] is statement.conclusion.args[1]


def test_a_proof_may_give_a_lambda_for_a_sequence():
    head = "@lemma\ndef first(s: Sequence): show(s[0] <= s[0])"
    text = f"{head}\n@lemma\ndef c(a: Real):\n    show(True)\n    first(lambda i: a + i)"
    (step,) = read_text("c", text).claims[1].proof
    assert str(step.arguments[0]) == "lambda i: a + i"
