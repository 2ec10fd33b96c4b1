"""Raw elements, made into the screen that a person would describe."""

import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from assistant.core.geometry import Box
from assistant.core.screen import CONTAINERS, CONTROLS, TOGGLES, VALUED, Element

_PICTURES = {"image", "canvas", "terminal"}


def unexplained(elements: Sequence[Element]) -> list[Element]:
    """The parts of a tree that say nothing of what they show."""
    parents = {ancestor for e in elements for ancestor in e.ancestors}
    leaves = [e for e in elements if e.id not in parents]
    blank = [e for e in leaves if e.role in CONTAINERS | _PICTURES or (e.role in ("button", "link") and not e.name)]
    blank = [e for e in blank if e.box.w >= 40 and e.box.h >= 16 and not (e.role == "status bar" and e.name)]
    said = [e for e in leaves if e.name and e.role not in CONTAINERS | _PICTURES]
    return [b for b in blank if b.role in _PICTURES or sum(b.box.holds(e.point) for e in said) < 2]


def without_echoes(found: Sequence[Element], tree: Sequence[Element]) -> list[Element]:
    """What was read from pixels, less what the tree already has."""
    said = [e.box for e in tree if (e.name or e.value) and e.role not in CONTAINERS | _PICTURES]
    return [e for e in found if not any(e.box.share_in(box) > 0.6 for box in said)]


def tidied(elements: Sequence[Element]) -> list[Element]:
    return _with_rows(_labelled(_without_repeats([_with_plain_names(e) for e in elements])))


def _with_plain_names(element: Element) -> Element:
    """Names that a person would know without being told: an emoji's, and a toolbar's field that holds an address."""
    if len(element.name) <= 2 and element.name[:1] > "\u2190" and not element.name.isalnum():
        return replace(element, hints=(*element.hints, unicodedata.name(element.name[0], "").lower()))
    if element.role == "field" and not element.label and re.match(r"/|~/|\w+://", element.value or ""):
        return replace(element, hints=("address bar",))
    return element


def _without_repeats(elements: Sequence[Element]) -> list[Element]:
    """A link's text names the link, and is no element of its own."""
    by_id = {e.id: e for e in elements}
    for e in elements:
        if e.role in VALUED and not e.name and not e.hints:
            wrappers = (by_id[a] for a in reversed(e.ancestors) if a in by_id and e.box.overlap(by_id[a].box) > 0.5)
            by_id[e.id] = replace(e, name=next((w.name for w in wrappers if w.role == "group" and w.name), ""))
        if e.role not in ("text", "image") or not e.name or not e.ancestors:
            continue
        owner = by_id.get(e.ancestors[-1])
        if owner and owner.role == "text" and owner.name == e.name:
            by_id[owner.id] = replace(owner, box=e.box)
            del by_id[e.id]
        elif owner and owner.role in CONTROLS - VALUED and owner.name in ("", e.name) and e.role == "text":
            by_id[owner.id] = replace(owner, name=e.name)
            del by_id[e.id]
        elif owner and owner.role in CONTROLS - VALUED and not owner.name:
            by_id[owner.id] = replace(owner, hints=(*owner.hints, e.name))
    return list(by_id.values())


def _labelled(elements: list[Element]) -> list[Element]:
    """Give each input the text that a person would read as its label. A text labels only its nearest input."""
    inputs = [e for e in elements if e.role in VALUED or (e.role in TOGGLES and not e.name)]
    texts = [e for e in elements if e.role in ("text", "cell") and 0 < len(e.name) <= 80]
    own_names = {e.name for e in elements if e.role in VALUED | TOGGLES}
    around = {ancestor for e in inputs if e.name for ancestor in e.ancestors}
    texts = [text for text in texts if text.name not in own_names and text.id not in around]
    texts.sort(key=lambda text: text.box.y)
    tops, reach = [text.box.y for text in texts], 3 * max((text.box.h for text in texts), default=0)
    pairs = [
        (cost, e.id, text)
        for e in inputs
        for text in texts[bisect(tops, e.box.y - reach - 1) : bisect(tops, e.box.y + min(e.box.h, reach))]
        if (cost := _label_cost(e, text)) is not None
    ]
    labels: dict[str, Element] = {}
    taken: set[str] = set()
    for _, input_id, text in sorted(pairs, key=lambda pair: pair[0]):
        if input_id not in labels and text.id not in taken:
            labels[input_id] = text
            taken.add(text.id)

    def labelled(e: Element) -> Element:
        label = labels[e.id].name
        if e.name or label in e.hints:
            # A placeholder is often the name; the text before it is then still the label.
            beside = labels[e.id].box.level_with(e.box) and labels[e.id].box.gap(e.box) < 3 * e.box.h
            return replace(e, hints=(*e.hints, label)) if beside and label not in (e.name, *e.hints) else e
        return replace(e, hints=(*e.hints, label) if e.hints and e.role not in TOGGLES else (label, *e.hints))

    return [labelled(e) if e.id in labels else e for e in elements]


