"""Text from the user or the screen. It is never taken for markup."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextLayout, QTextOption
from PySide6.QtWidgets import QLabel, QScrollArea, QVBoxLayout, QWidget

SCROLL_BAR = 8


class Text(QLabel):
    """Breaks its own lines, since a QLabel cuts off a long address instead of wrapping it."""

    def __init__(
        self, width: int, *, most_lines: int | None = None, size: float = 1, bold: bool = False, quiet: bool = False
    ) -> None:
        super().__init__()
        self.words = ""
        self._most_lines = most_lines
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("tone", "quiet" if quiet else "plain")
        self.setFixedWidth(width)
        font = self.font()
        font.setPointSizeF(max(10, font.pointSizeF()) * size)
        font.setBold(bold)
        self.setFont(font)

    def say(self, words: str) -> None:
        self.words = words
        rows = [row for paragraph in words.splitlines() for row in self._wrapped(paragraph)]
        if self._most_lines and len(rows) > self._most_lines:
            last = self._most_lines - 1
            rest = " ".join(rows[last : last + 2]) + "…"
            rows[last:] = [self.fontMetrics().elidedText(rest, Qt.TextElideMode.ElideRight, self.width())]
        self.setText("\n".join(rows))
        self.setAccessibleName(words)

    def _wrapped(self, paragraph: str) -> list[str]:
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout = QTextLayout(paragraph, self.font())
        layout.setTextOption(option)
        # Qt counts in UTF-16 units, of which an emoji takes two.
        units = paragraph.encode("utf-16-le", errors="replace")
        rows = []
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self.width() - 1)
            start, end = line.textStart(), line.textStart() + line.textLength()
            rows.append(units[2 * start : 2 * end].decode("utf-16-le", errors="replace").rstrip())
        layout.endLayout()
        return rows


class Scroller(QScrollArea):
    """A column that grows with its contents up to a limit, and then scrolls."""

    def __init__(self, tallest: int) -> None:
        super().__init__()
        self._tallest = tallest
        self._sheet = QWidget()
        self.column = QVBoxLayout(self._sheet)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(2)
        self.setWidget(self._sheet)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def fit(self) -> None:
        self.column.invalidate()
        self._sheet.resize(self.column.sizeHint())
        self.column.activate()
        self.setFixedHeight(min(self._sheet.height(), self._tallest))
