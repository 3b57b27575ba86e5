"""What screening proposes for a link. The kernel settles each proposal, in test_scan.py."""

import pytest

from certificates.reading.documents.links import read_displays
from certificates.reading.documents.paper import read_paper
from solvers.scanning.cases import prepared

MACROS = r"\newcommand{\E}{\mathbb{E}} \newcommand{\R}{\mathbb{R}} "
MATRICES = r"Let $A \in \R^{n \times n}$ and $B \in \R^{n \times n}$. Then "


def array(entries, fence="p"):
    return rf"\begin{{{fence}matrix}} {entries} \end{{{fence}matrix}}"


@pytest.fixture
def last_link(tmp_path):
    def prepare(text):
        paper = tmp_path / "paper.tex"
        paper.write_text(MACROS + (text if r"\[" in text else rf"\[ {text} \]"), encoding="utf-8")
        found = prepared(read_displays(read_paper(paper))[-1].chains[-1][-1], None)
        return found, [case for case in found.cases if case.plan.other != "strict"]

    return prepare


@pytest.mark.parametrize(
    "text, right, wrong",
    [
        (r"(a+b)^2 = a^2 @ 2ab + b^2", "+", "-"),
        (r"(x+h)^3 = x^3 + 3x^2h + @xh^2 + h^3", "3", ""),
        (r"\sum_{i=1}^n i = \frac{n(n@)}{2}", "+1", ""),
        (r"\sum_{i=1}^{n+1} a_i = \sum_{i=1}^{@} a_i + a_{n+1}", "n", "n-1"),
        (r"n(u - v) = n(u - w) + n(w - @)", "v", r"\nu"),
        (r"\sum_{k=0}^n (xy)^k = \sum_{k=0}^n x^k y@", "^k", ""),
        (r"\sigma(x + y) = \sigma x + @ y", r"\sigma", ""),
        (r"\Pr[e^X \ge e^t] = \Pr[e^{X @ t} \ge 1]", "-", "+"),
        (r"\int (f + g)^2 d\mu = \int f^2 d\mu + @\int fg d\mu + \int g^2 d\mu", "2", ""),
        (r"\|f - g\|_H^2 = \|f\|_H^2 @ 2\langle f, g \rangle_H + \|g\|_H^2", "-", "+"),
        (r"2ab @ a^2 + b^2", r"\le", r"\ge"),
        (r"\|x - y\|^2 = \|x\|^2 - 2\langle x, y\rangle + \|y\|@", "^2", ""),
        (r"\|x + y\|^2 \le @\|x\|^2 + 2\|y\|^2", "2", ""),
        (r"\|x - z\|_1 \le \|x - y\|_1 @ \|y - z\|_1", "+", "-"),
        (r"\E[(X - c)^2] = \E[X^2] - 2c\E[X] @ c^2", "+", "-"),
        (r"\operatorname{Var}(aX + b) = a@\operatorname{Var}(X)", "^2", ""),
        (r"\int_0^1 (f(x) + 2g(x)) dx = \int_0^1 f(x) dx + @\int_0^1 g(x) dx", "2", ""),
        (r"\frac{d}{dx}(x^2 e^{-x}) = 2xe^{-x} @ x^2e^{-x}", "-", "+"),
        (array(r"1 & a \\ 0 & 1") + array(r"b \\ c") + "=" + array(r"b @ ac \\ c"), "+", "-"),
        (MATRICES + r"\[ (A + B)^{-1} A = I @ (A + B)^{-1} B \]", "-", "+"),
        (r"Setting \[ \frac kp - \frac{n-k}{1-p} = 0, \] we get \[ p = \frac{@k}{n} \]", "", "2"),
        (r"Let $y = 2x$. Then \[ y^2 + y = @x^2 + 2x \]", "4", "2"),
        (r"\Pr[X - c \ge t] = \Pr[X \ge c @ t]", "+", "-"),
        (r"\Pr_\theta[X - c > t \mid Y] = \Pr_\theta[X > c @ t \mid Y]", "+", "-"),
        (r"\sum_{(i,j) \in E} 2(x_i - x_j) = 2\sum_{(i,j) \in E} (x_i @ x_j)", "-", "+"),
        (r"E\{(X - c)^2\} = E\{X^2\} - 2c E\{X\} @ c^2", "+", "-"),
        (r"(u \vee v) + (u \wedge v) = u @ v", "+", "-"),
        (r"x^T (A^{-T} y + z) = y^T A^{-1} x @ x^T z", "+", "-"),
        (r"Let $h(t) = t^3 + t$. Then \[ h''(s) = @s \]", "6", "3"),
        (r"Let $h(u, v) = u^3 v$. Then \[ \frac{\partial h}{\partial u} = @u^2 v \]", "3", "2"),
        (
            r"Now \[ \log M(u) = u^2 + 3u, \] so \[ \frac{d \log M}{du} = 2u @ 3 \]",
            "+",
            "-",
        ),
        (r"Now \[ r(x \mid s) = x s, \] so \[ r(x \mid s_1) + x = x(s_1 @ 1) \]", "+", "-"),
        (r"\[ u^2 + uv = @v^2 \] by choosing $u = 2v$.", "6", "3"),
        (r"\[ (u + 1)^2 - 1 = (u + 1)(u + 1) - 1 \] which is \[ = u^2 @ 2u \]", "+", "-"),
    ],
)
def test_a_true_link_is_to_be_proved_and_its_slip_is_repaired(last_link, text, right, wrong):
    _, cases = last_link(text.replace("@", right))
    assert cases and not any(case.fault for case in cases)
    _, cases = last_link(text.replace("@", wrong))
    assert cases and all(case.plan.edit and case.fault.award.title == "refuted" for case in cases)


