"""How each way of writing is read, and which are refused. `;;` ends a hypothesis."""

import pytest

from certificates.errors import InputError
from certificates.reading.latex.letter_kinds import Declared
from certificates.reading.latex.whole_statements import read_latex


def read(text, **declared):
    *given, goal = text.split(";;")
    stated = read_latex(goal, given, Declared(**declared)).statement
    written = (h.term for h in stated.hypotheses if not h.is_implicit)
    return " ;; ".join(map(str, [*written, stated.conclusion]))


def table(text):
    return [tuple(map(str.strip, line.split(" ==> "))) for line in text.strip().splitlines()]


SUM = "sum(a(i) for i in range(1, n + 1))"
VALUES = rf"""
\frac{{4x+8}}4 + \dfrac x3 + {{a \over b}} ==> (4*x + 8)/4 + x/3 + a/b
9^\frac12 - 3^2 + 3!^2 + 4!! ==> 9**(1/2) - 3**2 + factorial(3)**2 + 4*2
3{{,}}000{{,}}000 + 1\,000 + .5 + 40\% ==> 3000000 + 1000 + 0.5 + 40/100
2e+3 + \mathrm{{e}}^x + \pi(r+1) ==> 2*exp(1) + 3 + exp(x) + pi*(r + 1)
\sum_{{e=1}}^n e ==> sum(e for e in range(1, n + 1))
\hat\mu + \mathbf x + x^* + x' + \lambda_{{\max}} + x ==> mu_hat + x_bold + x_star + x_prime + lambda_max + x
\hat{{\mathbf x}} - \mathbf{{\hat x}} + b_1' - b'_1 ==> x_hat_bold - x_hat_bold + b_prime_1 - b_prime_1
\epsilon + \varepsilon + x_{{1,2}} + x_{{12}} + x_* + x^* ==> epsilon + varepsilon + x_1_2 + x_12 + x_substar + x_star
x_{{t+1}} + a_{{ij}} + a_{{i,j}} + C_\delta ==> x(t + 1) + a(i, j) + a(i, j) + C_delta
x + x_i + x^{{(k)}} + x^{{(k+1)}} ==> x + x_at(i) + x_up(k) + x_up(k + 1)
k(m+2)^2 + k + g(m+2)^2 ==> k*(m + 2)**2 + k + g(m + 2)**2
\sigma^2(b-a) + n(n+1) ==> sigma**2*(b - a) + n*(n + 1)
\log n \log m + \log\log n + \log x^2 + \log^2 x ==> log(n)*log(m) + log(log(n)) + log(x**2) + log(x)**2
\log_3 9 + \ln x \cdot y + \log x/\log y + \log(x) y ==> log(9, 3) + log(x)*y + log(x)/log(y) + log(x)*y
\sin 2\pi t \cos x + \cos 180^\circ + sin(x) ==> sin(2*pi*t)*cos(x) + cos(180*pi/180) + sin(x)
|1 - |x|| + |x| - 2|y| + |2|x| - 1| ==> abs(1 - abs(x)) + abs(x) - 2*abs(y) + abs(2*abs(x) - 1)
\sqrt[3]8 + \sqrt[3]{{x}} ==> 8**(1/3) + (x**(1/3) if x >= 0 else -(-x)**(1/3))
{{5 \choose 2}} + (x)_+ + \lceil x \rceil + (a \bmod 2) ==> comb(5, 2) + max(x, 0) + ceil(x) + a % 2
c - \underbrace{{a+b}}_{{\ge 0}} ==> c - (a + b)
\sum_{{i=1}}^n a_i + c ==> {SUM} + c
\sum_{{i \in [n]}} a_i / \sum_{{1 \le i \le n}} a_i ==> {SUM}/{SUM}
\prod_{{i=1}}^n a_i \sum_{{i=1}}^n a_i ==> prod(a(i) for i in range(1, n + 1))*{SUM}
\sum_{{k=1}}^4k + \sum_{{i=0}}^{{n-1}} i ==> sum(k for k in range(1, 5)) + sum(i for i in range(n))
\sum_{{1\le i<j\le n}} ij ==> sum(i*j for i in range(1, n + 1) for j in range(i + 1, n + 1))
\sum_{{\substack{{i=1 \\ i \ne k}}}}^n i ==> sum(i for i in range(1, n + 1) if i != k)
\sum_{{i \in S}} a_i ==> sum(a(i) for i in range(universe) if S(i))
\sum_{{k \in \{{1, 2, 5\}}}} k ==> 1 + 2 + 5
c + a_1 + a_2 + \dots + a_n ==> c + {SUM}
a_n + \cdots + a_1 ==> {SUM}
x_1 \cdots x_n ==> prod(x(i) for i in range(1, n + 1))
1 + x + \dots + x^n ==> sum(x**i for i in range(n + 1))
1 + 3 + \dots + (2n-1) ==> sum(2*i + 1 for i in range(n))
1 + 4 + 9 + \dots + n^2 ==> sum(i**2 for i in range(1, n + 1))
\frac1{{n+1}} + \frac1{{n+2}} + \dots + \frac1{{2n}} ==> sum(1/i for i in range(n + 1, 2*n + 1))
(x+1)(x+2)\cdots(x+n) ==> prod(i + x for i in range(1, n + 1))
\max\{{a_1, \dots, a_n\}} ==> max(a(i) for i in range(1, n + 1))
\mathbf{{1}}\{{x > 0\}} \cdot 2 ==> indicator(x > 0)*2
2\begin{{cases}} 4 & x < 1 \\ 7 & x \ge 1 \end{{cases}} ==> 2*(4 if x < 1 else 7)
2\begin{{cases}} 4 & x < 1 \\ 7 & x > 1 \end{{cases}} ==> 2*(4 if x < 1 else 7 if x > 1 else 1/0)
\frac{{d}}{{dx}} x^2 + 1 ==> derivative(x**2, x) + 1
"""
STATEMENTS = r"""
$a \le b = c$. ==> a <= b == c
\[ a \overset{(a)}{\le} \left( b \right) \,. \label{x} \tag{1} \] ==> a <= b
\begin{align*} a &= b \\ &\leqslant c \end{align*} ==> a == b <= c
x \not= 3 \vee x = 3 \land y > 0 \implies \lnot x < 0 ==> implies(x != 3 or x == 3 and y > 0, not x < 0)
n \in \mathbb{N} ;; k \in \mathbb{Z} ;; x \in (0, 1] ;; n k x > 0 ==> n >= 0 ;; 0 < x <= 1 ;; n*k*x > 0
a, b > 0 ;; i \in [n] ;; x \in \mathbb{Z} ==> a > 0 and b > 0 ;; i in range(1, n + 1) ;; floor(x) == x
e \in \mathbb{R} ;; e^2 > 0 ==> e**2 > 0
\forall \epsilon > 0\ \exists n \in \mathbb{N}: \epsilon n > 1 ==> all(any(n >= 0 and epsilon*n > 1 for n in every(int)) for epsilon in every(Real) if epsilon > 0)
\forall 0 < k < 1: k^2 < k ==> all(k**2 < k for k in every(Real) if 0 < k < 1)
a \equiv b \pmod n ;; a \text{ is even} ==> (a - b) % n == 0 ;; a % 2 == 0
"""
FOR_ALL = r"""
\forall i \in [n]: a_i \ge 0
\forall i \in \{1, \dots, n\},\ a_i \ge 0
\forall\, 1 \le i \le n \; a_i \ge 0
(\forall i \in [n])\, a_i \ge 0
\text{for all } i = 1, \ldots, n, a_i \ge 0
a_i \ge 0 \text{ for all } i \in [n]
a_i \ge 0 \quad \forall i \in [n]
a_i \ge 0, \ i = 1, 2, \dots, n
a_i \ge 0 \quad (1 \le i \le n)
$a_i \ge 0$ for every $i \in [n]$
a_1, \dots, a_n \ge 0
"""
REFUSED = r"""
a/bc = 1 ==> above the line or below it
12/2(1+2) = 18 ==> above the line or below it
1/{2x} = 1 ==> above the line or below it
2^34 = 32 ==> only the digit 3
e^-x = 1 ==> only the minus sign
x^(n+1) = 1 ==> only the \( after it
2^3^2 = 64 ==> a double \^
\lg 100 = 2 ==> base 2 to some
x = \pm 1 ==> two formulas
y = y @ 5 ==> character 7: the sign @
x = 5% + 1 ==> TeX drops all that follows
x = \half ==> define it with --macros
x = 1 \text{ by convexity} ==> the words `by convexity`
4\frac12 = 2 ==> one number or a product
2{,}5 = 25 ==> a decimal point
x = 1,000 ==> a decimal point
x2 = 1 ==> a subscript or a product
x = 1e-3 ==> Euler's number
x != 0 ==> write \\ne
sin x = 0 ==> write \\sin
|a|b|c| = 1 ==> more than one way
(a = b ==> never closed
c - {a+b} = 0 ==> braces of \{a\+b\} are not printed
{a+b}^2 = 0 ==> are not printed
\log x/2 = 1 ==> may or may not be inside
\ln 2 \, x = 1 ==> may or may not be inside
\log(1+x)^2 = 1 ==> before \\log or after it
\sin^{-1} x = 0 ==> an inverse
f^2(x) = f(x)^2 ==> an iterate
f(x) = x ;; f'(x) = 1 ==> unrelated
x^T y = 1 ==> a transpose or a power
\gcd(4, 6) = 2 ==> not in the notation
\sum_{i=1}^n a_i + b_i = 0 ==> i stands outside
\prod_{i=1}^n a_i / n = 1 ==> may or may not be inside
\sum_{i=0}^{n-i} i = 0 ==> its own bound
\sum_{i<j} a_i = 0 ==> one letter or both
\sum_{i=1}^{n/2} i = 0 ==> must be an integer
\sum_{x \in S} x^2 \ge \sum_{x \in S} x ==> used as a number
\Sigma_{i=1}^n a_i = 0 ==> write \\sum
a_i > 0 ;; \sum_{i=1}^n a_i > 0 ==> one i or all
a_i > 0, i \in [n] ;; a_i > 0 ==> one i or all
x^2 \ge x, x \ge 1 ==> a second goal or a condition
a > 0 \implies b > 0 \implies c > 0 ==> two arrows
a_1 - a_2 + \dots + a_n = 0 ==> these dots
a_1 + a_3 + \dots + a_n = 0 ==> these dots
1 + \dots + n^2 = 0 ==> these dots
a_1 + a_2 + \dots = 0 ==> these dots
a + b \bmod 2 = 0 ==> the whole sum or one term
x \in \mathbb{R}_+ ;; x > 0 ==> no single meaning
\frac{dy}{dx} = 0 ==> no formula in x
x + 1 ==> expected a condition
"""


