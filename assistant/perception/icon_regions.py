"""Finds the places in a screenshot that look like icons, for screens that have no tree."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from assistant.core.geometry import Box, Pixels

Plane = NDArray[np.uint8]
Boxes = NDArray[np.int32]
"""A row of x, y, w, h for each."""

_FAINT_EDGE = 22
_CLEAR_EDGE = 36
_STRONG_EDGE = 70
_MOST_PARTS = 4000
# Lengths, here and below, are pixels at 100 % scale.
_TEXT_HEIGHT = 12
_TOOLBAR_ICON = 26
_LARGEST_ICON = 84
_WIDEST_GAP = 7


def icon_regions(image: Pixels, text: Sequence[Box]) -> list[Box]:
    """Tight boxes around whatever has the size and shape of an icon and is not in `text`, from the top down.

    Grow a box by two pixels before cutting it out to be named, so that the crop shows the background.
    """
    if not image.size:
        return []
    edges = _edges(image)
    parts, labels = _connected(edges >= _FAINT_EDGE)
    scale = _scale(parts, text)
    oversized = parts[:, 2:].max(axis=1) > _LARGEST_ICON * scale
    freed = _disentangled(edges, labels, oversized, scale)
    # What is faint throughout is a shadow, or the corner of a pale button.
    is_clear = np.bincount(labels[edges >= _CLEAR_EDGE], minlength=len(parts) + 1)[1:] > 0
    parts = _outside(np.concatenate([parts[is_clear & ~oversized], freed]), text, edges.shape)
    parts = parts[np.argsort(-parts[:, 2:].sum(axis=1), kind="stable")[:_MOST_PARTS]]
    glyphs = _joined(_without_furniture(parts, edges, text, scale), scale)
    return sorted((box for box in glyphs if _is_icon_shaped(box, scale)), key=lambda box: (box.y, box.x))


def _edges(image: Pixels) -> Plane:
    """How much each pixel differs from those above it and to its left. Unlike a threshold, it suits any theme."""
    import cv2

    gradient = cv2.morphologyEx(np.ascontiguousarray(image), cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    red, green, blue = cv2.split(gradient)
    return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8)


def _connected(mask: NDArray[np.bool_]) -> tuple[Boxes, NDArray[np.int32]]:
    import cv2

    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    # A shape's edges reach one pixel past it, to the right and below.
    return np.asarray(stats[1:, :4] - (0, 0, 1, 1), np.int32), np.asarray(labels, np.int32)


def _disentangled(edges: Plane, labels: NDArray[np.int32], oversized: NDArray[np.bool_], scale: float) -> Boxes:
    """Icons on a photograph or against a rule, which come free once faint edges and long lines are left out."""
    import cv2

    mask = edges >= _STRONG_EDGE
    mask[mask] = oversized[labels[mask] - 1]
    length = round(_LARGEST_ICON * scale) | 1
    across, down = (
        cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        for shape in ((1, length), (length, 1))
    )
    mask &= cv2.max(across, down) == 0
    parts, pieces = _connected(mask)
    sizes = parts[:, 2:]
    # What is left of a rounded frame is a single arc: little edge, and none in the middle.
    is_intricate = np.bincount(pieces[mask], minlength=len(parts) + 1)[1:] >= 3 * sizes.sum(axis=1)
    x, y = (parts[:, :2] + sizes // 2).T
    is_centred = cv2.dilate(mask.view(np.uint8), np.ones((3, 3), np.uint8))[y, x] > 0
    fits = (sizes.min(axis=1) >= 9 * scale) & (sizes.max(axis=1) <= length)
    return np.asarray(parts[fits & (is_intricate | is_centred)], np.int32)


def _scale(parts: Boxes, text: Sequence[Box]) -> float:
    """The display's scale, judged by its smaller text, or failing that by its larger glyphs."""
    if len(text) >= 3:
        return float(np.clip(np.percentile([box.h for box in text], 40) / _TEXT_HEIGHT, 1, 2.5))
    sides = parts[:, 2:].max(axis=1)
    sides = sides[(sides >= 8) & (sides <= 64)]
    return float(np.clip(np.percentile(sides, 75) / 17, 1, 2.5)) if len(sides) else 1.0


def _outside(parts: Boxes, text: Sequence[Box], shape: tuple[int, ...]) -> Boxes:
    import cv2

    written = np.zeros(shape, np.uint8)
    for box in text:
        box.grown(1).cut(written)[:] = 1
    sums = cv2.integral(written)
    x, y, w, h = parts.T
    covered = sums[y + h, x + w] - sums[y, x + w] - sums[y + h, x] + sums[y, x]
    return np.asarray(parts[covered < 0.6 * w * h], np.int32)


