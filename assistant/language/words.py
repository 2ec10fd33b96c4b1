"""The everyday words for numbers, roles, states, colours and places."""

import re
from collections.abc import Iterable, Mapping
from functools import cache


def meanings(table: Mapping[str, str]) -> dict[str, str]:
    """From {meaning: "word, word"} to {word: meaning}; a meaning also stands for itself."""
    return {word: key for key, words in table.items() for word in [key, *words.split(", ")] if word}


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, the longest first."""
    return "(?:" + "|".join(re.escape(word).replace("\\ ", " ") for word in sorted(words, key=len)[::-1]) + ")"


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compile with any letter case, and with a space standing for any white space."""
    return re.compile(source.replace(" ", r"\s++"), re.IGNORECASE | re.DOTALL)


def plain(words: str) -> str:
    return " ".join(words.lower().split())


_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_ORDER = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
NUMBERS = {word: n for n, word in enumerate(f"{_COUNTING} seventeen eighteen nineteen twenty".split())}
NUMBERS |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
NUMBER = rf"(?:\d{{1,9}}|{any_of(NUMBERS)})"
ORDINALS = {word: n for n, word in enumerate(_ORDER.split(), 1)}
ORDINAL = rf"(?:[1-9]\d{{0,3}}(?:st|nd|rd|th)|{any_of(ORDINALS)})"


def number(word: str) -> int:
    """The value of a NUMBER or an ORDINAL."""
    word = word.lower()
    return int(word.rstrip("stndrh")) if word[0].isdigit() else (NUMBERS | ORDINALS)[word]


ROLES = meanings(
    {
        "button": "push button, toggle button, key",
        "link": "hyperlink",
        "field": "text field, text box, textbox, input, input field, input box, entry, text area, textarea, display",
        "box": "",
        "check box": "checkbox, tick box, tickbox, check-box",
        "radio button": "radio, radio option",
        "switch": "toggle, switch button, toggle switch",
        "dropdown": "drop down, drop-down, combo box, combobox, dropdown list, drop-down list, drop down list, "
        "dropdown menu, drop-down menu, drop down menu, selector, picker",
        "list": "list box, listbox, tree",
        "slider": "",
        "spin box": "spinbox, spinner, spin button, number field",
        "tab": "",
        "menu": "submenu",
        "menu item": "menu entry, menu option",
        "menu bar": "menubar",
        "item": "list item, folder, file",
        "option": "choice, control, element",
        "cell": "",
        "row": "",
        "column": "column header",
        "table": "",
        "icon": "symbol, logo, glyph, icon button, emoji",
        "image": "picture, photo, pic, thumbnail",
        "text": "label, word, heading, header, message",
        "dialog": "dialog box, dialogue, pop-up, popup, pop up, alert",
        "window": "",
        "group": "section, panel, pane, area, form, card, block, sidebar",
        "toolbar": "tool bar",
        "status bar": "statusbar",
        "document": "",
    }
)
STATES = meanings(
    {
        "checked": "ticked",
        "unchecked": "unticked",
        "selected": "highlighted, current, active",
        "unselected": "",
        "enabled": "clickable",
        "disabled": "greyed out, grayed out, greyed-out, grayed-out, dimmed",
        "focused": "focussed",
        "expanded": "",
        "collapsed": "",
        "empty": "blank",
    }
)
COLOURS = meanings(
    dict.fromkeys(["red", "orange", "yellow", "green", "blue", "brown", "black", "white"], "")
    | {"grey": "gray, silver", "purple": "violet", "pink": "magenta", "cyan": "teal, turquoise"}
)
SIDES = meanings({"top": "upper", "bottom": "lower", "left": "", "right": ""})
SWITCHED = meanings({"on": "true, yes, checked, ticked, enabled", "off": "false, no, unchecked, unticked, disabled"})
SECRET = pattern(r"\b(?:pass(?:word|phrase|code|wd)s?|pin|secret|cvv|cvc)\b")
