"""What `certify` wrote, in words."""

from claims.commands.certifying import Certification
from claims.terminal.wording import counted


def certification_text(run: Certification) -> str:
    lines = []
    for path, made in run.written.items():
        left = ", ".join(made.left_to_verify)
        lines.append(f"{path}: {made.shows}" + (f" (left to verify: {left})" if left else ""))
    lines += [f"{name}: no certificate, as {why}" for name, why in run.skipped.items()]
    lines += [f"{r.id}: {r.verdict}, expected {r.expected}" for r in run.unexpected]
    return "\n".join([*lines, f"{counted(len(run.written), 'certificate')} written."])