def _without_furniture(parts: Boxes, edges: Plane, text: Sequence[Box], scale: float) -> list[Box]:
    """Drop separators, and the outlines of buttons and fields, so that what they hold stands alone."""
    lines = np.array(text, np.int32).reshape(-1, 4)
    kept = []
    for box in map(Box._make, parts.tolist()):
        short, long = sorted((box.w, box.h))
        if long > _TOOLBAR_ICON * scale and long > 2.2 * short:
            continue
        if box.w <= 1.5 * scale and box.h > 17 * scale:
            continue
        if short >= 14 * scale and _is_outline(box, _within(box, parts), _within(box, lines), edges, scale):
            continue
        kept.append(box)
    return kept


def _within(frame: Box, boxes: Boxes) -> list[Box]:
    x, y, w, h = boxes.T
    inside = (x > frame.x) & (y > frame.y) & (x + w < frame.right) & (y + h < frame.bottom)
    return [Box._make(row) for row in boxes[inside].tolist()]


def _is_outline(box: Box, parts: list[Box], text: list[Box], edges: Plane, scale: float) -> bool:
    is_wide = box.w > 1.45 * box.h and box.w > _TOOLBAR_ICON * scale
    if text or not parts:
        return bool(text) and is_wide
    content = Box.around(parts)
    if max(content.w, content.h) < 6 * scale:
        return False
    sides = [strip.cut(edges) for strip in Box(box.x, box.y, box.w + 1, box.h + 1).without(content.grown(2))]
    is_faint = max((int(side.max()) for side in sides), default=255) < 0.55 * int(content.cut(edges).max())
    return is_wide or is_faint


def _joined(parts: list[Box], scale: float) -> list[Box]:
    """Gather the parts of each glyph, the closest first."""
    boxes = dict(enumerate(parts))
    leaders = list(boxes)

    def leader(index: int) -> int:
        while leaders[index] != index:
            index = leaders[index]
        return index

    pairs = _neighbours(parts, _WIDEST_GAP * scale)
    # Twice, as a part may belong to a glyph only once more of that glyph has come together.
    for one, other in pairs * 2:
        first, second = leader(one), leader(other)
        if first != second and _belong_together(boxes[first], boxes[second], parts[one], parts[other], scale):
            boxes[first] = Box.around((boxes[first], boxes.pop(second)))
            leaders[second] = first
    return list(boxes.values())


def _neighbours(parts: list[Box], reach: float) -> list[tuple[int, int]]:
    x, y, w, h = np.array(parts, np.int32).reshape(-1, 4).T
    order = np.argsort(y, kind="stable")
    ends = np.searchsorted(y[order], (y + h + reach)[order], side="right")
    pairs = []
    for place, index in enumerate(order.tolist()):
        below = order[place + 1 : ends[place]]
        near = below[(x[below] <= x[index] + w[index] + reach) & (x[below] + w[below] >= x[index] - reach)]
        pairs += [(parts[index].gap(parts[other]), index, other) for other in near.tolist()]
    return [(one, other) for gap, one, other in sorted(pairs) if gap <= reach]


def _belong_together(first: Box, second: Box, part: Box, other_part: Box, scale: float) -> bool:
    """Whether two groups are one glyph, given the part of each by which they meet."""
    both = Box.around((first, second))
    short, long = sorted((both.w / scale, both.h / scale))
    gap = first.gap(second) / scale
    if long > _LARGEST_ICON:
        return False
    if max(first.share_in(second), second.share_in(first)) > 0.25:
        return True
    if long > _TOOLBAR_ICON:
        return (long <= 1.35 * short and gap <= 0.13 * long) or (long <= 1.7 * short and gap <= 2)
    if gap <= 2 or (gap <= 4 and long <= max(17, 1.25 * short)):
        return True
    # Dots and bars stand further apart than other parts do, and repeat.
    are_slender = max(min(part.w, part.h), min(other_part.w, other_part.h)) <= 5.5 * scale
    are_stacked = abs(part.h - other_part.h) <= 1 and part.x < other_part.right and other_part.x < part.right
    are_abreast = abs(part.h - other_part.h) <= 1 and abs(part.y - other_part.y) <= 1
    return are_slender and (are_stacked or are_abreast)


def _is_icon_shaped(box: Box, scale: float) -> bool:
    short, long = sorted((box.w / scale, box.h / scale))
    if long > _TOOLBAR_ICON:
        return long <= 2.2 * short
    is_upright_rule = box.w <= max(1, scale) and box.h > box.w
    # Large text makes the scale seem larger than it is, which must not cost the small icons.
    return max(box.w, box.h) >= 6 * min(scale, 1.5) and not is_upright_rule
