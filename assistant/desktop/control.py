"""How instances on one display cooperate: one request at a time, and signals to each other."""

import contextlib
import json
import socket
import threading
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path

import filelock

from assistant.core.errors import DeskhandError
from assistant.core.events import Signal
from assistant.core.geometry import Box
from assistant.core.waiting import Halt
from assistant.desktop.sockets import runtime_folder, send

_TURN_SECONDS = 3.0


@contextlib.contextmanager
def turn(halt: Halt) -> Iterator[None]:
    lock = filelock.FileLock(runtime_folder() / "request.lock", mode=0o600)
    for _ in halt.attempts(_TURN_SECONDS):
        with contextlib.suppress(filelock.Timeout):
            lock.acquire(blocking=False)
            break
    else:
        raise DeskhandError('Another request is running on this desktop. Wait for it, or run "deskhand stop".')
    try:
        yield
    finally:
        lock.release()


def broadcast(signal: Signal, skip: Path | None = None) -> int:
    """How many instances it reached."""
    return send(signal.kind, signal.box, skip)


class Receiver:
    def __init__(self, on_signal: Callable[[Signal], None]) -> None:
        self.address = runtime_folder() / f"{uuid.uuid4().hex[:8]}.socket"
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._socket.bind(str(self.address))
        self.address.chmod(0o600)
        threading.Thread(target=self._receive, args=[on_signal], daemon=True).start()

    def _receive(self, on_signal: Callable[[Signal], None]) -> None:
        with self._socket:
            while message := self._socket.recv(1024):
                kind, box = json.loads(message)
                on_signal(Signal(kind, box and Box(*box)))

    def close(self) -> None:
        self.address.unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
