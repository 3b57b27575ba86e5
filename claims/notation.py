"""The words of a claims file, typed and documented for editors, ruff and mypy.

A claims file is read and never run, so none of these computes anything: `docs/notation.md` gives
their meaning. The decorators return their function, so that importing a claims file is harmless.
"""

from collections.abc import Callable, Iterable
from typing import (
    Any,
    Literal,
    NamedTuple,
    NoReturn,
    ParamSpec,
    Protocol,
    TypeAlias,
    TypeVar,
    overload,
)

__all__ = [
    "Callable",
    "NamedTuple",
    "Real",
    "Sequence",
    "acos",
    "arccos",
    "arcsin",
    "arctan",
    "asin",
    "atan",
    "axiom",
    "ceil",
    "choose",
    "cited",
    "claim",
    "comb",
    "cos",
    "cosh",
    "counterexample",
    "definition",
    "derivative",
    "every",
    "example",
    "exists",
    "exp",
    "factorial",
    "floor",
    "given",
    "implies",
    "invariant",
    "lemma",
    "log",
    "maps",
    "mean_value",
    "normal_cdf",
    "pi",
    "prod",
    "proving",
    "refuted",
    "shape",
    "show",
    "sin",
    "sinh",
    "sqrt",
    "tan",
    "tanh",
    "tested",
    "trigger",
]

Real: TypeAlias = float
"""A real number. Nothing is rounded: `1/3` and `0.1` are exact."""

pi: Real = 3.141592653589793
"""The constant itself, and not this approximation to it."""

_P = ParamSpec("_P")
_T = TypeVar("_T")
_Number = TypeVar("_Number", int, float)
_Function = TypeVar("_Function", bound=Callable[..., Any])
_Claim: TypeAlias = Callable[..., Any]
_Claims: TypeAlias = _Claim | tuple[_Claim, ...] | list[_Claim]
_Standing: TypeAlias = Literal["printed", "reported", "stand-in", "stronger"]


class Sequence(Protocol):
    """Reals at every index from 0 on."""

    def __getitem__(self, index: int, /) -> Real: ...


class _Declares(Protocol):
    """A claim is annotated `-> None`, yet a call to it gives its witnesses."""

    def __call__(self, function: Callable[_P, object], /) -> Callable[_P, Any]: ...


class _Block(Protocol):
    def __enter__(self) -> None: ...
    def __exit__(self, *details: object) -> None: ...


def _never_run() -> NoReturn:
    raise RuntimeError("a claims file is read, never run: use `claims verify FILE.py`")


def _unchanged(function: Any) -> Any:
    return _unchanged if function is None else function


def sqrt(x: Real, /) -> Real:
    """The square root that is not negative. Needs x >= 0."""
    _never_run()


def exp(x: Real, /) -> Real:
    """The exponential function. Euler's number is `exp(1)`."""
    _never_run()


def log(x: Real, base: Real = 2.718281828459045, /) -> Real:
    """The logarithm, natural unless a base is given. Needs x > 0, base > 0 and base != 1."""
    _never_run()


def tanh(x: Real, /) -> Real:
    """The hyperbolic tangent."""
    _never_run()


def sinh(x: Real, /) -> Real:
    """The hyperbolic sine."""
    _never_run()


def cosh(x: Real, /) -> Real:
    """The hyperbolic cosine."""
    _never_run()


def sin(x: Real, /) -> Real:
    """The sine, of an angle in radians."""
    _never_run()


def cos(x: Real, /) -> Real:
    """The cosine, of an angle in radians."""
    _never_run()


def tan(x: Real, /) -> Real:
    """The tangent. Needs cos(x) != 0."""
    _never_run()


def arcsin(x: Real, /) -> Real:
    """The angle from -pi/2 to pi/2 with this sine. Needs -1 <= x <= 1."""
    _never_run()


def arccos(x: Real, /) -> Real:
    """The angle from 0 to pi with this cosine. Needs -1 <= x <= 1."""
    _never_run()


def arctan(x: Real, /) -> Real:
    """The angle between -pi/2 and pi/2 with this tangent."""
    _never_run()


asin, acos, atan = arcsin, arccos, arctan


def normal_cdf(x: Real, /) -> Real:
    """The probability that a standard normal variable is at most x."""
    _never_run()


def floor(x: Real, /) -> int:
    """The greatest integer that is at most x."""
    _never_run()


def ceil(x: Real, /) -> int:
    """The least integer that is at least x."""
    _never_run()


def factorial(n: int, /) -> int:
    """The product of 1 to n. Needs n >= 0."""
    _never_run()


def comb(n: int, k: int, /) -> int:
    """The number of ways to choose k things from n. Needs n >= 0 and k >= 0."""
    _never_run()


