"""Runs the `deskhand` command as a user would, and reads the X server's own state."""

import contextlib
import json
import queue
import subprocess
import threading
import time

import psutil
from Xlib import X
from Xlib.ext.xtest import fake_input

from testbed.desktop import DESKHAND, wait_for

LONG_TEXT = "the quick brown fox jumps over the lazy dog " * 70
FOREIGN_TEXT = "".join(chr(0x4E00 + n) for n in range(1500))
DRAG = 'drag "Crate 1" onto "Crate 4"'
FOR_THE_MODEL = "I would like to see how it looks beforehand"
UNTOUCHED = {"size": "Small"}
"""The state that qt_form starts with."""


class Terminal:
    """One `deskhand do -`."""

    def __init__(self, desktop, *options, env=None, inside=()):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = desktop.start(*inside, DESKHAND, "do", "-", "--json", *options, env=env, **pipes)
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                self._lines.put(line)
        self._lines.put(None)

    def send(self, request):
        print(request, file=self.process.stdin, flush=True)

    def result(self, seconds=60):
        line = self._lines.get(timeout=seconds)
        assert line, "Deskhand ended without a result"
        return json.loads(line)

    def do(self, request, seconds=60):
        self.send(request)
        return self.result(seconds)

    def done(self, request):
        result = self.do(request)
        assert result["status"] == "done", result["message"]
        return result

    def end(self):
        """The exit code."""
        self.process.stdin.close()
        return self.process.wait(30)

    def worker(self, mapped):
        """Its worker process that has this file or library in memory."""
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                if "assistant.inference.serving" in child.cmdline() and any(
                    mapped in region.path for region in child.memory_maps()
                ):
                    return child
        return None

    def begin_model_call(self):
        """Returns the language model's process, at work."""
        self.send(FOR_THE_MODEL)
        return wait_for(lambda: self.worker("model.gguf"), 60, "the language model")


def buttons_down(display):
    return display.screen().root.query_pointer().mask & (X.Button1Mask | X.Button2Mask | X.Button3Mask)


def anything_down(display):
    return any(display.query_keymap()) or buttons_down(display)


def move_mouse(display):
    """As a hand does: in many small moves."""
    for _ in range(40):
        fake_input(display, X.MotionNotify, detail=True, x=14, y=8)
        display.sync()
        time.sleep(0.008)


def keyboard_map(desktop):
    return desktop.run("xkbcomp", "-xkb", desktop.env["DISPLAY"], "-")


def settled(read):
    """A value, once it has stayed the same for a while."""
    before, now = object(), read()
    while now != before:
        time.sleep(0.25)
        before, now = now, read()
    return now


def eventually(condition):
    with contextlib.suppress(TimeoutError):
        return wait_for(condition, 10)
    return False
