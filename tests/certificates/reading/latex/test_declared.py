"""Probability, vectors and analysis are read as the Python reader reads them, or are refused."""

import re

import pytest

from certificates.errors import InputError
from certificates.reading.latex.letter_kinds import Declared
from certificates.reading.latex.whole_statements import read_latex
from certificates.reading.typed import read_typed
from claims.commands.proving import Typed, read
from tests.certificates.reading.latex.test_round_trip import nameless

KINDS = {"random": "XYW", "events": "AB", "vectors": "uvW", "matrices": "M"}
UP, N = "for n in towards(infinity, int)", "for i in range(1, n + 1)"

# Each case is hypotheses and a goal, parted by ;; and then on its own line the same in Python.
SAME = rf"""
E[X^2] + P(A^c \cup \bar B) > V(X) - Var(Y) + \mathbf{{E}}[Y] + \mathbb{{E}} X Y
E(X**2) + P(not A or not B) > Var(X) - Var(Y) + E(Y) + E(X*Y)
\Pr[X > 0, Y > 0 \mid A] \le \mathbb{{P}}(\overline{{A \cap B}}) + \Pr(AB) + \Pr(A|B)
P(X > 0 and Y > 0, given=A) <= P(not (A and B)) + P(A and B) + P(A, given=B)
P\{{X > Y\}} = \Pr(\{{X > t\}} \cup B) + \mathbb{{P}}(\Omega) + \Pr(A \setminus B)
P(X > Y) == P(X > t or B) + P(True) + P(A and not B)
\mathbb{{E}}[X I_A + \mathbb{{1}}_{{\{{Y > 0\}}}} + 1_B] = \mathbb{{E}}[X | Y = 1]
E(X*indicator(A) + indicator(Y > 0) + indicator(B)) == E(X, given=Y == 1)
\mathbb{{E}}|X - Y|^2 = \mathbb{{E}}_{{X,Y}}[X(Y + 1)] + \mathrm{{cov}}(X, Y) \mathbb{{E}}[X]^2
E(abs(X - Y)**2) == E(X*(Y + 1)) + Cov(X, Y)*E(X)**2
\mathbb{{E}}(X - \mathbb{{E}}X)^2 = \operatorname*{{\mathbb{{E}}}}[X^+ - X^-; A] + \mathbb{{E}}[X \wedge Y]
E((X - E(X))**2) == E((max(X, 0) - max(-X, 0))*indicator(A)) + E(min(X, Y))
\mathbb{{V}}\mathrm{{ar}}(X) = \mathbb{{C}}ov(X, Y) + \mathbb{{P}}r(A)
Var(X) == Cov(X, Y) + P(A)
X_1, X_2, \dots \text{{ independent}} ;; \mathbb{{E}}[X_2 X_3] = 0
independent(X[i] for i in range(2, 4)) ;; E(X[2]*X[3]) == 0
\lim_{{x \to 0+}} x = \int_{{t=0}}^1 t \, dt
limit(x for x in from_above(0)) == integral(lambda t: t, 0, 1)
A \subseteq B ;; X \in \{{0, 1\}} ;; X > 0 \lor Y > 0 \quad \text{{a.s.}}
almost_surely(implies(A, B)) ;; almost_surely(X == 0 or X == 1) ;; almost_surely(X > 0 or Y > 0)
X \perp\!\!\!\perp Y ;; A \text{{ and }} B \text{{ are independent}} ;; u \perp v
independent(X, Y) ;; independent(A, B) ;; inner(u, v) == 0
\mathbb{{E}}[Y^2] < \infty ;; \mathbb{{E}}|X| < \infty
integrable(Y**2) ;; integrable(abs(X))
X_t \text{{ independent}} ;; \mathbb{{E}}[X_1 X_2] = 0
independent(X[i] for i in range(1, 3)) ;; E(X[1]*X[2]) == 0
X_i \text{{ independent}} ;; \mathbb{{E}} \sum_{{i=1}}^n X_i = 0
independent(X[i] {N}) ;; E(sum(X[i] {N})) == 0
X_i \text{{ independent for }} i \in [n] ;; (X_i)_{{i=1}}^n \text{{ independent}}
independent(X[i] {N}) ;; independent(X[i] {N})
\Pr(\cup_{{i=1}}^n A_i) = \Pr(A_1^c \cap \dots \cap A_n^c)
P(any(A[i] {N})) == P(all(not A[i] {N}))
u^T M v + 2 u \cdot v + (u^\top M + v^\top) u = \langle u | v \rangle + |u - v|
inner(u, M @ v) + inner(2*u, v) + inner(M.T @ u + v, u) == inner(u, v) + norm(u - v)
u v^\top + M^2 = M^T - c I ;; u^T M = v^T ;; \|(I - M) u\|_2 = \|u\|_M
outer(u, v) + M @ M == M.T - c*identity() ;; M.T @ u == v ;; norm((identity() - M) @ u) == sqrt(inner(u, M @ u))
u^{{n+1}} = u^n - c \cdot v ;; u^0 = u^n + \mathbf{{0}}
u[n + 1] == u[n] - c*v ;; u[0] == u[n] + 0
\mathbb{{E}}\|W - u\|^2 = \mathbb{{E}}[W^\top] u
E(norm(W - u)**2) == inner(E(W), u)
\lim_{{x \downarrow 0}} x + \lim_{{x \to a^-}} x = \lim_n 1/n
limit(x for x in from_above(0)) + limit(x for x in from_below(a)) == limit(1/n {UP})
\lim_{{x \to \infty}} x = \lim_{{n \to \infty}} n^2 = +\infty
tends_to((x for x in towards(oo)), oo) and tends_to((n**2 {UP}), oo)
\frac1n \xrightarrow{{n \to \infty}} 0
tends_to((1/n {UP}), 0)
\sum_{{k \ge 1}} x^k < \infty ;; \sum_{{k > 0}} x^k = \sum_{{k \in \mathbb{{N}}}} k
converges(sum(x**k for k in range(1, oo))) ;; sum(x**k for k in range(1, oo)) == sum(k for k in range(0, oo))
\int_0^1 \int_0^x xy \,dy\,dx = \int_{{\mathbb{{R}}}} \frac{{dt}}{{1 + t^2}}
integral(lambda x: integral(lambda y: x*y, 0, x), 0, 1) == integral(lambda t: 1/(1 + t**2), -oo, oo)
\left[x^2\right]_a^b = \left. x y \right|_{{x=1}}
b**2 - a**2 == 1*y
\max_{{x \in [0, 2]}} x^2 = \inf\{{t^2 : t > 1\}}
sup(x**2 for x in every(Real) if 0 <= x <= 2) == inf(t**2 for t in every(Real) if t > 1)
\sin x = x + O(x^3) \quad (x \to 0)
eventually(sin(x) == x + O(x**3) for x in towards(0))
x \to 0 ;; x \in (0, 1) ;; \sin x \sim x
eventually(sin(x) == x + o(x) for x in from_above(0))
n \to \infty ;; n \ge 2 ;; c = 1/n ;; c + o(1) \in \mathcal{{O}}(n)
eventually(1/n + o(1) == O(n) {UP})
n^2 \le 2^n \text{{ for all sufficiently large }} n
eventually(n**2 <= 2**n {UP})
"""  # noqa: E501

