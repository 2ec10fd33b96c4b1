"""Where the character lives, and where its cards go beside it. All in logical pixels."""

import contextlib
import json

from PySide6.QtCore import QPoint, QRect

from assistant.core.paths import state_folder, write_private
from assistant.ui.character import SIDE
from assistant.ui.floating import CARD_WIDTH

_MARGIN = 24
_GAP = 8
_FILE = "place.json"


def recall() -> QPoint | None:
    try:
        stored = json.loads((state_folder() / _FILE).read_text(encoding="utf-8"))
        x, y = int(stored["x"]), int(stored["y"])
    except (OSError, ValueError, TypeError, KeyError, OverflowError):
        return None
    return QPoint(x, y) if max(abs(x), abs(y)) < 2**16 else None


def remember(place: QPoint) -> None:
    # On a full disk the character merely starts in its old place.
    with contextlib.suppress(OSError):
        write_private(state_folder() / _FILE, json.dumps({"x": place.x(), "y": place.y()}))


def corners(area: QRect) -> list[QPoint]:
    """Places for the character, the bottom right first."""
    lefts = (area.right() + 1 - _MARGIN - SIDE, area.left() + _MARGIN)
    tops = (area.bottom() + 1 - _MARGIN - SIDE, area.top() + _MARGIN)
    return [QPoint(x, y) for x in lefts for y in tops]


def arrange(place: QPoint, heights: list[int], areas: list[QRect]) -> list[QRect]:
    """The character on the screen nearest to this place, and then a card of each height.

    The cards stand on the side with more room. The first is level with the character's face, and the rest pile up
    from it, towards the middle of the screen.
    """
    wish = QRect(place.x(), place.y(), SIDE, SIDE)
    area = min(areas, key=lambda each: (_inside(wish, each).topLeft() - place).manhattanLength())
    figure = _inside(wish, area)
    if not heights:
        return [figure]
    upwards = figure.center().y() > area.center().y()
    total = sum(heights) + _GAP * (len(heights) - 1)
    reach = min(heights[0] // 2, 52)
    x = figure.left() - CARD_WIDTH if figure.center().x() > area.center().x() else figure.right() + 1
    y = figure.center().y() + reach - total if upwards else figure.center().y() - reach
    pile = _inside(QRect(x, y, CARD_WIDTH, total), area)
    cards, used = [], 0
    for height in heights:
        top = min(pile.bottom(), area.bottom()) + 1 - used - height if upwards else pile.top() + used
        cards.append(QRect(pile.left(), top, CARD_WIDTH, height))
        used += height + _GAP
    return [figure, *cards]


def _inside(rect: QRect, area: QRect) -> QRect:
    x = max(area.left(), min(rect.left(), area.right() + 1 - rect.width()))
    y = max(area.top(), min(rect.top(), area.bottom() + 1 - rect.height()))
    return QRect(x, y, rect.width(), rect.height())
