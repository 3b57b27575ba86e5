"""How many steps in LaTeX `prove` decides, by kind. Exits with 1 if one is decided wrongly.

python tests/benchmarks/steps.py PROBLEMS.jsonl [KIND_OR_ID ...] [--timeout S] [--read] [--verbose]

A line has `id`, `show` and `given`, perhaps `random`, `events`, `vectors` and `matrices`, and
either `truth` or the list `expect` of acceptable outcomes. With no `kind`, its kind is the first
word of its id. All the problems share one pool of workers.
"""

import argparse
import json
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from certificates.errors import InputError
from claims.commands import proving
from claims.terminal.wording import account, indented
from solvers.pool.runner import Pool

DECLARATIONS = "random", "events", "vectors", "matrices"


def kind_of(problem):
    return problem.get("kind", problem["id"].partition("_")[0])


def outcome(problem, options, pool):
    """The verdict, and the words that go with it."""
    declared = {key: problem.get(key, ()) for key in DECLARATIONS}
    typed = proving.Typed(problem["show"], problem["given"], latex=True, **declared)
    try:
        if options.read:
            statement, notes = proving.read(typed)
            return "read", "\n".join([*map(str, statement.terms), *notes])
        result = proving.prove(typed, options.timeout, pool, time.monotonic())
    except InputError as error:
        return "input-error", str(error)
    return result.verdict, account(result)


def grade(problem, verdict):
    """A trap may allow `unknown`, but only an answer counts as decided."""
    right = ["proved"] if problem.get("truth") else ["refuted", "ill-defined"]
    if verdict in problem.get("expect", right):
        return "allowed" if verdict == "unknown" else "decided"
    if verdict in ("unknown", "read"):
        return "undecided"
    return "unread" if verdict == "input-error" else "WRONG"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path)
    parser.add_argument("only", nargs="*", help="kinds or ids")
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--read", action="store_true", help="only read each problem")
    parser.add_argument("--verbose", "-v", action="store_true", help="print each whole answer")
    options = parser.parse_intermixed_args()
    lines = options.problems.read_text("utf-8").splitlines()
    problems = [json.loads(line) for line in lines if line.strip()]
    problems = [p for p in problems if not options.only or {p["id"], kind_of(p)} & {*options.only}]
    if not problems:
        sys.exit("no problem has that kind or id")
    grades = defaultdict(Counter)
    with Pool(2) as pool:
        for problem in problems:
            started = time.monotonic()
            verdict, words = outcome(problem, options, pool)
            graded, seconds = grade(problem, verdict), time.monotonic() - started
            for kind in (kind_of(problem), "all"):
                grades[kind][graded] += 1
            print(
                f"{problem['id'][:44]:<44} {verdict:<11} {graded:<9} {seconds:5.2f} s", flush=True
            )
            if options.verbose or graded in ("unread", "WRONG"):
                print(*indented([words], 4), sep="\n")
    for kind, counts in sorted(grades.items(), key=lambda item: item[0] == "all"):
        rest = "".join(f", {n} {graded}" for graded, n in counts.items() if graded != "decided")
        print(f"{kind}: {counts['decided']} of {counts.total()} decided{rest}")
    sys.exit(bool(grades["all"]["WRONG"]))


if __name__ == "__main__":
    main()
