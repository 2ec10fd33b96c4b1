"""A small process that puts the keyboard and buttons right if Deskhand is killed while it has changed them."""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from Xlib import X
from Xlib.ext.xtest import fake_input

from assistant.desktop.x11.connection import Display, connect


def restore(display: Display, buttons: Sequence[int], borrowed: Sequence[int], taps: Sequence[int]) -> None:
    """Release buttons, blank borrowed key codes, and tap lock keys back on."""
    for button in buttons:
        fake_input(display, X.ButtonRelease, button)
    for code in borrowed:
        display.change_keyboard_mapping(code, [(X.NoSymbol, X.NoSymbol)])
    for code in taps:
        fake_input(display, X.KeyPress, code)
        fake_input(display, X.KeyRelease, code)
    display.sync()


class Watchdog:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._process: subprocess.Popen[str] | None = None

    @contextmanager
    def restoring(
        self, buttons: Sequence[int] = (), borrowed: Sequence[int] = (), taps: Sequence[int] = ()
    ) -> Iterator[None]:
        """Call `restore` with these when the block ends, however it ends."""
        if not (buttons or borrowed or taps):
            yield
            return
        self._tell([buttons, borrowed, taps])
        try:
            yield
        finally:
            restore(self._display, buttons, borrowed, taps)
            self._tell(None)

    def close(self) -> None:
        if self._process:
            self._process.communicate()
            self._process = None

    def _tell(self, undo: object) -> None:
        if not self._process or self._process.poll() is not None:
            command = [sys.executable, "-P", "-m", __name__]
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True, start_new_session=True
            )
        print(json.dumps(undo), file=self._process.stdin, flush=True)


if __name__ == "__main__":
    last = None
    for line in sys.stdin:
        last = json.loads(line)
    if last:
        restore(connect(), *last)
