"""The ways to reach the character from elsewhere on the desktop: hotkeys, the tray icon, and the focus."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QSystemTrayIcon, QWidget

from assistant.desktop.x11.hotkeys import Hotkeys
from assistant.ui.companion import Companion
from assistant.ui.figure import portrait
from assistant.ui.focus import FocusLoan
from assistant.ui.menu import Menu
from assistant.ui.poses import Mood


def icon() -> QIcon:
    sizes = QIcon()
    for pixels in (24, 64):
        sizes.addPixmap(QPixmap.fromImage(portrait(Mood.IDLE, pixels)))
    return sizes


class Controls(QObject):
    _listen_pressed = Signal()
    _stop_pressed = Signal()
    _hotkey_failed = Signal(str)

    def __init__(self, companion: Companion) -> None:
        super().__init__()
        self._companion = companion
        self._hotkeys: Hotkeys | None = None
        self._bound = ("", "")
        self._loan = FocusLoan()
        self._menu = Menu(companion)
        self._menu.reconfigured.connect(self._bind)
        self._menu.dialog_opened.connect(self._focus)
        self._tray = QSystemTrayIcon(icon(), self)
        self._tray.setToolTip("Deskhand")
        self._tray.setContextMenu(self._menu)
        self._tray.activated.connect(self._tray_used)
        self._tray.show()
        companion.box.opening.connect(self._loan.note_lender)
        companion.box.focus_wanted.connect(self._focus_box)
        companion.box.closed.connect(self._loan.settle)
        queued = Qt.ConnectionType.QueuedConnection
        self._listen_pressed.connect(companion.listen, queued)
        self._stop_pressed.connect(companion.stop, queued)
        self._hotkey_failed.connect(self._report, queued)
        self._bind()

    def close(self) -> None:
        self._tray.hide()
        if self._hotkeys:
            self._hotkeys.close()

    def _bind(self) -> None:
        wanted = (self._companion.settings.hotkey, self._companion.settings.stop_hotkey)
        if wanted != self._bound:
            if self._hotkeys:
                self._hotkeys.close()
            self._bound = listen, stop = wanted
            self._hotkeys = Hotkeys({listen: self._listen_pressed.emit, stop: self._stop}, self._hotkey_failed.emit)

    def _stop(self) -> None:
        """Called on the hotkeys' thread: the agent is halted without waiting for Qt."""
        self._companion.worker.stop()
        self._stop_pressed.emit()

    def _report(self, fault: str) -> None:
        self._companion.notify(fault)

    def _tray_used(self, how: QSystemTrayIcon.ActivationReason) -> None:
        if how == QSystemTrayIcon.ActivationReason.Trigger:
            self._companion.listen()

    def _focus_box(self) -> None:
        self._focus(self._companion.box)

    def _focus(self, window: QWidget) -> None:
        self._loan.give_to(int(window.winId()))
