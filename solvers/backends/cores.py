"""Ask z3 which facts a proof needed. The answer is a hint: the kernel proves the step again."""

import re
from collections.abc import Sequence

from certificates.kernel import oracle
from certificates.kernel.oracle import Budget, Query, Strategy
from certificates.kernel.rules import Theorem
from certificates.kernel.translation import translate
from certificates.language.normal import build
from certificates.language.terms import Term


def unsat_core(
    target: Term, facts: Sequence[Theorem], strategy: Strategy, budget: Budget
) -> list[Theorem] | None:
    formulas = [*(fact.conclusion for fact in facts), build("not", target)]
    script = translate(formulas, strategy == "nlsat", strategy == "simplex")
    named = "".join(f"(assert (! {text} :named f{i}))" for i, text in enumerate(script.formulas))
    query = Query(f"(set-option :produce-unsat-cores true){script.declarations}{named}", strategy)
    answer = oracle.run(f"{query.replay}(get-unsat-core)", budget)
    if not answer.startswith("unsat") or "error" in answer:
        return None
    needed = set(map(int, re.findall(r"f(\d+)", answer)))
    return [fact for i, fact in enumerate(facts) if i in needed]