def prod(factors: Iterable[_Number], /) -> _Number:
    """The product, as in `prod(x[i] for i in range(n))`. An empty one is 1."""
    _never_run()


def derivative(expression: Real | Callable[[Real], Real], at: Real, /) -> Real:
    """`derivative(e, x)` for a variable x, or `derivative(lambda t: e, point)`."""
    _never_run()


def implies(premise: bool, conclusion: bool, /) -> bool:
    """If the premise holds, so does the conclusion, which need be defined only then."""
    _never_run()


@overload
def every(kind: type[_T], /) -> Iterable[_T]: ...
@overload
def every(kind: object, /) -> Iterable[Any]: ...
def every(kind: object, /) -> Iterable[Any]:
    """All values of a type, for `all`, `any` and a proof's `for`."""
    _never_run()


def maps(n: int, k: int, /) -> list[list[int]]:
    """All lists of n labels from `range(k)`."""
    _never_run()


def shape(table: list[Any], /) -> tuple[int, ...]:
    """A table's size along each axis, as in `shape(u) == (n, m)` or `shape(u)[1]`."""
    _never_run()


@overload
def definition(function: _Function, /) -> _Function: ...
@overload
def definition(*, source: str = "") -> Callable[[_Function], _Function]: ...
def definition(function: Any = None, /, **options: Any) -> Any:
    """Name an expression: named quantities, then `return`. It may not be recursive."""
    return _unchanged(function)


@overload
def claim(function: Callable[_P, object], /) -> Callable[_P, Any]: ...
@overload
def claim(*, source: str = "", corrects: _Claims = (), limits: _Claim = ...) -> _Declares: ...
def claim(function: Any = None, /, **options: Any) -> Any:
    """A statement that is expected to be proved. With no proof, the automatic prover runs."""
    return _unchanged(function)


def lemma(function: Callable[_P, object], /) -> Callable[_P, Any]:
    """A claim with no source."""
    return function


@overload
def refuted(function: Callable[_P, object], /) -> Callable[_P, Any]: ...
@overload
def refuted(
    *,
    source: str = "",
    standing: _Standing = "printed",
    limits: _Claim = ...,
    weakens: _Claim = ...,
    drops: str | tuple[str, ...] | list[str] = (),
) -> _Declares: ...
def refuted(function: Any = None, /, **options: Any) -> Any:
    """A statement that is expected to be false. `standing` says whose statement it is."""
    return _unchanged(function)


@overload
def tested(function: Callable[_P, object], /) -> Callable[_P, Any]: ...
@overload
def tested(*, source: str = "", corrects: _Claims = (), limits: _Claim = ...) -> _Declares: ...
def tested(function: Any = None, /, **options: Any) -> Any:
    """A statement that holds on its examples. No proof may use it."""
    return _unchanged(function)


@overload
def cited(function: Callable[_P, object], /) -> Callable[_P, Any]: ...
@overload
def cited(
    *, source: str = "", reason: str = "", corrects: _Claims = (), standing: _Standing = "printed"
) -> _Declares: ...
def cited(function: Any = None, /, **options: Any) -> Any:
    """A statement taken from the literature. Whatever is proved from it is `conditional`."""
    return _unchanged(function)


def given(**hypotheses: bool) -> None:
    """Hypotheses, each under its name: `given(positive=x > 0)`."""
    _never_run()


def show(*conclusions: bool) -> None:
    """Conclusions. The proof, if there is one, follows the last `show`."""
    _never_run()


def exists() -> Any:
    """`u: Type = exists()` says that the conclusions hold for some u."""
    _never_run()


def example(**values: object) -> None:
    """An instance of the hypotheses: a value for each parameter."""
    _never_run()


def counterexample(**values: object) -> None:
    """An instance at which a `@refuted` claim fails, where search would not find one."""
    _never_run()


def trigger(*patterns: object) -> None:
    """In the shipped library: the automation uses the lemma where all these patterns occur."""
    _never_run()


def invariant(condition: bool, /) -> None:
    """As the first line of `for k in range(a, b)`, makes the loop an induction on k."""
    _never_run()


def proving(goal: bool, /) -> _Block:
    """`with proving(P):` holds a proof of P, of which only P is kept."""
    _never_run()


def choose(candidates: Iterable[_T], /) -> _T:
    """`j = choose(j for j in range(k) if P)` proves that there is such a j, and names it."""
    _never_run()


def mean_value(function: Callable[[Real], Real], a: Real, b: Real, /) -> Real:
    """A point between a < b at which the function's derivative is its mean slope."""
    _never_run()


def axiom(name: str, /, *arguments: object) -> None:
    """Use one of the kernel's axioms at these arguments."""
    _never_run()
