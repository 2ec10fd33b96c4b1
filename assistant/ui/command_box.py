"""Where the user types. It is the only one of the character's windows that takes the keyboard."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit

from assistant.ui.floating import CONTENT_WIDTH, Card
from assistant.ui.text import Text

_KEYS = "Enter to go  ·  ↑ ↓ earlier requests  ·  Esc to close"
_EMPTY = 'Type a request, such as "open the text editor".'
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class CommandBox(Card):
    submitted = Signal(str)
    opening = Signal()
    focus_wanted = Signal()
    closed = Signal(bool)
    """With whether it still had the focus."""

    def __init__(self) -> None:
        super().__init__("deskhand-command", "Deskhand command box", takes_focus=True)
        self.history: list[str] = []
        self._steps_back = 0
        self._draft = ""
        self._entering = False
        self._appearing = False
        self.field = QLineEdit()
        self.field.setObjectName("command")
        self.field.setAccessibleName("Request")
        self.field.setFont(Text(0, size=1.08).font())
        self.field.installEventFilter(self)
        self.hint = Text(CONTENT_WIDTH, size=0.85, quiet=True)
        self.column.addWidget(self.field)
        self.column.addWidget(self.hint)

    def open(self, prompt: str) -> None:
        self.field.setPlaceholderText(prompt)
        self.hint.say(_KEYS)
        if not self.wanted:
            self.opening.emit()
        elif self.isVisible():
            self.focus_wanted.emit()
        self.want(True)
        self.field.setFocus()

    def shut(self) -> None:
        if not self.wanted:
            return
        had_focus = self.isActiveWindow()
        # Unlike clear(), this also empties the undo list, which may hold a password.
        self.field.setText("")
        self._steps_back, self._draft, self._entering = 0, "", False
        self.want(False)
        self.closed.emit(had_focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        pressed, released = event.type() == QEvent.Type.KeyPress, event.type() == QEvent.Type.KeyRelease
        if pressed and event.key() in _ENTER:
            self._entering = True
        elif released and event.key() in _ENTER and self._entering and not event.isAutoRepeat():
            # Closing on the press would hand a held Enter, and its repeats, to the user's window.
            self._entering = False
            self._submit()
        elif pressed and event.key() == Qt.Key.Key_Escape:
            self.shut()
        elif pressed and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._recall(1 if event.key() == Qt.Key.Key_Up else -1)
        else:
            return False
        return True

    def changeEvent(self, event: QEvent) -> None:
        # A half-written request stays, since the user may have gone to copy something for it.
        left = event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow()
        if left and self.isVisible() and not self.field.text():
            self.shut()

    def showEvent(self, event: QShowEvent) -> None:
        self._appearing = True

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        # Until the first paint, the window manager may not know of the window.
        if self._appearing:
            self._appearing = False
            self.focus_wanted.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.shut()

    def _submit(self) -> None:
        if request := self.field.text().strip():
            self.submitted.emit(request)
        else:
            self.hint.say(_EMPTY)
            self.changed.emit()

    def _recall(self, steps: int) -> None:
        if not self._steps_back:
            self._draft = self.field.text()
        self._steps_back = min(max(self._steps_back + steps, 0), len(self.history))
        self.field.setText(self.history[-self._steps_back] if self._steps_back else self._draft)
