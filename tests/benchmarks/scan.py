"""What `scan` finds in labelled papers. Exits with 1 if a mistake follows from nothing.

python tests/benchmarks/scan.py PAPERS [NAME ...] [--timeout S] [--jobs N] [--verbose]

Each folder of PAPERS has a `labels.json`, with `main` and the lists `local`, `errors` and `slips`.
An entry has `file` and `line`, and a slip also `old` and `new`. Each slip is planted alone in a
copy, and only the links that it changes are judged again. Nothing is written among the papers.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from certificates.language import limits
from certificates.reading.documents.links import read_displays
from certificates.reading.documents.paper import read_paper
from claims.commands.scanning import LINK_SECONDS, Scanner
from claims.commands.scans import ALARMS
from solvers.pool.runner import Pool


def links_of(main):
    return [link for d in read_displays(read_paper(main)) for chain in d.chains for link in chain]


def is_at(link, label, main):
    """A label names its file from the paper's folder, and a link from the main file's."""
    path = os.path.normpath(Path(main).parent / link.file)
    return link.line == label["line"] and path == os.path.normpath(label["file"])


def planted(folder, main, slip):
    """The links at the slip's line that differ once it is planted."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "paper")
        shutil.copytree(folder, copy, copy_function=shutil.copyfile)
        path = copy / slip["file"]
        lines = path.read_bytes().split(b"\n")
        old, new = slip["old"].encode(), slip["new"].encode()
        if old not in lines[slip["line"] - 1]:
            raise SystemExit(f"{path.name}:{slip['line']} does not hold {slip['old']}")
        lines[slip["line"] - 1] = lines[slip["line"] - 1].replace(old, new, 1)
        path.write_bytes(b"\n".join(lines))
        return [link for link in links_of(copy / main) if is_at(link, slip, main)]


def described(found):
    details = found.change, found.reason, *found.assuming
    return f"{found.finding} {'; '.join(filter(None, details))}"[:200]


def judge(folder, scanner, tally, verbose):
    labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
    main = labels["main"]
    links = scanner.judged(links_of(folder / main))
    tally.update(found.finding for found in links)
    tally["links"] += len(links)

    def report(kind, label, there, is_met):
        tally[kind] += 1
        tally[f"{kind} met"] += is_met
        if verbose and (kind != "local" or not is_met):
            words = " | ".join(map(described, there)) or "no link"
            print(
                f"  {'ok  ' if is_met else 'MISS'} {kind} {label['file']}:{label['line']} {words}"
            )

    def mistake(kind, label, there):
        report(kind, label, there, any(found.finding in ALARMS for found in there))
        if there and all(found.finding == "follows" for found in there):
            tally["assumed" if any(found.assuming for found in there) else "missed"] += 1
            print(f"  FOLLOWS {label['file']}:{label['line']} {described(there[-1])}")

    wanted = Counter((label["file"], label["line"]) for label in labels["local"])
    for label in labels["local"]:
        there = [found for found in links if is_at(found, label, main)]
        proved = sum(found.finding == "follows" for found in there)
        report("local", label, there, proved >= wanted[label["file"], label["line"]])
        wanted[label["file"], label["line"]] -= 1
    for label in labels["errors"]:
        mistake("errors", label, [found for found in links if is_at(found, label, main)])
    unchanged = {found.latex for found in links}
    for slip in labels["slips"]:
        changed = [link for link in planted(folder, main, slip) if link.latex not in unchanged]
        mistake("slips", slip, scanner.judged(changed))
    for found in links:
        if found.finding in ALARMS and not any(is_at(found, e, main) for e in labels["errors"]):
            tally["unlabelled"] += 1
            print(f"  ALARM {found.file}:{found.line} {found.change}: {found.latex[:200]}")
        elif verbose and found.finding == "unknown":
            print(f"  unknown {found.file}:{found.line} {found.reason}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--timeout", type=float, default=LINK_SECONDS)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--verbose", "-v", action="store_true")
    options = parser.parse_args()
    limits.make_room()
    tally, started = Counter(), time.monotonic()
    with Pool(options.jobs) as pool:
        scanner = Scanner(pool, options.timeout)
        for labels in sorted(options.papers.glob("*/labels.json")):
            if not options.names or any(name in labels.parent.name for name in options.names):
                print(labels.parent.name, flush=True)
                judge(labels.parent, scanner, tally, options.verbose)
    findings = "follows", "context", "definition", "unknown", *ALARMS
    print(f"{tally['links']} links:", ", ".join(f"{tally[name]} {name}" for name in findings))
    for words, part, whole in [
        ("unread", "unread", "links"),
        ("alarms with no labelled error", "unlabelled", "links"),
        ("local links that follow", "local met", "local"),
        ("planted slips flagged", "slips met", "slips"),
        ("real errors flagged", "errors met", "errors"),
    ]:
        print(f"{words}: {tally[part]} of {tally[whole]} ({tally[part] / (tally[whole] or 1):.1%})")
    print(f"mistakes that follow: {tally['missed']}, and {tally['assumed']} from what is shown")
    print(f"{time.monotonic() - started:.0f} s")
    return bool(tally["missed"])


if __name__ == "__main__":
    sys.exit(main())
