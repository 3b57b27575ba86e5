import math
import statistics

import pytest

from claims.catalogue import Catalogue
from claims.report import figures


@pytest.fixture(scope="module")
def ledger():
    catalogue = Catalogue()
    definitions = {d.name: d for file in catalogue.ledger_files for d in file.definitions}
    return catalogue.shipped, definitions


def test_example_12_holds_just_where_its_correction_says(ledger):
    printed, corrected = (
        figures.region(ledger[0][n]) for n in ("example_12_printed", "example_12")
    )
    for (a, b), outcome in printed.items():
        is_sound = 0 < 2 * a < b < 1
        assert outcome == ("holds" if is_sound else "fails" if 2 * a < b else "excluded")
        assert corrected[a, b] == ("holds" if is_sound else "excluded")


@pytest.mark.parametrize(("theorem", "divisor"), [("theorem_13", 80), ("randomized_distortion", 4)])
def test_the_adversaries_stay_above_their_bounds(theorem, divisor):
    found = figures.distortions(theorem)
    assert found[-1][0] == pytest.approx(16 / divisor)
    assert all(reached >= max(1, bound) for bound, reached in found)


@pytest.mark.parametrize(
    ("design", "gap", "deviation"),
    [
        ("disjoint_design", 0, math.inf),
        ("star_design", 1, 1),
        ("chain_design", 2 - 2 * math.cos(math.pi / 12), math.sqrt(11)),
    ],
)
def test_the_designs_are_anchored_as_the_chapter_prints(ledger, design, gap, deviation):
    pairs = figures.comparisons(design, ledger[1])
    assert figures.anchoring(pairs) == pytest.approx((gap, deviation))


def test_five_answers_a_pair_give_the_chapters_shares(ledger):
    first, chance = figures.cyclic_shares(5, ledger[1])
    assert (round(100 * first), round(100 * statistics.mean(chance))) == (34, 27)
