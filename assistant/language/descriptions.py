"""Words that point at an element, turned into a Target."""

import re
from dataclasses import replace
from typing import cast

from assistant.core.target import IT, Happening, Relation, RelationKind, Side, Target
from assistant.language.quoting import QUOTED, Quotes, is_quoted
from assistant.language.words import COLOURS, ORDINAL, ROLES, SIDES, STATES, any_of, meanings, number, pattern, plain

_MOST_WORDS = 40
_ARTICLE = r"(?:the|a|an|that|this|my)"
_ROLE = any_of(ROLES)
_SIDE = any_of(SIDES)
_WHICH = (
    r"(?:,? (?:that|which) (?:is|are|sits|(?P<past>was|were|used to be))(?: (?:present|located|shown|previously))?"
    r"|,? and)?"
)
_BESIDE = r"(?:(?:to|on|at) (?:the )?)?(?:immediate )?{0}(?:(?: |-)hand)?(?: side)? (?:of|to)"
_RELATIONS: dict[RelationKind, str] = {
    "left of": _BESIDE.format("left") + "|before",
    "right of": _BESIDE.format("right") + "|after",
    "above": "above|over|on top of",
    "below": "below|under|underneath|beneath",
    "next to": "next to|besides?|near|close to|adjacent to|for",
    "between": "(?:in )?between",
    "row of": "(?:in|on) the (?:same )?(?:row|line) (?:of|as|for|with)",
    "column of": "in the (?:same )?column (?:of|as|for|with)",
    "in": "in|inside(?: of)?|within|on|from|of",
}
_JUST = r"(?<!top\s)(?<!bottom\s)(?<!the\s)right"
_RELATION = pattern(
    rf"{_WHICH} (?:(?:just|directly|immediately|{_JUST}(?= (?:above|below|under|next))) )?"
    rf"(?:{'|'.join(f'(?P<r{n}>{words})' for n, words in enumerate(_RELATIONS.values()))})(?= )"
)
_PLACE = rf"(?P<place>(?:{_SIDE}|middle|cent(?:re|er))(?:(?: |-){_SIDE})?)(?:(?: |-)hand)?(?: (?:corner|side|edge))?"
_SURFACE = r"(?:the|this) (?:web )?(?:page|screen|window)"
HAPPENINGS = meanings(
    {
        "appeared": "opened, popped up, came up, showed up",
        "disappeared": "closed, went away, vanished",
        "moved": "",
        "changed": "",
        "clicked": "pressed, clicked on",
        "typed": "typed in, typed into, filled in, edited, wrote in",
        "used": "",
    }
)
_TAILS = (
    pattern(rf"(?: (?:on|of|in) {_SURFACE})$"),
    pattern(rf"{_WHICH} (?:at|in|on) (?:the )?(?:very |far )?{_PLACE}$"),
    pattern(rf" from (?:the )?(?P<counted>{_SIDE})(?: side)?$"),
    pattern(
        rf" (?:(?:that|which)(?: I| you| we)?|I|you|we)(?: (?:has|have|had|was))?(?: (?:just|last))? "
        rf"(?P<happening>{any_of(HAPPENINGS)})(?: (?:before|earlier|last|just now|a moment ago))?$"
    ),
    pattern(rf" (?:that|which) is (?:(?P<state>{any_of(STATES)})|(?P<colour>{any_of(COLOURS)}))$"),
)
_ADJECTIVE = pattern(
    rf"(?:(?P<back>{ORDINAL})(?: |-)(?:(?:to|from)(?: |-))?last|(?P<ordinal>{ORDINAL})|(?P<last>last|final)"
    rf"|(?P<most>{_SIDE})(?: |-)?most|{_PLACE}|(?P<state>{any_of(STATES)})"
    rf"|(?P<colour>{any_of(COLOURS)})(?: colou?r(?:ed)?)?)(?: |$)"
)
_CALLED = r"(?:called|named|labell?ed|titled|marked|saying|(?:that|which) (?:says|reads)|with (?:the )?(?:text|label))"
_NOUNS = (
    pattern(rf"(?P<role>{_ROLE}|one) {_CALLED} (?P<label>.+)"),
    pattern(rf"(?P<role>{_ROLE}|one)"),
    pattern(rf"(?P<role>{_ROLE}) (?:with|showing) (?:{_ARTICLE} )?(?P<label>.+?)(?: (?:icon|symbol))?"),
    pattern(rf"(?P<label>.+?) (?P<role>{_ROLE})"),
    pattern(rf"(?P<role>{_ROLE}) (?P<label>{QUOTED})"),
    pattern(r"(?P<role>cell|text|button|link|word) (?P<label>.+)"),
)
_LEADING_ARTICLE = pattern(rf"{_ARTICLE} (?=\S)")
_POSSESSIVE = pattern(rf"(?P<owner>\w+(?: \w+)?)['’]s (?P<thing>.*\b{_ROLE})")
_PRONOUN = pattern(r"(?:it|that|this|that one|this one|there|the same(?: one)?)(?: again)?")
_PREPOSITION = pattern(r"(?:in|on|of|to|for|with|at|from)\b")


