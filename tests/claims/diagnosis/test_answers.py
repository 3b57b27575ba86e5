"""What is said of small logs, among them each kind that has gone wrong in other tools."""

import json
import math
import random
import re
from dataclasses import FrozenInstanceError
from itertools import combinations

import pytest

from certificates.errors import InputError
from claims.diagnosis import diagnose


def words(result):
    return " ".join(str(result).split())


def test_groups_that_never_met_are_not_ranked_against_each_other(diagnosed):
    result = diagnosed("p,q,p;r,s,r")
    assert (result.components, result.algebraic_connectivity) == (2, 0)
    assert result.best is None and result.max_resistance is None
    assert result.ranking == (("p", "q"), ("r", "s"))
    one, other = result.next_comparisons[0].options
    assert one in "pq" and other in "rs"
    with pytest.raises(InputError, match="no chain of comparisons joins 'p' to 'r'"):
        result.difference("p", "r")


def test_an_option_with_no_wins_has_a_finite_score(diagnosed):
    result = diagnosed("p,q,p;p,q,q;p,r,p;q,r,q")
    assert result.scores["p"] == result.scores["q"] == pytest.approx(math.log(3) / 3)
    assert "r never wins" in words(result) and "shared by p, q" in words(result)


def test_a_one_way_chain_is_evenly_spaced_and_cannot_show_a_cycle(diagnosed):
    result = diagnosed("p,q,p;q,r,q;r,s,r")
    assert [s / math.log(3) for s in result.scores.values()] == pytest.approx(
        [1.5, 0.5, -0.5, -1.5]
    )
    assert (result.max_resistance, result.farthest_pair) == (pytest.approx(3), ("p", "s"))
    assert {each.option for each in result.worst_anchored[:2]} == {"p", "s"}
    assert result.next_comparisons[0].options == ("p", "s")
    assert "a tree cannot show a cycle" in words(result)


def test_the_order_is_marked_best_first_and_curl_alone_is_not_intransitivity(diagnosed):
    result = diagnosed("z,y,z;z,x,z;y,x,y")
    assert result.ranking == (("z", "y", "x"),) and "Best first" in words(result)
    assert result.curl_share == pytest.approx(1 / 9)
    assert "intransitiv" not in json.dumps(result.as_json()) + words(result)


def test_an_option_facing_itself_is_left_out_aloud(diagnosed):
    result = diagnosed("p,p,p;p,q,p;p,q,q;r,r,left")
    assert (result.options, result.answers) == (2, 2)
    assert result.algebraic_connectivity == pytest.approx(4)
    assert "Left out, answers that compare an option with itself: 2" in words(result)


@pytest.mark.parametrize(
    "tie", ["tie", "TIE", "draw", "both_bad", "tie (bothbad)", "Tie (inconsistent)", "tie_bad"]
)
def test_every_spelling_of_a_tie_is_a_tie(diagnosed, tie):
    result = diagnosed(f"p,q,p;p,q,{tie};q,r,q")
    assert result.ties == 1 and result.algebraic_connectivity == pytest.approx(3 - math.sqrt(3))


def test_a_log_of_ties_has_scores_of_0_and_no_shares(diagnosed):
    result = diagnosed("p,q,tie;q,r,tie;p,r,tie", epsilon=1)
    assert result.components == 1 and set(result.scores.values()) == {0}
    assert result.gradient_share is result.curl_share is result.p_value is None
    assert json.loads(json.dumps(result.as_json(), allow_nan=False))["chance_share"] is None


def test_mirrored_rows_share_one_edge(diagnosed):
    result = diagnosed("p,q,p;p,q,p;q,p,p;q,p,q")
    assert (result.pairs, result.max_resistance) == (1, pytest.approx(1 / 4))
    assert result.difference("p", "q").estimate == pytest.approx(math.log(3.5 / 1.5))


def test_renaming_and_reordering_change_no_figure_but_the_simulated_ones():
    rng = random.Random(0)
    rows = [(*rng.sample(range(14), 2), rng.choice(["left", "right", "tie"])) for _ in range(45)]
    before = diagnose(rows, epsilon=1)
    rng.shuffle(rows)
    assert diagnose(rows, epsilon=1).as_json() == before.as_json()
    name = dict(enumerate(rng.sample("abcdefghijklmn", 14)))
    after = diagnose([(name[i], name[j], outcome) for i, j, outcome in rows], epsilon=1)

    def figures(r):
        graph = [r.algebraic_connectivity, r.max_resistance, r.next_comparisons[0].variance_removed]
        fits = [r.order_effect.log_odds, r.order_effect.p_value, r.privacy.factor]
        return [*graph, r.gradient_share, r.curl_share, r.harmonic_share, *fits]

    assert figures(after) == pytest.approx(figures(before))
    for k in name:
        assert after.scores[name[k]] == pytest.approx(before.scores[str(k)])
        assert after.standard_errors[name[k]] == pytest.approx(before.standard_errors[str(k)])


