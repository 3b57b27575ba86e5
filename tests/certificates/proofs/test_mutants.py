"""Real proofs, changed in every field. Whatever is still accepted must be true."""

import copy
import json
import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from certificates.instances.format import Rejected
from certificates.language.normal import normal
from certificates.proofs import layout
from certificates.proofs.chain import Link
from certificates.proofs.layout import proof_from
from certificates.proofs.replay import STEPS
from claims.store import SHIPPED
from solvers.search import find

REAL = ("example_12", "d_at_most_2b", "ratio_floor", "fisher_loss", "exp_positive")


def fields(name):
    return json.loads((SHIPPED / f"{name}.proof.json").read_bytes())


@cache
def shipped(name):
    return (
        [Link(proof_from(fields(name)), shipped)]
        if (SHIPPED / f"{name}.proof.json").exists()
        else []
    )


def linked(proof, *lemmas):
    """The proof, with these in place of the shipped lemmas of their names."""

    def named(name):
        return [link for link in links if link.proof.claim == name] or shipped(name)

    links = [Link(proof_from(one), named) for one in (proof, *lemmas)]
    return links[0]


def fault(proof, *lemmas):
    try:
        return "partly checked" if linked(proof, *lemmas).left_open() else None
    except Rejected as rejection:
        return rejection.fault


def lists_in(value):
    if isinstance(value, list):
        yield value
        for part in value:
            yield from lists_in(part)


def is_numeral(value):
    return isinstance(value, str) and re.fullmatch(r"-?\d+(/\d+)?", value)


def tagged(proof, tag):
    return [found for found in lists_in(proof["proof"]) if found[:1] == [tag]]


def change(draw, lists, fits, new):
    places = [(found, i) for found in lists for i, value in enumerate(found) if fits(value)]
    found, i = draw.choice(places)
    found[i] = new(found[i])


def another(draw):
    return lambda text: str(draw.choice([-Fraction(text), Fraction(text) * 2 + 1, 0]))


def coefficient(draw, proof):
    products = [p for step in tagged(proof, "combination") for p in step[1]]
    change(draw, products, is_numeral, another(draw))


def premise(draw, proof):
    premises = draw.choice([step[2] for step in tagged(proof, "arithmetic") if step[2]])
    premises[draw.randrange(len(premises)) :] = draw.choice([[], [draw.randrange(9)], [-1]])


def rule(draw, proof):
    draw.choice(proof["proof"])[0] = draw.choice([*STEPS, "admit"])


def branch(draw, proof):
    evidence = [step[-1] for tag in ("have", "arithmetic") for step in tagged(proof, tag)]
    steps = draw.choice([steps for steps in evidence if steps])
    del steps[draw.randrange(len(steps))]


def term(draw, proof):
    lists = [*lists_in(proof["terms"]), *lists_in(proof["proof"])]
    change(draw, lists, lambda value: type(value) is int, lambda i: draw.randrange(i + 2))


def anything(draw, proof):
    lists = [found for value in proof.values() for found in lists_in(value)]
    odd = [None, True, 1.5, -1, 10**30, "", "1/0", "int", [], [[]], {}, ["number", 1], ["truth", 2]]
    change(draw, lists, lambda _: True, lambda _: draw.choice(odd))


def statement(draw, proof):
    head, body = proof["statement"].split("\n", 1)
    found = draw.choice(list(re.finditer(r"(?<![\w.])\d+\b|[<>]=?", body)))
    new = draw.choice(["<", ">", "<=", ">="]) if found[0][0] in "<>" else draw.choice("01239")
    proof["statement"] = f"{head}\n{body[: found.start()]}{new}{body[found.end() :]}"


def both(draw, proof):
    """A number, in the statement and all through the proof, so that only evidence can object."""
    old = draw.choice(re.findall(r"(?<![\w.*])\d+\b", proof["statement"].split("\n", 1)[1]))
    new = str(int(old) + draw.choice([-1, 1, 5]))
    proof["statement"] = re.sub(rf"(?<![\w.]){old}\b", new, proof["statement"])
    for found in [*lists_in(proof["terms"]), *lists_in(proof["proof"])]:
        if isinstance(found[0] if found else None, str) and not is_numeral(found[0]):
            found[:] = [re.sub(rf"\b{old}\b", new, x) if is_numeral(x) else x for x in found]


def lemmas(draw, proof):
    proof["lemmas"] = [name for name in proof["lemmas"] if draw.random() < 0.5]


