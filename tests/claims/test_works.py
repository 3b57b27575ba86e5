import pytest

from claims.catalogue import Catalogue
from claims.works import WORKS, parts_named


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ("notes, Definitions 4 and 5", ["Definition 4", "Definition 5"]),
        ("ours, on notes, Theorem 13 and Lemma 15", ["Theorem 13", "Lemma 15"]),
        ("chapter, Table 43.1, on Section 43.4.1", ["Table 43.1", "Section 43.4.1"]),
        ("chapter, Section 43.10", ["Section 43.10"]),
        ("preprint, Example 3.2, as the notes report it", []),
    ],
)
def test_a_source_names_its_parts(source, parts):
    assert [part for _, part in parts_named(source)] == parts


def test_the_ledger_has_an_entry_for_each_part_of_the_works_and_names_no_other():
    entries = [e for file in Catalogue().ledger_files for e in (*file.claims, *file.definitions)]
    listed = {(work.name, part) for work in WORKS for part in work.parts}
    theirs = (entry for entry in entries if not entry.source.startswith("ours"))
    assert {part for entry in theirs for part in parts_named(entry.source)} == listed
    assert {part for entry in entries for part in parts_named(entry.source)} == listed
