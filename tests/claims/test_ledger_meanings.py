"""The ledger's definitions mean what their names say, on instances worked out apart from them."""

import random

import pytest

from certificates.instances.findings import examine
from claims.catalogue import Catalogue
from solvers.constructions.voting import range_voting
from solvers.prover.outline import lemmas_called

IMPORTS = """
from claims.ledger.chapter.components import are_joined, in_kernel
from claims.ledger.chapter.gumbel import wins_at
from claims.ledger.chapter.hodge import triangle
from claims.ledger.chapter.hodge_parts import circulates, is_harmonic
from claims.ledger.chapter.inattention import information_used
from claims.ledger.chapter.laplacian import Graph
from claims.ledger.chapter.one_bit import win_probability
from claims.ledger.chapter.temperature import choice_at, is_only_best
from claims.ledger.notes.mechanism import are_true_answers, mechanism_winner
from claims.ledger.notes.partition_tails import maxima_under, mean_over_labellings
from claims.ledger.notes.upper_rates import Run, elected_welfare, is_run, total_queries
from claims.notation import claim, log, show
"""
SQUARE = "Graph(n=4, T=4, first=[0, 1, 2, 3], second=[1, 2, 3, 0])"
BRACED = "Graph(n=4, T=5, first=[0, 1, 2, 3, 0], second=[1, 2, 3, 0, 2])"
PAIRS = "Graph(n=4, T=2, first=[0, 2], second=[1, 3])"
# With one threshold at half the top value, the compromise 1 is estimated at 3.5, and loses.
RUN = (
    "Run(n=2, m=4, k=1, v=[[4, 3, 1, 0], [0, 2, 3, 1]], rankings=[[0, 1, 2, 3], [2, 1, 3, 0]],"
    " tops=[4, 3], replies=[[[1, 3]], [[1, 2]]])"
)
NEIGHBOURS = [
    (f"is_run({RUN})", f"is_run({RUN.replace('[[1, 2]]]', '[[1, 1]]]')})"),
    (f"elected_welfare({RUN}) == 4 and total_queries({RUN}) == 6", f"elected_welfare({RUN}) == 5"),
    (
        "abs(wins_at([1, 0, 9], [True, True, False], 0, 0) - 0.0659880) < 1e-7",
        "abs(wins_at([1, 0, 9], [True, True, False], 1, 0) - 0.0659880) < 1e-7",
    ),
    (
        "abs(choice_at([1, 0, 9], 2, [True, True, False], 0) - 0.8807971) < 1e-7",
        "choice_at([1, 0, 9], 2, [True, True, True], 0) > 0.001",
    ),
    ("is_only_best([1, 0, 9], [True, True, False], 0)", "is_only_best([1, 1], [True, True], 0)"),
    ("win_probability(True, 1) > 0.84", "win_probability(False, 1) > 0.84"),
    (f"is_harmonic({SQUARE}, [1, 1, 1, 1])", f"is_harmonic({BRACED}, [1, 1, 1, 1, 0])"),
    ("is_harmonic(triangle(), [0, 0, 0])", "is_harmonic(triangle(), [1, 1, 1])"),
    (
        f"circulates({BRACED}, [1, 1, 1, 1, 0], [[0, 1, 4], [4, 2, 3]], [1, 1])",
        f"circulates({SQUARE}, [1, 1, 1, 0], [[0, 1, 2]], [1])",
    ),
    (f"are_joined({SQUARE}, 0, 2)", f"are_joined({PAIRS}, 0, 2)"),
    (f"in_kernel({PAIRS}, [1, 1, 5, 5])", f"in_kernel({SQUARE}, [1, 1, 5, 5])"),
    (
        "abs(information_used([0.5, 0.5], [[1, 0], [0, 1]], 2, 2) - log(2)) < 1e-9",
        "information_used([0.5, 0.5], [[0.3, 0.7], [0.3, 0.7]], 2, 2) > 1e-9",
    ),
    (
        "mean_over_labellings(lambda w: maxima_under([0, 0], w, 2, 1, 3), 2, 3) == 4 / 3",
        "mean_over_labellings(lambda w: maxima_under([0, 1], w, 2, 2, 3), 2, 3) == 4 / 3",
    ),
]


@pytest.fixture(scope="module")
def catalogue():
    return Catalogue()


@pytest.fixture
def outcomes(catalogue, tmp_path):
    def evaluated(*formulas):
        path = tmp_path / "instances.py"
        claims = (f"@claim\ndef c{i}() -> None: show({f})\n" for i, f in enumerate(formulas))
        path.write_text(IMPORTS + "".join(claims), encoding="utf-8")
        return [examine(claim.statement, {}).outcome for claim in catalogue.read(path)]

    return evaluated


@pytest.mark.parametrize(("true", "false"), NEIGHBOURS)
def test_a_definition_tells_an_instance_from_its_neighbour(outcomes, true, false):
    assert outcomes(true, false) == ["holds", "fails"]


def searched(row, threshold):
    """The answers to a binary search of nine falling values."""
    replies, position = [], 0
    for stride in (8, 4, 2, 1):
        replies.append(row[min(position + stride, 8)])
        position += stride * (replies[-1] >= threshold)
    return replies


@pytest.mark.parametrize("seed", range(4))
def test_the_stated_mechanism_elects_as_the_program_does(outcomes, seed):
    v = [random.Random(f"{seed} {i}").sample(range(1, 60), 9) for i in range(3)]
    rankings = [sorted(range(9), key=lambda j, row=row: -row[j]) for row in v]
    tops = list(map(max, v))
    replies = [[searched(sorted(row, reverse=True), max(row) / 3)] for row in v]
    seen = f"{rankings}, {tops}, {replies}, 3, 9, 1"
    replies[0][0][-1] += 1
    assert outcomes(
        f"are_true_answers({v}, {seen})",
        f"mechanism_winner({seen}) == {range_voting(v, 1).winners[0]}",
        f"are_true_answers({v}, {rankings}, {tops}, {replies}, 3, 9, 1)",
    ) == ["holds", "holds", "fails"]


def test_the_printed_proof_of_lemma_15_rests_on_the_printed_steps(catalogue):
    used = ["lemma_15_by_printed_proof"]
    for name in used:
        used += {lemma.id for lemma in lemmas_called(catalogue.find(name).proof)} - set(used)
    assert set(used) >= {"mcdiarmid", "imbalance_second_moment", "bounded_differences"}
    assert not set(used) & {"lemma_15", "greedy_potential"}
    assert {catalogue.find(name).kind for name in used} == {"claim", "lemma"}
