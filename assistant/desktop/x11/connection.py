"""Opening the X display."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from Xlib import display, error, xauth

from assistant.core.errors import DeskhandError

Display = Any
"""python-xlib has no type annotations."""
LOST = (error.ConnectionClosedError, ConnectionError)

# python-xlib prints a harmless warning on standard output, which belongs to --json.
xauth.print = lambda *_: None


def connect() -> Display:
    name = os.environ.get("DISPLAY")
    if not name:
        raise DeskhandError("There is no display: DISPLAY is not set. Run Deskhand inside an X11 desktop session.")
    try:
        connection = display.Display(name)
    except (error.DisplayError, error.XauthError, *LOST) as fault:
        raise DeskhandError(f"Cannot open the display {name}. Run Deskhand inside an X11 desktop session.") from fault
    # Any window can vanish between two requests; by default each such error is printed.
    connection.set_error_handler(lambda *_: None)
    return connection


@contextmanager
def exclusive(display: Display) -> Iterator[None]:
    """No window can come up or take the focus between a check and the input after it. Keep it brief."""
    # Qt can wait on the server while it holds the GIL. A grab could then never end, and would freeze the desktop.
    if "PySide6.QtGui" not in sys.modules:
        display.grab_server()
    try:
        yield
    finally:
        display.ungrab_server()
        display.sync()
