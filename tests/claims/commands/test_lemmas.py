"""`claims lemmas` finds a lemma by its words or by a formula."""

import pytest


def found(command, *query):
    run = command("lemmas", *query, "--json")
    assert run.status == 0
    return [lemma["id"] for lemma in run.json["lemmas"]]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("sum_exchange", "sum_exchange"),
        ("TELESCOP", "sum_telescopes"),
        ("Cauchy–Schwarz", "cauchy_schwarz"),
        ("Jensen's", "jensen"),
        ("log(x*y) == log(x) + log(y)", "log_product"),
    ],
)
def test_the_lemma_that_was_meant_comes_first(command, query, first):
    assert found(command, query)[0] == first


def test_a_formula_finds_a_lemma_in_other_letters(command):
    square, total = "sum(u[k]*v[k] for k in range(m))**2", "sum(u[k]**2 for k in range(m))"
    assert "cauchy_schwarz" in found(command, f"{square} <= c*{total}")[:3]


def test_with_no_query_every_lemma_is_listed(command):
    listed = command("lemmas").out
    assert all(f"{name}(" in listed for name in found(command))
    assert {"sum_linear", "hedge_regret"} < set(found(command))


def test_a_statement_is_shown_without_its_own_abbreviations(command):
    (lemma, *_) = command("lemmas", "hedge_regret", "--json").json["lemmas"]
    assert lemma["show"][0].startswith("sum(hedge_loss(loss, eta, N, t) for t in range(T))")


def test_no_match_is_said_and_a_broken_formula_is_bad_input(command):
    assert "No lemma matches xyzzy" in command("lemmas", "xyzzy").out
    assert command("lemmas", "log(x +").status == 2