def _label_cost(control: Element, text: Element) -> float | None:
    box, words = control.box, text.box
    if text.window != control.window or words.touches(box.grown(-2)):
        return None
    first_line = Box(box.x, box.y, box.w, min(box.h, 3 * words.h))
    if words.level_with(first_line):
        before = words.x < box.x
        after_tick = control.role in ("check box", "radio button")
        if before and box.x - words.right < 30 * words.h:
            return (box.x - words.right) * 0.25 + (4 * words.h if after_tick else 0)
        return words.x - box.right if after_tick and words.x - box.right < 2 * words.h else None
    if len(text.name) > 40 and not text.name.endswith((":", "?", "*")):
        return None  # A sentence over a field is a notice.
    above = -2 <= box.y - words.bottom < 1.8 * words.h and box.x - 2 * words.h < words.x < box.right
    return words.h + 2 * (box.y - words.bottom) + abs(words.x - box.x) * 0.5 if above else None


def _with_rows(elements: list[Element]) -> list[Element]:
    """Give tables the rows that their toolkit leaves out, and let a row go by its cells."""
    tables = {e.id for e in elements if e.role in ("table", "list")}
    lines: dict[tuple[str, int], list[Element]] = defaultdict(list)
    words: dict[str, list[str]] = {e.id: [] for e in elements if e.role in ("row", "item")}
    for e in elements:
        if e.role == "cell" and e.ancestors and e.ancestors[-1] in tables and "#" not in e.id:
            lines[e.ancestors[-1], e.box.y].append(e)
        if e.name and e.role in ("cell", "text", "link"):
            for ancestor in words.keys() & e.ancestors:
                words[ancestor].append(e.name)
    rows = []
    for (table, _), cells in lines.items():
        box = Box.around(cell.box for cell in cells)
        names = tuple(e.name for e in elements if e.name and table in e.ancestors and box.holds(e.point))
        selected = cells[0].states & {"selected"}
        rows.append(
            replace(cells[0], id=f"{table}@row {names}", role="row", name="", box=box, states=selected, hints=names)
        )
    return [*(replace(e, hints=tuple(words[e.id])) if words.get(e.id) and not e.name else e for e in elements), *rows]


def with_captions(found: Sequence[Element]) -> list[Element]:
    """A large icon with a text centred under it is one item, as in a file manager. The text is where to click."""
    items, pictures = {}, set()
    for icon in (e for e in found if e.source == "icon" and min(e.box.w, e.box.h) >= 28):
        for text in (e for e in found if e.source == "ocr" and e.role == "text"):
            if 0 <= text.box.y - icon.box.bottom < 2 * text.box.h + 6 and abs(text.point.x - icon.point.x) < 6:
                items[text] = replace(text, role="item")
                pictures.add(icon)
    return [items.get(e, e) for e in found if e not in pictures]


def with_cover(elements: Sequence[Element], above: dict[int, list[Box]]) -> list[Element]:
    """Mark what another window, or a dialog within the window, keeps clicks from. `above` is by window id."""
    dialogs = [e for e in elements if e.role == "dialog" and e.ancestors and "modal" in e.states]

    def covered(e: Element) -> bool:
        if any(e.box.share_in(box) > 0.9 for box in above.get(e.window, ())):
            return True
        for dialog in dialogs[-1:]:
            outside = dialog.id not in (e.id, *e.ancestors) and e.id not in dialog.ancestors
            return outside and e.window == dialog.window and dialog.ancestors[-1] in e.ancestors
        return False

    return [replace(e, states=e.states | {"covered"}) if covered(e) else e for e in elements]