@pytest.mark.parametrize(
    "text",
    [
        "AB = BA",
        array(r"a & b \\ c & d") + "^T = " + array(r"a & b \\ c & d"),
        array(r"A & B") + array(r"C \\ D") + "= CA + DB",
        array(r"2a & 0 \\ 0 & 2b", "v") + "= 2" + array(r"a & 0 \\ 0 & b", "v"),
        r"\left|"
        + array(r"2a & 0 \\ 0 & 2", "")
        + r"\right| = 2\left|"
        + array(r"a & 0 \\ 0 & 1", "")
        + r"\right|",
        "(A + B)^2 = A^2 + 2AB + B^2",
        MATRICES + r"\[ (A + B)(A - B) = A^2 - B^2 \]",
        r"(\mathbf{A}\mathbf{B})^T = \mathbf{A}^T \mathbf{B}^T",
        r"x^\top A y = y^\top A x",
        r"The matrix $A$ is not symmetric, so \[ x^\top A y = y^\top A x \]",
        r"\langle x, y \rangle^2 = \|x\|^2 \|y\|^2",
        r"\|2x\|_0 = 2\|x\|_0",
        r"\E[XY] = \E[X] \E[Y]",
        r"\E[XY] = X \E[Y]",
        "E[X^2] = E[X]^2",
        r"\E[f(X)] = f(\E[X])",
        "f(x + y) = f(x) + f(y)",
        "O(1) - O(1) = 0",
        r"\Pr[X > t] = \Pr[Y > t]",
        r"\|f\|_{\mathcal{H}}^2 = \|f\|^2",
        r"\int f \, d\mu = \int f \, d\nu",
        r"\frac{dz}{dy} \cdot \frac{dy}{dx} = \frac{dz}{dx}",
        r"(a \pm b) - (a \pm b) = 0",
        r"a + \dots = a + \dots",
        r"\sum_{i=1}^n \operatorname{foo}(i) = n \operatorname{foo}(i)",
        r"\sum_{i=1}^n \sum_{j=i}^n a_j = \sum_{i=1}^n \sum_{j=i}^{n-i} a_j",
        r"\int f g \, d\mu = f \int g \, d\mu",
        r"\lim_{n \to \infty} \E[X_n] = \E[\lim_{n \to \infty} X_n]",
        r"\lim_{n \to \infty} f(a_n) = f(\lim_{n \to \infty} a_n)",
        r"\lim_{n \to \infty} \frac{1}{n^2} > 0",
        r"\inf_{x \in S} e^x > 0",
        r"\frac{d}{dx} f(x) = 0",
        r"Let $\lambda < 0$. Then \[ x + \lambda \ge x \]",
        r"Let $x > 1 \lor x < -1$. Then \[ x > 0 \]",
        r"We will show that $u \le v$. Now \[ u \le v + 1 \]",
        r"\sqrt{x^2} = x",
        r"A \preceq A + B",
        r"Let $a \approx b$. Then \[ a + 1 = b + 1 \]",
        r"Let $a \lesssim b$. Then \[ a \le b \]",
        r"Let $z \in \mathbb{C}$. Then \[ |z|^2 = z^2 \]",
        r"Let $u, v \in \mathbb{C}^n$. Then \[ \langle u, v \rangle = \langle v, u \rangle \]",
        r"\mathbf{u} \times \mathbf{v} = \mathbf{v} \times \mathbf{u}",
        r"\vec u \times \vec v = \vec v \times \vec u",
        r"\int_\infty^0 f(x)^2 dx \ge 0",
        r"\int_0^{-\infty} f(x)^2 dx \ge 0",
        r"[x + 1/2] = x + 1/2",
        r"[-f(x)]_0^2 \ge 0",
        r"k \ge 0",
        r"\sum_{k_1 + \dots + k_m = n} a_{k_1} b = a_{k_1} \sum_{k_1 + \dots + k_m = n} b",
        r"\sum_{(u_1, u_2) \in S} u_1 u_2 = u_1 \sum_{(u_1, u_2) \in S} u_2",
        r"\sum_{\text{cyc}} ab = a \sum_{\text{cyc}} b",
        r"\sum_{(i,j) \in E} a_i b_j = a_i \sum_{(i,j) \in E} b_j",
        r"\sum_{(i,j) \in E} w_{ij} = \sum_{(j,i) \in E} w_{ij}",
        r"\sum_{k=1}^n \sum_{(k,j) \in E} w_j = n \sum_{(k,j) \in E} w_j",
        r"\sum_{i+j=n} a_i b_j = b_j \sum_{i+j=n} a_i",
        r"\max_{uv \in E} w_u = w_u",
        r"n \ge 1",
        r"Is $u \le v$? \[ u \le v + 1 \]",
        r"\[ y = x^2, \quad x > 0. \] Next, \[ |x| = x \]",
        r"\[ u^2 = 4v^2. \] Taking $u = 2v$, we go on.",
        r"\Pr[X > t \mid Y] = \Pr[X > t \mid Z]",
        r"\Pr_a[X > t] = \Pr_b[X > t]",
        r"Now \[ p(x \mid y) = x y^2, \] so \[ p(y \mid x) + 1 = y x^2 + 1 \]",
        r"Let $h(t) = ts$. Then \[ h'(s) = 2s \]",
        r"Let $h(u, v) = uv$. Then \[ \frac{dh}{du} = v \]",
        "\n".join([r"\[ \log M(u) = u \]", r"\[ \log M(u) = u + v \] \[ \log M(u) + v = u \]"]),
    ],
)
def test_a_link_that_may_be_false_is_not_put_up_as_following(last_link, text):
    _, cases = last_link(text)
    assert all(case.fault for case in cases)


