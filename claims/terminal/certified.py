"""What `certify` wrote, in words."""

from claims.commands.certifying import Certification
from claims.terminal.wording import counted, headline


def certification_text(run: Certification) -> str:
    lines = []
    for path, made in run.written.items():
        left = ", ".join(made.left_to_verify)
        lines.append(f"{path}: {made.shows}" + (f" (left to verify: {left})" if left else ""))
    lines += [f"{name}: no certificate, as {why}" for name, why in run.skipped.items()]
    lines += map(headline, run.unexpected)
    return "\n".join([*lines, f"{counted(len(run.written), 'certificate')} written."])
