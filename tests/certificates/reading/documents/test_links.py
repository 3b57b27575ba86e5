"""Which links a paper has, where they stand, and which of its facts reach them."""

import pytest

from certificates.reading.documents.links import read_displays
from certificates.reading.documents.paper import read_paper


@pytest.fixture
def links(tmp_path):
    def read(text, name="paper.tex"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        displays = read_displays(read_paper(tmp_path / name))
        return [link for display in displays for chain in display.chains for link in chain]

    return read


def within(name, body):
    return rf"\begin{{{name}}} {body} \end{{{name}}}"


@pytest.mark.parametrize(
    "text",
    [
        r"\[ a + b \le c = d. \]",
        r"$$ a + b \overset{(i)}{\le} c = d $$",
        within("equation", r"\label{x} a + b \leq c = d \tag{1}"),
        within("align*", r"a + b &\le c && \text{by Jensen} \\[2pt] &= d \nonumber"),
        within("eqnarray", r"a + b & \le & c \\ & = & d"),
        within("multline", r"a \\ + b \le c \\ = d"),
        within("gather", r"a + b \le c = \\ = d"),
        within("equation", within("split", r"a + b &\le c \quad (\text{as } x > 0) \\ &= d")),
        r"\[" + within("aligned", r"&a + b \\ &\quad \le c \\ &\quad = d") + r"\]",
        r"\[ a + b \le c = d \quad \mu\text{-a.e.} \]",
        within("gather", within("align*", r"a + b &\le c \\ &= d")),
        r"$$ a + b \le c = d \eqno(2.1) $$",
        r"\[ a + b \le c = d, \quad 0 < a < 1 \]",
        r"\[ a + b \le c \] and this is \[ = d \]",
        within("align", r"\displaybreak[0] a + b &\le c \\ &= d"),
        "$$" + within("array", "{ll} a + b \\le c & c = d \n\n") + "$$",
        r"\def\p#1{#1 + b} \iffalse \[ x = y \] \fi \verb|$$| \[ \p a \le c = d \] % \[ 1 = 2 \]",
    ],
)
def test_every_layout_of_a_chain_gives_the_same_links(links, text):
    assert ["".join(link.latex.split()) for link in links(text)] == [r"a+b\lec", "c=d"]


def test_a_bracket_is_carried_over_to_the_next_row(links):
    (link,) = links(within("align", r"x &\le 2\left[a \right. \\ &\left. + b\right]"))
    assert "".join(link.right.split()) == r"2\left[a+b\right]"


def test_a_link_stands_where_its_sign_does(links, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/one.tex").write_text("\\[ a\n+ b\n\\le c \\]", encoding="utf-8")
    found = links("\\input{parts/one}\n\\[\nx\n=\ny \\]")
    assert [(link.file, link.line) for link in found] == [("parts/one.tex", 3), ("paper.tex", 4)]


def test_markdown_has_links_too(links):
    found = links("50% of it\n```\n$$ 1 = 2 $$\n```\n$$ a < b $$", "paper.md")
    assert [(link.line, link.latex) for link in found] == [(5, "a < b")]


def test_a_skipped_display_has_no_links(links):
    assert [link.latex for link in links("% claims: skip\n\\[ 1 = 2 \\] \\[ a < b \\]")] == [
        "a < b"
    ]


def test_a_given_lasts_to_the_end_of_its_environment(links):
    inside, outside = links(within("proof", "\n% given: x > 0\n\\[ x > y \\]") + r"\[ x < z \]")
    assert (inside.given, outside.given) == (("x > 0",), ())
    assert inside.facts and not outside.facts


def test_a_proof_has_its_theorems_hypotheses_and_not_its_conclusion(links):
    theorem = within("theorem", r"Let $x > 1$. Then \[ x^2 > x. \]")
    _, step, later = links(theorem + within("proof", r"\[ x^3 > x \]") + r"\[ x^4 > x \]")
    assert [(fact.left, fact.right) for fact in step.facts] == [("x", "1")]
    assert all(fact.right != "1" for fact in later.facts)


@pytest.mark.parametrize(
    "text, role",
    [
        (r"\[ f(x) = x^2 \]", "definition"),
        (r"\[ x^{k+1} = x^k - g \]", "definition"),
        (r"\[ e^{a+b} = e^a e^b \]", "step"),
        (r"\[ n = n/2 + n/2 \]", "step"),
        (r"Suppose that \[ a < b \]", "constraint"),
        (r"Suppose that \[ a < b, \] and we find \[ b < c \]", "step"),
        (r"Working modulo 3, \[ a + a + a = 0 \]", "constraint"),
        (r"In this model \[ a + a + a = 0 \]", "step"),
        (r"Let $f(x) = x^2$. Then \[ f'(x) = 2x \]", "step"),
        (r"Let $g(x) = x^2$. Then \[ f'(x) = 2x \]", "definition"),
        (r"\[ a^{\log b} = b^{\log a} \]", "step"),
        (r"It suffices to show \[ a < b \]", "claim"),
    ],
)
def test_a_links_role_comes_from_its_form_and_the_words_before_it(links, text, role):
    assert links(text)[-1].role == role


def test_two_bounds_side_by_side_are_both_links(links):
    assert len(links(r"\[ a \le b, \quad b \le c \]")) == 2


def test_a_display_does_not_go_on_from_one_in_another_paragraph(links):
    assert links("\\[ a = b \\] Done.\n\nNext \\[ = c \\]")[-1].left == ""


@pytest.mark.parametrize("heading", [r"\paragraph{Proof.}", r"\noindent{\bf Proof:}", r"\proof"])
def test_a_proof_with_only_a_heading_does_not_have_its_conclusion(links, heading):
    theorem = within("theorem", r"Let $x > 1$. Then \[ x^2 > x. \]")
    _, step, later = links(theorem + "\n\n" + heading + r" \[ x^3 > x \] \qed \[ x^4 > x \]")
    assert [(fact.left, fact.right) for fact in step.facts] == [("x", "1")]
    assert any(fact.left == "x^2" for fact in later.facts)


def test_a_name_may_be_defined_in_the_next_display(links):
    step, _ = links(r"\[ 2u = v + v \] where \[ u = v. \]")
    assert [(fact.left, fact.source) for fact in step.facts] == [("u", "condition")]
    assert not links(r"\[ 2u = v + v \] and so \[ u = v. \]")[0].facts


def test_an_input_whose_name_only_tex_knows_is_passed_over(links):
    assert len(links(r"\[ a < b \] \input{\jobname.bbl}")) == 1
