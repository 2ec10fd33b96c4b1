"""Marks over the user's screen: a ring round the target, numbers, and the grid. Clicks pass through them."""

from dataclasses import dataclass
from functools import reduce

from PySide6.QtCore import QMargins, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QGuiApplication, QPainter, QPainterPath, QPaintEvent, QRegion, QScreen

from assistant.core.events import Marked
from assistant.core.geometry import Box
from assistant.ui.floating import Floating
from assistant.ui.ink import GOLD, INK
from assistant.ui.screens import on_screen, physical_area

RING = QColor("#ff6b45")
_RING_GAP = 2
_RING_WIDTH = 6


@dataclass(frozen=True, slots=True)
class _Shape:
    """A patch of colour with a dark edge, which shows on any background."""

    area: QRect
    colour: QColor
    corner: int = 0
    hole: QRect | None = None
    text: str = ""

    def path(self, inset: int) -> QPainterPath:
        path = QPainterPath()
        corner = max(0, self.corner - inset)
        path.addRoundedRect(QRectF(self.area - _all_round(inset)), corner, corner)
        if self.hole is not None:
            corner = max(0, self.corner - _RING_WIDTH + inset)
            path.addRoundedRect(QRectF(self.hole + _all_round(inset)), corner, corner)
        return path

    def region(self) -> QRegion:
        return QRegion(self.path(0).toFillPolygon().toPolygon())


class Overlay:
    """One sheet for each screen that has marks, since screens differ in scale."""

    def __init__(self) -> None:
        self.sheets: dict[str, Sheet] = {}
        self.marked = Marked()
        self._target: Box | None = None

    def ring(self, target: Box | None) -> None:
        if target != self._target:
            self._target = target
            self._draw()

    def mark(self, marked: Marked) -> None:
        if marked != self.marked:
            self.marked = marked
            self._draw()

    def raise_(self) -> None:
        for sheet in self.sheets.values():
            if sheet.isVisible():
                sheet.raise_()

    def _draw(self) -> None:
        for sheet in self.sheets.values():
            sheet.hide()
        for screen in QGuiApplication.screens():
            if screen.name() not in self.sheets:
                self.sheets[screen.name()] = Sheet()
            self.sheets[screen.name()].draw(screen, self._target, self.marked)


class Sheet(Floating):
    def __init__(self) -> None:
        super().__init__("deskhand-overlay", "Deskhand's marks")
        self.setWindowFlag(Qt.WindowType.WindowTransparentForInput)
        self._shapes: list[_Shape] = []
        font = self.font()
        font.setBold(True)
        font.setPixelSize(11)
        self.setFont(font)

    def draw(self, screen: QScreen, target: Box | None, marked: Marked) -> None:
        area = physical_area(screen)
        cells = [(m.number, on_screen(m.box, screen)) for m in marked.marks if m.box.touches(area)]
        self._shapes = [_grid_frame(cell) if marked.grid else _thin_frame(cell) for _, cell in cells]
        self._shapes += self._badges(cells, marked.grid, screen.geometry())
        if target and target.touches(area):
            hole = on_screen(target, screen) + _all_round(_RING_GAP)
            self._shapes.append(_Shape(hole + _all_round(_RING_WIDTH), RING, 8, hole))
        # The mask is what keeps the rest of the window clear when there is no compositor.
        shape = reduce(QRegion.united, (s.region() for s in self._shapes), QRegion()).intersected(screen.geometry())
        if not shape.isEmpty():
            bounds = shape.boundingRect()
            self.setScreen(screen)
            self.setGeometry(bounds)
            self.setMask(shape.translated(-bounds.topLeft()))
            self.show()
            self.raise_()

    def _badges(self, cells: list[tuple[int, QRect]], grid: bool, screen: QRect) -> list[_Shape]:
        metrics = QFontMetrics(self.font())
        badges: list[_Shape] = []
        side = 20 if grid else 14
        for number, cell in cells:
            badge = QRect(0, 0, max(side, metrics.horizontalAdvance(str(number)) + 5), side)
            if grid:
                badge.moveCenter(cell.center())
            else:
                # Mostly over its own control, or in a keypad it would seem to be the neighbour's.
                badge.moveTo(max(screen.left(), cell.left() - 2), max(screen.top(), cell.top() - 5))
                # Nested controls share a corner, and each number must be legible.
                for other in badges:
                    if other.area.intersects(badge):
                        badge.moveLeft(other.area.right() + 1)
            badges.append(_Shape(badge, GOLD, 4, text=str(number)))
        return badges

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self.pos())
            painter.setPen(INK)
            for shape in self._shapes:
                painter.fillPath(shape.path(0), INK)
                painter.fillPath(shape.path(1), shape.colour)
                painter.drawText(shape.area, Qt.AlignmentFlag.AlignCenter, shape.text)


def _thin_frame(cell: QRect) -> _Shape:
    return _Shape(cell + _all_round(2), GOLD, 3, cell - _all_round(1))


def _grid_frame(cell: QRect) -> _Shape:
    """Neighbouring cells draw the very same line between them."""
    return _Shape(cell + QMargins(1, 1, 2, 2), GOLD, 0, cell - QMargins(2, 2, 1, 1))


def _all_round(margin: int) -> QMargins:
    return QMargins(margin, margin, margin, margin)
