"""How far a letter, a function or "almost surely" reaches, among several formulas."""

import pytest

from certificates.errors import InputError
from certificates.language.sorts import INT
from certificates.reading.latex.whole_statements import read_latex
from tests.certificates.reading.latex.test_conventions import read, table
from tests.certificates.reading.latex.test_declared import split

ALL, SIZED = "for i in range(1, size_i + 1)", "size_i >= 1"
UP, SERIES = "for n in towards(infinity, int)", "sum(a(n) for n in range(1, infinity))"

READ = rf"""
\mathbb{{E}}[X^2] = 0 \iff X = 0 ==> (E(X**2) == 0) == almost_surely(X == 0)
\mathbb{{E}}[X^2] = 0 \iff X = 0 \text{{ a.s.}} ==> (E(X**2) == 0) == almost_surely(X == 0)
(X > 0 \iff Y > 0) \text{{ a.s.}} ==> almost_surely((X > 0) == (Y > 0))
(\exists i \in [n]: X_i > 0) \text{{ a.s.}} ==> almost_surely(any(X(i) > 0 for i in range(1, n + 1)))
\exists c: X = c ==> any(almost_surely(X == c) for c in every(Real))
A \cap B = \emptyset ==> almost_surely((A and B) == False)
P(A^{{\mathrm{{c}}}}) = P(B^{{\text{{C}}}}) ==> P(not A) == P(not B)
\mathbb{{E}}(X + 1) \mathbb{{E}}[Y]^2 > \mathbb{{E}} X \cdot E[Y] ==> E(X + 1)*E(Y)**2 > E(X)*E(Y)
\mathbb{{E}}[X^4] \le 1 ;; \mathbb{{E}}[X^2] < \infty ==> integrable(X**4) and E(X**4) <= 1 ;; integrable(X**2)
\mathbb{{E}}[X] \le 1 ;; \mathbb{{E}}|X| < \infty ==> E(X) <= 1 ;; integrable(abs(X))
\sum_{{n=1}}^\infty a_n \in \mathbb{{R}} ==> converges({SERIES})
[x - 1]_+^2 \le [x]_+ ==> max(x - 1, 0)**2 <= max(x, 0)
\sqrt{{-1}} \in \mathbb{{R}} ==> sqrt(-1) == sqrt(-1)
\sum_{{n=1}}^\infty a_n \le 1 ;; c > 0 ==> converges({SERIES}) and {SERIES} <= 1 ;; c > 0
\sum_{{n=1}}^\infty a_n \ge 1 ;; c > 0 ==> {SERIES} >= 1 ;; c > 0
a_n \to 0 ;; \sum_{{n=1}}^\infty a_n < \infty ==> tends_to((a(n) {UP}), 0) ;; converges({SERIES})
\lim_{{x \to -a^+}} x = \lim_{{x \to \pi/2^-}} x ==> limit(x for x in from_above(-a)) == limit(x for x in from_below(pi/2))
\lim_{{n \to -\infty}} n = 0 ==> limit(n for n in towards(-infinity, int)) == 0
x > 0 ;; \lim_{{x \to 1}} x = 1 ==> x > 0 ;; limit(x for x in towards(1)) == 1
x \to a ;; x > a ;; |x - a| > 0 ==> eventually(abs(x - a) > 0 for x in from_above(a))
n \to \infty ;; c \in \mathbb{{R}} ;; c = O(n) ==> eventually(c == O(n) {UP})
\sup_{{x > 0, y < 0}} xy = 0 ==> sup(sup(x*y for y in every(Real) if y < 0) for x in every(Real) if x > 0) == 0
\sup_{{x \le y}} (x - y) \le y ==> sup(x - y for x in every(Real) if x <= y) <= y
n, k \in \mathbb{{Z}} ;; \exists k: n = 2k ==> any(n == 2*k for k in every(int))
a_j \le \max_i a_i ==> {SIZED} ;; j in range(1, size_i + 1) ;; a(j) <= max(a(i) {ALL})
\sum_i (a_{{i+1}} - a_i) > 0 ==> {SIZED} ;; sum(a(i + 1) - a(i) {ALL}) > 0
f(x) \ge 0 ;; f(y) \ge f(x) ;; f(y) \ge 0 ==> f(x) >= 0 ;; f(y) >= f(x) ;; f(y) >= 0
s_n = n ;; s_{{n+1}} = s_n + 1 ;; s_{{n+1}} > n ==> s(n) == n ;; s(n + 1) == s(n) + 1 ;; s(n + 1) > n
x = 2a ;; \frac{{d}}{{dx}} (ax) = a ==> x == 2*a ;; derivative(a*x, x) == a
g \in \mathbb{{R}} ;; \int_0^1 g \, dt = g ==> integral(lambda t: g, 0, 1) == g
\int_0^1 x \, dx / (\int_0^2 x \, dx) > 0 ==> integral(lambda x: x, 0, 1)/integral(lambda x: x, 0, 2) > 0
\sin(x + 1) e^x + \cos(x + 1) \cdot y > 0 ==> sin(x + 1)*exp(x) + cos(x + 1)*y > 0
"""  # noqa: E501