def describe(masked: str, quotes: Quotes) -> Target:
    """Any words describe something: those that are no part of the grammar are its label."""
    masked = masked.strip()
    if _PRONOUN.fullmatch(masked):
        return IT
    whole = Target(quotes.text(masked))
    if is_quoted(masked) or len(masked.split()) > _MOST_WORDS:
        return whole
    if (owned := _POSSESSIVE.fullmatch(masked)) and plain(owned["owner"]) not in ("it", "let", "what", "that"):
        thing = describe(owned["thing"], quotes)
        beside = Relation("next to", (describe(owned["owner"], quotes),))
        plainly = [Target(label, role) for label, role in _labels(masked) if not re.search(QUOTED, label)]
        return replace(thing, relations=(*thing.relations, beside), literal=(whole, *plainly))
    masked, qualities = _strip_tails(masked, Target())
    head, relations, readings = _split(masked, quotes)
    head, qualities = _strip_tails(head, qualities)
    target = _noun_phrase(head, replace(qualities, relations=relations), quotes)
    wider = [replace(qualities, label=label, role=role, relations=rest) for label, role, rest in readings]
    longer = (t for t in [whole, *wider] if len(t.label) > len(target.label) and not re.search(QUOTED, t.label))
    return replace(target, literal=tuple(dict.fromkeys(longer)))


def _strip_tails(masked: str, target: Target) -> tuple[str, Target]:
    """Take "at the top", "from the left" and "that just opened" off the end."""
    while match := next(filter(None, (tail.search(masked) for tail in _TAILS)), None):
        masked, target = masked[: match.start()], _qualified(target, match)
    return masked, target


def _qualified(target: Target, match: re.Match[str]) -> Target:
    for part, words in match.groupdict().items():
        match part, plain(words or ""):
            case _, "":
                pass
            case "place", place:
                sides = sorted(
                    (SIDES[w] for w in re.findall(_SIDE, place)), key=["top", "bottom", "left", "right"].index
                )
                target = replace(target, place=" ".join(sides) or "centre")
            case "counted", side:
                target = replace(target, counted_from=cast(Side, SIDES[side]))
            case "most", side:
                target = replace(target, ordinal=target.ordinal or 1, counted_from=cast(Side, SIDES[side]))
            case "ordinal", word:
                target = replace(target, ordinal=number(word))
            case "back", word:
                target = replace(target, ordinal=-number(word))
            case "last", _:
                target = replace(target, ordinal=-1)
            case "state", word:
                target = replace(target, states=tuple(sorted({*target.states, STATES[word]})))
            case "colour", word:
                target = replace(target, colour=COLOURS[word])
            case "happening", word:
                target = replace(target, happening=cast(Happening, HAPPENINGS[word]))
    return target


def _is_anchor(words: str) -> bool:
    """In "the Sign in button", "in button" is no relation."""
    capitalised = words[:1].isupper() and not words.isupper()
    return bool(words) and (capitalised or (plain(words) not in ROLES and not _PREPOSITION.match(words)))


