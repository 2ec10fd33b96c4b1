"""What makes a step risky: by a control's words, by their meaning, and by what is around it."""

import re
from collections.abc import Iterable

from assistant.core.screen import Element, Screen
from assistant.inference.embedder import Embedder

# What the step may do: the words that say so, and other ways in which controls put it.
_RISKS = {
    "send something": (
        r"send|submit|post|publish|reply|share|tweet|upload|invite|broadcast|transmit|dispatch|forward to",
        "send the message, deliver to recipients, make it public, notify everyone, file the report, go live",
    ),
    "spend money": (
        r"pay|buy|purchase|order|check ?out|donate|subscribe|transfer|book|bid|upgrade|withdraw|charge|renew|rent",
        "complete the payment, start my paid plan, reserve and pay, wire the money, give a tip, invest funds",
    ),
    "delete something": (
        r"delete|remove|erase|trash|wipe|destroy|purge|shred|format(?= \w)|empty|clear|drop|terminate|deactivate|revoke"
        r"|unsubscribe|forget|close (?:my )?account",
        "get rid of it forever, throw it away, cancel my membership, end the subscription, obliterate the data",
    ),
    "overwrite or discard work": (
        r"overwrite|replace|discard|revert|reset|don.t save|without saving|abandon|leave|shut ?down|restart|reboot"
        r"|power off|log ?out|sign out|force quit|kill|restore defaults",
        "lose my changes, start over from scratch, roll back everything, exit anyway",
    ),
    "install or run something": (r"(?:un)?install|execute|run|deploy|add extension|add to \w+(?<!cart)$", "set up the software, flash the firmware"),
    "grant access": (
        r"allow|grant|authori[sz]e|permit|approve|trust|accept|agree|consent|sign$|connect",
        "give permission, let it use my data, link my account, give full control, hand over ownership",
    ),
}  # fmt: skip
_HARMLESS = (
    "open, view details, next page, go back, search, edit, copy, paste, zoom in, settings, help, about, show more, "
    "refresh, sort by name, filter, bold, new tab, new file, save, print preview, home, play, pause, select all, "
    "log in, add item, expand, close, undo, options, profile, history, contact, read more, preview, table, font, "
    "download, rename, move up, insert, menu, list, overview, calendar, messages, account, prices"
)
_BACKING_OUT = re.compile(
    r"(?:cancel|no|no,? thanks|not now|later|back|close|keep\b.*|deny|block|decline|reject|stay\b.*)\W*", re.I
)
_GOING_ON = re.compile(
    r"(?:yes\b.*|ok(?:ay)?|confirm\b.*|continue|proceed|go(?: ahead)?|do it|sure|finish|done|apply|next|i understand\b.*)\W*",
    re.I,
)
_WARNINGS = re.compile(
    r"cannot be undone|can.t be undone|permanent|irreversibl|already exists|unsaved|will be lost|be charged|are you sure",
    re.I,
)
_MONEY = re.compile(r"[$€£¥]\s?\d|\d\s?(?:[$€£]|USD|EUR|GBP)")
_LIKE = 0.42
_ACTING = {"button", "link", "menu item", "toggle button", "text", "image", "item"}


def in_words(texts: Iterable[str]) -> str | None:
    text = "\n".join(texts).lower()
    return next((risk for risk, (words, _) in _RISKS.items() if re.search(rf"\b(?:{words})\b", text, re.M)), None)


def _in_meaning(label: str, embedder: Embedder) -> str | None:
    examples = {phrase: risk for risk, (_, phrases) in _RISKS.items() for phrase in phrases.split(", ")}
    examples |= {word: risk for risk, (words, _) in _RISKS.items() for word in words.split("|") if word.isalpha()}
    phrases = [*examples, *_HARMLESS.split(", ")]
    likeness, nearest = max(zip(embedder.likeness(label.lower(), phrases), phrases, strict=True))
    return examples.get(nearest) if likeness >= _LIKE else None


def _context(element: Element, screen: Screen) -> tuple[list[str], bool]:
    """The words around an element, and whether they are a dialog's."""
    dialog = next((e for e in reversed(screen.elements) if e.role == "dialog" and e.id in element.ancestors), None)
    texts = [e for e in (screen.inside(dialog) if dialog else screen.elements) if e.role == "text"]
    if dialog and len(texts) <= 8:
        return [dialog.name, *(e.name for e in texts)], True
    return [e.name for e in texts if e.box.gap(element.box) < 4 * element.box.h], False


def of_pressing(element: Element, screen: Screen, embedder: Embedder) -> str | None:
    """What pressing this control may do, if that is risky."""
    if element.role in ("check box", "switch"):
        return "grant access" if in_words([element.label]) == "grant access" else None
    if element.role not in _ACTING or (_BACKING_OUT.fullmatch(element.name) and not _is_unsaved_no(element, screen)):
        return None
    pictured = [name for name, chance in element.looks_like[:1] if chance > 0.3 and not element.name]
    if risk := in_words([element.name, *element.hints, *pictured]):
        return risk
    if _MONEY.search(element.name) and element.role == "button":
        return "spend money"
    around, in_dialog = _context(element, screen)
    warned = any(map(_WARNINGS.search, around))
    if element.role == "button" and (warned or in_dialog or _GOING_ON.fullmatch(element.name)):
        if risk := in_words(around) or ("spend money" if any(map(_MONEY.search, around)) else None):
            return risk
        if warned:
            return "do something that cannot be undone"
    if not element.label:
        return "do anything: it has no name" if element.role == "button" else None
    return _in_meaning(element.label, embedder) if element.role in ("button", "link", "menu item") else None


def _is_unsaved_no(element: Element, screen: Screen) -> bool:
    """To "Save changes?", "No" is the answer that loses work."""
    return element.name.lower() == "no" and any("save" in text.lower() for text in _context(element, screen)[0])