REFUSED = r"""
\mathbb{E}[Z^2] \ge \mathbb{E}[Z]^2                  => --random Z
E[Z] = 0                                             => --random Z
\|x + y\| \ge 0                                      => --vector
Z = X + Y ;; \mathbb{E}[Z] = 0                       => not declared random
\mathbb{E}[X | Y] = 0                                => only an event
\mathbb{E}_t[X] = 0                                  => condition or a law
\mathbb{E}(X - 1)^2 > 0                              => add brackets
\mathbb{E}(X - a)(Y - b) = 0                         => inside the expectation or not
E X > 0                                              => number or a mean
X > 0 \lor Y > 0                                     => a.s.
X \perp Y \perp A                                    => neighbours
W_1 \perp W_2                                        => orthogonal or independent
X_i \text{ i.i.d.}                                   => no laws
X \sim N(0, 1)                                       => a law
X_n \to 0                                            => several meanings
X_n \xrightarrow{p} 0                                => note on an arrow
u v = 1                                              => no product
u \times v = 1                                       => no single reading
u \cdot v \cdot u = v                                => no single reading
u^2 = 1                                              => no powers
u^\top = M                                           => transposed vector
u^k = u^T                                            => iterate or a transpose
|u_i| \le \|u\|                                      => no coordinate
\|u\|_1 = 1                                          => Euclidean
\|M\| = 1                                            => no vector
M^{-1} u = v                                         => no inverse
u = \eta (u - v)                                     => unknown function
x \in \mathbb{R}^d ;; \|x\| \le d                    => dimension
n^2 = O(n^3)                                         => needs a hypothesis
n \to \infty ;; n = \tilde O(n)                      => not in the notation
n \to \infty ;; k \le n ;; k = O(n)                  => may be fixed
n \to \infty ;; n \text{ is even} ;; (-1)^n \to 1    => moves freely
n \to \infty ;; x \to 0 ;; n x = O(1)                => only one letter
n \to \infty ;; n \to n                              => cannot depend
\sum_n a_n < \infty                                  => read as finite
\sum_{n=1}^\infty 1/n \le \infty                     => infinite value
\lim_{x \to 0} 1 + x = 1                             => outside
[x y]_0^1 = 0                                        => name the letter
\int x \, dx = 1                                     => both its bounds
"""


