"""What the character says, with buttons when it asks."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from assistant.core.events import Question
from assistant.ui.floating import CONTENT_WIDTH, Card
from assistant.ui.text import SCROLL_BAR, Scroller, Text

_NUMBERS_IN_ROW = 6
_MOST_NUMBERS = 12


class Bubble(Card):
    answered = Signal(str)
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__("deskhand-bubble", "Deskhand's reply")
        self.buttons: list[QPushButton] = []
        self.text = Text(CONTENT_WIDTH - SCROLL_BAR)
        self.hint = Text(CONTENT_WIDTH, size=0.85, quiet=True)
        self._scroller = Scroller(tallest=140)
        self._scroller.column.addWidget(self.text)
        self._answers = QWidget()
        self._grid = QGridLayout(self._answers)
        self._grid.setContentsMargins(0, 2, 0, 0)
        for part in (self._scroller, self._answers, self.hint):
            self.column.addWidget(part)

    def say(self, words: str) -> None:
        self._fill(words, "")
        self.want(True)

    def ask(self, question: Question, hotkey: str) -> None:
        self._fill(question.text, f"Or press {hotkey} and type the answer.")
        if question.kind == "choose":
            for index, mark in enumerate(question.choices[:_MOST_NUMBERS]):
                button = self._button(str(mark.number), "number", *divmod(index, _NUMBERS_IN_ROW))
                button.setAccessibleName(f"{mark.number} {mark.label}".strip())
                button.clicked.connect(partial(self.answered.emit, str(mark.number)))
            row_width = min(len(self.buttons), _NUMBERS_IN_ROW)
            self._button("Cancel", "", 0, row_width).clicked.connect(self.cancelled)
        else:
            # A risky step gets no inviting button.
            yes = self._button("Yes", "main" if question.kind == "approve" else "", 0, 0)
            yes.clicked.connect(partial(self.answered.emit, "yes"))
            self._button("No", "", 0, 1).clicked.connect(partial(self.answered.emit, "no"))
        self.want(True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self.buttons:
            self.want(False)

    def _fill(self, words: str, hint: str) -> None:
        for button in self.buttons:
            self._grid.removeWidget(button)
            button.hide()
            button.deleteLater()
        self.buttons = []
        self.text.say(words)
        self.hint.say(hint)
        self.hint.setVisible(bool(hint))
        self._answers.setVisible(bool(hint))
        self._scroller.fit()
        self._scroller.verticalScrollBar().setValue(0)

    def _button(self, label: str, style: str, row: int, column: int) -> QPushButton:
        button = QPushButton(label)
        button.setObjectName(style)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._grid.addWidget(button, row, column)
        button.show()
        self.buttons.append(button)
        return button
