"""Frameless windows that stay on top, cut to the shape of what they paint."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPalette, QRegion, QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from assistant.ui.ink import lines, pen

CARD_WIDTH = 384
TAIL = 10
PADDING = 14
CONTENT_WIDTH = CARD_WIDTH - 2 * (TAIL + PADDING)
_CORNER = 14


class Floating(QWidget):
    def __init__(self, title: str, name: str, *, takes_focus: bool = False) -> None:
        kind = Qt.WindowType
        flags = kind.Tool | kind.FramelessWindowHint | kind.WindowStaysOnTopHint
        if not takes_focus:
            # Unmanaged: no window manager can focus it or tile it, and it moves and hides without a round trip.
            flags |= kind.WindowDoesNotAcceptFocus | kind.BypassWindowManagerHint
        super().__init__(None, flags)
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, not takes_focus)
        self.setWindowTitle(title)
        self.setAccessibleName(name)


class Card(Floating):
    """A rounded sheet beside the character. It says what room it wants, and the stage shows and places it."""

    changed = Signal()

    def __init__(self, title: str, name: str, *, takes_focus: bool = False) -> None:
        super().__init__(title, name, takes_focus=takes_focus)
        self.wanted = False
        self._tail: QPointF | None = None
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(TAIL + PADDING, PADDING - 2, TAIL + PADDING, PADDING - 2)
        self.column.setSpacing(7)
        self.column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)

    def want(self, wanted: bool) -> None:
        self.wanted = wanted
        self.changed.emit()

    def wanted_height(self) -> int:
        self.column.invalidate()
        return self.column.sizeHint().height()

    def point_at(self, spot: QPointF | None) -> None:
        """Grow a tail towards this spot, in the card's own coordinates, if the spot is level with the card."""
        if spot != self._tail:
            self._tail = spot
            self._cut()
            self.update()

    def _outline(self) -> QPainterPath:
        sheet = QRectF(self.rect()).adjusted(TAIL + 1, 1, -TAIL - 1, -1)
        outline = QPainterPath()
        outline.addRoundedRect(sheet, _CORNER, _CORNER)
        if self._tail is None or not 0 <= self._tail.y() <= self.height():
            return outline
        y = min(max(self._tail.y(), _CORNER + 9), self.height() - _CORNER - 9)
        base, tip = (sheet.left() + 1, 1.5) if self._tail.x() < 0 else (sheet.right() - 1, self.width() - 1.5)
        return outline.united(lines((base, y - 9), (tip, y), (base, y + 9), (base, y - 9)))

    def _cut(self) -> None:
        shape = QRegion(self._outline().toFillPolygon().toPolygon())
        region = shape
        for across, down in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            region = region.united(shape.translated(across, down))
        self.setMask(region)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._cut()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(self.palette().color(QPalette.ColorRole.Shadow), 2))
            painter.setBrush(self.palette().window())
            painter.drawPath(self._outline())