def split(case):
    *given, goal = case.split(";;")
    used = re.sub(r"\\[a-zA-Z]+|text\{[^}]*\}|[a-z]{3,}|cov|[C}]ov", "", case)
    return goal, given, {kind: [c for c in KINDS[kind] if c in used] for kind in KINDS}


def from_latex(case):
    goal, given, declared = split(case)
    return read_latex(goal, given, Declared(**declared)).statement


LINES = SAME.strip().splitlines()


@pytest.mark.parametrize(("latex", "python"), list(zip(LINES[::2], LINES[1::2], strict=True)))
def test_both_readers_give_the_same_statement(latex, python):
    found = from_latex(latex)
    goal, given, _ = split(python)
    ints = [p.name for p in found.parameters if p.name == "n"]
    meant = read_typed(goal, given, ints, **split(latex)[2])
    assert nameless(found.formula) == nameless(meant.formula), str(found.formula)


@pytest.mark.parametrize("line", REFUSED.strip().splitlines())
def test_what_has_two_readings_or_none_is_refused(line):
    case, why = line.split("=>")
    with pytest.raises(InputError, match=why.strip()):
        from_latex(case)


def test_a_family_used_at_unknown_places_is_independent_over_every_range():
    found = from_latex(r"X_i \text{ independent} ;; \mathbb{E}[X_i X_j] = 0")
    assert "for start in every(int) for stop in every(int)" in str(found.hypotheses[0].term)


def test_a_letter_with_an_arrow_is_a_vector():
    assert str(from_latex(r"\vec a \cdot \vec b > 0").conclusion) == "inner(a_vec, b_vec) > 0"


def test_a_maximum_over_an_open_set_needs_to_be_reached():
    assert "else 1/0" in str(from_latex(r"\min_{x > 0} x = 0").conclusion)


def test_declarations_reach_a_formula_that_is_not_in_latex():
    statement, _ = read(Typed("E(X*indicator(A)) <= norm(M @ u)", (), (), (), False, *"XAuM"))
    sorts = [str(parameter.sort) for parameter in statement.parameters]
    assert sorts == ["RandomVariable", "Event", "Matrix", "Vector"]
