"""Lone characters on keys. The detector passes over small signs, and the recogniser has no context to tell them by."""

from collections.abc import Callable
from statistics import median

import cv2
import numpy as np

from assistant.core.geometry import Box, Pixels
from assistant.core.screen import TextLine
from assistant.inference.ocr_layout import Ink, ink_of

_LOOKALIKES = {"二": "=", "十": "+", "米": "*", "一": "-", "—": "-", "–": "-", "−": "-"}
_FEWEST_KEYS = 3
_REACH = 14
"""How far a key may lie from its neighbour, in heights of a digit."""


def completed(lines: list[TextLine], image: Pixels, read: Callable[[Box], list[TextLine]]) -> list[TextLine]:
    """The lines with lone signs corrected, and with the unread marks that line up with a keypad's keys."""
    lines = [_lone(_LOOKALIKES[line.text], line.box) if line.text in _LOOKALIKES else line for line in lines]
    lines = [line for line in lines if not _is_arrowhead(line, image)]
    digits = [line.box for line in lines if len(line.text) == 1 and line.text.isdigit()]
    if len(digits) < _FEWEST_KEYS:
        return lines
    height = round(median(box.h for box in digits))
    lines = [_as_operator(line, image, height) if _among(line.box, digits, height) else line for line in lines]
    keys = [line.box for line in lines if len(line.text) == 1]
    whole = Box(0, 0, image.shape[1], image.shape[0])
    for mark in _isolated_marks(image, Box.around(digits).grown(_REACH * height).clipped(whole), height):
        if not _among(mark, keys, height) or any(mark.touches(line.box) for line in lines):
            continue
        if sign := _plain_sign(mark.grown(2).clipped(whole).cut(image), height):
            lines.append(_lone(sign, mark))
        else:
            found = read(mark.grown(max(3, (3 * height // 2 - mark.h) // 2)).clipped(whole))
            lines += [_lone(_LOOKALIKES.get(f.text, f.text), f.box) for f in found if _is_sure_key(f)]
    return lines


def _lone(text: str, box: Box) -> TextLine:
    return TextLine(text, box, 0.8, ((text, box),))


def _is_sure_key(line: TextLine) -> bool:
    is_sign = line.text in [*_LOOKALIKES, *"+*×÷"]
    return is_sign or (len(line.text) == 1 and line.text.isascii() and line.confidence > 0.9)


def _among(box: Box, keys: list[Box], height: int) -> bool:
    """Whether it shares a row or a column with a key nearby."""
    offsets = ((abs(box.centre.x - key.centre.x), abs(box.centre.y - key.centre.y)) for key in keys)
    return any((y <= 0.6 * height or x <= 0.3 * height) and max(x, y) <= _REACH * height for x, y in offsets)


def _as_operator(line: TextLine, image: Pixels, digit_height: int) -> TextLine:
    """A small x is a times sign, and a 1 that is one leaning stroke is a slash."""
    if line.text in ("x", "X") and line.box.h < digit_height:
        return _lone("×", line.box)
    if line.text in ("1", "I", "l") and _leans(ink_of(line.box.grown(2).cut(image))):
        return _lone("/", line.box)
    return line


def _leans(ink: Ink) -> bool:
    rows, columns = np.nonzero(ink)
    return len(set(rows)) > 2 and len(set(columns)) > 2 and bool(np.corrcoef(rows, columns)[0, 1] < -0.8)


def _is_arrowhead(line: TextLine, image: Pixels) -> bool:
    """The solid triangle of a submenu or a list, which reads as a 1 or a V."""
    if line.text not in ("1", "V", "v", ">") or min(line.box.w, line.box.h) < 5:
        return False
    ink = ink_of(line.box.grown(2).cut(image))
    corners = cv2.convexHull(np.argwhere(ink).astype(np.int32)) if ink.any() else None
    return corners is not None and cv2.contourArea(corners) <= ink.sum() and 0.45 < ink.sum() / line.box.area < 0.7


def _isolated_marks(image: Pixels, region: Box, height: int) -> list[Box]:
    """Blots no larger than a character, with nothing else close by."""
    grey = cv2.cvtColor(region.cut(image), cv2.COLOR_BGR2GRAY)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > 70
    spread = max(1, height // 5)
    blots = cv2.dilate(edges.astype(np.uint8), np.ones((2 * spread + 1, 2 * spread + 1), np.uint8))
    _, _, stats, _ = cv2.connectedComponentsWithStats(blots)
    boxes = (Box(*row[:4]).grown(-spread - 1).moved(region.x, region.y) for row in stats[1:].tolist())
    return [box for box in boxes if box.area and max(box.w, box.h) <= 1.4 * height]


def _plain_sign(crop: Pixels, digit_height: int) -> str:
    """The signs that shape alone gives away."""
    ink = ink_of(crop)
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    bars = 1 + int((np.diff(rows) > 1).sum())
    if _leans(ink):
        return "/"
    if bars == 3 and ink[rows[0]].sum() < len(columns) / 2:
        return "÷"
    if not rows.size or ink[np.ix_(rows, columns)].mean() < 0.7:
        return ""
    width, thickness = len(columns), len(rows) / bars
    if thickness > 0.35 * digit_height or np.diff(columns).max(initial=1) > 1:
        return ""
    if width >= 1.8 * thickness and width >= 3:
        return {1: "-", 2: "="}.get(bars, "")
    return "." if bars == 1 else ""
