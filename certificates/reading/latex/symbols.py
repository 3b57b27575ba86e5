"""The spellings of LaTeX's signs, letters and decorations. The first of each group is its name."""

import unicodedata
from functools import cache


def _groups(text: str) -> dict[str, str]:
    groups = [group.split() for group in text.split(" / ")]
    return {spelling: group[0] for group in groups for spelling in group}


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def _named(text: str) -> dict[str, str]:
    return {f"\\{spelling}": name for spelling, name in _groups(text).items()}


RELATIONS = _groups(
    r"= / < \lt / > \gt / \le \leq \leqslant \leqq ≤ ⩽ ≦ / \ge \geq \geqslant \geqq ≥ ⩾ ≧ / "
    r"\ne \neq ≠ / \nless / \ngtr / \nleq \nleqslant / \ngeq \ngeqslant / \in ∈ / \notin ∉ / "
    r":= \coloneqq \coloneq \triangleq ≔ / =: \eqqcolon / \subseteq ⊆ / \supseteq ⊇ / "
    r"\subset ⊂ / \supset ⊃ / \to \rightarrow \longrightarrow → / \downarrow \searrow / "
    r"\uparrow \nearrow / \sim ∼ / \perp \bot \Perp \upmodels ⊥ ⫫ / \equiv ≡ / \nmid / "
    r"\approx ≈ / \simeq / \cong / \propto / \asymp / \ll / \gg / \lesssim / \gtrsim / \ni / "
    r"\prec / \succ / \preceq \preccurlyeq / \succeq \succcurlyeq / \leftarrow \gets"
)
NEGATED = {"=": r"\ne", r"\in": r"\notin", "<": r"\nless", ">": r"\ngtr", r"\mid": r"\nmid"}
NEGATED |= {r"\le": r"\nleq", r"\ge": r"\ngeq", r"\equiv": r"\not\equiv"}
CONNECTIVES = _groups(
    r"\land \wedge \& ∧ / \lor \vee ∨ / \lnot \neg ¬ / \forall ∀ / \exists ∃ / \mapsto ↦ / "
    r"\implies \Rightarrow \Longrightarrow ⇒ ⟹ / \iff \Leftrightarrow \Longleftrightarrow ⇔ ⟺"
)
SIGNS = {
    **RELATIONS,
    **CONNECTIVES,
    **_groups(
        r"+ / - − – / \cdot · ⋅ \cdotp / \times × / * \ast ∗ / \star ⋆ / \bmod \mod / ! / , / ; / "
        r": \colon / . / \cup ∪ / \cap ∩ / \setminus \backslash \smallsetminus / \mid / \% / "
        r"\top \intercal ⊤ / \dagger / \circ ∘ ° / \prime ′ / \pm ± / \mp / \choose / \over / "
        r"\dots \ldots \cdots \dotsb \dotsc \dotsm \dotso … ⋯ / \complement / \div ÷"
    ),
    "/": "/",
}
BIG = _named("sum / prod / int / lim / sup / inf / max / min / bigcup / bigcap")
BIG |= {"∑": "sum", "∏": "prod", "∫": "int"}
CONSTANTS = _groups(r"\infty ∞ / \emptyset \varnothing ∅ / \nabla ∇ / \partial ∂ / \bullet")
OPENING = _groups(r"( \lparen / [ \lbrack / \{ \lbrace / \lfloor ⌊ / \lceil ⌈ / \langle ⟨")
CLOSING = _groups(r") \rparen / ] \rbrack / \} \rbrace / \rfloor ⌋ / \rceil ⌉ / \rangle ⟩")
BARS = _groups(r"| \vert \lvert \rvert / \| \Vert \lVert \rVert ‖")
SIZES = _commands("left right middle") | {
    f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")
}
GAPS = _commands(", : ; > quad qquad enspace enskip thinspace medspace thickspace") | {"\\ ", "~"}
IGNORED = _commands(
    "! displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag qedhere "
    "allowbreak nobreak relax mathstrut strut negthinspace negmedspace negthickspace par hfill "
    "protect xspace"
)
HIDDEN = _commands("label tag vspace mspace phantom vphantom hphantom color")
"""Commands whose one argument is no part of the mathematics."""
WRAPPERS = _commands(
    "ensuremath boxed smash mathrel mathbin mathord mathopen mathclose mathpunct mathinner mathop "
    "mathclap mathrlap mathllap lefteqn"
)
FONTS = _named(
    "bold mathbf boldsymbol bm pmb bf boldmath textbf / cal mathcal / bb mathbb mathbbm mathds Bbb "
    "/ frak mathfrak / scr mathscr / sf mathsf textsf / tt mathtt texttt / it mathit mathnormal "
    "textit / rm mathrm mathup operatorname text textrm textnormal textup textsc mbox hbox"
)
SWITCHES = _commands("bf boldmath cal sf tt it rm")
"""Fonts that hold to the end of their group."""
ACCENTS = _named(
    "hat widehat / tilde widetilde / bar overline / vec overrightarrow / dot / ddot / "
    "check widecheck / breve / acute / grave / underline / mathring"
)
LABELS = {"*": "star", r"\star": "Star", r"\prime": "prime", r"\dagger": "dagger", "+": "plus"}
LABELS |= {"-": "minus", r"\circ": "circ", r"\infty": "infty", r"\perp": "perp"}
GREEK = (
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda "
    "mu nu xi pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta "
    "Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell hbar imath jmath"
).split()
_GLYPHS = dict(
    zip(
        "εϵφϕϑϱςℓλΛ",
        "varepsilon epsilon varphi phi vartheta varrho varsigma ell lambda Lambda".split(),
        strict=True,
    )
)
NUMBER_SETS = {"ℕ": "N_bb", "ℤ": "Z_bb", "ℝ": "R_bb", "ℚ": "Q_bb", "𝔼": "E_bb", "ℙ": "P_bb"}
PHRASES = {
    **dict.fromkeys(("for all", "for every", "for each", "for any", "for"), r"\forall"),
    **dict.fromkeys(("there is", "there exists", "there exist", "for some"), r"\exists"),
    **dict.fromkeys(("such that", "s.t.", "with"), ":"),
    **dict.fromkeys(("otherwise", "else"), "otherwise"),
    **dict.fromkeys(("a.s.", "a.s", "almost surely"), "almost surely"),
    **dict.fromkeys(("iff", "if and only if"), r"\iff"),
    **dict.fromkeys(("independent", "mutually independent", "jointly independent"), "independent"),
    **dict.fromkeys(
        ("indep.", "independent random variables", "independent events"), "independent"
    ),
    **dict.fromkeys(("converges", "convergent", "exists"), "converges"),
    **dict.fromkeys(("diverges", "divergent", "does not exist"), "diverges"),
    **dict.fromkeys(("as", "for large", "for all large", "for large enough"), "as"),
    **dict.fromkeys(("for sufficiently large", "for all sufficiently large"), "as"),
    **dict.fromkeys(("with probability 1", "with probability one", "w.p. 1"), "almost surely"),
    "independent of": r"\perp",
    **{
        phrase: phrase
        for phrase in ("pairwise independent", "even", "odd", "if", "then", "integrable")
    },
    **{word: rf"\l{word}" for word in ("and", "or", "not")},
    "implies": r"\implies",
    "when": "if",
}
INDEX_LETTERS = frozenset("i j k l m n ell K M N".split())
"""Letters that are integers by custom, where they index something."""
OUT_OF_REACH = frozenset(
    "det gcd lcm dim deg ker arg hom limsup liminf argmax argmin tr Tr trace rank diag erf erfc "
    "Re Im arccot arcsec arccsc sinc Corr corr".split()
)
"""Names with a fixed meaning that the notation lacks. As unknown functions they would mislead."""
ADVICE = {
    "i.i.d.": r"the notation has no laws; write \text{ independent}, and give the moments",
    r"\lg": r"\lg is base 2 to some and base 10 to others; write \log_2 or \log_{10}",
    r"\pm": r"\pm stands for two formulas; write one with + and one with -",
    r"\mp": r"\mp stands for two formulas; write one with + and one with -",
    r"\subset": r"\subset may or may not allow equality; write \subseteq",
    r"\supset": r"\supset may or may not allow equality; write \supseteq",
    r"\approx": r"\approx has no exact meaning; bound the difference, as in |a - b| \le 0.01",
    r"\dots": r"these dots have no single reading; write \sum or \prod, or a_1 + \dots + a_n",
}


@cache
def letter_name(spelling: str) -> str | None:
    """The name of a Latin or Greek letter, written as a command or as itself."""
    if spelling[0] == "\\":
        return spelling[1:] if spelling[1:] in GREEK else None
    if len(spelling) > 1 or not spelling.isalpha():
        return None
    if spelling.isascii():
        return spelling
    match unicodedata.name(spelling, "").split():
        case _ if known := _GLYPHS.get(spelling) or NUMBER_SETS.get(spelling):
            return known
        case ["GREEK", size, "LETTER", name]:
            name = name.lower() if size == "SMALL" else name.title()
            return name if name in GREEK else None
    return None
