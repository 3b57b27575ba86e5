"""cvc5's opinion on a query that z3 found unsatisfiable."""

import re

import cvc5

_ATTACKS: tuple[tuple[bool, dict[str, str], float], ...] = (
    (False, {}, 0.05),
    (True, {}, 0.3),
    (False, {"simplification": "none", "decision": "internal"}, 0.25),
    (False, {"nl-ext-tplanes": "true", "nl-ext-ent-conf": "true", "nl-ext-factor": "true"}, 0.2),
    (False, {}, 0.2),
)
"""Whether to relax the query, cvc5's options, and the share of the time. Each settles some
nonlinear queries that the others do not."""


def on_query(script: str, seconds: float) -> str:
    for is_relaxed, options, share in _ATTACKS:
        logic, text = ("QF_NRA", relaxed(script)) if is_relaxed else ("QF_UFNIRA", script)
        result = _check(f"(set-logic {logic}){text}", options, share * seconds)
        if result.isUnsat():
            return "agreed"
        if result.isSat() and not is_relaxed:
            return "disagreed"
    return "undecided"


def relaxed(script: str) -> str:
    """The script over real constants only, one for each application. It keeps every model."""
    script = script.replace("(declare-sort Object 0)", "")
    functions: dict[str, str] = {}
    constants: dict[str, str] = {}
    commands: list[str] = []
    open_lists: list[list[str]] = [commands]
    for token in re.findall(r"[()]|[^\s()]+", script):
        if token == "(":
            open_lists.append([])
        elif token != ")":
            open_lists[-1].append("Real" if token in ("Int", "Object") else token)
        else:
            parts = open_lists.pop()
            written = f"({' '.join(parts)})"
            match parts:
                case ["declare-fun", name, inputs, output] if inputs != "()":
                    functions[name], written = output, ""
                case ["to_real", inner]:
                    written = inner
                case [name, *_] if name in functions:
                    if written not in constants:
                        constants[written] = f"applied{len(constants)}"
                        commands.append(f"(declare-fun {constants[written]} () {functions[name]})")
                    written = constants[written]
            open_lists[-1].append(written)
    return "\n".join(commands)


def _check(script: str, options: dict[str, str], seconds: float) -> cvc5.Result:
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    for name, value in {**options, "tlimit-per": str(int(1000 * seconds))}.items():
        solver.setOption(name, value)
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "query")
    while not (command := parser.nextCommand()).isNull():
        if refusal := command.invoke(solver, symbols):
            raise ValueError(refusal)
    return solver.checkSat()
