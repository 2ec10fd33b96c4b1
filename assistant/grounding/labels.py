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
_ARTICLES = {"the", "this", "my", "your"}
_EXTENSION = re.compile(r"(?<=\w)\.[a-z]\w{1,3}$")
_SPOKEN = frozenset(_VOCABULARY["spoken"])
_SEGMENTS = re.compile(
    r"\s+[-–—|·]\s+|\s*[()\[\]\t\n]\s*|[:,.] |\s{2,}|\s(?=(?:Ctrl|Alt|Shift)\+)"
    r"| for (?=.*(?:\.\.\.|…)$)"
)
_SOUNDS = [
    ("^kn", "n"), ("^wr", "r"), ("^wh", "w"), ("ph", "f"), ("ck|c(?![eihy])|q", "k"), ("c(?=[eiy])|z", "s"),
    ("ight", "ite"), ("ai([^aeiour])$", r"a\1e"), ("oa([^aeiou])$", r"o\1e"), ("ea|ie", "ee"), ("ign$", "ine"),
    (r"([^aeiou])\1", r"\1"),
]  # fmt: skip


@lru_cache(maxsize=20_000)
def words(label: str) -> Words:
    """Lower case, without accents or punctuation; a label that is all signs keeps them."""
    text = "".join(c for c in unicodedata.normalize("NFD", label.casefold()) if not unicodedata.combining(c))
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


def deed_and_thing(said: Words) -> tuple[str, Words]:
    """Split "delete the backup" in two. In "go to the backup" the verb names no control, and the deed is empty."""
    pointing = next((verb for verb in map(words, _VOCABULARY["pointing"]) if said[: len(verb)] == verb), None)
    thing = tuple(word for word in said[len(pointing) if pointing else 1 :] if word not in _NEUTRAL | {"a", "an"})
    return "" if pointing else "".join(said[:1]), thing


@lru_cache(maxsize=20_000)
def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = re.sub(letters, sound, word)
    return word


def _skeleton(word: str) -> str:
    """The consonants that are heard."""
    sounds = _sound(word).translate(str.maketrans("dbvg", "tpfk"))
    return re.sub(r"(.)\1+", r"\1", sounds[:1] + re.sub(r"[aeiouyhw]", "", sounds[1:]))


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    base = re.sub(r"(?<=\w{3})(?:ies|ied|ing|ed|er|es|s|e|y)$", "", word.replace("our", "or").replace("ise", "ize"))
    return re.sub(r"(.)\1$", r"\1", base)


def _slip(said: str, shown: str, is_word: IsWord, misread: bool) -> bool:
    """Whether the word was mistyped, misheard or misread. A real word is itself: "Edit" is not "Exit"."""
    if re.findall(r"\d+", said) != re.findall(r"\d+", shown) or min(len(said), len(shown)) < 3:
        return False
    distance = OSA.distance(said, shown, score_cutoff=4)
    if distance > 4:
        return False
    if _sound(said) == _sound(shown):
        return True
    known, shown_known = (any(map(is_word, (w, w.removesuffix("s"), w.removesuffix("es")))) for w in (said, shown))
    if known and (shown_known or not misread):
        return False
    heard = not known and len(_skeleton(said)) > 1 and _skeleton(said) == _skeleton(shown)
    return len(shown) > 3 and (heard or distance <= (1 if len(shown) < 8 or known else 2))


def _same_sense(said: str, shown: str) -> bool:
    forms = [(word, word.removesuffix("s")) for word in (said, shown)]
    return stem(said) == stem(shown) or any(_grouped("alike", a, b) for a in forms[0] for b in forms[1])


def run_in(part: Words, whole: Words) -> int | None:
    """Where the words stand in a row among the others."""
    return next((n for n in range(len(whole) - len(part) + 1) if whole[n : n + len(part)] == part), None)


def _core(label: Words, spoken: bool) -> Words:
    dropped = _NEUTRAL | (_SPOKEN if spoken and label[0] != "sign" else set())
    return tuple(word for word in label if word not in dropped) or label


def fit(said_label: str, shown_label: str, is_word: IsWord | None = None, *, misread: bool = False) -> float:
    """From 0 to 1. Slips are looked for only when a dictionary is given; `misread` says that OCR read the label."""
    said, shown = words(said_label), words(shown_label)
    if not said or not shown:
        return 0.0
    if said == shown:
        signs = [re.sub(r"[\w\s]", "", label) for label in (said_label, shown_label)]
        return EXACT if len("".join(said)) > 2 or signs[0].strip(".:…") == signs[1].strip(".:…") else ALIKE
    joined, other = "".join(said), "".join(shown)
    if (joined == other and not joined.isdigit()) or _grouped("keys", joined, other):
        return SAME_WORDS
    core, shown_core = _core(said, spoken=True), _core(shown, spoken=False)
    within = said[0] in shown and run_in(said, shown) is not None
    segments = _SEGMENTS.split(_EXTENSION.sub("", shown_label)) if core[0] in shown else ()
    # "Delete this page" is "Delete", but it is not "Delete item".
    wordier = {*said} - _ARTICLES <= {*shown} or {*shown} - _ARTICLES <= {*said}
    if (
        (core == shown_core and wordier)
        or _grouped("keys", "".join(core), other)
        or any(words(s) in (said, core) for s in segments)
    ):
        found = SEGMENT
    elif _grouped("alike", joined, other) or (
        core != shown_core and _grouped("alike", "".join(core), "".join(shown_core))
    ):
        return ALIKE
    elif not is_word:
        found = PARTIAL if within else 0.0
    elif core != shown_core and len(core) == len(shown_core) and all(map(_same_sense, core, shown_core)):
        found = ALIKE
    elif len(said) == len(shown) and _slipped(said, shown, is_word, misread):
        found = MISSPELT
    else:
        found = PARTIAL if within or {*map(stem, core)} <= {*map(stem, shown)} else 0.0
    if found == PARTIAL:
        found += 0.17 * min(1, len(core) / len(shown_core))
    return 0.0 if found and opposed(said, shown) else found


def _slipped(said: Words, shown: Words, is_word: IsWord, misread: bool) -> bool:
    differing = [(a, b) for a, b in zip(said, shown, strict=True) if a != b]
    return len(differing) <= 1 + len(said) // 3 and all(_slip(*pair, is_word, misread) for pair in differing)
