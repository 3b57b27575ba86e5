import random
from fractions import Fraction

import pytest

from certificates.kernel import rules
from certificates.kernel.evidence import Combination, Congruence, Have, Meaning, Product
from certificates.kernel.rules import KernelError
from certificates.language.evaluator import evaluate
from certificates.language.normal import normal
from certificates.language.sorts import INT, REAL
from certificates.language.terms import bound, make, number, variable
from certificates.reading.typed import read_typed


def formula(text):
    ints = [name for name in "nk" if name in text.replace("and", "").replace("not", "")]
    return normal(read_typed(text, ints=ints).conclusion)


def term(text):
    return formula(f"{text} <= zz").args[0]


def product(weight, *comparisons, times="1"):
    return Product(Fraction(weight), tuple(map(formula, comparisons)), term(times))


def adding(*products):
    return (Combination(products),)


def follows(goal, given, evidence):
    try:
        rules.arithmetic(formula(goal), [rules.assume(formula(h)) for h in given], evidence)
    except KernelError:
        return False
    return True


def test_an_identity_needs_no_evidence():
    assert follows("(x + y)**2 == x**2 + 2*x*y + y**2", [], ())
    assert not follows("(x + y)**2 == x**2 + x*y + y**2", [], ())


def test_connectives_are_followed_without_a_choice():
    assert follows("y > 0", ["x > 0 or y > 0", "not x > 0"], ())
    assert follows("y > 0", ["(x > 0) == (y > 0)", "x > 0"], ())
    assert follows("y > 0", ["y > 0 if x > 0 else z > 0", "x > 0"], ())
    assert not follows("y > 0", ["x > 0 or y > 0", "x > 0"], ())
    assert not follows("x > 0", ["implies(x > 0, y > 0)", "y > 0"], ())


@pytest.mark.parametrize(("first", "holds"), [("x < y", True), ("x <= y", False)])
def test_a_sum_of_zero_needs_a_strict_part(first, holds):
    evidence = adding(product(1, first), product(1, "y <= z"), product(1, "x < z"))
    assert follows("x < z", [first, "y <= z"], evidence) is holds


def test_a_square_is_not_negative_and_may_be_zero():
    for goal, holds in [("x**2 + y**2 >= 2*x*y", True), ("x**2 + y**2 > 2*x*y", False)]:
        assert follows(goal, [], adding(product(1, goal), product(1, times="x - y"))) is holds


def test_only_an_equation_takes_a_negative_weight():
    assert follows("x <= 1", ["1 == x"], adding(product(-1, "1 == x"), product(1, "x <= 1")))
    assert not follows("x <= 1", ["1 <= x"], adding(product(-1, "1 <= x"), product(1, "x <= 1")))
    assert not follows("x < 0", ["y > 0"], adding(product(0, "y > 0")))


def test_a_false_equation_gives_only_its_square():
    assert follows("x*x > 0", ["x != 0"], adding(product(1, "x == 0"), product(1, "x*x > 0")))
    assert not follows("x > 0", ["x != 0"], adding(product(-1, "x == 0"), product(1, "x > 0")))


def test_a_comparison_must_be_known():
    assert not follows("x > 0", [], adding(product(1, "x > 1"), product(1, "x > 0")))


@pytest.mark.parametrize(("name", "holds"), [("n", True), ("x", False)])
def test_only_integers_differ_by_one(name, holds):
    given, goal = f"{name} > 0", f"{name} >= 1"
    assert follows(goal, [given], adding(product(1, given), product(1, goal))) is holds


def test_a_split_on_an_integer_refutes_a_half():
    equation, cut = "2*n == 1", "n <= 0"
    high = adding(product(1, equation), product(2, cut))
    low = adding(product(-1, equation), product(2, cut))
    assert follows("False", [equation], (Have(formula(cut), high), *low))
    assert not follows("False", [equation], (Have(formula(cut), low), *low))


