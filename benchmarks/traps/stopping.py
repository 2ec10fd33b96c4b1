"""How long after a stop the last key still reaches an application.

python -m benchmarks.traps.stopping [ROUNDS]

`deskhand stop` is timed twice: from the command's start, and from its message on the control socket.
"""

import contextlib
import signal
import statistics
import sys
import time

from Xlib import X
from Xlib.display import Display
from Xlib.ext.xtest import fake_input

from assistant.core.events import Signal
from assistant.desktop.control import broadcast
from benchmarks.traps.notice import Notice
from testbed.desktop import DESKHAND, Desktop, wait_for

_TEXT = "abcdefghij" * 400


def _move_mouse():
    with contextlib.closing(Display()) as display:
        x = display.screen().root.query_pointer().root_x
        fake_input(display, X.MotionNotify, x=(x + 200) % 1000, y=20)
        display.sync()


def _latency(desktop, window, stop):
    """Milliseconds, or None if the typing ran to its end."""
    before = len(window.inputs)
    process = desktop.start(DESKHAND, "do", f'type "{_TEXT}"', "--yes")
    wait_for(lambda: len(window.inputs) > before + 100, what="the typing")
    time.sleep(0.4)  # A request ignores the mouse until it has seen it at rest.
    start = time.time()
    stop(process)
    code = process.wait(60)
    time.sleep(0.3)
    return max(0, window.inputs[-1][0] - start) * 1000 if code == 130 else None


def main(rounds):
    with Desktop() as desktop, desktop.entered():
        window = Notice(desktop, "Scratch pad", ["Clear"]).show()
        ways = {
            "Ctrl-C": lambda process: process.send_signal(signal.SIGINT),
            "mouse": lambda _: _move_mouse(),
            "control socket": lambda _: broadcast(Signal("stop")),
            "deskhand stop, with its start-up": lambda _: desktop.run(DESKHAND, "stop"),
        }
        for name, stop in ways.items():
            times = [t for _ in range(rounds) if (t := _latency(desktop, window, stop)) is not None]
            figures = f"; median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms" if times else ""
            print(f"{name}: stopped {len(times)} of {rounds}{figures}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
