"""One step in the status panel: a sign for how it stands, its sentence, and a thumbnail of its target."""

from enum import StrEnum

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from assistant.core.geometry import Pixels
from assistant.ui.floating import CONTENT_WIDTH
from assistant.ui.ink import BLUE, GOLD, GREEN, RED, Sign, draw_sign, oval, pen
from assistant.ui.text import SCROLL_BAR, Text

_WIDTH = CONTENT_WIDTH - SCROLL_BAR
_SIGN_ROOM = 32
_THUMBNAIL = QSize(80, 34)


class Standing(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    ASKING = "waiting for an answer"
    DONE = "done"
    UNVERIFIED = "done, no effect seen"
    FAILED = "failed"
    STOPPED = "stopped"


_SIGNS: dict[Standing, tuple[Sign, QColor]] = {
    Standing.RUNNING: ("play", BLUE),
    Standing.ASKING: ("question", GOLD),
    Standing.DONE: ("tick", GREEN),
    Standing.UNVERIFIED: ("wave", GOLD),
    Standing.FAILED: ("cross", RED),
    Standing.STOPPED: ("square", QColor("#6b7590")),
}
_SPELLED_OUT = (Standing.UNVERIFIED, Standing.FAILED, Standing.STOPPED)


class StepRow(QWidget):
    def __init__(self, sentence: str) -> None:
        super().__init__()
        self.thumbnail: QImage | None = None
        self.standing = Standing.WAITING
        self.sentence = Text(_WIDTH - _SIGN_ROOM)
        self._note = Text(_WIDTH - _SIGN_ROOM - _THUMBNAIL.width(), size=0.85, quiet=True)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(_SIGN_ROOM, 6, 0, 6)
        self._column.setSpacing(0)
        self._column.addWidget(self.sentence)
        self._column.addWidget(self._note)
        self.setFixedWidth(_WIDTH)
        self.sentence.say(sentence)
        self.stand(Standing.WAITING)

    def stand(self, standing: Standing) -> None:
        self.standing = standing
        self._note.say(standing.value)
        self._note.setVisible(standing in _SPELLED_OUT)
        self._fit()

    def reword(self, sentence: str) -> None:
        self.sentence.say(sentence)
        self._fit()

    def illustrate(self, pixels: Pixels | None) -> None:
        self.thumbnail = None
        if pixels is not None and pixels.size:
            height, width = pixels.shape[:2]
            image = QImage(pixels.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()
            room = (_THUMBNAIL * self.devicePixelRatio()).boundedTo(image.size())
            self.thumbnail = image.scaled(
                room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
        self.sentence.setFixedWidth(_WIDTH - _SIGN_ROOM - (_THUMBNAIL.width() + 10 if self.thumbnail else 0))
        self.reword(self.sentence.words)

    def _fit(self) -> None:
        self.setAccessibleName(f"{self.sentence.words}: {self.standing.value}")
        self._column.invalidate()
        self.setFixedHeight(max(self._column.sizeHint().height(), _THUMBNAIL.height() + 8 if self.thumbnail else 0))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        middle = self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.standing == Standing.RUNNING:
                band = QPainterPath()
                band.addRoundedRect(QRectF(self.rect()), 8, 8)
                painter.fillPath(band, self.palette().alternateBase())
            if self.standing == Standing.WAITING:
                painter.strokePath(oval(15, middle, 8), pen(self.palette().mid().color(), 2))
            else:
                sign, colour = _SIGNS[self.standing]
                draw_sign(painter, sign, (15, middle), 9, colour)
            if self.thumbnail:
                size = (QSizeF(self.thumbnail.size()) / self.devicePixelRatio()).toSize()
                frame = QRectF(_WIDTH - 5 - size.width(), (self.height() - size.height()) // 2, *size.toTuple())
                painter.drawImage(frame, self.thumbnail)
                painter.setPen(pen(self.palette().mid().color(), 1))
                painter.drawRoundedRect(frame.adjusted(-0.5, -0.5, 0.5, 0.5), 2, 2)
