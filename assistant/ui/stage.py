"""Shows and places the character and its cards, and takes them out of the agent's way."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, QPoint, QPointF, QRect, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QWidget

from assistant.core.geometry import Box
from assistant.ui import place
from assistant.ui.character import Character
from assistant.ui.floating import Card
from assistant.ui.screens import logical_parts, work_areas


class Stage(QObject):
    raised = Signal()

    def __init__(self, app: QGuiApplication, character: Character, cards: list[Card]) -> None:
        super().__init__()
        self.hidden = False
        self._character = character
        self._cards = cards
        self._home = place.recall()
        self._refuge: QPoint | None = None
        self._forbidden: list[QRect] = []
        self._unwelcome: list[QRect] = []
        self._put_away: list[tuple[QWidget, QPoint]] = []
        for card in cards:
            card.changed.connect(self.arrange)
        character.dragged.connect(self._drag)
        character.dropped.connect(self._drop)
        app.screenAdded.connect(self._watch)
        app.screenRemoved.connect(self.arrange)
        for screen in app.screens():
            screen.availableGeometryChanged.connect(self.arrange)

    def settle_in(self) -> bool:
        """Take a home if there is none yet, and say whether that was so."""
        if self._home is not None:
            return False
        self._home = self._character.pos()
        place.remember(self._home)
        return True

    def set_hidden(self, hidden: bool) -> None:
        self.hidden = hidden
        self.arrange()
        # Some window managers put new windows above unmanaged ones.
        self._character.raise_()
        self.raised.emit()

    def step_aside(self, box: Box) -> None:
        """Keep clear of this box, and of the earlier ones, until `come_back`."""
        self._forbidden += logical_parts(box)
        self.arrange()
        for window in QApplication.topLevelWidgets():
            if window.isVisible() and isinstance(window, QDialog | QMenu):
                self._put_aside(window)

    def come_back(self) -> None:
        self._forbidden, self._refuge = [], None
        self.arrange()
        for window, position in self._put_away:
            window.move(position)
            window.show()
        self._put_away = []

    def leave_in_view(self, boxes: Iterable[Box]) -> None:
        """Keep clear of these too where that is possible, but never hide for them."""
        self._unwelcome, self._refuge = [part for box in boxes for part in logical_parts(box)], None
        self.arrange()

    def arrange(self) -> None:
        if not (areas := work_areas()):
            return
        cards = [card for card in self._cards if card.wanted]
        rects = self._clearest([card.wanted_height() for card in cards], areas)
        for card in self._cards:
            if not card.wanted:
                card.hide()
        for window, rect in zip([self._character, *cards], rects, strict=True):
            if self.hidden or _touches([rect], self._forbidden):
                window.hide()
                continue
            if window.geometry() != rect:
                window.setGeometry(rect)
            if isinstance(window, Card):
                window.point_at(QPointF(rects[0].center() - rect.topLeft()) if window is cards[0] else None)
            if not window.isVisible():
                window.show()
                window.raise_()
                self.raised.emit()

    def _clearest(self, heights: list[int], areas: list[QRect]) -> list[QRect]:
        home = self._home if self._home is not None else place.corners(areas[0])[0]
        corners = [corner for area in areas for corner in place.corners(area)]
        corners.sort(key=lambda corner: (corner - home).manhattanLength())
        # Staying put comes first, so that the Stop button does not dodge the pointer.
        places = [spot for spot in (self._refuge, home, *corners) if spot is not None]
        for avoided in (self._forbidden + self._unwelcome, self._forbidden):
            for spot in places:
                rects = place.arrange(spot, heights, areas)
                if not _touches(rects, avoided):
                    self._refuge = spot if avoided else None
                    return rects
        return place.arrange(places[0], heights, areas)

    def _put_aside(self, window: QWidget) -> None:
        if _touches([window.frameGeometry()], self._forbidden):
            if window is not QApplication.activePopupWidget():
                self._put_away.append((window, window.pos()))
            window.hide()

    def _watch(self, screen: QScreen) -> None:
        screen.availableGeometryChanged.connect(self.arrange)
        self.arrange()

    def _drag(self, spot: QPoint) -> None:
        self._home, self._refuge, self._unwelcome = spot, None, []
        self.arrange()

    def _drop(self) -> None:
        if self._home is not None:
            self._home = place.arrange(self._home, [], work_areas())[0].topLeft()
            place.remember(self._home)


def _touches(rects: list[QRect], others: list[QRect]) -> bool:
    # The pixel to spare covers rounding at fractional scales.
    return any(rect.adjusted(-1, -1, 1, 1).intersects(other) for rect in rects for other in others)
