"""Xvfb, a window manager, a session bus and a fresh home. Nothing here touches the developer's own screen."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from assistant.core.paths import models_folder

ROOT = Path(__file__).parent.parent
DESKHAND = str(Path(sys.executable).with_name("deskhand"))
MODELS = models_folder()
_INHERITED = ("PATH", "HF_", "SSL_", "REQUESTS_CA")


def wait_for(condition, seconds=20.0, what=None):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what or condition}")
        time.sleep(0.02)
    return value


class Desktop:
    def __init__(self, size=(1920, 1080), env=None):
        self.size = size
        self.folder = Path(tempfile.mkdtemp(prefix="deskhand-"))
        self.home = self.folder / "home"
        self.log = self.folder / "log"
        self.env = {name: value for name, value in os.environ.items() if name.startswith(_INHERITED)} | {
            "HOME": str(self.home),
            "XDG_RUNTIME_DIR": str(self.folder / "run"),
            "XDG_SESSION_TYPE": "x11",
            "DESKHAND_MODELS": str(MODELS),
            "LANG": "C.UTF-8",
            "GSETTINGS_BACKEND": "keyfile",
            "GIO_USE_VFS": "local",
            "SAL_USE_VCLPLUGIN": "gtk3",
            **(env or {}),
        }
        self._services = []

    def __enter__(self):
        self.home.mkdir()
        (self.folder / "run").mkdir(mode=0o700)
        try:
            self._start_services()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._end(self._processes())
        shutil.rmtree(self.folder, ignore_errors=True)

    def _start_services(self):
        screen = "{}x{}x24".format(*self.size)
        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-dpi", "96", "-nolisten", "tcp", "-noreset"]
        self.env["DISPLAY"] = ":" + self._first_line(*xvfb)
        address = f"--address=unix:path={self.folder}/run/bus"
        bus = self._first_line("dbus-daemon", "--session", "--print-address", address)
        self.env["DBUS_SESSION_BUS_ADDRESS"] = bus
        self.start("openbox", "--startup", f"touch {self.folder}/ready")
        wait_for((self.folder / "ready").exists, what="the window manager")
        self.run("xsetroot", "-solid", "#4b6584")
        self._bus("--session", "--dest=org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties.Set",
                  "string:org.a11y.Status", "string:IsEnabled", "variant:boolean:true")  # fmt: skip
        tree_bus = self._bus("--session", "--dest=org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress")
        self._bus(f"--bus={tree_bus}", "--dest=org.a11y.atspi.Registry", "/", "org.freedesktop.DBus.Peer.Ping")
        self._services = self._processes()

    def _bus(self, *arguments):
        return self.run("dbus-send", "--print-reply=literal", *arguments).strip()

    def _first_line(self, *command):
        with self.start(*command, stdout=subprocess.PIPE, text=True).stdout as output:
            return output.readline().strip()

    def _processes(self):
        """All that was started on this desktop, by us or by Deskhand: each inherited its private folder."""
        found = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error):
                ours = process.environ().get("XDG_RUNTIME_DIR") == self.env["XDG_RUNTIME_DIR"]
                # Chromium overwrites its environment, but stays in the folder where it was started.
                if (ours or Path(process.cwd()).is_relative_to(self.folder)) and process.pid != os.getpid():
                    found.append(process)
        return found

    @staticmethod
    def _end(processes):
        for stop in (psutil.Process.terminate, psutil.Process.kill):
            for process in processes:
                with contextlib.suppress(psutil.Error):
                    stop(process)
            _, processes = psutil.wait_procs(processes, timeout=0.5)

    def clear(self):
        """End every application. Deskhand's helpers for a test that runs it in process stay."""

        def is_helper(process):
            with contextlib.suppress(psutil.Error):
                return process.ppid() == os.getpid() and "assistant." in " ".join(process.cmdline()[:4])

        self._end([p for p in self._processes() if p not in self._services and not is_helper(p)])
        wait_for(lambda: not self.titles(), what="the windows to close")

    @contextlib.contextmanager
    def entered(self):
        """Make this the desktop of the present process."""
        before = dict(os.environ)
        os.environ.clear()
        os.environ.update(self.env)
        try:
            yield self
        finally:
            os.environ.clear()
            os.environ.update(before)

    def start(self, *command, env=None, **options):
        with self.log.open("a") as log:
            options = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, "cwd": self.home} | options
            return subprocess.Popen([str(part) for part in command], env=self.env | (env or {}), **options)

    def run(self, *command, env=None, check=True, timeout=60, **options):
        """A command's standard output, or with `check=False` the whole finished process."""
        finished = subprocess.run(
            [str(part) for part in command],
            env=self.env | (env or {}),
            cwd=self.home,
            capture_output=True,
            text=True,
            check=check,
            timeout=timeout,
            **({"input": ""} | options),
        )
        return finished.stdout if check else finished

    def deskhand(self, *arguments, **options):
        """The objects that a command prints with --json, and its exit code."""
        finished = self.run(DESKHAND, *arguments, "--json", check=False, timeout=180, **options)
        return [json.loads(line) for line in finished.stdout.splitlines()], finished.returncode

    def titles(self):
        return [line.split(None, 3)[-1] for line in self.run("wmctrl", "-l", check=False).stdout.splitlines()]

    def active_title(self):
        return self.run("xdotool", "getactivewindow", "getwindowname", check=False).stdout.strip()

    def launch(self, *command, title, **options):
        """Start an application, and wait until its window has the focus."""
        process = self.start(*command, **options)
        wait_for(lambda: title in self.active_title(), 90, f'the window "{title}"')
        return process

    def screenshot(self, path):
        from PIL import ImageGrab

        ImageGrab.grab(xdisplay=self.env["DISPLAY"]).save(path)
        return path
