"""The manual's examples run, and its links lead somewhere.

A page's blocks run in order, in one empty folder. A block that fits no row fails.

    python, headed `# NAME.py`         is saved; `# NAME.py, continued` is appended
    latex, headed `% NAME.tex`         is saved
    python, headed `# from PATH`       is a quotation from that file
    python, with claims                is verified
    other python                       is run
    console, or starting with `$ `     its commands print what follows them; `...` is any text
    sh, or unlabelled                  its commands succeed
    json                               parses and, if it is a certificate, is accepted
    text                               is prose

The ledger is verified once, for every `verify all`. Other commands on the whole ledger run on one
of its files, and their output is not compared. Set-up commands are those that `.ci/run` runs.
"""

import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from claims import notation
from claims.catalogue import Catalogue
from claims.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
DECLARATION = re.compile(r"^@(claim|lemma|refuted|tested|cited)\b", re.MULTILINE)
VERIFY_ALL = ["verify", "all"]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return FENCE.findall(page.read_text(encoding="utf-8"))


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def commands(block):
    """Each command's words, with the output that is shown for it, or None."""
    block = block.replace("\\\n", " ")
    if block.startswith("$ "):
        lines = [part.partition("\n")[::2] for part in re.split(r"(?m)^\$ ", block)[1:]]
    else:
        lines = [(line, "") for line in block.splitlines()]
    for line, shown in lines:
        for part in line.split(" && "):
            part = re.sub(r"^(\.venv/bin/|python -m )claims\b", "claims", part)
            if words := shlex.split(part, comments=True):
                yield words, shown.strip() or None


def agrees(shown, printed):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    return doctest.OutputChecker().check_output(shown, printed, flags)


def takes_whole_ledger(arguments):
    has_file = any(argument.endswith(".py") for argument in arguments)
    return not has_file and (arguments[0] in ("audit", "report") or arguments[1:2] == ["all"])


