import pytest

MANY = "".join(
    f'@claim(source="a draft with a very long title that goes on and on, Lemma {n % 3}")\n'
    f"def claim_with_a_rather_long_name_{n}() -> None: show({n} != 7)\n"
    for n in range(45)
)
DEEP = "@definition\ndef level_0(x: Real) -> Real: return x\n" + "".join(
    f'@definition\ndef level_{n + 1}(x: Real) -> Real:\n    "Step {n}."\n    return level_{n}(x)\n'
    for n in range(30)
)


def test_a_long_table_fits_the_terminal_and_loses_no_claim(command, draft):
    out = command("verify", draft(MANY)).out
    table = out.split("\n\n")[0]
    assert max(map(len, table.splitlines())) <= 100
    ids = [word for word in table.replace(",", " ").split() if word.startswith("claim_")]
    assert sorted(ids) == sorted(f"claim_with_a_rather_long_name_{n}" for n in range(45))
    assert "refuted  claim_with_a_rather_long_name_7 (expected proved)" in table


def test_shipped_lemmas_are_counted_unless_they_are_named(command):
    out = command("verify", "exp_positive").out
    used = command("verify", "flip_probability").out
    assert "exp_positive" in out
    assert "exp_positive" not in used and "supporting lemma" in used
    assert "exp_positive" in command("verify", "flip_probability", "--all").out


def test_a_users_own_lemmas_are_listed(command, draft):
    path = draft("@lemma\ndef mine() -> None: show(1 < 2)")
    assert "mine" in command("verify", path, "ratio_floor").out


def test_a_long_account_is_shortened_and_keeps_every_definition(command, draft):
    path = draft(f"{DEEP}@claim\ndef c(x: Real) -> None: show(level_30(x) == x)")
    brief = command("show", "c", "--file", path).out
    full = command("show", "c", "--file", path, "--full").out
    assert len(brief.splitlines()) <= 50 < len(full.splitlines())
    assert all(f"\nlevel_{n}(x) = " in brief for n in range(31))
    assert "# Step 3." in full


@pytest.mark.parametrize(
    ("formula", "term"),
    [
        ("sum(1/(t - 1) for t in range(n)) < n*n + 9", "1/(t - 1)"),
        ("sum(1/(u - 2*t + 1) for t in range(n) for u in range(n)) < n*n + 9", "1/(u - 2*t + 1)"),
        ("sum(u/(t - 1) for t in range(n) for u in range(2)) < n*n + 9", "u/(t - 1)"),
        ("sum(u + 1/(t - 1) for t in range(n) for u in range(2)) < n*n + 9", "1/(t - 1)"),
    ],
)
def test_a_term_with_no_value_keeps_the_names_of_its_indices(command, draft, formula, term):
    path = draft(f"@claim\ndef c(n: int) -> None: show({formula})")
    assert command("verify", path, "--json").json["claims"][0]["undefined"] == term
