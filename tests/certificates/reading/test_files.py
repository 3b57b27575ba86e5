"""A wrong claims file gets its name, its line and a way out, and nothing in it runs."""

from fractions import Fraction

import pytest

from certificates.errors import InputError
from certificates.language.evaluator import evaluate
from certificates.language.sorts import BOOL
from certificates.printing.printer import text
from certificates.reading.files import Shelf
from certificates.reading.scope import FIXED

HEAD = f"from claims.notation import Callable, NamedTuple, {', '.join(FIXED)}\n"
CLAIM = "@claim\ndef c(x: Real, n: int, u: list[Real]) -> None:\n"
TRUE_LEMMA = "@lemma\ndef known(x: Real):\n    given(h=x > 1, k=x > 2)\n    show(x > 0)\n"
RECORD = "class P(NamedTuple):\n    a: Real\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "draft.py"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Shelf().read(path)

    return read


@pytest.fixture
def refused(read, tmp_path):
    """Checks the refusal of the line marked `#!`, or else of the last."""

    def refused(body, advice):
        lines = (HEAD + body).splitlines()
        line = next((i for i, s in enumerate(lines, 1) if s.endswith("#!")), len(lines))
        with pytest.raises(InputError) as caught:
            read(HEAD + body)
        first = str(caught.value).splitlines()[0]
        assert first.startswith(f"{tmp_path / 'draft.py'}:{line}: ")
        assert advice in first

    return refused


def rows(table):
    return [tuple(row.rsplit("  => ", 1)) for row in table.strip().splitlines()]


FORMULAS = """
x >  => syntax error
2x > 0  => as in 2*x
x ^ 2 > 0  => write **
sqr(x) > 0  => did you mean sqrt?
ln(x) > 0  => write log
zeta > 0  => make it a parameter
x  => expected a condition
x + (x > 0) > 0  => expected Real
(x > 0) == x  => cannot compare
u[x] > 0  => must be an integer
u[1/2] > 0  => must be an integer
u[0, 1] > 0  => write a[i][j]
u[0:1] == u  => one integer
x[0] > 0  => expected a table
x.real > 0  => unsupported construct (Attribute)
"x" == x  => unsupported construct
1j == x  => unsupported construct
(z := x) > 0  => unsupported construct
n << 1 > 0  => unsupported construct
x is x  => unsupported comparison
sqrt > 0  => call it
x(2) > 0  => a product is x*(...)
sqrt(x, x) > 0  => expected 1 argument
log(x, base=2) > 0  => cannot be called like this
range(n) == u  => cannot be used like this
sum(u) > 0  => write sum(... for
sum(i for i in u) > 0  => expected range(stop)
sum(i for i in range(0, n, 2)) > 0  => expected range(stop)
sum(i for i, j in range(n)) > 0  => nothing is unpacked
sum(n for n in range(3)) > 0  => n already has a meaning
sum(i for i in every(int)) > 0  => only all and any
max(i for i in range(n) if i > 0) > 0  => take no `if`
[[1], [1, 2]] == u  => all of one length
[i for i in range(1, n)] == u  => rectangular
[i for i in range(n) if i > 0] == u  => rectangular
len([[0 for j in range(i)] for i in range(n)]) > 0  => rectangular
(lambda t: t)(x) > 0  => only where a function is expected
derivative(lambda s, t: s, x) > 0  => must have the type
derivative(x, n) > 0  => for a real variable
choose(i for i in range(n) if i > 0) > 0  => only a proof can choose
9**9**9 > 0  => at most 100,000 digits
1e100001 > 0  => at most 100,000 digits
"""


@pytest.mark.parametrize(("formula", "advice"), rows(FORMULAS))
def test_a_wrong_formula_is_refused(refused, formula, advice):
    refused(f"{CLAIM}    show({formula})", advice)