@pytest.mark.parametrize(("latex", "meant"), table(VALUES))
def test_a_value_is_read_as_a_mathematician_reads_it(latex, meant):
    assert read(f"{latex} > 0") == f"{meant} > 0"


@pytest.mark.parametrize(("latex", "meant"), table(STATEMENTS))
def test_a_statement_is_read_as_a_mathematician_reads_it(latex, meant):
    assert read(latex) == meant


@pytest.mark.parametrize("latex", FOR_ALL.strip().splitlines())
def test_every_usual_spelling_of_for_all_is_one_hypothesis(latex):
    assert read(f"{latex} ;; a_1 > 0") == "all(a(i) >= 0 for i in range(1, n + 1)) ;; a(1) > 0"


@pytest.mark.parametrize(("latex", "reason"), table(REFUSED))
def test_what_has_no_reading_or_two_is_refused(latex, reason):
    with pytest.raises(InputError, match=reason):
        read(latex)


@pytest.mark.parametrize(
    ("latex", "integers"),
    [
        (r"\sum_{i=m}^{n+1} x^i > k!", "mnk"),
        (r"x_{t+1} < t", "t"),
        (r"0 < t < 1 ;; x_t < C_\epsilon \epsilon", ""),
        (r"\sum_{i=1}^{\lfloor x \rfloor} i > x^n", ""),
        (r"k \in (0, 1) ;; x_k > (-1)^n", "n"),
    ],
)
def test_only_what_counts_or_indexes_is_an_integer(latex, integers):
    *given, goal = latex.split(";;")
    parameters = read_latex(goal, given).statement.parameters
    assert {p.name for p in parameters if str(p.sort) == "int"} == set(integers)


@pytest.mark.parametrize("typed", [r"\hat\mu", "hat mu", r"hat\mu", r"\hat{\mu}", "mu_hat"])
def test_a_letter_is_declared_with_or_without_its_backslashes(typed):
    stated = read_latex(r"\hat\mu > \mu", (), Declared(integers=[typed])).statement
    assert [str(p.sort) for p in stated.parameters] == ["int", "Real"]
