"""A verdict is awarded for exactly the right theorems, and for no shortcut."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from certificates.kernel import rules
from certificates.kernel.awards import Award, at_instance, award, obligations, undefined_at
from certificates.kernel.oracle import Budget
from certificates.kernel.rules import KernelError
from certificates.kernel.verdicts import citations, verdict
from certificates.language.normal import normal
from certificates.language.proofs import Claim, Lemma, Place
from certificates.language.statements import Statement
from certificates.language.terms import FALSE, make
from certificates.reading.files import read_text
from tests.certificates.language.formulas import point, term


def statement(body, signature="x: Real"):
    return read_text("claim", f"@lemma\ndef c({signature}): {body}").claims[0].statement


def solved(formula, *premises):
    return rules.solve(formula, premises, "nlsat", Budget(200_000))


def claimed(stated):
    return make("implies", stated.premise, stated.conclusion)


def provable(stated, order):
    """All that can honestly be proved of what `proved` needs."""
    return list(filter(None, map(solved, [*obligations(stated, order), claimed(stated)])))


TRUE_ONE = statement("given(h=x > 0); show(1/x > 0)")
FALSE_ONE = statement("given(h=x > 0); show(1/x > 1)")


def test_proved_needs_every_obligation_and_the_statement():
    theorems = provable(TRUE_ONE, [0])
    assert award("proved", TRUE_ONE, theorems, order=[0]).title == "proved"
    for missing in range(3):
        with pytest.raises(KernelError, match="has not been proved"):
            award("proved", TRUE_ONE, theorems[:missing] + theorems[missing + 1 :], order=[0])


@pytest.mark.parametrize("title", ["proved", "vacuous", "refuted"])
def test_the_theorems_of_another_statement_earn_nothing(title):
    with pytest.raises(KernelError, match="has not been proved"):
        award(title, FALSE_ONE, provable(TRUE_ONE, [0]), order=[0], values=point(x="1/2"))


@pytest.mark.parametrize(
    "body",
    [
        "show(1/x == 1/x)",
        "show(0*sqrt(x) == 0)",
        "given(h=1/x > 0); show(1/x >= 0)",
        "given(h=1/x > 0, k=1/x > 1); show(True)",
    ],
)
def test_what_is_true_only_of_spare_values_is_not_proved(body):
    stated = statement(body)
    order = range(len(stated.hypotheses))
    assert solved(claimed(stated))
    for title in "proved", "defined":
        with pytest.raises(KernelError, match="has not been proved"):
            award(title, stated, provable(stated, order), order=order)


def test_the_order_lists_each_hypothesis_once():
    stated = statement("given(h=1/x > 0, k=x > 0); show(x > 0)")
    theorems = provable(stated, [1, 0])
    assert award("proved", stated, theorems, order=[1, 0])
    for order in [], [1], [1, 1], [1, 0, 0], [1, -2], [0, 1]:
        with pytest.raises(KernelError):
            award("proved", stated, theorems, order=order)


@pytest.mark.parametrize("assumption", [FALSE, claimed(FALSE_ONE), term("x < 1")])
def test_an_open_assumption_earns_nothing(assumption):
    theorems = [*provable(FALSE_ONE, [0]), solved(claimed(FALSE_ONE), rules.assume(assumption))]
    with pytest.raises(KernelError, match="never discharged"):
        award("proved", FALSE_ONE, theorems, [Lemma("k", "k", TRUE_ONE)], [0])


def test_a_lemma_with_a_free_variable_is_no_lemma():
    loose = Statement((), (), (term("x < 1"),))
    theorems = [*provable(FALSE_ONE, [0]), solved(claimed(FALSE_ONE), rules.assume(loose.formula))]
    with pytest.raises(KernelError, match="never discharged"):
        award("proved", FALSE_ONE, theorems, [Lemma("k", "k", loose)], [0])


def test_an_award_records_just_the_lemmas_that_were_assumed():
    used, idle = Lemma("used", "used", FALSE_ONE), Lemma("idle", "idle", TRUE_ONE)
    resting = solved(claimed(TRUE_ONE), rules.assume(FALSE_ONE.formula))
    theorems = [*provable(TRUE_ONE, [0]), resting]
    assert award("proved", TRUE_ONE, theorems, [idle, used], [0]).lemmas == (used,)


def test_a_look_alike_is_no_theorem():
    fake = SimpleNamespace(conclusion=normal(claimed(FALSE_ONE)), assumptions=set(), grounds=set())
    with pytest.raises(KernelError, match="only the kernel's"):
        award("proved", FALSE_ONE, [*provable(FALSE_ONE, [0]), fake], order=[0])


def test_vacuous_needs_defined_hypotheses_that_clash():
    def vacuous(body):
        stated = statement(body)
        theorems = [*provable(stated, [0]), solved(make("not", stated.premise))]
        return award("vacuous", stated, theorems, order=[0])

    assert vacuous("given(h=x*x < 0); show(1/0 > 0)")
    with pytest.raises(KernelError):
        vacuous("given(h=1/x < 1/x); show(False)")


@pytest.mark.parametrize(
    ("body", "x", "refutes"),
    [
        ("given(h=x*x == 2); show(x < 0)", "sqrt(2)", True),
        ("given(h=x*x == 2); show(x < 0)", "1", False),
        ("given(h=x*x == 2); show(x < 0)", "-sqrt(2)", False),
        ("show(1/x != 1/x)", "0", False),
        ("given(h=1/x == 1/x); show(False)", "0", False),
        ("show(False)", "1/0", False),
        ("y: Real = exists(); show(y*y < x)", "0", True),
        ("y: Real = exists(); show(y*y < x)", "1", False),
    ],
)
def test_a_refutation_needs_a_defined_point_that_defeats_every_witness(body, x, refutes):
    stated, values = statement(body), point(x=x)
    theorems = [solved(at_instance(stated, values, refuting=True)) or rules.join()]
    if refutes:
        assert award("refuted", stated, theorems, values=values).title == "refuted"
    else:
        with pytest.raises(KernelError):
            award("refuted", stated, theorems, values=values)


@pytest.mark.parametrize(
    ("stated", "values", "titles"),
    [
        (statement("show(1 < 2)", ""), {}, {"proved", "defined", "satisfiable"}),
        (statement("show(2 < 1)", ""), {}, {"refuted", "defined", "satisfiable"}),
        (statement("show(1/0 < 1)", ""), {}, {"satisfiable"}),
        (statement("given(h=2 < 1); show(False)", ""), {}, {"vacuous"}),
        (FALSE_ONE, point(x="1/2"), {"satisfiable"}),
        (FALSE_ONE, point(x=2), {"refuted", "satisfiable"}),
        (FALSE_ONE, point(x=-1), set()),
    ],
)
def test_evaluation_earns_only_what_one_instance_can_show(stated, values, titles):
    for title in "proved", "refuted", "vacuous", "defined", "satisfiable":
        if title in titles:
            assert award(title, stated, values=values).title == title
        else:
            with pytest.raises(KernelError):
                award(title, stated, values=values)


def resting(*keys, title="proved", stated=TRUE_ONE):
    earned = award("proved", statement("show(True)", ""))
    lemmas = tuple(Lemma(key, key, TRUE_ONE) for key in keys)
    vars(earned).update(title=title, statement=stated, lemmas=lemmas)
    return earned


def claim(kind="claim", stated=TRUE_ONE):
    return Claim("c", kind, stated, Place("", 1))


def rests_on(awards, cited):
    others = {key: (claim("cited" if key in cited else "claim"), a) for key, a in awards.items()}
    return citations(resting("a").lemmas, others)


def test_an_award_cannot_be_made_or_altered():
    with pytest.raises(KernelError):
        Award("proved", FALSE_ONE, None, (), (), (), object())
    with pytest.raises(ValueError, match="seal"):
        replace(resting(), statement=FALSE_ONE)


def test_a_verdict_needs_an_award_for_that_very_statement():
    assert verdict(claim(), resting(), {})[0] == "proved"
    assert verdict(claim(), resting("a"), {"a": (claim("cited"), resting(title="defined"))}) == (
        "conditional",
        {"a"},
    )
    for earned in (None, resting(stated=FALSE_ONE), resting("a"), resting(title="defined")):
        assert verdict(claim(), earned, {})[0] == "unknown"


def test_ill_defined_and_tested_are_awarded_only_at_their_instances():
    stated = statement("show(1/x > 0)")
    assert award("ill-defined", stated, values=point(x=0)).values == point(x=0)
    assert award(
        "ill-defined", stated, [solved(undefined_at(stated, point(x=0)))], values=point(x=0)
    )
    with pytest.raises(KernelError):
        award("ill-defined", stated, [rules.join()], values=point(x=1))
    stated = statement("show(x > 0)")
    assert award("tested", stated, [rules.join()], values=point(x=1))
    with pytest.raises(KernelError):
        award("tested", stated, [rules.join()], values=point(x=1), others=[point(x=0)])


def test_citations_are_gathered_through_every_lemma():
    awards = {"a": resting("b", "c"), "b": resting("c"), "c": resting(title="defined")}
    assert rests_on(awards, ["c"]) == {"c"}
    assert rests_on(awards | {"c": resting()}, []) == set()


@pytest.mark.parametrize(
    ("awards", "cited"),
    [
        ({}, ["a"]),
        ({"a": None}, ["a"]),
        ({"a": resting("a")}, []),
        ({"a": resting("b"), "b": resting("a")}, []),
        ({"a": resting("a", title="defined")}, ["a"]),
        ({"a": resting("b")}, []),
        ({"a": resting(title="defined")}, []),
        ({"a": resting(title="refuted")}, ["a"]),
        ({"a": resting(title="satisfiable")}, ["a"]),
        ({"a": resting(stated=FALSE_ONE)}, []),
    ],
)
def test_a_missing_circular_unproved_or_different_lemma_supports_nothing(awards, cited):
    assert rests_on(awards, cited) is None
