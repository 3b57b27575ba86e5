"""`scan` from a paper to its findings, and what it keeps for the next run."""

import json

import pytest

import claims
from claims.catalogue import Catalogue
from claims.commands import scanning
from claims.commands.scan_memory import Memo, key_of, recalled, remember
from solvers.scanning.plans import Plan, Screening

PAPER = r"""\[ (a + b)^2 = a^2 + 2ab + b^2 \]
\[ (a - b)^2 = a^2 + 2ab + b^2 \]
\[ f(x) \le g(x) \]
\[ h := x + 1 \]
\[ 2x = 2) \]
\[ 2 + 2 = 5 \]
\section{Hypotheses}
% given: x > 1 or x < -1
\[ x^2 > 1 \]
\[ x > 0 \]
\section{Vectors}
\[ \mathbb{E}\|u - v\|^2 \le 2\mathbb{E}\|u\|^2 + 2\mathbb{E}\|v\|^2 \]
"""
FINDINGS = "follows doubtful context definition unread refuted follows refuted follows".split()


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    paper = tmp_path_factory.mktemp("scan") / "paper.tex"
    paper.write_text(PAPER, encoding="utf-8")
    return paper, claims.scan(paper, claims=paper.with_name("links.py"), timeout=60)


def test_each_kind_of_link_gets_its_finding(scanned):
    _, scan = scanned
    assert [link.finding for link in scan.links] == FINDINGS
    assert (scan.status, scan.counts["refuted"]) == (1, 2)


def test_a_doubtful_link_fails_at_its_counterexample_and_has_a_repair(scanned):
    link = scanned[1].links[1]
    assert "0" not in link.counterexample.values() and link.counterexample.keys() == {"a", "b"}
    assert (link.line, link.repair) == (2, "(a - b)^2 = a^2 - 2ab + b^2")


def test_the_terminal_puts_the_alarms_first_and_json_has_every_link(scanned, command):
    paper, scan = scanned
    run = command("scan", paper)
    assert run.status == 1 and run.out.startswith(f"{paper}:2: doubtful")
    assert command("scan", paper, "--json").json == json.loads(json.dumps(scan.as_json()))


def test_the_claims_file_states_each_link_that_was_read(scanned):
    written = Catalogue().read(scanned[0].with_name("links.py"))
    assert [claim.source for claim in written] == [
        f"paper.tex:{line}" for line in (1, 2, 3, 6, 9, 10, 12)
    ]
    assert str(written[1].statement.conclusion) == "(a - b)**2 == a**2 + 2*a*b + b**2"


def test_a_file_of_the_users_own_is_not_replaced(scanned, command, draft):
    own = draft("")
    before, run = own.read_bytes(), command("scan", scanned[0], "--claims", own)
    assert (run.status, own.read_bytes()) == (2, before) and "is not from a scan" in run.err


def test_a_link_that_has_only_moved_keeps_its_proof(scanned, tmp_path):
    paper, scan = scanned
    (moved := tmp_path / "moved.tex").write_text("\n\n" + paper.read_text("utf-8"), "utf-8")
    displays = scanning.read_displays(scanning.read_paper(moved))
    assert recalled(paper)[key_of(displays[6].chains[0][0])].proof
    assert displays[6].chains[0][0].line == scan.links[6].line + 2


def test_no_link_follows_from_a_slip(tmp_path):
    paper = tmp_path / "paper.tex"
    slips = r"\[ (a + b)^2 = a^2 + ab + b^2 \] \[ (a - b)^2 = a^2 - ab + b^2 \]"
    paper.write_text(slips, encoding="utf-8")
    assert claims.scan(paper, timeout=60).counts["doubtful"] == 2


def test_a_forged_memory_gives_no_verdict(scanned, tmp_path):
    paper, scan = scanned
    (forged := tmp_path / "forged.tex").write_text(PAPER.split("\n")[1], encoding="utf-8")
    proof = recalled(paper)[key_of(scan.links[0].link)].proof
    (link,) = scanning.read_displays(scanning.read_paper(forged))[0].chains[0]
    remember(forged, {key_of(link): Memo(Screening("unknown", plans=(Plan(),)), proof)})
    assert proof and claims.scan(forged, timeout=60).links[0].finding == "context"