@pytest.mark.parametrize(
    "text",
    [
        r"f(x_{k+1}) \le f(x_k)",
        r"\epsilon^2 \le \epsilon",
        r"(1 + \epsilon)^2 \le 1 + 3\epsilon",
        r"n \log n + n \le 2n \log n",
        r"-\eta\|g\|^2 + \frac{L\eta^2}{2}\|g\|^2 \le -\frac{\eta}{2}\|g\|^2",
        r"\sum_x p(x) - \sum_x q(x) = 0",
        r"\sup_{m \ge N} 2^{-m} = 2^{-N}",
        r"\lim_{h \to 0} (2x - h) = \lim_{h \to 0} (2x + h)",
        r"\log(n/2) = \log n - 1",
        r"\log 100 = 2",
        "(a + ib)(a - ib) = a^2 + b^2",
        r"\frac13 = 0.33",
        r"x = 10^3 = 1,000",
        r"x = \frac12 = 0,5",
        r"2\frac12 = 2.5",
        r"3 + 4 = 2 \pmod 5",
        r"Hence \[ 1 = 0, \] a contradiction.",
        r"Suppose that \[ 2x + 1 = x + 1. \]",
        r"w = w - \eta g",
        r"(1 + x)^2 \approx 1 + 2x + 2x^2",
        r"(a + b)^2 \lesssim a^2 + b^2",
        r"\operatorname{Var}(X - Y) = \operatorname{Var}(X) + \operatorname{Var}(Y)",
        "% given: x \\in \\{0, 1\\}, x \\ge 0\n\\[ x^2 = x \\]",
        "% given: a_i \\ge 0\n\\[ a_1 + a_2 \\ge 0 \\]",
        r"In $\mathbb{F}_2$ we have \[ 1 + 1 = 0 \]",
        r"2 \cdot 4 = 1 \text{ in } \mathbb{Z}_7",
        r"\E[e^{-sX} + X^2] = \E[e^{sX} + X^2]",
        r"\E[X_{t+1}^2 + Y] = \E[X_t^2 + Y]",
        r"\Pr[Z > t] = \Pr\left(Z < -t\right)",
        r"f(-x) + 2g(x) = f(x) + 2g(x)",
        r"\sin(x + 2\pi n) = \sin x",
        r"x = x + 1",
        r"uv + vu = 0",
        r"Let $h = v - u^2$. Then \[ \Delta h = \Delta v - 2u \Delta u \]",
    ],
)
def test_a_link_that_may_be_right_in_its_context_raises_no_alarm(last_link, text):
    found, cases = last_link(text)
    assert not found.refutation and not any(case.fault for case in cases)