BODIES = """
given(x > 0) #! | show(True)  => name each hypothesis
given(h=x > 0) | given(h=x > 1) #! | show(True)  => a name of its own
y: Real = exists() | given(h=y > 0) #! | show(True)  => cannot speak of a witness
x = 1 #! | show(True)  => x already has a meaning
pi = 3 #! | show(True)  => pi already has a meaning
assert x > 0 #! | show(True)  => the proof comes after the last show
if x > 0: given(h=False) #! | show(True)  => unsupported in a statement
h: Callable[[int], int] = lambda i: i #! | show(True)  => make it a @definition
show(True) | example(x=1)  => gives every parameter a value
show(True) | example(x=1, n=1/2, u=[])  => must be an integer
show(True) | example(x=derivative(lambda t: abs(t), 1), n=1, u=[])  => cannot differentiate
show(True) | trigger(exp(x))  => mention every parameter
show(True) | if x > 0: given(h=False)  => must come before the first step
show(True) | while True: pass  => unsupported construct (While)
show(True) | x += 1  => unsupported construct (AugAssign)
show(True) | sqrt(x)  => only a lemma can be called
show(True) | c(x, n, u)  => unknown name c
show(True) | invariant(x > 0)  => must open the body
show(True) | for t in maps(n, n): invariant(x > 0)  => induction runs over a range
show(True) | return x  => one value for each exists()
show(True) | return | assert True  => nothing can follow a return
show(True) | def h(): return 1  => a local function takes
def h(): return 1 #! | show(True)  => under @definition
show(True) | s, t = mean_value(lambda z: z, 0, 1)  => gives 1 witness
show(True) | assert derivative(abs(x), x) > 0  => cannot differentiate
show(True) | axiom("exp_tangents", x)  => did you mean exp_tangent?
show(True) | axiom("exp_tangent", x, x)  => takes the arguments (x)
show(True) | axiom("factorial_step", x)  => must be an integer
"""


@pytest.mark.parametrize(("body", "advice"), rows(BODIES))
def test_a_wrong_line_of_a_claim_is_refused(refused, body, advice):
    refused(CLAIM + "\n".join(f"    {line}" for line in body.split(" | ")), advice)


DECLARATIONS = """
import os  => a claims file is never run
print(1)  => a claims file is never run
from os import system  => os is not a claims file
from claims.notation import sqrt as root  => no alias
from claims.notation import *  => no alias and no *
from claims.notation import sqrtt  => did you mean sqrt?
from draft import c  => break the circle
from ..above import c  => is not a claims file
A = 1 | A = 2  => A already has a meaning
def c(): show(True)  => needs one decorator
@claim | @lemma | def c(): show(True)  => needs one decorator
@claim("book") #! | def c(): show(True)  => name each option
@claim(sorce="book") #! | def c(): show(True)  => did you mean source?
@claim(source=1) #! | def c(): show(True)  => takes a string
@claim(corrects="d") #! | def c(): show(True)  => takes a claim above
@refuted(standing="odd") #! | def c(): show(False)  => standing is one of
@claim | def c(x): show(True)  => x needs a type
@claim | def c(x: float): show(True)  => write Real
@claim | def c(x: list[Sequence]): show(True)  => unsupported type
@claim | def c(x: Real = 1): show(True)  => plain names with types
@claim | def c(x: Real, x: int): show(True)  => x already has a meaning
@claim | def c(x: Real): given(h=x > 0)  => claims nothing
@claim | def c(x: Real): show(derivative(floor(x), x) == 0)  => cannot differentiate
@claim | def c(x: Real): D = derivative(abs(x), x); show(True)  => cannot differentiate
@claim | def c(x: Real): show(True); counterexample(x=1)  => only a @refuted claim
@cited | def c(): show(True); assert True  => has no proof
@tested | def c(x: Real): show(True)  => states its instances
@refuted | def c(x: Real): show(False); assert True  => give it first
@refuted | def c(): show(False) | @claim | def d(): show(False); c()  => no proof can use it
@tested | def c(): show(True) | @claim | def d(): show(True); c()  => no proof can use it
@cited | def c(): "Prose." | @claim | def d(): show(True); c()  => c is prose
@claim | def c(): show(True) | @claim | def d(): show(c())  => on a line of its own
@definition | def d(n: int) -> int: return d(n - 1)  => unknown name d
@definition | def d(n: int): return n  => say what it returns
@definition | def d(n: int) -> int: return n / 2  => must be an integer
@definition | def d(n: int) -> int: |     if n > 0: return 1  => returns in every case
class Q: pass  => must be a NamedTuple
class Q(NamedTuple): a: Real = 1  => with no defaults
"""


