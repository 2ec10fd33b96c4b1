"""Fields, buttons and check boxes, told from their outlines where there is no tree."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from assistant.core.geometry import Box, Pixels
from assistant.core.screen import Element, Frame

_EDGE = 14
_TICKED = 0.1


def _outlines(image: Pixels) -> list[Box]:
    """Flat rectangular areas that an edge encloses."""
    import cv2

    grey = cv2.cvtColor(np.ascontiguousarray(image), cv2.COLOR_RGB2GRAY)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > _EDGE
    contours, family = cv2.findContours((~edges).astype(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    found = []
    for n, contour in enumerate(contours):
        box = Box(*cv2.boundingRect(contour))
        filled = cv2.contourArea(cv2.convexHull(contour)) > 0.85 * (box.w - 1) * (box.h - 1)
        if family[0, n, 3] < 0 and 7 <= box.h <= 110 and box.w >= 7 and filled:
            found.append(box)
    return found


def with_roles(frame: Frame, area: Box, texts: Sequence[Element]) -> list[Element]:
    """The texts of an area, as the controls that they belong to, and its empty fields."""
    outlines = [box.moved(area.x, area.y) for box in _outlines(frame.cut(area))]
    line = float(np.median([text.box.h for text in texts])) if texts else 14
    plain = list(texts)
    controls: list[Element] = []
    for box in sorted(outlines, key=lambda box: box.area):
        if not (1.0 * line <= box.h <= 5 * line and box.w >= 1.3 * line) or box.w > 0.97 * area.w:
            continue
        if any(control.box.share_in(box) > 0.5 for control in controls):
            continue
        inside = [text for text in plain if text.box.share_in(box.grown(2)) > 0.7]
        if len(inside) == 1 and abs(inside[0].point.x - box.centre.x) <= max(4, 0.06 * box.w):
            controls.append(replace(inside[0], role="button", box=box))
        elif len(inside) <= 1 and box.w >= 2.5 * box.h and all(t.box.x - box.x < box.h for t in inside):
            if any(text.box.touches(box) for text in plain if text not in inside):
                continue
            controls.append(Element("", "field", "", box, value="".join(t.name for t in inside), source="ocr"))
        else:
            continue
        plain = [text for text in plain if text not in inside]
    return [*controls, *(_as_check_box(frame, text) for text in plain)]


def _as_check_box(frame: Frame, text: Element) -> Element:
    """A text with a square just before it labels a check box."""
    h = text.box.h
    found = tick_box(frame, Box.between(text.box.x - 2.6 * h, text.box.y - h / 2, text.box.x, text.box.bottom + h / 2))
    if not found:
        return text
    states = frozenset({"checked"} if found[1] else ())
    return replace(text, role="check box", box=Box.around([text.box, found[0]]), states=states)


def tick_box(frame: Frame, strip: Box) -> tuple[Box, bool] | None:
    """The square in a strip about two lines of text high, and whether something is drawn in it."""
    import cv2

    strip = strip.clipped(frame.box)
    if min(strip.w, strip.h) < 9:
        return None
    pixels = frame.cut(strip).astype(np.int16)
    ink = (np.abs(pixels - pixels[0, 0]).max(axis=2) > _EDGE).astype(np.uint8)
    for contour in cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, w, side = cv2.boundingRect(contour)
        square = abs(w - side) <= 2 and side >= max(9, 0.3 * strip.h) and x > 0 and 0 < y < strip.h - side
        if square and cv2.contourArea(contour) > 0.88 * (w - 1) * (side - 1):
            inner = pixels[y : y + side, x : x + w][side // 4 : -(side // 4), side // 4 : -(side // 4)].mean(axis=2)
            return Box(strip.x + x, strip.y + y, w, side), bool(
                (np.abs(inner - np.median(inner)) > 50).mean() > _TICKED
            )
    return None