def test_what_a_case_assumes_does_not_outlive_it():
    case = Have(formula("x > 0"), ())
    assert not follows("y > 0", ["x > 0 or y > 0"], (case,))
    assert not follows("not x > 0", ["x > 0"], (case,))


def test_a_reciprocal_needs_its_divisor_to_differ_from_zero():
    evidence = (Meaning(term("1/x")),)
    assert follows("x*(1/x) == 1", ["x != 0"], evidence)
    assert not follows("x*(1/x) == 1", [], evidence)


def test_a_root_needs_its_operand_not_to_be_negative():
    evidence = (Meaning(term("sqrt(x)")),)
    assert follows("sqrt(x) >= 0", ["not x < 0"], evidence)
    assert not follows("sqrt(x) >= 0", [], evidence)


def test_congruence_needs_one_shape_and_equal_parts():
    alike = (Congruence(term("exp(x)"), term("exp(y)")),)
    assert follows("exp(x) == exp(y)", ["x == y"], alike)
    assert not follows("exp(x) == exp(y)", ["x <= y"], alike)
    unlike = (Congruence(term("exp(x)"), term("log(x)")),)
    assert not follows("exp(x) == log(x)", [], unlike)


def test_evidence_may_not_hold_a_loose_or_mistyped_index():
    mistyped = make("lambda", bound(0, INT), data=(("t", REAL),))
    for stray in (bound(0, REAL), make("apply", mistyped, variable("x", REAL))):
        with pytest.raises(KernelError, match="not a closed term"):
            rules.arithmetic(formula("x > 0"), [], (Meaning(make("floor", stray)),))


def test_a_product_past_the_limit_is_refused():
    with pytest.raises(KernelError, match="more than"):
        rules.arithmetic(formula("((a + b + c + d + x + y + z)**7)**2 > 0"), [], ())


def test_no_random_evidence_refutes_what_a_point_satisfies():
    dice = random.Random(0)
    sides = [term(t) for t in "0 1 x y n 2*n x*y x*x 1/x floor(x) abs(y) sqrt(x*x) x-y".split()]

    def step(atoms, depth):
        match dice.randrange(4):
            case 0 if depth:
                return Have(dice.choice(atoms), tuple(step(atoms, depth - 1) for _ in range(2)))
            case 1:
                return Meaning(dice.choice([*sides[8:12], *atoms]))
        picks = (dice.sample(atoms, dice.choice([0, 1, 1, 1, 2])) for _ in range(2))
        return Combination(tuple(Product(Fraction(dice.choice([1, -1])), tuple(p)) for p in picks))

    accepted = 0
    for _ in range(3000):
        pair = dice.sample(sides, 2)
        atoms = [make(dice.choice(["lt", "le", "eq"]), *dice.sample(pair, 2)) for _ in range(3)]
        given = [dice.choice([atom, make("not", atom)]) for atom in atoms]
        evidence = tuple(step(atoms, 2) for _ in range(3))
        try:
            rules.arithmetic(formula("False"), list(map(rules.assume, given)), evidence)
        except KernelError:
            continue
        accepted += 1
        for _ in range(6):
            point = {name: number(Fraction(dice.choice([-2, -1, 1, 2]), 2)) for name in "xy"}
            point["n"] = number(dice.randint(-1, 1))
            assert not all(evaluate(fact, point) for fact in given), (given, evidence)
    assert accepted > 300


def test_each_theorem_is_made_again_by_its_rule():
    p = formula("x > 0 and y > 0")
    last = rules.discharge(p, rules.join(*reversed(rules.split(rules.assume(p)))))
    steps = list(rules.derivation(last))
    assert [step.rule for step in steps] == ["assume", "part", "part", "join", "discharge"]
    for step in steps:
        again = rules.RULES[step.rule](*step.arguments)
        assert (again.conclusion, again.assumptions) == (step.conclusion, step.assumptions)