def test_a_significant_cycle_of_majorities_is_called_intransitive_by_name():
    result = diagnose([("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")] * 12)
    assert "intransitive: paper beats rock beats scissors beats paper" in words(result)
    assert result.majority_cycle.p_value == pytest.approx(3 / 2**12)
    assert result.curl_share == 1 and result.p_value < 0.01


def test_a_cycle_of_single_answers_is_named_but_not_called_intransitive():
    result = diagnose([("p", "q"), ("q", "r"), ("r", "s"), ("s", "p")])
    assert result.harmonic_share == 1 and result.p_value > 0.05
    assert result.strongest_cycles[0].options == ("p", "q", "r", "s")
    assert "intransitiv" not in words(result)


def test_margins_that_do_not_add_reject_the_model_and_not_the_order(diagnosed):
    rows = "p,q,900;q,p,100;q,r,900;r,q,100;p,r,600;r,p,400"
    result = diagnosed(rows, "winner,loser,count")
    assert result.p_value < 0.01 and "Not one logistic utility" in words(result)
    assert "intransitiv" not in words(result)


def test_one_workers_cycle_is_not_significant_among_workers(diagnosed):
    rows = "p,q,20,w1;q,r,20,w1;r,p,20,w1;p,q,1,w2"
    assert diagnosed(rows, "winner,loser,count,worker").majority_cycle
    grouped = diagnosed(rows, "winner,loser,count,worker", cluster="worker")
    assert grouped.majority_cycle is None and "assume independent" not in words(grouped)


def test_the_order_effect_is_the_log_odds_between_equals(diagnosed):
    rows = "p,q,left,300;p,q,right,100;q,p,left,300;q,p,right,100"
    effect = diagnosed(rows, "left,right,winner,count").order_effect
    assert effect.log_odds == pytest.approx(math.log(3), abs=0.01) and effect.p_value < 1e-6
    flipped = diagnosed(rows, "left,right,winner,count", first="right")
    assert "shown second is favoured" in words(flipped)


def test_an_incumbent_that_is_always_first_hides_the_order_effect(diagnosed):
    result = diagnosed("p,q,p;p,q,q;p,q,p;p,r,p;p,r,r")
    assert not result.order_effect.identifiable and result.order_effect.log_odds is None
    assert "Order and strength cannot be told apart" in words(result)


def test_other_layouts_need_a_flag_for_the_order(diagnosed):
    rows, header = "p,q,p,q;q,p,p,;p,q,q,q", "home_team,away_team,winner,opener"
    assert diagnosed(rows, header).order_effect is None
    result = diagnosed(rows, header, first="opener")
    assert (result.order_effect.answers, result.order_effect.first_wins) == (2, 1)
    assert "no known order: 1" in words(result)


def test_sixty_even_answers_need_281_private_ones_and_lopsided_ones_need_more():
    assert diagnose([("p", "q"), ("q", "p")] * 30, epsilon=1).privacy.answers_needed == 281
    assert diagnose([("p", "q")] * 54 + [("q", "p")] * 6, epsilon=1).privacy.answers_needed > 600


def test_the_seed_fixes_the_simulation():
    pairs = [("p", "q"), ("q", "r"), ("p", "r"), ("r", "p")] * 3
    one, same, other = (diagnose(pairs, seed=seed).chance_share for seed in (1, 1, 2))
    assert one == same != other


def test_the_order_and_spelling_of_rows_change_no_digit(diagnosed):
    draw = random.Random(0)
    rows = [(*draw.sample("pqrst", 2), draw.choice(["left", "right", "tie"])) for _ in range(200)]
    results = set()
    for _ in range(3):
        draw.shuffle(rows)
        spelt = (f"{one},{other},{draw.choice([won, won.upper()])}" for one, other, won in rows)
        results.add(json.dumps(diagnosed(";".join(spelt)).as_json()))
    assert len(results) == 1


def test_each_answer_names_its_claims_and_the_assumption_of_independence():
    result = diagnose([("p", "q")], epsilon=1)
    for finding in result.as_json()["findings"]:
        assert f"Rests on: {', '.join(finding['rests_on'])}" in words(result)
        assert finding["rests_on"] and " ".join(finding["answer"]) in words(result)
    assert "assume independent answers" in words(result)


