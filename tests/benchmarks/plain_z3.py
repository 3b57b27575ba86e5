"""The baseline: one problem, as JSON, written directly in z3. Prints its verdict.

python tests/benchmarks/plain_z3.py PROBLEM SECONDS

Functions that z3 lacks are uninterpreted, and then a model counts for nothing. A sum of unknown
length cannot be written at all. Definedness is not checked.
"""

import ast
import json
import operator
import sys
from fractions import Fraction
from functools import reduce

import z3

OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda a, b: real(a) / real(b),
    ast.FloorDiv: lambda a, b: z3.ToInt(real(a) / real(b)),
    ast.Mod: lambda a, b: a - b * z3.ToInt(real(a) / real(b)),
    ast.Pow: lambda a, b: real(a) ** real(b),
    ast.USub: operator.neg,
    ast.Not: z3.Not,
    ast.And: z3.And,
    ast.Or: z3.Or,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
FUNCTIONS = {
    "sqrt": lambda x: z3.Sqrt(real(x)),
    "abs": z3.Abs,
    "floor": lambda x: z3.ToInt(real(x)),
    "ceil": lambda x: -z3.ToInt(-real(x)),
    "min": lambda *xs: reduce(lambda a, b: z3.If(a <= b, a, b), xs),
    "max": lambda *xs: reduce(lambda a, b: z3.If(a >= b, a, b), xs),
}
FOLDS = {"sum": z3.Sum, "prod": z3.Product, "all": z3.And, "any": z3.Or}
uninterpreted = set()


def real(x):
    return z3.ToReal(x) if x.is_int() else x


def written(node, text, names):
    def part(inner):
        return written(inner, text, names)

    match node:
        case ast.Constant(int(value)):
            return z3.IntVal(value)
        case ast.Constant(float()):
            return z3.RealVal(str(Fraction(ast.get_source_segment(text, node))))
        case ast.Name(name):
            uninterpreted.update({name} & {"pi"})
            return names[name] if name in names else z3.Real(name)
        case ast.BinOp(a, ast.Pow(), ast.Constant(int(n))) if 0 < n <= 64:
            return z3.Product([part(a)] * n)
        case ast.BinOp(a, op, b):
            return OPERATORS[type(op)](part(a), part(b))
        case ast.UnaryOp(op, a):
            return OPERATORS[type(op)](part(a))
        case ast.BoolOp(op, parts):
            return OPERATORS[type(op)](*map(part, parts))
        case ast.Compare(first, ops, rest):
            links = zip(ops, [first, *rest], rest, strict=False)
            return z3.And([OPERATORS[type(op)](part(a), part(b)) for op, a, b in links])
        case ast.IfExp(condition, a, b):
            return z3.If(part(condition), part(a), part(b))
        case ast.Subscript(ast.Name(name), index):
            return z3.Function(name, z3.IntSort(), z3.RealSort())(part(index))
        case ast.Call(ast.Name(name), [ast.GeneratorExp(body, [clause])]) if not clause.ifs:
            ends = [z3.simplify(part(end)).as_long() for end in clause.iter.args]
            bindings = ({**names, clause.target.id: z3.IntVal(i)} for i in range(*ends))
            return FOLDS[name]([written(body, text, bound) for bound in bindings])
        case ast.Call(ast.Name(name), arguments) if name in FUNCTIONS:
            return FUNCTIONS[name](*map(part, arguments))
        case ast.Call(ast.Name(name), arguments):
            uninterpreted.add(name)
            function = z3.Function(name, *[z3.RealSort()] * (len(arguments) + 1))
            return function(*(real(part(argument)) for argument in arguments))
    raise ValueError("z3 has no form for this")


def verdict(problem, seconds):
    solver, names = z3.Solver(), {name: z3.Int(name) for name in problem["ints"]}
    solver.set(timeout=int(1000 * seconds))
    try:
        for text in (*problem["given"], f"not ({problem['show']})"):
            solver.add(written(ast.parse(text, mode="eval").body, text, names))
    except Exception:
        return "unknown"
    answers = {"unsat": "proved", "sat": "unknown" if uninterpreted else "refuted"}
    return answers.get(str(solver.check()), "unknown")


if __name__ == "__main__":
    print(verdict(json.loads(sys.argv[1]), float(sys.argv[2])))