REFUSED = r"""
X > 0 \iff Y > 0 ==> each outcome
X \ge 0 \implies \mathbb{E}[X] \ge 0 \text{ a.s.} ==> after the side that is random
\exists i \in [n]: X_i > 0 ==> depend on the outcome
\exists i \in [n]: X_i > 0 \text{ a.s.} ==> depend on the outcome
\mathbb{E}[X - \mathbb{E} X]^2 = 0 ==> add brackets
\mathbb{E}(X + 1) \log Y = 0 ==> inside the expectation or not
\mathbb{E}|X| \cdot |Y| = 0 ==> inside the expectation or not
\mathbb{E}[X - a][Y - b] = 0 ==> inside the expectation or not
\mathbb{E}[X^2] \in \mathbb{R} ==> a mean is finite
X > 0 ;; \operatorname{Var}(\bar X) = 0 ==> not declared random
X + Y = Z ;; \mathbb{E}[Z] = Z ==> not declared random
X, Y \perp A ==> one by one or jointly
X(\omega) > 0 ==> names no outcome
P(A') = 1 - P(A) ==> its complement
\langle M u, v \rangle = \langle u, M^* v \rangle ==> a transpose
M = M^T ;; M_{12} = M_{21} ==> no entries
x \in \mathbb{R}^n ;; y \in \mathbb{R}^m ;; x x^T = I ;; y = 0 ==> one dimension
f(x) = x^2 ;; f(2) = 4 ==> one x or all
f(x) = 2x ;; f(x + 1) = f(x) + 2 ==> one x or all
f(x) \ge 0 ;; \int_0^1 f(x) \, dx \ge 0 ==> one x or all
a_{n+1} = a_n/2 ;; a_n \to 0 ==> one n or all
a_n = 1/n ;; n \ge 1 ;; a_2 = 1/2 ==> one n or all
x > 0 ;; \inf_x x = 0 ==> binds its own x
x > 0 ;; \lim_{x \to 0} |x|/x = 1 ==> binds its own x
y = x^2 ;; \frac{d}{dx} (xy) = y ==> y may be fixed
p = 1/n ;; \lim_{n \to \infty} (1 - p)^n = 0 ==> p may be fixed
(\int_0^1 f \, dx)^2 = \int_0^1 f^2 \, dx ==> f may be a constant
\frac{d}{dx} y^2 = 0 ==> y may be a constant
\frac{d}{dx} x^2 \cdot \frac{d}{dx} x^3 = 6x^3 ==> may or may not be under
\frac{d}{dx} \left. x^2 \right|_{x=1} = 2 ==> before or after
\int_0^1 dx \, 2x = 1 ==> after all that is integrated
\int_0^1 x \, dF(x) = 1 ==> a measure
\lim_{x, y \to 0} \frac{xy}{x^2 + y^2} = 0 ==> only one letter
\prod_{k=2}^\infty (1 - 1/k) \text{ converges} ==> said to diverge
n \to \infty ;; \exists C: n^2 \le C n ==> before n or after
n \to \infty ;; np \le 1 ;; p \le 0 ==> p may be fixed
n \to \infty ;; np \to 0 ;; p = 0 ==> p may be fixed
n \to \infty ;; k \in [n] ;; k = O(1) ==> k may be fixed
n \to \infty ;; f = O(g) ;; f = O(1) ==> g does not move
k^2 = O(k) \text{ as } n \to \infty ==> k does not move
n \in \mathbb{Z} ;; \exists k: n = 2k ==> an integer or a real
\sum_{1 \le n \le x} 1 = x ==> x may be real
\sup_{x \ne y} (x - y) = 0 ==> either letter or both
\sup_{a < x} (-x) = -a ==> either letter or both
\sup_{x > 0, y > x} x/y = 1 ==> may or may not bind y
\sum_n 2^{-n} < 1 ==> where n runs
\sup_n 2^{-n} \le 1 ==> where n runs
(\sum_i a_i)^2 \le n \sum_i a_i^2 ==> the number of these terms
\forall i \in [m]: a_i > 0 ;; \sum_i a_i > 0 ==> may or may not have the range
\max_i a_i \ge a_0 ==> among these terms
\sin(n + 1)x = 0 ==> inside \\sin
\cos(90 - x)^\circ = 0 ==> inside \\cos
\cos x e^x = 0 ==> inside \\cos
\sin x^\circ = 0 ==> a letter or degrees
\{x + y\} < 1 ==> a part of a number
\Gamma(2) = 1 ==> the gamma function
\mathbb{E}(\frac{X}{Y})^2 = 0 ==> add brackets
\mathbb{E}(X + 1) c Y = 0 ==> inside the expectation or not
\operatorname{Cov}(X, Z) = 0 ==> Z is not declared random
u^T Q v = v^T Q u ==> a number or a matrix
\log(\frac ab)^2 = 0 ==> before \\log or after it
\ln[1 + x]^2 = 0 ==> before \\ln or after it
\log(1 + x)(1 + y) = 0 ==> inside \\log
|x| = x^+ + x^- ==> a part of x
a_{mn} = a_m a_n ==> one index or several
n^{\underline{k}} \le n^k ==> falling or rising
n^{\overline{k}} \ge n^k ==> falling or rising
C_n^k \le 2^n ==> binomial coefficient
a \% b < b ==> remainder
\mathrm{i}^2 = -1 ==> complex
\sum_{cyc} a b \le a + b ==> not in the term
\prod_{\text{sym}} (a + b) \ge a b ==> not in the term
f^{(2)}(x) = f(x) ==> a derivative or an iterate
"""