@pytest.mark.parametrize(("source", "advice"), rows(DECLARATIONS))
def test_a_wrong_declaration_is_refused(refused, source, advice):
    refused(source.replace(" | ", "\n"), advice)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (RECORD + "A = P(1)", "name each field"),
        (RECORD + "A = P(a=1).b", "has no field b"),
        (TRUE_LEMMA + "@claim\ndef c(): show(True); known()", "takes the arguments (x)"),
        ("@claim\ndef c(R: Real):\n    show(ℝ == R)", "as one name"),
        ("A = 1  # \N{RIGHT-TO-LEFT OVERRIDE}", "U+202E"),
    ],
)
def test_a_misleading_file_is_refused(refused, source, advice):
    refused(source, advice)


def test_a_missing_import_is_spelt_out(read):
    with pytest.raises(InputError, match="draft.py:1: .*from claims.notation import claim"):
        read("@claim\ndef c(): ...")


def test_a_weakening_is_exactly_the_statement_less_its_hypothesis(read, refused):
    weakening = TRUE_LEMMA + '@refuted(weakens=known, drops="k")\ndef c(x: Real): given(h=x > 1); '
    assert read(HEAD + weakening + "show(x > 0)").claims[1].drops == ("k",)
    refused(weakening + "show(x > 2)", "exactly the statement")


def test_two_definitions_of_one_name_cannot_meet_in_a_statement(refused, tmp_path):
    define = "@definition\ndef {}() -> int: return {}\n".format
    (tmp_path / "other.py").write_text(HEAD + define("d", 1) + define("e", "d()"))
    own = "from other import e\n" + define("d", 2)
    refused(own + "@claim\ndef c(): show(d() == e())", "two different things called d")


@pytest.mark.parametrize(
    "source",
    [
        "{}",
        "A = {}",
        "@claim(source={})\ndef c(): show(True)",
        "@claim\ndef c(x: {}): show(True)",
        "@claim\ndef c(x: Real = {}): show(True)",
        "@claim\ndef c(): show({})",
        "@claim\ndef c(): show(True); {}",
        "class P({}): a: Real",
        "from other import A",
    ],
)
def test_nothing_in_a_file_is_executed(read, tmp_path, source):
    mark = tmp_path / "mark"
    action = f"open({str(mark)!r}, 'w')"
    (tmp_path / "other.py").write_text(f"{action}\nA = 1")
    with pytest.raises(InputError):
        read(HEAD + source.format(action))
    assert not mark.exists()


@pytest.mark.parametrize("start", ["", "\N{BYTE ORDER MARK}", "\N{BYTE ORDER MARK}" * 2])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_marks_and_line_ends_change_neither_numbers_nor_lines(read, start, end):
    source = f"A = 0.125\n{HEAD}@claim\ndef c(é: Real):\n    show(é > 1_0.5e-1 + A)\n"
    (claim,) = read(start + source.replace("\n", end)).claims
    assert (claim.place.line, text(claim.statement.conclusion)) == (4, "é > 1.05 + 0.125")


