from xml.etree import ElementTree

import pytest
from latex2mathml.converter import convert

from certificates.printing import latex_printer, latex_statements
from certificates.reading.typed import read_typed
from claims.catalogue import Catalogue
from claims.report import typesetting
from claims.report.mathml import linked, mathml


def characters(markup):
    return "".join(ElementTree.fromstring(markup).itertext())


def test_polishing_loses_no_character_and_each_hypothesis_keeps_its_name():
    for stated in (claim.statement for claim in Catalogue().shipped.values() if claim.statement):
        named = [(row.name, row.formula) for row in typesetting.statement(stated) if row.name]
        assert [name for name, _ in named] == [h.name for h in stated.hypotheses]
        if r"\_}" not in latex_statements.statement(stated):  # no name was respelt to read back
            assert [row for _, row in named] == [
                typesetting.term(h.term) for h in stated.hypotheses
            ]
        for formula in map(latex_printer.formula, stated.conclusions):
            polished, plain = characters(mathml(formula)), characters(convert(formula))
            assert polished.replace("·", "") == plain.replace("·", "")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("slope*t > 0", "slope·t>0"), ("x*y > 0", "xy>0"), ("2*slope > 0", "2slope>0")],
)
def test_a_word_is_kept_apart_from_the_next_factor(typed, shown):
    assert characters(typesetting.term(read_typed(typed).conclusion)) == shown


def test_only_a_call_is_linked_to_its_definition():
    formula = mathml(r"\mathrm{rank}\left(x\right) + x.\mathrm{rank} + \mathit{rank}")
    assert linked(formula, {"rank": "#rank"}).count("<a ") == 1