def title(draw, proof):
    proof["establishes"] = draw.choice(["refuted", "vacuous", "satisfiable", "defined"])


KINDS = (coefficient, premise, rule, branch, term, anything, statement, both, lemmas, title)


@pytest.mark.parametrize("name", REAL)
def test_the_proofs_that_are_mutated_are_sound_to_begin_with(name):
    assert fault(fields(name)) is None


@pytest.mark.parametrize("mutate", KINDS)
def test_no_mutant_proves_anything_false(mutate):
    draw, faults = random.Random(mutate.__name__), Counter()
    for name in REAL:
        original = fields(name) | {"hints": {}}
        for _ in range(12 if mutate is not lemmas or original.get("lemmas") else 0):
            mutate(draw, mutant := copy.deepcopy(original))
            faults[found := fault(mutant) if mutant != original else "unchanged"] += 1
            if found is None:
                assert mutant["establishes"] == "proved"
                stated, true = (
                    linked(mutant).contents.statement,
                    shipped(name)[0].contents.statement,
                )
                if normal(stated.formula) is not normal(true.formula):
                    assert find(stated, "fails", 0, float("inf")).instance is None, mutant[
                        "statement"
                    ]
    assert faults[None] < faults.total() / 3, faults


def test_a_lemma_that_states_something_else_does_not_serve():
    user = fields("fisher_loss")
    for name in user["lemmas"]:
        lemma = fields(name)
        lemma["statement"] = lemma["statement"].replace(
            "    show(", "    given(more=1 > 2)\n    show(", 1
        )
        assert fault(user, lemma) == "wrong step"


def assuming(name, lemma):
    """That 1 < 0, for any x, with no more proof than that `lemma` says so too."""
    false = ["lt", "1", "0"]
    return {
        "format": 2,
        "shows": "proof",
        "claim": name,
        "definitions": [],
        "terms": [],
        "statement": f"def {name}() -> None:\n    show(1 < 0)",
        "establishes": "proved",
        "lemmas": [lemma] if lemma else [],
        "theorems": [0, 1],
        "proof": [["join"], ["assume", false]],
    }


def test_lemmas_in_a_circle_prove_nothing():
    assert fault(assuming("a", "a")) == "wrong lemma"
    assert fault(assuming("a", "b"), assuming("b", "a")) == "wrong lemma"
    assert fault(assuming("a", "b"), assuming("b", "c"), assuming("c", "b")) == "wrong lemma"
    assert fault(assuming("a", None)) == "wrong step"


@pytest.mark.parametrize("title", ["defined", "refuted"])
def test_a_lemma_that_is_only_defined_or_is_refuted_is_not_taken_as_true(title):
    lemma = assuming("b", None) | {"establishes": title, "theorems": [], "proof": []}
    assert fault(lemma) == {"defined": "partly checked", "refuted": None}[title]
    expected = {"defined": "partly checked", "refuted": "wrong lemma"}[title]
    assert fault(assuming("a", "b"), lemma) == expected


def test_a_solver_step_is_named_in_its_proof_and_in_those_that_use_it():
    lemma = assuming("b", None)
    lemma["proof"][1] = ["solve", ["lt", "1", "0"], [], "linear", [1000]]
    assert linked(lemma).left_open() == ("solver step 1 of b",)
    assert linked(assuming("a", "b"), lemma).left_open() == ("solver step 1 of b",)


def nested(depth, wrap, inside):
    for _ in range(depth):
        inside = wrap(inside)
    return inside


def test_a_proof_past_a_limit_is_refused_before_any_step():
    x, proof = ["variable", ["x", "Real"]], assuming("a", None)
    for changes in (
        {"proof": [["join"]] * (layout.MOST_STEPS + 1)},
        {"terms": [x, *(["exp", i] for i in range(layout.DEEPEST_TERM))]},
        {"terms": [x, *(["add", i, i] for i in range(40))]},
        {"terms": ["2", *(["mul", i, i] for i in range(25))]},
        {"terms": [nested(layout.DEEPEST_LIST + 2, lambda t: ["exp", t], x)]},
        {
            "proof": [
                [
                    "arithmetic",
                    ["lt", "1", "0"],
                    [],
                    nested(250, lambda e: [["have", ["lt", x, x], e]], []),
                ]
            ]
        },
    ):
        assert fault(proof | changes) == "past a limit"
