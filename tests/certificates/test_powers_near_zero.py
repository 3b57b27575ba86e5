"""A whole power of a ball around 0 encloses the power of each of its points."""

from fractions import Fraction

import pytest

from certificates.language import arithmetic as exact


@pytest.mark.parametrize("exponent", [1, 2, 3, 8])
def test_a_power_of_a_ball_around_zero_is_a_finite_enclosure(exponent):
    around_zero = exact.ball(Fraction(-1, 4)).union(exact.ball(Fraction(1, 8)))
    enclosure = exact.power(around_zero, exponent)
    for point in Fraction(-1, 4), Fraction(0), Fraction(1, 8):
        assert enclosure.contains(exact.ball(point**exponent))
    assert exact.compare(enclosure, 1) < 0 < exact.compare(enclosure, -1)
