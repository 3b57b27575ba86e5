"""`claims report` beside the `verify` and `drop all` that it contains. Exits with 1 on a miss.

python tests/benchmarks/report.py [FILE.py] [--jobs N] [--out DIR]
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from processes import CLAIMS, conclude, measured


def timed(*arguments):
    run = measured([*CLAIMS, *arguments, "--json"])
    answer = json.loads(run.out)
    if "error" in answer:
        sys.exit(answer["error"])
    print(f"{arguments[0]}: {run.seconds:.1f} s, peak {run.megabytes:.0f} MB", flush=True)
    return run.seconds, answer


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?")
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--out", help="keep the site in this folder")
    options = parser.parse_args()
    jobs, file = ("--jobs", options.jobs), [options.file] if options.file else []
    verifying, verified = timed("verify", options.file or "all", *jobs)
    dropping, _ = timed("drop", "all", *(["--file", *file] if file else []), *jobs)
    with tempfile.TemporaryDirectory() as scratch:
        out = options.out or scratch
        reporting, reported = timed("report", *file, "--out", out, *jobs)
        sizes = [path.stat().st_size for path in Path(out).rglob("*") if path.is_file()]
    ratio = reporting / (verifying + dropping)
    print(f"ratio {ratio:.2f}; {len(sizes)} files, {sum(sizes) / 1e6:.1f} MB")
    conclude(
        {
            "at most twice the time of verify and drop": ratio <= 2,
            "the same counts as verify": reported["counts"] == verified["counts"],
        }
    )


if __name__ == "__main__":
    main()
