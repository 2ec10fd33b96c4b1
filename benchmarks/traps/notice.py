"""Starts and steers `tk_window.py`."""

import subprocess
import uuid
from pathlib import Path

from testbed.desktop import wait_for


class Notice:
    def __init__(self, desktop, message="Updates are ready.", buttons=("Later", "OK")):
        self._desktop = desktop
        self._log = desktop.folder / f"notice-{uuid.uuid4().hex}"
        with self._log.open("w") as log:
            command = "/usr/bin/python3", "-I", Path(__file__).with_name("tk_window.py"), message, *buttons
            self.process = desktop.start(*command, stdin=subprocess.PIPE, stdout=log, text=True)

    @property
    def inputs(self):
        """All that has reached it, as (time, what)."""
        lines = (line.partition(" ") for line in self._log.read_text().splitlines())
        return [(float(time), what) for time, _, what in lines]

    def show(self):
        print("show", file=self.process.stdin, flush=True)
        wait_for(lambda: self._desktop.active_title() == "Notice", what="the notice")
        return self

    def hide(self):
        print("hide", file=self.process.stdin, flush=True)
        wait_for(lambda: "Notice" not in self._desktop.titles(), what="the notice to go")

    def close(self):
        self.process.communicate()
