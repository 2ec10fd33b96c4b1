"""Where elements lie, relative to each other and to their window."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from assistant.core.geometry import Box
from assistant.core.screen import CONTAINERS, Element
from assistant.core.target import RelationKind, Side

OBLIQUE = 0.7
_STACKED = 0.92


class Fit(NamedTuple):
    degree: float
    """1 when squarely so, OBLIQUE when only roughly, 0 when not."""
    distance: float = 0.0
    anchor: Element | None = None


NO = Fit(0.0)


def _before(box: Box, anchor: Box) -> Fit:
    """Whether the box is left of the anchor."""
    if box.right > anchor.x + min(box.w, anchor.w) * 0.3:
        return NO
    return Fit(1.0 if box.level_with(anchor) else OBLIQUE, box.gap(anchor))


def relation(kind: RelationKind, element: Element, anchors: Sequence[Element]) -> Fit:
    anchor = anchors[0]
    box, other = element.box, anchor.box
    if any(element.id in (a.id, *a.ancestors) for a in anchors):
        return NO
    match kind:
        case "left of":
            return _before(box, other)
        case "right of":
            return _before(other, box)
        case "above":
            return _before(box.transposed(), other.transposed())
        case "below":
            return _before(other.transposed(), box.transposed())
        case "row of":
            return Fit(1.0) if box.level_with(other) else NO
        case "column of":
            return Fit(1.0) if box.transposed().level_with(other.transposed()) else NO
        case "next to":
            if box.level_with(other):
                return Fit(1.0, box.gap(other), anchor)
            # On a card, a button belongs with the title however far below it lies.
            stacked = box.transposed().level_with(other.transposed())
            near = box.gap(other) < (6 if stacked else 2) * min(box.h, other.h)
            return Fit(_STACKED, box.gap(other), anchor) if near else NO
        case "between":
            for a, b, c in (
                (other, box, anchors[1].box),
                (other.transposed(), box.transposed(), anchors[1].box.transposed()),
            ):
                first, last = sorted((a, c))
                if _before(first, b).degree and _before(b, last).degree and b.level_with(Box.around((a, c))):
                    return Fit(1.0)
            return NO
        case "in":
            return _inside(element, anchor)


def _inside(element: Element, anchor: Element) -> Fit:
    if anchor.id in element.ancestors or (element.box.share_in(anchor.box) > 0.8 and element.window == anchor.window):
        return Fit(1.0)
    if anchor.role == "column":
        return relation("column of", element, [anchor])
    if anchor.role == "cell":
        return relation("row of", element, [anchor])
    if anchor.role in CONTAINERS or anchor.role in ("row", "item"):
        return NO
    # A heading stands for the section that it begins, and an open menu or dropdown for its list.
    if anchor.role in ("menu", "dropdown", "menu item"):
        return Fit(1.0) if element.window != anchor.window else NO
    if element.box.bottom <= anchor.box.y:
        return NO
    same_section = anchor.ancestors[-1:] and anchor.ancestors[-1] in element.ancestors
    return Fit(0.95, element.box.gap(anchor.box)) if same_section else NO


def place(where: str, box: Box, whole: Box, within: float = 0.5) -> Fit:
    """Whether a box is in a part of the whole, such as "top right", and how far from its very corner."""
    across = (box.centre.x - whole.x) / whole.w
    down = (box.centre.y - whole.y) / whole.h
    offsets = {"left": across, "right": 1 - across, "top": down, "bottom": 1 - down}
    away = [abs(across - 0.5) * 2, abs(down - 0.5) * 2] if where == "centre" else [offsets[w] for w in where.split()]
    if max(away) > within:
        return NO
    return Fit(1.0, hypot(*away) * min(whole.w, whole.h))


def rows(elements: Sequence[Element]) -> list[list[Element]]:
    """In reading order."""
    found: list[list[Element]] = []
    for element in sorted(elements, key=lambda e: e.point.y):
        if found and element.box.level_with(found[-1][0].box):
            found[-1].append(element)
        else:
            found.append([element])
    return [sorted(row, key=lambda e: e.box.x) for row in found]


def ordered(elements: Sequence[Element], side: Side | None) -> list[Element]:
    reading = [element for row in rows(elements) for element in row]
    if side == "left":
        return sorted(reading, key=lambda e: e.box.x)
    if side == "right":
        return sorted(reading, key=lambda e: -e.box.right)
    return reading[::-1] if side == "bottom" else reading


def edge(element: Element, side: Side) -> int:
    return int(getattr(element.box, {"left": "x", "top": "y"}.get(side, side)))