@pytest.fixture
def run(capsys):
    def run(arguments):
        with pytest.raises(SystemExit) as leaving:
            main(arguments)
        return leaving.value.code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The files that pages take for granted: the drafts, logs, and certificates."""
    monkeypatch.chdir(tmp_path)
    drafts = [b for _, b in blocks(ROOT / "docs/tutorial.md") if b.startswith("# draft.py\n")]
    Path("draft.py").write_text(drafts[-1], encoding="utf-8")
    shutil.copytree(ROOT / "certificates/shipped", "certificates/shipped")
    Path("docs").mkdir()
    shutil.copy(ROOT / "docs/paper.tex", "docs")
    votes = [(x, y, (x, x, y)[i % 3], i) for i in range(9) for x, y in ("ab", "bc", "ca", "ba")]
    for name, separator, header in [
        ("votes.csv", ",", ("left", "right", "winner", "prompt")),
        ("trials.tsv", "\t", ("x", "y", "choice", "session")),
    ]:
        Path(name).write_text("\n".join(separator.join(map(str, row)) for row in [header, *votes]))
    duckdb.execute("copy (from 'votes.csv') to 'votes.parquet'")


def follow_claims(arguments, shown, run):
    if arguments == VERIFY_ALL:
        return
    with pytest.MonkeyPatch.context() as patch:
        if takes_whole_ledger(arguments):
            one = ROOT / "claims/ledger/notes/example_12.py"
            patch.setattr(Catalogue, "ledger_files", property(lambda c: (c.shelf.read(one),)))
            patch.setattr("claims.report.site.ledger_figures", lambda *_: [])
            shown = None
        status, printed = run(arguments)
    is_right = status == 0 if shown is None else agrees(shown, printed)
    assert is_right, f"claims {shlex.join(arguments)} ended with {status}:\n{printed}"


def follow_command(words, shown, run):
    match words:
        case ["claims", *arguments]:
            follow_claims(arguments, shown, run)
        case ["rm", "-rf", "certificates/shipped/*.json"]:
            for path in Path().glob(words[2]):
                path.unlink()
        case [".venv/bin/pip", "install", "-q", "-e", ".[all]"]:
            follow_command([*words[:-1], ".[dev]"], shown, run)  # dev includes all
        case ["pytest", *paths]:
            assert all((ROOT / path).exists() for path in paths)  # this suite includes them
        case ["python", script, *_] if script.startswith("tests/benchmarks/"):
            assert (ROOT / script).is_file()  # benchmarks are timed, so they are no tests
        case _:
            assert shlex.join(words) in (ROOT / ".ci/run").read_text(), f"nothing runs {words}"


def follow_python(block, run):
    head, _, rest = block.partition("\n")
    if quoted := re.fullmatch(r"# from (\S+)", head):
        assert rest in (ROOT / quoted[1]).read_text(encoding="utf-8")
    elif saved := re.fullmatch(r"# (\w+\.py)(, continued)?", head):
        with Path(saved[1]).open("a" if saved[2] else "w", encoding="utf-8") as file:
            file.write(block)
    elif DECLARATION.search(block):
        imports = f"from claims.notation import {', '.join(notation.__all__)}\n"
        text = block if "claims.notation" in block else imports + block
        Path("example.py").write_text(text, encoding="utf-8")
        follow_claims(["verify", "example.py"], None, run)
    else:
        done = subprocess.run([sys.executable, "-c", block], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


def follow(language, block, run):
    match language:
        case "python":
            follow_python(block, run)
        case "console" | "sh" | "":
            for words, shown in commands(block):
                follow_command(words, shown, run)
        case "latex" if saved := re.match(r"% (\w+\.tex)\n", block):
            Path(saved[1]).write_text(block, encoding="utf-8")
        case "json":
            if "format" in json.loads(block):
                Path("example.json").write_text(block, encoding="utf-8")
                follow_claims(["check", "example.json"], None, run)
        case _:
            assert language == "text", f"nothing runs a block of {language}"


@each_page
def test_the_examples_do_what_the_page_says(page, folder, run):
    assert "```" not in prose(page)
    for language, block in blocks(page):
        follow(language, block, run)


@pytest.mark.parametrize(
    ("language", "block"),
    [
        ("console", '$ claims prove "1 < 2"\nrefuted\n...\n'),
        ("sh", "claims verify absent.py\n"),
        ("sh", "make manual\n"),
        ("python", "# from README.md\nnot a line of it\n"),
        ("python", "raise ValueError\n"),
        ("python", "@claim\ndef c(x: Real) -> None:\n    show(x > 0)\n"),
        ("rust", "fn main() {}\n"),
    ],
)
def test_a_wrong_example_is_noticed(language, block, folder, run):
    with pytest.raises(AssertionError):
        follow(language, block, run)


def test_the_whole_ledger_verifies_as_the_manual_shows(run):
    sessions = [b for page in PAGES for language, b in blocks(page) if b.startswith("$ ")]
    wanted = ["claims", *VERIFY_ALL]
    transcripts = [shown for b in sessions for words, shown in commands(b) if words == wanted]
    status, printed = run(VERIFY_ALL)
    assert status == 0, printed
    assert max(map(len, printed.splitlines())) <= 100
    assert transcripts and all(agrees(shown or "...", printed) for shown in transcripts), printed


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page)))
    for path, _, anchor in (target.partition("#") for target in targets if "://" not in target):
        yield (page.parent / path).resolve() if path else page, anchor


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@each_page
def test_the_files_and_tests_that_a_page_names_exist(page):
    paths = re.findall(r"`((?:claims|solvers|certificates|tests)/[\w/.]*)`", prose(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []
    tests = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/**/test_*.py"))
    names = re.findall(r"`(test_\w+)`", prose(page))
    assert [name for name in names if f"def {name}(" not in tests] == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links(PAGES[0])}
