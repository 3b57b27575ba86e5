"""What `certify` wrote, in words."""

from claims.commands.certifying import Certification
from claims.commands.results import Result
from claims.commands.shipping import Shipment
from claims.terminal.wording import counted, headline


def certification_text(run: Certification) -> str:
    lines = []
    for path, made in run.written.items():
        left = ", ".join(made.left_to_verify)
        lines.append(f"{path}: {made.shows}" + (f" (left to verify: {left})" if left else ""))
    lines += [f"{path}: proof{_on_z3(result)}" for path, result in run.proofs.items()]
    lines += [f"{name}: no certificate, as {why}" for name, why in run.skipped.items()]
    lines += map(headline, run.unexpected)
    return "\n".join(
        [*lines, f"{counted(len(run.written) + len(run.proofs), 'certificate')} written."]
    )


def _on_z3(result: Result) -> str:
    count = result.outcome.by_solver
    return f" (with {counted(count, 'solver step')})" if count else ""


def shipment_text(run: Shipment) -> str:
    lines = [f"{'changed' if run.is_mended else 'stale'}: {name}" for name in run.stale]
    lines += [f"{result.id}{_on_z3(result)}" for result in run.results if result.outcome.by_solver]
    lines += [f"no certificate: {headline(result)}" for result in run.uncertified]
    certified = sum(result.outcome.certified for result in run.results)
    steps = certified + sum(result.outcome.by_solver for result in run.results)
    lines.append(f"{certified:,} of {steps:,} arithmetic steps are certified.")
    if run.stale and not run.is_mended:
        lines.append("To write the stale proofs again: python -m claims.cli.ship")
    return "\n".join(lines)
