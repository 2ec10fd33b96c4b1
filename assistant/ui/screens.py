"""From the physical pixels of events to Qt's logical ones."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QGuiApplication, QScreen

from assistant.core.geometry import Box


def physical_area(screen: QScreen) -> Box:
    """Qt scales each screen about its own top left corner, which is thus the same in both systems."""
    area, scale = screen.geometry(), screen.devicePixelRatio()
    return Box(area.x(), area.y(), round(area.width() * scale), round(area.height() * scale))


def on_screen(box: Box, screen: QScreen) -> QRect:
    """The least logical rectangle that holds the box, at this screen's scale."""
    origin, scale = screen.geometry().topLeft(), screen.devicePixelRatio()
    x, y = origin.x() + (box.x - origin.x()) / scale, origin.y() + (box.y - origin.y()) / scale
    return QRectF(x, y, box.w / scale, box.h / scale).toAlignedRect()


def logical_parts(box: Box) -> list[QRect]:
    """One rectangle for each screen that the box touches."""
    parts = ((box.clipped(physical_area(screen)), screen) for screen in QGuiApplication.screens())
    return [on_screen(part, screen) for part, screen in parts if part.area]


def work_areas() -> list[QRect]:
    """Each screen less its panels, the primary one first."""
    return [screen.availableGeometry() for screen in QGuiApplication.screens()]