def test_a_coding_line_cannot_turn_a_comment_into_a_hypothesis(read):
    source = f"# coding: utf-7\n{HEAD}{CLAIM}    show(x > 0)  # +AAo-    given(h=x > 1)\n"
    assert read(source).claims[0].statement.hypotheses == ()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"A = 1\n# caf\xe9\n", "draft.py:2: this is not UTF-8"),
        ("A = 1".encode("utf-16"), "draft.py:1: this is not UTF-8"),
        (b"A = 1\0", "draft.py:1: "),
        (b"#" * 1_000_001, "at most 1 MB"),
    ],
    ids=["latin-1", "utf-16", "null", "large"],
)
def test_what_is_not_a_small_text_is_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="absent.py: cannot be read"):
        Shelf().read(tmp_path / "absent.py")


def test_input_within_the_limits_is_read(read):
    source = f"A = {'abs(' * 99}1{')' * 99}\nB = {'+'.join(['1'] * 1000)}\nC = 1e-99990"
    values = [evaluate(read(source).names[name]) for name in "ABC"]
    assert values == [1, 1000, Fraction(1, 10**99990)]


BEYOND = {
    "calls": (f"A = {'abs(' * 102}1{')' * 102}", "nested at most 100 deep"),
    "brackets": (f"A = {'(' * 300}1{')' * 300}", "nested more than 100 deep"),
    "signs": (f"A = {'-' * 500}1", "nested at most 100 deep"),
    "sum": (f"A = {'+'.join(['1'] * 1002)}", "operations in a row"),
    "arguments": (f"A = max({'1,' * 5000})", "operations in a row"),
    "parameters": (
        f"@claim\ndef c({', '.join(f'x{i}: Real' for i in range(1001))}): show(True)",
        "more than 1000 parameters",
    ),
    "digits": (f"A = 1{'0' * 100_000}", "at most 100,000 digits"),
    "examples": (
        "@tested\ndef c(n: int):\n show(True)\n for i in range(10**9): #!\n  example(n=1)",
        "at most 10,000 examples",
    ),
    "empty loops": (
        "@tested\ndef c(n: int):\n show(True)\n for i in range(10**9): #!\n"
        "  for j in range(0): example(n=1)",
        "at most 10,000 examples",
    ),
}


@pytest.mark.parametrize("kind", BEYOND)
def test_input_beyond_the_limits_is_refused(refused, kind):
    refused(*BEYOND[kind])


@pytest.mark.parametrize(
    ("first", "later", "advice"),
    [
        ("A0 = 1", "A{1} = abs(A{0})", "operations in a row"),
        ("A0 = 1", "A{1} = A{0} + A{0}", "over 1 MB"),
        (
            "@definition\ndef d0() -> int: return 1",
            "@definition\ndef d{1}() -> int: return d{0}() + 1",
            "operations in a row",
        ),
        ("R0 = Real", "class R{1}(NamedTuple): a: R{0}; b: R{0}", "1000 fields"),
    ],
)
def test_names_do_not_get_round_the_limits(read, first, later, advice):
    with pytest.raises(InputError, match=rf"draft.py:\d+: .*{advice}"):
        read("\n".join([HEAD, first, *(later.format(i, i + 1) for i in range(1200))]))


def test_a_doubling_chain_of_names_is_read_without_being_written_out(read):
    chain = "".join(f"    k{i + 1} = k{i} + k{i}\n" for i in range(80))
    (claim,) = read(f"{HEAD}{CLAIM}    k0 = 2**n\n{chain}    show(u[k80] > 0)").claims
    assert text(claim.statement.conclusion) == "u[k80] > 0"


def test_a_constant_may_be_the_size_of_a_table(read):
    assert evaluate(read(HEAD + "T = [[1, 2, 3]]\nN = shape(T)[1]").names["N"]) == 3


def test_an_axiom_takes_a_lambda_of_its_own_parameter_type(read):
    (claim,) = read(
        f'{HEAD}{CLAIM}    show(True); axiom("induction", lambda i: i < x, 0, n)'
    ).claims
    assert claim.proof[0].arguments[0].sort.result is BOOL
