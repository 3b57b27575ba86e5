from xml.etree import ElementTree

import pytest
from latex2mathml.converter import convert

from certificates.language.statements import definitions_in, records_in
from certificates.printing import latex_names, latex_printer, latex_statements
from certificates.reading.typed import read_typed
from claims.catalogue import Catalogue


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("a - (b - c)", r"a - \left(b - c\right)"),
        ("(-a)**2", r"{\left(-a\right)}^{2}"),
        ("-a**2", r"-{a}^{2}"),
        ("(a/b)**2", r"{\left(\frac{a}{b}\right)}^{2}"),
        ("(a**b)**c", r"{\left({a}^{b}\right)}^{c}"),
        ("a*(-b)", r"a \cdot \left(-b\right)"),
        ("2*(1/x)", r"2 \cdot \frac{1}{x}"),
        ("2*3", r"2 \cdot 3"),
        ("log(x_1, 2)", r"\log_{2}\left({x_{1}}\right)"),
        ("alpha*step_size", r"{\alpha} \, \mathit{step\_size}"),
        ("sum(i for i in range(3))*b", r"\left(\sum_{0 \le i < 3} i\right) \, b"),
        ("sum(i + b for i in range(3))", r"\sum_{0 \le i < 3} \left(i + b\right)"),
    ],
)
def test_brackets_keep_the_meaning(typed, printed):
    assert latex_printer.formula(read_typed(f"{typed} > 0").conclusion.args[0]) == printed


def test_prose_holds_no_command():
    assert latex_names.words(r"\input{x} 5%") == r"\textbackslash{}input\{x\} 5\%"


def test_everything_shipped_converts_to_mathml():
    statements = [c.statement for c in Catalogue().shipped.values() if c.statement]
    terms = [term for statement in statements for term in statement.terms]
    printed = [
        *map(latex_statements.statement, statements),
        *map(latex_statements.record, records_in(*terms)),
    ]
    for formula in (*printed, *map(latex_statements.definition, definitions_in(*terms))):
        unconverted = "".join(ElementTree.fromstring(convert(formula)).itertext())
        assert "\\" not in unconverted, formula
