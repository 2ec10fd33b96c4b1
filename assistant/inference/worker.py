"""Runs native model code in another process, so that it can be stopped and its crash is only a message."""

from __future__ import annotations

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from typing import IO, Any

from assistant.core.errors import DeskhandError
from assistant.core.waiting import Halt

_POLL_SECONDS = 0.01
_SECONDS_TO_WIND_DOWN = 1.0


class Worker:
    """An object that lives in a process of its own, made on the first call.

    `service` names its class as "module:Class", so the caller never imports it. `what` begins a sentence about it:
    "The language model". Arguments and results are pickled. A long method should poll `serving.abandoned()`.
    """

    def __init__(self, what: str, service: str, *arguments: object) -> None:
        self._what = what
        self._recipe = (service, arguments)
        self._process: _Process | None = None
        self._turn = threading.Lock()

    @property
    def pid(self) -> int | None:
        return self._process.child.pid if self._process else None

    def call(self, method: str, *arguments: object, halt: Halt, meanwhile: Callable[[], None] | None = None) -> Any:
        halt.check()
        while not self._turn.acquire(timeout=_POLL_SECONDS):
            halt.check()
        try:
            process = self._idle_process(halt)
            outcome, value = process.exchange((method, arguments), halt, meanwhile)
        finally:
            self._turn.release()
        if outcome == "result":
            return value
        if outcome == "refusal":
            raise DeskhandError(value)
        if outcome == "fault":
            raise DeskhandError(f'{self._what} failed ({value}). If it does so again, run "deskhand models verify".')
        process.end()
        raise DeskhandError(f"{self._what} crashed ({process.ending}). Try again: the next request restarts it.")

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.end()

    def _idle_process(self, halt: Halt) -> _Process:
        if self._process and not self._process.becomes_idle(halt):
            self.close()
        if self._process is None:
            try:
                self._process = _Process(self._recipe)
            except OSError as error:
                raise DeskhandError(f"{self._what} could not start: {error}.") from error
        return self._process


class _Process:
    """Threads do the pipes' reading and writing, since either may block for longer than a stop may take."""

    def __init__(self, recipe: object) -> None:
        self.child = subprocess.Popen(
            [sys.executable, "-P", "-m", "assistant.inference.serving"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Out of reach of the terminal's Ctrl-C.
        )
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._inbox: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        self._owes_reply = False
        self.end = weakref.finalize(self, _end, self.child, self._outbox)
        threading.Thread(target=_write, args=(self._outbox, self.child.stdin), daemon=True).start()
        threading.Thread(target=_read, args=(self.child.stdout, self._inbox), daemon=True).start()
        self._send(recipe)

    @property
    def ending(self) -> str:
        code = self.child.returncode
        return (signal.strsignal(-code) or "killed").lower() if code < 0 else f"exit code {code}"

    def exchange(self, request: object, halt: Halt, meanwhile: Callable[[], None] | None) -> tuple[str, Any]:
        self._send(request)
        self._owes_reply = True
        try:
            while not (reply := self._reply()):
                halt.check()
                if meanwhile:
                    meanwhile()
        except BaseException:
            self._send(None)
            raise
        return reply

    def becomes_idle(self, halt: Halt) -> bool:
        """Whether it is alive and soon done with a call that was stopped."""
        deadline = time.monotonic() + _SECONDS_TO_WIND_DOWN
        while self._owes_reply and not self._reply() and time.monotonic() < deadline:
            halt.check()
        return not self._owes_reply and self.child.poll() is None

    def _send(self, message: object) -> None:
        self._outbox.put(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))

    def _reply(self) -> tuple[str, Any] | None:
        try:
            reply = self._inbox.get(timeout=_POLL_SECONDS)
        except queue.Empty:
            return None
        self._owes_reply = False
        return reply


def _write(outbox: queue.SimpleQueue[bytes], pipe: IO[bytes]) -> None:
    with contextlib.suppress(OSError), pipe:
        while message := outbox.get():
            pipe.write(message)
            pipe.flush()


def _read(pipe: IO[bytes], inbox: queue.SimpleQueue[tuple[str, Any]]) -> None:
    try:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while True:
                inbox.put(pickle.load(pipe))
    finally:
        inbox.put(("crash", None))


def _end(child: subprocess.Popen[bytes], outbox: queue.SimpleQueue[bytes]) -> None:
    outbox.put(b"")
    child.kill()
    child.wait()