@pytest.mark.parametrize(
    "text, assumed",
    [
        (r"Let $H$ be symmetric. Then \[ x^\top H y = y^\top H x \]", "H is symmetric"),
        (r"\sum_{i=1}^n a_i - c = \sum_{i=1}^n (a_i - c)", "a sum covers the terms after it"),
        (r"\lim_{h \to 0} \frac{2xh + h^2}{h} = \lim_{h \to 0} (2x + h)", "the limits exist"),
        (r"x - \eta y^2 \le x", "eta > 0"),
        (r"A \preceq A + \epsilon I", "I is the identity"),
        (r"\sum_{n=0}^\infty 2a_n = 2\sum_{n=0}^\infty a_n", "the series converge absolutely"),
        (r"\E[aX] = a\E[X]", "a is not random"),
        (r"x^\top y = y^\top x", "x, y are vectors"),
        (r"Let $g, h \in G$. Then \[ gh = hg \]", "these are real numbers: g, h"),
        (r"e^{A + B} = e^A e^B", "these are real numbers: A, B"),
        (r"A_1 A_2 = A_2 A_1", "these are real numbers: A"),
        (r"\frac{\Delta y}{\Delta x} = \frac{y}{x}", "these are real numbers: Delta"),
        (r"|x + iy|^2 = (x + iy)^2", "these are real numbers: i"),
        (r"u^0 = (v^0)^2", "u^0 is a power, and has no upper index"),
        (r"\sum_{i \sim j} a_i b_j = b_j \sum_{i \sim j} a_i", r"j is fixed in the range i \sim j"),
        (r"\int_0^1 x u \, dx = u \int_0^1 x \, dx", "u is constant under the integral"),
        (r"u * v = uv", "* is a product, and no convolution"),
        (r"\frac{x^2}{n^2} \le \frac{x^2}{n}", "n >= 1"),
        (r"n \sqrt{\log m / n} = \sqrt{n \log m}", r"\log m / n is \log(m)/n"),
        (r"\Pr[S_n \ge t] = \Pr[e^{\lambda S_n} \ge e^{\lambda t}]", "lambda > 0"),
    ],
)
def test_what_a_link_takes_for_granted_is_listed(last_link, text, assumed):
    _, cases = last_link(text)
    assert assumed in cases[0].assuming


def test_an_unrelated_display_does_not_shield_a_link_from_its_hypotheses(last_link):
    found, _ = last_link("\\[ x^2 > x \\]\n% given: 0 \\le x \\le 1\n\\[ e^{-x} \\le 1 - 0.7x \\]")
    assert found.refutation.award.title == "refuted"


def test_a_hypothesis_does_not_make_capitals_commute(last_link):
    found, _ = last_link("% given: c > 0\n\\[ cAB = cBA \\]")
    assert not found.cases and found.screening.needs == "A, B are numbers, or commute"


def test_to_negate_a_probability_or_to_add_1_to_it_is_no_repair(last_link):
    _, cases = last_link(r"\Pr[X \ge t] \le \Pr[Y \ge e^{t + 30}]")
    assert not {case.plan.edit.kind for case in cases} & {"sign", "bound"}


def test_a_link_that_needs_a_fact_says_which(last_link):
    found, _ = last_link(r"a + f(x) + b \le b + g(x) + a")
    assert (found.screening.finding, found.screening.needs) == ("context", "‹f(x)› <= ‹g(x)›")


def test_a_term_is_not_finite_for_being_read_as_a_real_number(last_link):
    assert not last_link(r"T + 1 < \infty")[0].cases
    assert not last_link(r"a_1 + \dots + a_n < \infty")[0].cases
    assert last_link(r"\sum_{n=1}^\infty 2^{-n} < \infty")[0].cases


def test_an_identity_of_polynomials_holds_of_complex_letters_too(last_link):
    assert last_link(r"Let $z \in \mathbb{C}$. Then \[ (z + 1)^2 = z^2 + 2z + 1 \]")[1]
    assert not last_link(r"Let $z \in \mathbb{C}$. Then \[ z^2 + 1 > 0 \]")[0].cases


def test_an_improper_integral_gets_the_customary_signs(last_link):
    integral = r"\[ \int_0^\infty e^{-\lambda x} dx = \frac{1}{\lambda} \]"
    assert r"\lambda > 0" in last_link(integral)[0].cases[-1].assuming
    cases = last_link(r"Let $\lambda < 0$. Then " + integral)[0].cases
    assert all(r"\lambda > 0" not in case.assuming for case in cases)
