"""`claims verify --fresh` beside z3 replaying its queries. Exits with 1 if a target is missed.

python tests/benchmarks/verify.py [TARGET] [--jobs N] [--thorough]

The queries are those that `show --smt2` exports, each once. They are replayed one after another in
two ways: by z3's own program, a process for each file, and in one Python process. `--thorough` also
compares the verdicts with those of `--jobs 1`, and runs `--cross-check`.
"""

import argparse
import json
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from processes import CLAIMS, GIGABYTE, conclude, measured

from claims.catalogue import Catalogue
from claims.commands.showing import Grounding, write_queries
from claims.commands.verifying import settle

REPLAY = """
import pathlib, sys, z3
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    context = z3.Context()
    print(z3.Z3_eval_smtlib2_string(context.ref(), path.read_text()))
"""


def verified(target, *options):
    run = measured([*CLAIMS, "verify", target, "--json", *options])
    answer = json.loads(run.out)
    if "error" in answer:
        sys.exit(answer["error"])
    return run, answer


def verdicts(answer):
    return {claim["id"]: claim["verdict"] for claim in answer["claims"]}


def replayed(target):
    """The number of queries, z3's seconds in each of the two ways, and whether all are unsat."""
    catalogue = Catalogue()
    first, *rest = settle(catalogue, catalogue.select(target), queries=True).values()
    program = shutil.which("z3", path=sysconfig.get_path("scripts")) or "z3"
    with tempfile.TemporaryDirectory() as folder:
        paths = write_queries(Grounding(first, tuple(rest)), Path(folder))
        started = time.perf_counter()
        answers = [subprocess.run([program, p], capture_output=True, text=True) for p in paths]
        apart = time.perf_counter() - started
        measured([sys.executable, "-c", "import pathlib, z3"])  # leaves the bytecode
        together = measured([sys.executable, "-c", REPLAY, folder])
    said = [answer.stdout.strip() for answer in answers] + together.out.split()
    return len(paths), apart, together.seconds, said == ["unsat"] * 2 * len(paths)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", default="all")
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--thorough", action="store_true")
    options = parser.parse_args()
    verified("ratio_floor" if options.target == "all" else options.target)  # leaves the bytecode
    run, answer = verified(options.target, "--jobs", options.jobs, "--fresh")
    print(f"verify --fresh: {run.seconds:.1f} s, peak {run.megabytes:.0f} MB, {answer['counts']}")
    slowest = sorted(answer["claims"], key=lambda claim: -claim["seconds"])[:5]
    print("slowest:", ", ".join(f"{c['id']} {c['seconds']:.1f} s" for c in slowest), flush=True)
    count, apart, together, all_unsat = replayed(options.target)
    for way, seconds in (("a process each", apart), ("in one process", together)):
        print(f"z3 on {count} queries, {way}: {seconds:.1f} s, ratio {run.seconds / seconds:.2f}")
    targets = {
        "every claim is as expected": answer["ok"],
        "z3 answers unsat to every query": all_unsat,
        "at most twice z3's time, with a process for each query": run.seconds <= 2 * apart,
        "at most twice z3's time, in one process": run.seconds <= 2 * together,
        "under 1 GB": run.megabytes < GIGABYTE,
    }
    if options.thorough:
        alone, single = verified(options.target, "--jobs", "1", "--fresh")
        targets["the same verdicts with --jobs 1"] = verdicts(single) == verdicts(answer)
        crossed, second = verified(options.target, "--jobs", options.jobs, "--cross-check")
        opinions = second["cross_check"]
        print(f"--jobs 1: {alone.seconds:.1f} s; --cross-check: {crossed.seconds:.1f} s")
        print(f"cvc5: {opinions['cvc5']}; sympy: {opinions['sympy']}")
        targets["no second opinion disagrees"] = not opinions["disagreed"]
        cvc5 = opinions["cvc5"]
        targets["cvc5 confirms 98% of the queries"] = cvc5["agreed"] >= 0.98 * sum(cvc5.values())
    conclude(targets)


if __name__ == "__main__":
    main()
