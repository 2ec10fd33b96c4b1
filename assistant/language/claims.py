"""Sentences about the screen, turned into a Claim."""

from dataclasses import replace
from typing import cast

from assistant.core.errors import DeskhandError
from assistant.core.target import Claim, Happening, Target
from assistant.language.descriptions import HAPPENINGS, describe
from assistant.language.quoting import Quotes, is_quoted
from assistant.language.words import COLOURS, SECRET, STATES, any_of, pattern, plain

_NOT = r"(?P<not>n['’]t| not| no longer| never)?"
# A verb after "that" or "which" belongs to the subject's description.
_MAIN = r"(?<!\bthat)(?<!\bwhich)(?<!\bI)(?<!\byou)(?<!\bjust)"
_SHOWN = r"(?:visible|shown|showing|displayed|present|there|here|open|on (?:the )?(?:screen|page))"
_LIES = r"(?:sits?|lies?|stands?|appears?|comes?|stays?|remains?)(?= (?!up\b|into\b))"
_THERE_IS = pattern(rf"(?:there(?: is| are|['’]s| (?P<past>was|were)){_NOT}|(?:I|you) (?:can )?see) (?P<subject>.+)")
_SHOWS = pattern(rf"(?P<subject>.+?){_MAIN} (?:appears?|shows?(?: up)?|opens?|exists?|loads?|comes? (?:up|into view))")
_GOES = pattern(rf"(?P<subject>.+?){_MAIN} (?:disappears?|closes?|go(?:es)? away|vanish(?:es)?)")
_HAPPENED = pattern(
    rf"(?P<subject>.+?){_MAIN}(?: (?:has|have|did){_NOT})?(?: just)? "
    rf"(?P<happening>{any_of(HAPPENINGS.keys() - {'used'})}|moves?|changes?|appear|disappear)"
    r"(?: (?P<where>.+))?"
)
_HOLDS = pattern(
    rf"(?P<subject>.+?){_MAIN}(?: (?:does|(?P<did>did)){_NOT})? "
    r"(?P<verb>contain(?:s|ed)?|includes?|says?|said|reads?|shows?|showed|equals?|holds?"
    r"|has the (?:value|text)) (?P<text>.+)"
)
_IS = pattern(
    rf"(?P<subject>.+?){_MAIN} (?:is|are|becomes?|{_LIES}|(?P<past>was|were|sat|stood)){_NOT}"
    r"(?: (?:now|still))? (?P<rest>.+)"
)
_BECAME = pattern(
    rf"(?P<subject>.+?){_MAIN}(?: (?:has|have){_NOT})?(?: just)? (?:become|became|got|(?:been|was just)) (?P<state>.+)"
)
# Words that only repeat the tense.
_THEN = pattern(
    r" (?:currently|previously|formerly|originally|a (?:moment|second|while) ago|at the moment|just now|right now"
    r"|(?P<used>used to be))\b"
)
_STATES = STATES | {"on": "checked", "off": "unchecked", "turned on": "checked", "turned off": "unchecked"}
_PRESENT_TENSE = {"move": "moved", "change": "changed", "appear": "appeared", "disappear": "disappeared"}


def claim(masked: str, quotes: Quotes) -> Claim:
    """A description alone claims that the thing shows."""
    said = _claim(masked, quotes)
    if said.text and SECRET.search(said.subject.label):
        raise DeskhandError("Deskhand does not read or compare passwords.")
    return said


def _claim(masked: str, quotes: Quotes) -> Claim:
    def about(subject: str, negated: bool = False, past: bool = False) -> Claim:
        if none := pattern("no (.+)").fullmatch(subject):
            subject, negated = "the " + none[1], not negated
        return Claim(describe(subject, quotes), negated=negated, past=past)

    masked = _THEN.sub(lambda word: " was" * bool(word["used"]), masked)
    if (match := _BECAME.fullmatch(masked)) and plain(match["state"]) in _STATES:
        quality = Target(states=(_STATES[plain(match["state"])],), happening="changed")
        return replace(about(match["subject"], bool(match["not"])), quality=quality)
    if match := _THERE_IS.fullmatch(masked):
        subject = pattern(f" {_SHOWN}$").sub("", match["subject"])
        return about(subject, bool(match["not"]), bool(match["past"]))
    if match := _IS.fullmatch(masked):
        return _predicated(about(match["subject"], bool(match["not"]), bool(match["past"])), match["rest"], quotes)
    if match := _SHOWS.fullmatch(masked):
        return about(match["subject"])
    if match := _GOES.fullmatch(masked):
        return about(match["subject"], negated=True)
    if match := _HAPPENED.fullmatch(masked):
        word = plain(match["happening"])
        happening = cast(Happening, HAPPENINGS.get(word) or _PRESENT_TENSE[word.rstrip("s")])
        where = describe(f"the one {match['where']}", quotes) if match["where"] else Target()
        if not where.label:
            quality = replace(where, happening=happening, literal=())
            return replace(about(match["subject"], bool(match["not"])), quality=quality)
    if match := _HOLDS.fullmatch(masked):
        verb = plain(match["verb"])
        said = about(match["subject"], bool(match["not"]), bool(match["did"]) or verb.endswith(("ed", "said")))
        return replace(said, text=quotes.text(match["text"]), partly=not verb.startswith(("equal", "has")))
    return about(masked)


def _predicated(said: Claim, rest: str, quotes: Quotes) -> Claim:
    rest = pattern(r"^(?:located|placed|positioned) ").sub("", rest)
    rest = pattern(" (?:before|earlier|now|any more|anymore)$").sub("", rest)
    words = plain(rest)
    if pattern(_SHOWN).fullmatch(words):
        return said
    if words == "gone" and any(relation.past for relation in said.subject.relations):
        return replace(said, quality=Target(happening="disappeared"))
    if words in ("gone", "hidden", "closed", "missing", "absent"):
        return replace(said, negated=not said.negated)
    if words in _STATES:
        return replace(said, quality=Target(states=(_STATES[words],)))
    if words in COLOURS:
        return replace(said, quality=Target(colour=COLOURS[words]))
    if said.past and (done := words.removeprefix("just ")) in HAPPENINGS:
        return replace(said, past=False, quality=Target(happening=cast(Happening, HAPPENINGS[done])))
    placed = describe(f"the one {rest}", quotes)
    if not is_quoted(rest) and not placed.label and (placed.relations or placed.place):
        return replace(said, quality=replace(placed, literal=()))
    return replace(said, text=quotes.text(pattern("^(?:set|equal) to ").sub("", rest)))