def _is_prose(before: str, preposition: str, after: str) -> bool:
    """Small words in the middle of a label, as in "Pets on board" and "Terms of use"."""
    if preposition in ("in", "on") and pattern(r"\b(?:I|you|we)(?: \w+)? (?:typed|filled|wrote|clicked)$").search(
        before
    ):
        return True
    names_a_thing = _LEADING_ARTICLE.match(after) or not after[0].islower() or _NOUNS[3].fullmatch(after)
    described = pattern(rf"(?:\b{_ROLE}|{QUOTED})$").search(before)
    return preposition in ("on", "of", "for", "from", "over") and not names_a_thing and not described


def _split(
    masked: str, quotes: Quotes
) -> tuple[str, tuple[Relation, ...], list[tuple[str, str, tuple[Relation, ...]]]]:
    """The head, its relations, and each way of reading some of the relations as part of the label instead."""
    marks = [m for m in _RELATION.finditer(masked) if m.start() and _is_anchor(masked[m.end() :].strip())]
    marks = [m for m in marks if not _LEADING_ARTICLE.fullmatch(masked[: m.start()] + " ")]
    marks = [m for m in marks if not _is_prose(masked[: m.start()], plain(m[0]), masked[m.end() :].strip())]
    ends = [*(m.start() for m in marks[1:]), None]
    # "from the left" and "in the top corner" qualify the head, and name no anchor.
    marks = [m for m, end in zip(marks, ends, strict=False) if _strip_tails(masked[m.start() : end], Target())[0]]
    relations: list[Relation] = []
    cuts: list[int] = []
    while marks:
        mark = marks.pop(0)
        kind = next(kind for n, kind in enumerate(_RELATIONS) if mark[f"r{n}"])

        def words(mark: re.Match[str] = mark) -> str:
            return masked[mark.end() : marks[0].start() if marks else None].strip()

        # A relation that follows a nameless anchor is about that anchor: "left of the field below Name".
        while marks and not plain(marks[0][0]).startswith("and ") and not describe(words(), quotes).label:
            marks.pop(0)
        parts = pattern(" and ").split(words(), maxsplit=1) if kind == "between" else [words()]
        if kind == "between" and len(parts) < 2:
            continue
        relations.append(Relation(kind, tuple(describe(part, quotes) for part in parts), bool(mark["past"])))
        cuts.append(mark.start())
    readings = [
        (label, role, tuple(relations[n:]))
        for n, cut in reversed(list(enumerate([*cuts, len(masked)])))
        for label, role in _labels(masked[:cut])
    ]
    return masked[: cuts[0]] if cuts else masked, tuple(relations), readings


def _labels(words: str) -> list[tuple[str, str]]:
    bare = words[article.end() :] if (article := _LEADING_ARTICLE.match(words)) else words
    noun = _NOUNS[3].fullmatch(bare)
    return [(bare, ""), *([(noun["label"], ROLES[plain(noun["role"])])] if noun else [])]


def _noun_phrase(words: str, target: Target, quotes: Quotes) -> Target:
    article = _LEADING_ARTICLE.match(words)
    words = words[article.end() :] if article else words

    def is_grammar(word: str) -> bool:
        """A capital marks a word as part of a label: "Last Name", "New Tab"."""
        return not word[0].isupper() or words.isupper()

    rest, qualified = words, target
    while (adjective := _ADJECTIVE.match(rest)) and is_grammar(rest):
        rest, qualified = rest[adjective.end() :], _qualified(qualified, adjective)
    if not rest:
        return replace(target, label=quotes.text(words))
    for noun in filter(None, (form.fullmatch(rest) for form in _NOUNS)):
        label = noun.groupdict().get("label")
        if label and plain(label).endswith((" a", " an", " the")):
            continue  # "Insert an image" is a label.
        if is_grammar(noun["role"]) or (article and label):
            return replace(qualified, label=quotes.text(label or ""), role=ROLES.get(plain(noun["role"]), ""))
    if qualified.place != target.place and not is_quoted(rest):
        return replace(target, label=quotes.text(words))
    return replace(qualified, label=quotes.text(rest))
