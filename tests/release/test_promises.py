"""What version 0.1.0 made public still holds. The files beside this one were written by it."""

import hashlib
import inspect
import json
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

from certificates.language.statements import definitions_in, records_in
from certificates.printing.printer import definition_source, record_source, statement_source
from claims.catalogue import Catalogue
from claims.cli import main

HERE = Path(__file__).parent
PROMISED = json.loads((HERE / "promises.json").read_bytes())


@pytest.fixture(scope="module")
def catalogue():
    return Catalogue()


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(line):
        with pytest.raises(SystemExit) as leaving:
            main([word.replace("HERE", str(HERE)) for word in line.split()])
        return leaving.value.code, capsys.readouterr().out

    return run


def digest(claim):
    """Of the statement, with all the definitions and records that give it its meaning."""
    terms = claim.statement.terms
    texts = [
        *map(record_source, records_in(*terms)),
        *map(definition_source, definitions_in(*terms)),
    ]
    texts += [statement_source(claim.id, claim.statement), str(claim.kind == "refuted")]
    return hashlib.sha256("\n".join(sorted(texts)).encode()).hexdigest()[:10]


def key_paths(content, above=""):
    """As in "claims.id". Keys that are a user's own names are left out."""
    if isinstance(content, list):
        return {path for item in content for path in key_paths(item, above)}
    if not isinstance(content, dict) or re.search("example|quantities|axioms|definitions", above):
        return set()
    return {p for k, v in content.items() for p in (above + k, *key_paths(v, f"{above}{k}."))}


def test_every_id_keeps_its_statement_though_prose_may_gain_one(catalogue):
    assert PROMISED["ids"].keys() - catalogue.shipped.keys() == set()
    stated = {name: was for name, was in PROMISED["ids"].items() if was}
    assert {name: digest(catalogue.shipped[name]) for name in stated} == stated


def test_every_name_is_still_imported_from_its_module(catalogue, tmp_path):
    for module, names in PROMISED["imports"].items():
        path = tmp_path / f"{module.replace('.', '_')}.py"
        path.write_text(f"from {module} import {', '.join(names.split())}\n", encoding="utf-8")
        assert set(names.split()) <= set(catalogue.shelf.read(path).names)


def test_the_notation_keeps_its_words():
    assert set(PROMISED["notation"].split()) <= set(resolve_name("claims.notation:__all__"))


@pytest.mark.parametrize("name", PROMISED["signatures"])
def test_a_function_takes_the_arguments_that_it_took(name):
    now = list(inspect.signature(resolve_name(name)).parameters.values())
    positional, keywords = (part.split() for part in PROMISED["signatures"][name].split("|"))
    assert [p.name for p in now if p.kind != p.KEYWORD_ONLY][: len(positional)] == positional
    assert set(keywords) <= {p.name for p in now}
    assert all(p.default is not p.empty for p in now if p.name not in positional + keywords)


@pytest.mark.parametrize("command", PROMISED["flags"])
def test_a_command_keeps_its_flags(run, command):
    offered = re.findall(r"(?<!\w)--?[\w-]+", run(f"{command} --help")[1])
    assert set(PROMISED["flags"][command].split()) <= set(offered)


@pytest.mark.parametrize("line", PROMISED["keys"])
def test_a_command_succeeds_on_the_releases_files_with_the_same_keys(run, line):
    status, printed = run(f"{line} --json")
    assert status == 0, printed
    assert set(PROMISED["keys"][line].split()) - key_paths(json.loads(printed)) == set()