def test_a_lead_within_the_noise_names_the_pairs_that_would_settle_it(diagnosed):
    close = diagnosed("p,q,11;q,p,10;p,r,90;r,p,10;q,r,90;r,q,10", "winner,loser,count")
    assert "To settle the lead: p against q. " in words(close)
    assert "settle" not in words(diagnosed("p,q,90;q,p,10", "winner,loser,count"))


def test_equal_scores_share_a_rank_and_no_zero_has_a_sign(diagnosed):
    assert re.findall(r"(\d) +[+-]\d", str(diagnosed("p,r,p;q,r,q"))) == ["1", "1", "3"]
    assert "-0.000" not in str(diagnosed("p,q,10001;q,p,10000", "winner,loser,count"))


def test_a_name_keeps_its_joiners_and_its_place_but_not_its_controls():
    text = str(diagnose([("👩\u200d💻 co\xadop", "שלום"), ("שלום", "a\u202eb")]))
    assert "👩\u200d💻 co\xadop" in text and "\u200eשלום\u200e" in text and "\u202e" not in text


def test_a_p_value_of_1_is_explained():
    result = diagnose(
        [
            ("p", "q"),
            ("q", "r"),
            ("p", "r"),
            ("r", "p"),
            ("q", "p"),
            ("q", "r"),
            ("r", "q"),
            ("r", "q"),
            ("p", "s"),
        ]
    )
    assert result.p_value == 1 and "does not prove one utility" in words(result)


def test_the_simulations_that_are_kept_are_those_of_the_test_that_gave_the_p_value(diagnosed):
    rows = "p,q,20,w1;q,r,20,w1;r,p,20,w1;p,q,1,w2"
    result = diagnosed(rows, "winner,loser,count,worker", cluster="worker")
    null = result.workings.chance
    assert null.by_groups and result.p_value > 0.05
    assert (null.simulated >= null.cyclic * 0.999999).mean() == pytest.approx(
        result.p_value, abs=0.01
    )


def test_a_result_is_immutable():
    result = diagnose([("p", "q")])
    with pytest.raises(FrozenInstanceError):
        result.best = "q"
    with pytest.raises(TypeError):
        result.scores["q"] = 1


def test_a_component_of_over_5000_options_is_refused_but_more_options_in_pairs_are_not():
    with pytest.raises(InputError, match="5,001 options .* limit is 5,000"):
        diagnose([(k, k + 1) for k in range(5000)])
    assert diagnose([(2 * k, 2 * k + 1) for k in range(5000)]).components == 5000


@pytest.mark.parametrize("options", [{"epsilon": 0}, {"epsilon": math.nan}, {"seed": -1}])
def test_a_bad_setting_is_refused_by_name(options):
    with pytest.raises(InputError, match=next(iter(options))):
        diagnose([("p", "q")], **options)


def test_an_interval_is_stretched_only_on_the_side_that_smoothing_hides():
    result = diagnose([("p", "q")] * 20)
    lead, lag = result.difference("p", "q"), result.difference("q", "p")
    assert result.shrinkage["p"] == -result.shrinkage["q"] > 0
    assert lead.estimate - lead.low == pytest.approx(1.959964 * lead.standard_error)
    assert lead.high - lead.estimate > 1.96 * lead.standard_error
    assert (lag.low, lag.high) == pytest.approx((-lead.high, -lead.low))
    even = diagnose([("p", "q"), ("q", "p")] * 100 + [("p", "q")] * 20).difference("p", "q")
    assert even.high - even.estimate == pytest.approx(even.estimate - even.low)


def test_gaps_beyond_what_the_log_can_measure_come_with_a_warning():
    assert "too narrow" in words(diagnose(list(combinations("pqrst", 2)) * 20))
    assert "too narrow" not in words(diagnose([("p", "q")] * 15 + [("q", "p")] * 5))


def test_a_billion_answers_beside_one_leave_the_errors_right(diagnosed):
    result = diagnosed("p,q,1000000000;q,r,1", "winner,loser,count")
    assert result.difference("q", "r").standard_error == pytest.approx(math.log(3), rel=1e-4)
    assert result.standard_errors["r"] == pytest.approx(
        math.sqrt(2 + 4 * math.log(3) ** 2) / 3, rel=1e-4
    )


def test_one_long_loop_says_nothing_precise_about_the_order_effect():
    result = diagnose([(k, (k + 1) % 50, "left") for k in range(50)])
    assert not result.order_effect.identifiable
