"""How well words that were said fit words that are shown, by spelling and sound."""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from rapidfuzz.distance import OSA

EXACT = 1.0
SAME_WORDS = 0.96
SEGMENT = 0.93
ALIKE = 0.88
MISSPELT = 0.86
PARTIAL = 0.62

Words = tuple[str, ...]
IsWord = Callable[[str], bool]

_VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
_NEGATIONS = frozenset(_VOCABULARY["negations"])
_NEUTRAL = frozenset(_VOCABULARY["neutral"])
_SEGMENTS = re.compile(r"\s+[-–—|·]\s+|\s*[()\[\]\t\n]\s*|[:,.] |\s{2,}|\s(?=(?:Ctrl|Alt|Shift)\+)")
_SOUNDS = [
    ("^kn", "n"), ("^wr", "r"), ("^wh", "w"), ("ph", "f"), ("ck|c(?![eihy])|q", "k"), ("c(?=[eiy])|z", "s"),
    ("ight", "ite"), ("ai([^aeiour])$", r"a\1e"), ("oa([^aeiou])$", r"o\1e"), ("ea|ie", "ee"), ("ign$", "ine"),
    (r"([^aeiou])\1", r"\1"),
]  # fmt: skip


@lru_cache(maxsize=20_000)
def words(label: str) -> Words:
    """Lower case, without accents or punctuation; a label that is all signs keeps them."""
    text = "".join(c for c in unicodedata.normalize("NFKD", label.casefold()) if not unicodedata.combining(c))
    text = text.replace("’", "'").replace(" & ", " and ")
    found = re.findall(r"(?<!\w)[-+](?=\d)\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)+|[^\W_]+(?:'\w+)?(?:[+#]+(?!\w))?", text)
    return tuple(found or text.split())


@cache
def _groups(kind: str) -> dict[str, set[int]]:
    found: dict[str, set[int]] = {}
    for n, group in enumerate(_VOCABULARY[kind]):
        for member in group.split(", "):
            found.setdefault("".join(words(member)), set()).add(n)
    return found


def _grouped(kind: str, one: str, other: str) -> bool:
    groups = _groups(kind)
    return one in groups and other in groups and not groups[one].isdisjoint(groups[other])


def _has_digit(word: str) -> bool:
    return any(map(str.isdigit, word))


def opposed(said: Words, shown: Words) -> bool:
    """Whether the two are near opposites, however alike they look."""
    ours, theirs = set(said) - set(shown), set(shown) - set(said)
    if ours | theirs != {*said, *shown} and bool(ours & _NEGATIONS) != bool(theirs & _NEGATIONS):
        return True
    if any(map(_has_digit, ours)) and any(map(_has_digit, theirs)):
        return True  # Row 7 is not row 17.
    return any(
        _grouped("opposed", a, b) or (re.fullmatch("un|de|dis|non", long.removesuffix(short)) and long.endswith(short))
        for a in ours
        for b in theirs
        for short, long in [sorted((a, b), key=len)]
    )


def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = re.sub(letters, sound, word)
    return word


def _slip(said: str, shown: str, is_word: IsWord) -> bool:
    """Whether one is the other mistyped, misheard or misread. Two real words are two words: "Edit", "Exit"."""
    if re.findall(r"\d+", said) != re.findall(r"\d+", shown) or min(len(said), len(shown)) < 3:
        return False
    if OSA.distance(said, shown, score_cutoff=3) > 3:
        return False
    if said.removesuffix("s") == shown.removesuffix("s") or _sound(said) == _sound(shown):
        return True
    near = OSA.distance(said, shown) <= (1 if len(shown) < 8 else 2) and len(shown) > 3
    return near and not (is_word(said) and is_word(shown))


def run_in(part: Words, whole: Words) -> int | None:
    """Where the words stand in a row among the others."""
    return next((n for n in range(len(whole) - len(part) + 1) if whole[n : n + len(part)] == part), None)


def fit(said_label: str, shown_label: str, is_word: IsWord | None = None) -> float:
    """From 0 to 1. Slips are looked for only when a dictionary is given."""
    said, shown = words(said_label), words(shown_label)
    if not said or not shown:
        return 0.0
    if said == shown:
        signs = [re.sub(r"[\w\s]", "", label) for label in (said_label, shown_label)]
        return EXACT if len("".join(said)) > 2 or signs[0].strip(".:…") == signs[1].strip(".:…") else ALIKE
    joined, other = "".join(said), "".join(shown)
    if (joined == other and not joined.isdigit()) or _grouped("keys", joined, other):
        return SAME_WORDS
    if opposed(said, shown) and not _grouped("alike", joined, other):
        return 0.0
    core, shown_core = (tuple(w for w in ws if w not in _NEUTRAL) or ws for ws in (said, shown))
    if core == shown_core:
        return SEGMENT
    within = said[0] in shown and run_in(said, shown) is not None
    if within and any(words(segment) == said for segment in _SEGMENTS.split(shown_label)):
        return SEGMENT
    if _grouped("alike", joined, other) or _grouped("alike", "".join(core), "".join(shown_core)):
        return ALIKE
    if is_word and len(said) == len(shown):
        differing = [(a, b) for a, b in zip(said, shown, strict=True) if a != b]
        if len(differing) <= 1 + len(said) // 3 and all(_slip(a, b, is_word) for a, b in differing):
            return MISSPELT
    if within or set(core) <= set(shown):
        return PARTIAL + 0.2 * min(1, len(core) / len(shown_core))
    return 0.0
