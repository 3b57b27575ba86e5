"""cvc5's opinion on a query that z3 found unsatisfiable."""

import cvc5

_SETTINGS: tuple[dict[str, str], ...] = (
    {},
    {"nl-ext": "light", "nl-cov": "true"},
    {"nl-ext-tplanes": "true", "nl-ext-ent-conf": "true", "nl-ext-factor": "true"},
)


def on_query(script: str, seconds: float) -> str:
    """Each setting settles nonlinear queries that the others do not."""
    for options in _SETTINGS:
        result = _check(script, options, seconds / len(_SETTINGS))
        if not result.isUnknown():
            return "agreed" if result.isUnsat() else "disagreed"
    return "undecided"


def _check(script: str, options: dict[str, str], seconds: float) -> cvc5.Result:
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    for name, value in {**options, "tlimit-per": str(int(1000 * seconds))}.items():
        solver.setOption(name, value)
    declared = [line for line in script.splitlines() if line.startswith("(declare-")]
    is_purified = all(line.endswith(("() Real)", "() Bool)")) for line in declared)
    logic = "QF_NRA" if is_purified and "to_real" not in script else "QF_UFNIRA"
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic {logic}){script}", "query")
    while not (command := parser.nextCommand()).isNull():
        if refusal := command.invoke(solver, symbols):
            raise ValueError(refusal)
    return solver.checkSat()
