"""Starts the character, and ends it cleanly."""

import contextlib
import signal
import socket
import sys
from collections.abc import Iterator

from filelock import FileLock, Timeout
from PySide6.QtCore import QSocketNotifier, QTimer
from PySide6.QtWidgets import QApplication

from assistant.core.events import Signal
from assistant.core.settings import Settings
from assistant.desktop.control import broadcast
from assistant.desktop.sockets import runtime_folder
from assistant.ui import theme
from assistant.ui.companion import Companion
from assistant.ui.controls import Controls, icon
from assistant.ui.worker import Worker

_FIRST_PAINT_MS = 60


def run(settings: Settings) -> int:
    lock = FileLock(runtime_folder() / "character.lock")
    try:
        held = lock.acquire(timeout=0)
    except Timeout:
        broadcast(Signal("listen"))
        print("Deskhand is already running on this display. Its command box is open.", file=sys.stderr)
        return 0
    with held:
        return _live(settings)


def _live(settings: Settings) -> int:
    # The name becomes the WM_CLASS by which the agent knows our windows. Placing them needs X11, even under XWayland.
    app = QApplication(["deskhand", "-name", "deskhand", "-platform", "xcb"])
    app.setApplicationName("deskhand")
    app.setQuitOnLastWindowClosed(False)
    app.setWindowIcon(icon())
    theme.follow_desktop(app)
    # Each of Qt's calls into Python waits out this interval while the agent computes.
    sys.setswitchinterval(0.001)
    with _quitting_on_signals(app):
        worker = Worker(settings)
        companion = Companion(app, settings, worker)
        controls = Controls(companion)
        companion.stage.arrange()
        companion.greet()
        QTimer.singleShot(_FIRST_PAINT_MS, worker.start)
        code = app.exec()
        controls.close()
        companion.stage.set_hidden(True)
        # Stopping reaches other instances too, so an idle character leaves them be.
        if companion.working:
            worker.stop()
        worker.close()
    return code


@contextlib.contextmanager
def _quitting_on_signals(app: QApplication) -> Iterator[None]:
    """Python runs signal handlers only between its own instructions, so a socket wakes Qt's loop for them."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
    notifier.activated.connect(lambda: app.exit(0))
    signal.set_wakeup_fd(writer.fileno())
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    with reader, writer:
        yield
        notifier.setEnabled(False)
        signal.set_wakeup_fd(-1)
