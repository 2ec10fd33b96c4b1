"""The character's window: it shows a mood, blinks, and can be clicked and dragged."""

import random
from functools import lru_cache

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QBitmap, QHideEvent, QImage, QMouseEvent, QPainter, QPaintEvent, QRegion, QShowEvent
from PySide6.QtWidgets import QApplication

from assistant.ui.figure import portrait
from assistant.ui.floating import Floating
from assistant.ui.poses import Mood

SIDE = 132
_FRAMES = 6
_FRAME_MS = 130
_BLINK_MS = 130
# Moods that may last for hours move once and then hold still, so that they cost no CPU.
_RESTLESS = frozenset({Mood.THINKING, Mood.ACTING})
_OPENING_FRAMES = {Mood.LISTENING: _FRAMES, Mood.ASKING: _FRAMES, Mood.DONE: 2 * _FRAMES}


@lru_cache(maxsize=64)
def _picture(mood: Mood, frame: int, blinking: bool, pixels: int) -> QImage:
    return portrait(mood, pixels, frame / _FRAMES, blinking)


@lru_cache(maxsize=64)
def _silhouette(mood: Mood, frame: int) -> QRegion:
    dense = _picture(mood, frame, False, SIDE).copy()
    # Drawn over itself, a faint edge pixel passes the mask's threshold of half cover, so edges stay smooth.
    with QPainter(dense) as painter:
        for _ in range(12):
            painter.drawImage(0, 0, _picture(mood, frame, False, SIDE))
    return QRegion(QBitmap.fromImage(dense.createAlphaMask()))


class Character(Floating):
    clicked = Signal()
    menu_asked = Signal(QPoint)
    dragged = Signal(QPoint)
    dropped = Signal()

    def __init__(self) -> None:
        super().__init__("deskhand-character", "Deskhand")
        self.mood = Mood.IDLE
        self.blinking = False
        self._animated = True
        self._frame = 0
        self._grip: QPoint | None = None
        self._dragging = False
        self._beat = QTimer(self, interval=_FRAME_MS)
        self._beat.timeout.connect(self._advance)
        self._eyelids = QTimer(self, singleShot=True)
        self._eyelids.timeout.connect(self._blink)
        self.setFixedSize(SIDE, SIDE)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._restart()

    def feel(self, mood: Mood) -> None:
        if mood != self.mood:
            self.mood = mood
            self._restart()

    def animate(self, animated: bool) -> None:
        self._animated = animated
        self._restart()

    def _restart(self) -> None:
        self._frame, self.blinking = 0, False
        self.setAccessibleDescription(self.mood.value)
        self._beat.stop()
        self._eyelids.stop()
        if self._animated and self.isVisible():
            self._eyelids.start(random.randint(1500, 3000))
            if self.mood in _RESTLESS or self.mood in _OPENING_FRAMES:
                self._beat.start()
        self._redraw()

    def _advance(self) -> None:
        self._frame += 1
        if self._frame == _OPENING_FRAMES.get(self.mood):
            self._beat.stop()
        self._redraw()

    def _blink(self) -> None:
        self.blinking = not self.blinking
        self._eyelids.start(_BLINK_MS if self.blinking else random.randint(2500, 6000))
        self.update()

    def _redraw(self) -> None:
        self.setMask(_silhouette(self.mood, self._frame % _FRAMES))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pixels = round(SIDE * self.devicePixelRatio())
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), _picture(self.mood, self._frame % _FRAMES, self.blinking, pixels))

    def showEvent(self, event: QShowEvent) -> None:
        self._restart()

    def hideEvent(self, event: QHideEvent) -> None:
        self._restart()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._grip, self._dragging = event.position().toPoint(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            return
        place = event.globalPosition().toPoint() - self._grip
        self._dragging |= (place - self.pos()).manhattanLength() >= QApplication.startDragDistance()
        if self._dragging:
            self.dragged.emit(place)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self.menu_asked.emit(event.globalPosition().toPoint())
        elif event.button() == Qt.MouseButton.LeftButton and self._grip is not None:
            self._grip = None
            (self.dropped if self._dragging else self.clicked).emit()
