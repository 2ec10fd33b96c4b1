"""Strokes and small signs that the figure and the panel share."""

from typing import Literal

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

INK = QColor("#1b2340")
WHITE = QColor("#ffffff")
GOLD = QColor("#ffc93c")
GREEN = QColor("#1f9d63")
RED = QColor("#d9364a")
BLUE = QColor("#2f6fed")

XY = tuple[float, float]
Sign = Literal["tick", "cross", "question", "play", "wave", "square"]


def pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def lines(*points: XY) -> QPainterPath:
    path = QPainterPath(QPointF(*points[0]))
    for point in points[1:]:
        path.lineTo(*point)
    return path


def curve(start: XY, *points: XY) -> QPainterPath:
    """Cubic curves from the start, three points to each."""
    path = QPainterPath(QPointF(*start))
    for at in range(0, len(points), 3):
        path.cubicTo(*points[at], *points[at + 1], *points[at + 2])
    return path


def oval(x: float, y: float, across: float, down: float | None = None) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), across, down or across)
    return path


def draw_sign(painter: QPainter, sign: Sign, centre: XY, radius: float, disc: QColor) -> None:
    """A disc with a sign on it. Drawn rather than typeset, so that it needs no font."""
    colour = INK if disc.lightnessF() > 0.6 else WHITE
    stroke = pen(colour, 2.4)
    painter.save()
    painter.translate(*centre)
    painter.scale(radius / 10, radius / 10)
    painter.fillPath(oval(0, 0, 10), disc)
    match sign:
        case "tick":
            painter.strokePath(lines((-4.6, 0.4), (-1.4, 3.6), (4.6, -3.4)), stroke)
        case "cross":
            painter.strokePath(lines((-3.6, -3.6), (3.6, 3.6)), stroke)
            painter.strokePath(lines((3.6, -3.6), (-3.6, 3.6)), stroke)
        case "question":
            hook = curve((-3.2, -3), (-3, -7), (3.6, -7), (3.4, -3), (3.2, -0.6), (0, -0.8), (0, 1.6))
            painter.strokePath(hook, stroke)
            painter.fillPath(oval(0, 5.6, 1.5), colour)
        case "play":
            painter.fillPath(lines((-3, -5), (5.4, 0), (-3, 5)), colour)
        case "square":
            painter.fillRect(-4, -4, 8, 8, colour)
        case "wave":
            painter.strokePath(curve((-5, 1.2), (-2, -6), (2, 6), (5, -1.2)), stroke)
    painter.restore()
