"""What `check` found, in words."""

from certificates.instances.format import CONCLUSION, VALUES
from claims.commands.checking import Check, Checks

_SHOWN = {
    "counterexample": "a counterexample to",
    "example": "an example of",
    "hypotheses": "an instance of the hypotheses of",
    "undefined": "a point where a term has no value in",
    "proved": "a proof of",
    "refuted": "a refutation of",
    "vacuous": "a proof that nothing meets the hypotheses of",
    "satisfiable": "an instance of the hypotheses of",
    "ill-defined": "a proof that at some point a term has no value in",
    **dict.fromkeys(("defined", "tested"), "a proof that every term has a value in"),
}
_MOST_NAMED = 8


def check_text(check: Check) -> str:
    head = f"{check.file}: {check.verdict}"
    if check.rejection:
        return f"{head}, {check.rejection}"
    whose = "as the ledger states it" if check.compared else "as the file states it"
    subject = f"{_SHOWN[check.establishes or check.shows]} {check.claim}, {whose}"
    if not check.left_to_verify:
        return f"{head}, {subject}"
    if check.establishes:
        named, more = check.left_to_verify[:_MOST_NAMED], check.left_to_verify[_MOST_NAMED:]
        rest = f", and {len(more)} more that --json lists" if more else ""
        return f"{head}, offered as {subject}\n  not checked: {', '.join(named)}{rest}"
    parts = (
        p if p in (CONCLUSION, VALUES) else f"the hypothesis {p}" for p in check.left_to_verify
    )
    if check.ledgers_own:
        way = f"only `claims verify {check.claim}` establishes that"
    else:
        way = "only `claims verify`, on a claims file with these values, can establish that"
    return f"{head}, offered as {subject}\n  not checked: {', '.join(parts)}; {way}"


def checks_text(run: Checks) -> str:
    lines = [check_text(check) for check in run.checks]
    if len(lines) > 1:
        verdicts = [check.verdict for check in run.checks]
        tally = ", ".join(f"{verdicts.count(v)} {v}" for v in sorted(set(verdicts)))
        lines += ["", f"{len(verdicts)} certificates: {tally}"]
    return "\n".join(lines)
