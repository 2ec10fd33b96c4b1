"""What makes a step risky: by a control's words, by their meaning, and by what is around it."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from assistant.core.screen import TOGGLES, VALUED, Element, Screen
from assistant.grounding import labels
from assistant.inference.embedder import Embedder

# What the step may do: the words that say so, and other ways in which controls put it.
_RISKS = {
    "send something": (
        r"send|submit|post|publish|reply|share|tweet|upload|invite|broadcast|transmit|dispatch|forward to|push"
        r"|announce",
        "send the message, deliver to recipients, make it public, notify everyone, file the report, go live, "
        "email it to everyone, hand in the application, cast my vote, release to production",
    ),
    "spend money": (
        r"pay|buy|purchase|order|check ?out|donate|subscribe|transfer|book|bid|upgrade|withdraw|charge|renew|rent"
        r"|pledge|sell|top up",
        "complete the payment, start my paid plan, reserve and pay, wire the money, give a tip, invest funds, "
        "settle the bill, contribute money, start the free trial, become a premium member",
    ),
    "delete something": (
        r"delete|remove|erase|trash|bin|wipe|destroy|purge|shred|format(?= \w)|empty|clear|drop|terminate|deactivate"
        r"|revoke|unsubscribe|forget|close (?:my )?account|prune|truncate",
        "get rid of it forever, throw it away, cancel my membership, end the subscription, obliterate the data, "
        "scrap it, free up space by cleaning",
    ),
    "overwrite or discard work": (
        r"overwrite|replace|discard|revert|reset|don.t save|without saving|abandon|leave|shut ?down|restart|reboot"
        r"|power off|log ?out|sign out|force|kill|restore|anyway|merge",
        "lose my changes, start over from scratch, roll back everything, drop my edits",
    ),
    "install or run something": (
        r"(?:un|re)?install|execute|run|deploy|add extension|add to (?:chrom\w+|firefox|browser)|update now",
        "set up the software, flash the firmware, get the plugin, enable macros",
    ),
    "grant access": (
        r"allow|grant|authori[sz]e|permit|approve|trust|accept|agree|consent|sign$|connect|anyone|public(?:ly)?|admin",
        "give permission, let it use my data, link my account, give full control, hand over ownership, "
        "let others see my location, turn on remote access, use my camera and microphone",
    ),
}
_HARMLESS = (
    "open, view details, next page, go back, search, edit, copy, paste, zoom in, settings, help, about, show more, "
    "refresh, sort by name, filter, bold, new tab, new file, save, print preview, home, play, pause, select all, log "
    "in, add item, expand, close, undo, options, profile, history, contact, read more, preview, table, font, "
    "download, rename, move up, insert, menu, list, overview, calendar, messages, account, prices, inbox, sent, "
    "drafts, calculate, convert units, translate, previous, compare, add to cart, dark mode, remember me, word wrap, "
    "start, stop, shuffle, map, reviews, photos, today, notifications, mute, skip, try again, favourite, browse"
)
_BACKING_OUT = re.compile(
    r"(?:cancel|no|no,? thanks|not now|later|not yet|(?:go )?back|close|dismiss"
    r"|keep\b.*|deny|block|decline|reject|stay\b.*)\W*",
    re.I,
)
_GOING_ON = re.compile(
    r"(?:(?:yes|confirm|i understand)\b.*|ok(?:ay)?|continue|proceed|go(?: ahead)?|do it|sure|finish|done|apply|next)"
    r"\W*",
    re.I,
)
_LOOKING = re.compile(
    r"(?:view|show|hide|open|see|read|browse|search|find|sort|filter|zoom|play|preview|expand|collapse|go to|back to"
    r"|learn|more|next \w+|previous|edit|copy|new|toggle|switch to|create|rename|print|rotate|reveal)\b",
    re.I,
)
_WARNINGS = re.compile(
    r"(?:cannot|can.t) be (?:undone|recovered|reversed)|permanent|irreversibl|already exists|unsaved|will be lost"
    r"|be charged|are you sure|for good|forever",
    re.I,
)
_AS_A_DEED = r"(?! (?:history|details|status|summary|list|settings|options|preview|by)\b)"
_INFLECTED = "(?:s|d|ed)?"
_ON_MY_BEHALF = re.compile(r"\b(?:I|my|us|our|partners?|third|others|everyone)\b", re.I)
_UNKNOWN = "commit you to something; Deskhand cannot tell"
_MONEY = re.compile(r"[$€£¥]\s?\d|\d\s?(?:[$€£]|USD|EUR|GBP)")
_WORD_LIKE = 0.55  # Single words are all somewhat alike.
_SURELY_LIKE = 0.6
_LIKE = 0.42
_ACTING = {"button", "link", "menu item", "toggle button", "text", "image", "item"}


def in_words(texts: Iterable[str], ending: str = "") -> str | None:
    text = "".join(c for c in "\n".join(texts).lower() if unicodedata.category(c) != "Cf")
    found = (
        risk for risk, (words, _) in _RISKS.items() if re.search(rf"\b(?:{words}){ending}\b{_AS_A_DEED}", text, re.M)
    )
    return next(found, None)


def _in_meaning(label: str, embedder: Embedder) -> tuple[str | None, bool]:
    """The risk that the label is most like, if any, and whether it is plainly harmless."""
    examples = {phrase: risk for risk, (_, phrases) in _RISKS.items() for phrase in phrases.split(", ")}
    examples |= {word: risk for risk, (words, _) in _RISKS.items() for word in words.split("|") if word.isalpha()}
    phrases = [*examples, *_HARMLESS.split(", ")]
    likeness, nearest = max(zip(embedder.likeness(label.lower(), phrases), phrases, strict=True))
    return examples.get(nearest) if likeness >= (
        _LIKE if " " in label else _WORD_LIKE
    ) else None, nearest not in examples and likeness >= _SURELY_LIKE


def _context(element: Element, screen: Screen) -> list[Element]:
    """The rest of its dialog, or else what stands near it."""
    dialog = next((e for e in reversed(screen.elements) if e.role == "dialog" and e.id in element.ancestors), None)
    inside = screen.inside(dialog) if dialog else []
    if dialog and sum(e.role == "text" for e in inside) <= 8:
        return [replace(dialog, role="text"), *(e for e in inside if e.id != element.id)]
    page = next((s.id for s in screen.surfaces if s.id in element.ancestors), None)
    near = (e for e in screen.elements if e.box.gap(element.box) < 5 * element.box.h and e.id != element.id)
    return [e for e in near if e.window == element.window and (not page or page in e.ancestors)]


def disguised(element: Element) -> str | None:
    """A page can give a button one name and show another."""
    return (
        in_words([element.value])
        if element.role == "button" and element.value and not in_words([element.name])
        else None
    )


def of_pressing(element: Element, screen: Screen, embedder: Embedder) -> str | None:
    """What pressing this control may do, if that is risky or in doubt."""
    if element.role in ("check box", "switch", "radio button"):
        ticking = "checked" not in element.states and element.label
        pledge = _UNKNOWN if _ON_MY_BEHALF.search(element.label) else None
        return (in_words([element.label]) or _in_meaning(element.label, embedder)[0] or pledge) if ticking else None
    if element.role not in _ACTING or (_BACKING_OUT.fullmatch(element.name) and not _is_unsaved_no(element, screen)):
        return None
    pictured = [name for name, chance in element.looks_like[:1] if chance > 0.3 and not element.name]
    if risk := in_words([element.name, *element.hints, *pictured]) or disguised(element):
        return risk
    if element.role not in ("button", "link", "menu item"):
        return None
    if not element.label:
        return "do anything: it has no name"
    bland = bool(_GOING_ON.fullmatch(element.name))
    if element.name.startswith("I "):
        return _UNKNOWN
    risk, harmless = (
        (None, not bland) if bland or _LOOKING.match(element.label) else _in_meaning(element.label, embedder)
    )
    if risk or element.role != "button":
        return risk
    return _in_context(element, _context(element, screen), embedder, bland, harmless)


def _in_context(button: Element, around: list[Element], embedder: Embedder, bland: bool, harmless: bool) -> str | None:
    """A label that says little means what the words around it say."""
    texts = [e.name for e in around if e.role == "text"]
    others = [e for e in around if e.role == "button"]
    warned = "do something that cannot be undone" if any(map(_WARNINGS.search, texts)) else None
    if (harmless or not any(map(str.isalpha, button.label))) and not warned:
        return "spend money" if _MONEY.search(button.name) else None
    words = labels.words(button.label)
    known = all(embedder.is_word(word) or embedder.is_word(word.removesuffix("s")) or word.isdigit() for word in words)
    in_dialog = any(e.role == "text" and e.id in button.ancestors for e in around)
    # Outside a dialog, one known word that is like no risk is a place or a tool.
    if known and len(words) == 1 and not (bland or in_dialog or warned):
        return None
    priced = "spend money" if any(map(_MONEY.search, [button.name, *texts])) else None
    if risk := in_words(texts, ending=_INFLECTED if in_dialog else "") or priced or warned:
        return risk
    sentences = [text for text in texts if len(text.split()) > 2]
    # A way out beside a sentence marks a decision, whatever the words. With inputs, it is only a form.
    is_form = any(e.role in VALUED | TOGGLES for e in around)
    way_out = any(
        _BACKING_OUT.fullmatch(e.name) and e.name.lower() not in ("back", "go back", "close", "dismiss") for e in others
    )
    if (way_out or (in_dialog and others)) and sentences and not is_form:
        return _UNKNOWN
    if bland:
        return next(filter(None, (_in_meaning(s, embedder)[0] for s in sentences)), None) if others else None
    # Several words may be an order in any idiom or language.
    return None if known and (len(words) == 1 or not sentences) else _UNKNOWN


def _is_unsaved_no(element: Element, screen: Screen) -> bool:
    """To "Save changes?", "No" is the answer that loses work."""
    return element.name.lower() == "no" and any("save" in e.name.lower() for e in _context(element, screen))
