"""Theorems of analysis and probability that hold for functions of a certain form, as formulas.

An axiom speaks of any function. These need the function's derivative, or that it is measurable,
so each is stated anew for the function at hand. They raise ValueError where they do not apply.
"""

from certificates.language.derivative import regular
from certificates.language.normal import normal, value_at
from certificates.language.operators import PRIMITIVE_FUNCTIONS
from certificates.language.schemas import fill
from certificates.language.sorts import BOOL, INT, OUTCOME, REAL, VECTOR, FunctionSort
from certificates.language.terms import Term, abstract, bound, instantiate, is_closed, make

_MEASURABLE = {
    *PRIMITIVE_FUNCTIONS,
    *"add mul inv pow lt le eq not and or implies if lambda range sum prod maximum all".split(),
    *"inner plus scale total".split(),
}
_CONTINUOUS = "all(implies(a <= x <= b, continuous(x)) for x in every(Real))"
_SMOOTH = "all(implies(a < x < b, differentiable(f, x)) for x in every(Real))"


def _about_curve(schema: str, f: Term, a: Term, b: Term) -> Term:
    if f.op != "lambda" or not is_closed(f) or [sort for _, sort in f.data] != [REAL]:
        raise ValueError(f"{f} is not a function of one real variable")
    continuous = make("lambda", regular(value_at(f, bound(0, REAL)), False), data=f.data)
    return fill(schema, {"f": f, "a": a, "b": b, "continuous": continuous})


def mean_value(f: Term, a: Term, b: Term) -> Term:
    tangent = "any(a < x < b and f(b) - f(a) == derivative(f, x)*(b - a) for x in every(Real))"
    return _about_curve(f"implies(a < b and {_CONTINUOUS} and {_SMOOTH}, {tangent})", f, a, b)


def continuous_integrand(f: Term, a: Term, b: Term) -> Term:
    return _about_curve(f"implies(a <= b and {_CONTINUOUS}, has_integral(f, a, b))", f, a, b)


def fundamental(f: Term, a: Term, b: Term) -> Term:
    area = "(lambda x: derivative(f, x), a, b)"
    value = f"has_integral{area} and integral{area} == f(b) - f(a)"
    return _about_curve(f"implies(a <= b and {_CONTINUOUS} and {_SMOOTH}, {value})", f, a, b)


def regrouped(old: Term, new: Term, owner: Term, inputs: Term, rule: Term) -> Term:
    """`old` and `new` each say that a family is independent. Member j of the new one is `rule(j)`,
    where `inputs(i)` stands for member i of the old if `owner(i)` is j, and is otherwise 0."""
    if old.op != "independent" or new.op != "independent" or inputs.op != "variable":
        raise ValueError(f"{old} and {new} do not both say that a family is independent")
    if owner.sort != FunctionSort((INT,), INT) or rule.op != "lambda":
        raise ValueError(f"{owner} must send each index to an index, and {rule} be a lambda")
    if not all(map(is_closed, (old, new, owner, rule))):
        raise ValueError("a term is not closed")
    if not _is_measurable(rule := normal(rule), inputs):
        raise ValueError(f"{rule} is not built from the notation's own functions of {inputs}")
    has_vectors = inputs.sort == FunctionSort((INT,), VECTOR)
    names = {"D": old.args[0], "X": old.args[1], "C": new.args[0], "Y": new.args[1], "owner": owner}
    seen = fill(
        f"X(i, w) if member(i, D) and owner(i) == j else {'zero_vector()' if has_vectors else 0}",
        names | {"j": bound(2, INT), "w": bound(1, OUTCOME), "i": bound(0, INT)},
    )
    general = abstract([inputs], instantiate(rule, bound(1, INT)))
    value = instantiate(general, make("lambda", seen, data=(("", INT),)))
    names["value"] = make("lambda", value, data=(("", INT), ("", OUTCOME)))
    alike = "all(all(Y(j, w) == value(j, w) for w in every(Outcome)) for j in C)"
    return make("implies", make("and", old, fill(alike, names)), new)


def _is_measurable(term: Term, inputs: Term) -> bool:
    """Whether a normal term is a Borel function of the inputs' values, whatever its unknowns."""
    if inputs not in term.free:
        return True
    parts = term.args
    if term.op in ("apply", "read") and (parts[0] is inputs or inputs not in parts[0].free):
        # Every function of countably many values is measurable.
        parts = parts[1:]
        is_plain = all(part.sort in (INT, BOOL) for part in parts if inputs in part.free)
    else:
        is_plain = term.op in _MEASURABLE and all(part.op != "every" for part in parts)
    return is_plain and all(_is_measurable(part, inputs) for part in parts)