def declared(case):
    return split(case)[2]


@pytest.mark.parametrize(("latex", "meant"), table(READ))
def test_each_letter_reaches_as_far_as_a_mathematician_means(latex, meant):
    assert read(latex, **declared(latex)) == meant


@pytest.mark.parametrize(("latex", "reason"), table(REFUSED))
def test_an_unclear_reach_is_refused(latex, reason):
    with pytest.raises(InputError, match=reason):
        read(latex, **declared(latex))


@pytest.mark.parametrize(
    ("goal", "given", "whole"),
    [
        (r"d_T \le 1/T", r"\forall t \in \mathbb{N}: d_{t+1} \le d_t", {"T"}),
        (r"a_\tau \le \tau \sum_{i=1}^n a_i", r"\tau \ge 1", {"tau", "n"}),
        (r"a_\tau \le \tau \sum_{i=1}^n a_i", r"\tau \in \mathbb{R}", {"n"}),
        (r"b_\tau \le \tau \sum_{i=1}^n a_i", r"\tau \ge 1", {"n"}),
        (r"a_\tau \le \tau a_0", r"\tau \ge 1", set()),
    ],
)
def test_a_subscript_is_an_integer_where_another_of_its_sequence_is(goal, given, whole):
    parameters = read_latex(goal, [given]).statement.parameters
    assert {p.name for p in parameters if p.sort is INT} == whole


@pytest.mark.parametrize(
    "goal",
    [
        r"\forall s \ge 1: d_s \le 1/s",
        r"\sup_{s \ge 1} s d_s < 2",
        r"\lim_{x \to \infty} x d_x = 0",
    ],
)
def test_a_bound_subscript_is_an_integer_by_the_same_rule(goal):
    alone, beside = (read_latex(goal, given).statement for given in ([], [r"\sum_{i=1}^n d_i > 0"]))
    assert "int" in str(beside.conclusion) and "int" not in str(alone.conclusion)


def test_a_marked_matrix_that_is_declared_is_a_letter_of_its_own():
    assert read("M^* = M", matrices=["M", "M^*"]) == "M_star == M"


def test_a_counting_letter_that_runs_through_the_reals_is_pointed_out():
    assert "n runs through the reals" in read_latex(r"\forall n: n^2 \ge n").notes[0]
