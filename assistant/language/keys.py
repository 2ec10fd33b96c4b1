"""Keys and chords as people say them."""

import re

from assistant.core.steps import Chord
from assistant.language.words import NUMBERS, any_of, meanings, pattern, plain

MODIFIERS = meanings(
    {"ctrl": "control, ctl, command, cmd", "shift": "", "alt": "option", "super": "win, windows, meta"}
)
MODIFIER = any_of(MODIFIERS)
_ARROWS = {way: f"{way} arrow, arrow {way}, cursor {way}" for way in ("up", "down", "left", "right")}
_NAMED = meanings(
    {
        "enter": "return",
        "tab": "",
        "escape": "esc",
        "space": "space bar, spacebar",
        "backspace": "back space",
        "delete": "del",
        "insert": "",
        "home": "",
        "end": "",
        "pageup": "page up, pgup",
        "pagedown": "page down, pgdn",
        "menu": "context menu",
        "printscreen": "print screen",
        "capslock": "caps lock",
    }
    | _ARROWS
    | {f"f{n}": f"f {n}" for n in range(1, 25)}
)
SIGNS = meanings(
    {
        "+": "plus",
        "-": "minus, dash, hyphen",
        "=": "equals, equal",
        ".": "period, dot, full stop, point",
        ",": "comma",
        "/": "slash",
        "\\": "backslash",
        ";": "semicolon",
        "*": "asterisk",
        '"': "quote",
        "'": "apostrophe",
    }
) | {word: str(n) for word, n in NUMBERS.items() if n < 10}
_KEYS = _NAMED | SIGNS | MODIFIERS
_JOINT = r"(?:\s*[+-]\s*| plus | and | )"
_CHORD = pattern(
    rf"(?:the )?(?P<held>(?:{MODIFIER}{_JOINT})*)(?P<key>{any_of(_KEYS)}|[^\s\U000f0000-\U000ffffd])(?: keys?)?"
)
_ON_SCREEN_SIGNS = SIGNS | {"times": "×", "multiplied by": "×", "divided by": "÷", "over": "÷", "percent": "%"}
_ON_SCREEN_KEY = pattern(rf"\s*((?<![a-z]){any_of(_ON_SCREEN_SIGNS)}(?![a-z])|[\d+*/=.%()×÷−^#-]|[a-z](?![a-z]))")


def modifiers(words: str) -> tuple[str, ...]:
    """The modifiers named in these words, in one fixed order."""
    named = {MODIFIERS[word.lower()] for word in pattern(rf"\b{MODIFIER}\b").findall(words)}
    return tuple(name for name in ("ctrl", "alt", "shift", "super") if name in named)


def chord(words: str) -> Chord | None:
    match = _CHORD.fullmatch(words)
    if not match:
        return None
    key = plain(match["key"])
    return (*modifiers(match["held"]), _KEYS.get(key, key))


def spell(keys: Chord) -> str:
    names = {"+": "plus", ",": "comma", ".": "period", ";": "semicolon", '"': "quote", "'": "apostrophe"}
    return "+".join(names.get(key, key) for key in keys)


def on_screen_row(words: str) -> list[str] | None:
    """The labels in a row such as "12 x 4 =", one for each key to click."""
    labels = _ON_SCREEN_KEY.findall(words)
    if len(labels) < 2 or _ON_SCREEN_KEY.sub("", words).strip() or re.fullmatch(r"[a-zA-Z]\d+", words):
        return None
    return [_ON_SCREEN_SIGNS.get(plain(label), label) for label in labels]
