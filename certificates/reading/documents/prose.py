"""What the words before a formula say of it: that it is assumed, defined, or still to be shown."""

import re

_CUES = re.compile(
    r"\b(?:(?P<aim>show|prove|claim|suffices|want|need|whether|verify|check|not|unless|cannot"
    r"|contradict\w*|conjecture)"
    r"|(?P<definition>defin\w+|denot\w+|set|put|write|choose|take|given by)"
    r"|(?P<assumption>let|suppose|assume|assuming|such that|satisfying|fix|given|consider|where"
    r"|with|provided|solve|solving|setting|subject to|condition|constraint|require)"
    r"|(?P<case>if|when|whenever|case|otherwise)"
    r"|(?P<range>for)"
    r"|(?P<assertion>then|have|holds?|get|obtain|hence|thus|so|therefore|gives|yields|follows"
    r"|implies|since|because|recall|satisfies|by|as))\b"
)
_SENTENCE_END = re.compile(r"(?<![. ]\w)\.(?: |$)|\\par|\\item")
_SYMMETRIC = re.compile(r"\b(symmetric|positive[- ](semi-?)?definite|covariance matri|psd\b)")
_MODULAR = re.compile(
    r"\b(mod(ulo)?\b|characteristic \$?(\d|two|p\b)|finite field|gf ?\()|\\[pb]?mod\b"
    r"|\\mathbb ?\{? ?(f\}? ?_|z\}? ?(_ ?\{?[\dpqnm]|/))"
)
_QUALIFIES = re.compile(
    r"[ ,]*(where|with|whenever|provided( that)?|if|when|since|as|because|and"
    r"|(which holds |valid )?for( all| any| every| each)?)?( the)?[ ,]*"
)
_REASON = re.compile(
    r"[ ,]*(where |and )?(in )?(the (last|first|second|final) (step|line|(in)?equality),? )?"
    r"(we |we have |by |on |upon |after )?"
    r"(us(e|es|ed|ing)|choosing|chose|taking|took|setting|set|follows from|holds (since|because))"
    r"( the fact)?( that)?"
)


def continued(sentence: str, prose: str) -> str:
    """The sentence that is under way after this prose."""
    return _SENTENCE_END.split(f"{sentence} $ {prose}")[-1][-400:]


def after_display(sentence: str) -> str:
    """What was said before one display is said of the next only if no other word comes between."""
    return f"{sentence} ¶"


def ended(prose: str) -> int:
    """How many sentences end here. A new paragraph or case counts for several."""
    turns = prose.count(r"\par") + len(re.findall(r"\b(otherwise|else|next|now)\b", prose))
    return len(_SENTENCE_END.findall(prose)) + 2 * turns


def cue(sentence: str, is_display: bool) -> str:
    """`aim`, `definition`, `assumption`, `case` or `assertion`, by the last word that tells."""
    earlier, _, since = sentence.rpartition("¶")
    if earlier and not re.fullmatch(r"([ $,]|and|or|as well as)*", since):
        sentence = since
    found = list(_CUES.finditer(sentence))
    if any(one.lastgroup == "aim" for one in found[-2:]):
        return "aim"
    for one in reversed(found):
        rest = sentence[one.end() :]
        # In "for all x > 0, f(x) < 1" and "if x > 0, f(x) < 1", the comma ends what is supposed.
        is_over = "$" in rest and (is_display or rest.rstrip().endswith(","))
        if one.lastgroup in ("range", "case") and is_over:
            return "assertion"
        if one[0] in ("with", "given", "where") and rest.rstrip().endswith(",") and is_display:
            return "assertion"
        if one.lastgroup == "range":
            return "assertion" if is_display else "case"
        return one.lastgroup or "assertion"
    return "assertion"


def calls_symmetric(before: str, after: str) -> bool:
    """Whether these words say that the matrix between them is symmetric."""
    following = re.match(r" ?,? ?(is|be|are|denotes?)\b[^.,;$]*", after)
    preceding = re.search(r"[^.,;]{0,50}$", before)
    words = following[0] if following else preceding[0] if preceding else ""
    return bool(_SYMMETRIC.search(words)) and not re.search(r"\b(not|non|skew|anti)", words)


def disowns(after: str) -> bool:
    """Whether the words after a display say that it is false."""
    return bool(
        re.match(r"[^.$]{0,50}\b(contradict|absurd|impossible|false|wrong|nonsense)", after)
    )


def asks(after: str) -> bool:
    """Whether the formula before these words is only a question."""
    return bool(re.match(r"[^.$]{0,50}\?", after))


def is_modular(words: str) -> bool:
    """Whether these words or formulas speak of arithmetic in which 1 + 1 may be 0."""
    return bool(_MODULAR.search(words))


def qualifies(before: str, after: str, has_stop: bool) -> bool:
    """Whether a formula between these words, which follow a display, is a condition of it.
    One that opens a sentence, as in "Taking $x = 1$, we get", is about what comes next."""
    if has_stop and not re.fullmatch(r"[ ,]*(where|with|since|as|because|and)?( the)?", before):
        return False
    is_last = re.match(r"$|\.|\\|,? ?(and|in the)\b", after)
    return bool(_QUALIFIES.fullmatch(before) or (_REASON.fullmatch(before) and is_last))
