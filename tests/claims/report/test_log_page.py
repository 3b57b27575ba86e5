import random
from functools import cache

import pytest

from certificates.errors import InputError
from claims.diagnosis import diagnose
from claims.report.log_page import write_page

ODD = [
    "<script>alert(1)</script>",
    '"><img src=x>',
    "$\\frac{$",
    "竞舅 ✅",
    "w" * 200,
    "w" * 199 + "通义千问" * 9,
    "👩\u200d💻 co\xadop",
    "a: #010101",
]


def random_pairs(options, answers):
    rng = random.Random(0)
    return [rng.sample(options, 2) for _ in range(answers)]


LOGS = {
    "odd names": random_pairs(ODD, 90),
    "large": random_pairs(range(400), 1200),
    "disjoint": [(k, -k) for k in range(1, 50)],
    "right to left": [("אלף", "בית"), ("בית", "גימל"), ("גימל", "אלף")] * 12,
    "one answer": [("p", "q")],
    "ties": [("p", "q", "tie"), ("q", "r", "tie"), ("p", "r", "tie")],
}


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    @cache
    def write(name):
        path = tmp_path_factory.mktemp("log") / "page.html"
        write_page(diagnose(LOGS[name], epsilon=1), path)
        return path

    return write


@pytest.mark.parametrize("name", LOGS)
def test_the_page_is_one_file_that_fits_a_phone_with_no_dead_link(visit, written, name):
    path = written(name)
    page = visit(path)
    assert list(path.parent.iterdir()) == [path]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate("[...document.links].every(a => document.querySelector(a.hash))")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)")
    assert len(ids) == len(set(ids))


def test_names_stay_text_and_each_has_an_error_bar(visit, written):
    page = visit(written("odd names"))
    assert page.locator("script, img").count() == 0
    assert sorted(page.locator("#scores tbody th").all_text_contents()) == sorted(ODD)
    assert page.locator("#scores .interval circle").count() == len(ODD)
    assert sorted(page.locator("#graph .key li").all_text_contents()) == sorted(ODD)
    assert "Cyclic, by chance" in page.locator("#cycles text").all_text_contents()


def test_drawings_follow_light_and_dark(visit, written):
    path, inks = written("odd names"), set()
    for scheme in ("light", "dark"):
        page = visit(path, scheme=scheme)
        ink = page.evaluate("getComputedStyle(document.body).color")
        assert page.evaluate("getComputedStyle(document.querySelector('#graph text')).fill") == ink
        inks.add(ink)
    assert len(inks) == 2


def test_what_a_large_page_leaves_out_is_counted_where_it_is_missing(visit, written):
    page = visit(written("large"))
    assert "more options are not listed" in page.inner_text("#scores tr:nth-child(251)")
    assert "Drawn are" in page.inner_text("#graph")


def test_a_loop_of_right_to_left_names_still_runs_along_its_arrows(visit, written):
    page = visit(written("right to left"), width=1280)
    loop = page.locator("#cycles p", has_text="→").locator("bdi")
    places = loop.evaluate_all("all => all.map(name => name.offsetLeft)")
    assert len(places) == 4 and places == sorted(places)
    assert page.locator("#scores tbody td:first-child").all_inner_texts() == ["1"] * 3
    assert "−0.00" not in page.inner_text("#scores")
    page.click("nav >> text=Ask next")
    assert page.inner_text(":target .statement") in page.inner_text("main > table")


def test_intervals_have_numbers_and_one_axis_for_all_components(visit, tmp_path):
    result = diagnose([("p", "q")] * 30 + [("r", "s"), ("s", "r")] * 50 + [("$x$", "s")])
    write_page(result, tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    assert "$x$" in page.locator("#graph text").all_text_contents()
    first, second = page.locator(".axis").all_text_contents()
    assert first == second and "0" in first
    slopes = []
    for row in page.locator("#scores tbody tr").all():
        low, high = map(float, row.locator("small").inner_text().replace("−", "-").split(" to "))
        slopes.append(
            row.locator("line:not(.zero)").evaluate("e => e.getBBox().width") / (high - low)
        )
    assert slopes == pytest.approx([slopes[0]] * 5, rel=0.02)


def test_with_groups_the_figure_is_of_the_test_by_groups(visit, tmp_path):
    rows = [{"winner": a, "loser": b, "g": 1, "count": 20} for a, b in ("pq", "qr", "rp")]
    write_page(diagnose([*rows, rows[0] | {"g": 2}], cluster="g"), tmp_path / "page.html")
    text = visit(tmp_path / "page.html").text_content("#cycles")
    assert "It may" in text and "whole group" in text and "Cyclic, by chance" not in text


def test_a_page_that_cannot_be_written_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="cannot be written"):
        write_page(diagnose(LOGS["one answer"]), tmp_path / "absent" / "page.html")
