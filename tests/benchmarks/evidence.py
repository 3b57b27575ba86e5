"""How many automatic proofs are then checked with no solver. Exits with 1 if one is rejected.

python tests/benchmarks/evidence.py PROBLEMS.jsonl [KIND_OR_ID ...] [--latex] [--every N]

The file is one for prove.py or, with --latex, one for steps.py.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from certificates.language.proofs import Claim, Place
from claims.catalogue import Catalogue
from claims.commands import checking, proving
from claims.commands.dispatch import Schedule
from solvers.pool.runner import Pool
from solvers.prover.outcomes import Job

DECLARATIONS = "ints", "random", "events", "vectors", "matrices"


def written(problems, options, folder):
    """Write the certificate of each problem that the kernel decides."""
    catalogue = Catalogue()
    with Pool(options.jobs) as pool:
        schedule = Schedule(catalogue, pool)
        schedule.check = lambda _: None  # `check` replays the lemmas
        for problem in problems:
            declared = {key: problem.get(key, ()) for key in DECLARATIONS}
            typed = proving.Typed(
                problem["show"], problem["given"], latex=options.latex, **declared
            )
            claim = Claim("goal", "claim", proving.read(typed)[0], Place("goal", 0))
            job = Job(claim, catalogue.lemmas_for(claim.key), options.timeout, keep="trimmed")
            schedule.attempt(problem["id"], job)
        while name := schedule.wait():
            if (outcome := schedule.outcome(name)).award:
                Path(folder, f"{name}.json").write_bytes(outcome.certificate or b"")
            print(name, outcome.verdict, outcome.certified, outcome.by_solver, flush=True)
            yield outcome


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path)
    parser.add_argument("only", nargs="*", help="kinds or ids")
    parser.add_argument("--latex", action="store_true")
    parser.add_argument("--every", type=int, default=1, help="take only each Nth problem")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--timeout", type=float, default=30)
    parser.add_argument("--out", type=Path, help="keep the certificates in this folder")
    options = parser.parse_args()
    problems = list(map(json.loads, options.problems.read_text("utf-8").splitlines()))
    chosen = [p for p in problems if not options.only or {p["id"], p["kind"]} & {*options.only}]
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.out or Path(scratch)
        outcomes = list(written(chosen[:: options.every], options, folder))
        checks = checking.check([folder]).checks
    for check in (check for check in checks if check.verdict != "checked"):
        print(Path(check.file).stem, check.verdict, check.rejection or check.left_to_verify)
    certified, by_solver = (
        sum(getattr(o, k) for o in outcomes) for k in ("certified", "by_solver")
    )
    print(f"{len(outcomes)} problems: {dict(Counter(check.verdict for check in checks))}")
    print(f"{certified} of {certified + by_solver} arithmetic steps are certified")
    sys.exit(any(check.rejection for check in checks))


if __name__ == "__main__":
    main()
