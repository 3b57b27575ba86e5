"""The shipped certificates, checked by code that shares nothing with the evaluator."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from tests.certificates.second_reader import Reading

SHIPPED = Path(__file__).parents[2] / "certificates" / "shipped"


def shipped(name):
    return json.loads((SHIPPED / f"{name}.json").read_bytes())


def rationals(written):
    return np.vectorize(Fraction, otypes=[object])(written)


def scalars(certificate, *names):
    return [Fraction(certificate["values"][name]) for name in names]


def about(written):
    return pytest.approx(float(Fraction(written.split(" +/- ")[0])), rel=1e-9)


def faults(certificate):
    reading, left = Reading(certificate), certificate.get("left_to_verify", [])
    found = [name for name, h in reading.hypotheses.items() if name not in left and not reading(h)]
    decided = certificate["shows"] != "hypotheses" and "the conclusion" not in left
    if decided and all(map(reading, reading.conclusions)) != (certificate["shows"] == "example"):
        found.append("the conclusion")
    recorded = certificate["quantities"].items()
    return found + [f for f, written in recorded if not reading.bears_out(written, reading(f))]


@pytest.mark.parametrize("name", sorted(path.stem for path in SHIPPED.glob("*.json")))
def test_python_itself_finds_what_each_certificate_says(name):
    if "the values" in shipped(name).get("left_to_verify", []):
        pytest.skip("its tables have 42 million entries; the kernel refutes it")
    if {"probabilities", "dimension"} & shipped(name)["values"].keys():
        pytest.skip("the second reader knows no random variables and no vectors")
    assert faults(shipped(name)) == []


def test_the_second_reading_notices_each_kind_of_mistake():
    good = shipped("example_12_printed")
    assert "a_nonnegative" in faults(good | {"values": {"a": "-1", "b": "1/2"}})
    assert "the conclusion" in faults(good | {"values": {"a": "1/8", "b": "1/2"}})
    assert faults(good | {"quantities": {"borda_totals": ["4", "2", "3"]}}) == ["borda_totals"]
    assert faults(good | {"quantities": {"sqrt(b)": "0.7072 +/- 1e-5"}}) == ["sqrt(b)"]


def compromise(certificate):
    a, b = scalars(certificate, "a", "b")
    table = np.array([[1, 0, 1 - a], [1, 0, 1 - a], [0, 1, b]], dtype=object)
    ranks = 1 + (table[:, None, :] > table[:, :, None]).sum(axis=2)
    recorded = certificate["quantities"]
    assert (rationals(recorded["table"]) == table).all()
    assert (rationals(recorded["rankings"]) == ranks).all()
    assert (rationals(recorded["borda_totals"]) == (3 - ranks).sum(axis=0)).all()
    assert (rationals(recorded["utility_totals"]) == table.sum(axis=0)).all()
    return a, b, table, ranks


def test_in_example_12_borda_elects_a_although_c_is_worth_more():
    a, b, table, ranks = compromise(shipped("example_12"))
    assert 0 < a < Fraction(1, 2) and 2 * a < b < 1
    assert (3 - ranks).sum(axis=0).tolist() == [4, 2, 3]
    assert table.sum(axis=0).argmax() == 2


def test_the_printed_conditions_of_example_12_allow_a_tie():
    a, b, table, _ = compromise(shipped("example_12_printed"))
    assert a >= 0 and 2 * a < b
    assert table[0, 0] == table[0, 2]


def test_the_printed_conditions_of_example_12_allow_a_reversal():
    a, b, table, _ = compromise(shipped("example_12_printed_reversal"))
    assert a >= 0 and 2 * a < b
    assert table[2, 2] > table[2, 1]


def test_d_is_at_most_twice_b():
    certificate = shipped("d_at_most_2b")
    N, r, p = map(int, scalars(certificate, "N", "r", "p"))
    D, B = np.sqrt(N * r) + np.sqrt(N / 2 * np.log(4 * p)), np.sqrt(N * (r + np.log(p)))
    assert min(N, r, p) >= 1 and D <= 2 * B
    assert [about(certificate["quantities"][name]) for name in "DB"] == [D, B]


def test_the_ratio_is_at_least_a_tenth_of_k():
    certificate = shipped("ratio_floor")
    k, m = scalars(certificate, "k", "m")
    sides = [k / (2 * (1 + 4 * k**2 / m)), k / 10]
    assert k >= 2 and k**2 <= m and sides[0] >= sides[1]
    assert list(map(Fraction, certificate["quantities"].values())) == sides


def information_kept(certificate):
    """The ratio of the Fisher informations slope²/(y(1 - y)) of two Bernoulli answers."""
    epsilon, p, slope = map(float, scalars(certificate, "ε", "p", "slope"))
    assert epsilon > 0 and 0 < p < 1 and slope != 0
    flip = 1 / (1 + np.exp(epsilon))
    yes = flip + (1 - 2 * flip) * p
    private, plain = ((1 - 2 * flip) * slope) ** 2 / (yes * (1 - yes)), slope**2 / (p * (1 - p))
    return private / plain, np.tanh(epsilon / 2) ** 2


def test_a_private_answer_keeps_at_most_tanh_squared_of_the_information():
    certificate = shipped("fisher_loss")
    kept, ceiling = information_kept(certificate)
    assert kept == about(certificate["quantities"]["kept"])
    assert kept <= ceiling + 1e-12


def test_a_strong_signal_keeps_less_than_tanh_squared():
    kept, ceiling = information_kept(shipped("fisher_loss_for_every_signal"))
    assert kept < ceiling - 0.01


def test_under_the_randomized_bound_borda_loses_more_than_a_factor_of_five_quarters():
    certificate = shipped("randomized_distortion_above_one")
    u, answer = rationals(certificate["values"]["u"]), certificate["values"]["answer"]
    assert u.shape == (36, 25) and (u > 0).all() and (u.sum(axis=1) == 1).all()
    assert all(len(set(row)) == 25 for row in u)
    law = rationals(answer["routers"])[0, 0]
    borda = (u[:, :, None] > u[:, None, :]).sum(axis=(0, 2))
    assert answer["weights"] == ["1"] and law[borda.argmax()] == 1
    distortion = u.sum(axis=0).max() / (u @ law).sum()
    assert distortion == Fraction(certificate["quantities"]["distortion"]) > Fraction(5, 4)
    assert certificate["quantities"]["bound"] == "5/4"
