"""How instances on one display cooperate: one request at a time, and signals to each other."""

import contextlib
import json
import os
import socket
import threading
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path

import filelock
import platformdirs

from assistant.core.errors import DeskhandError
from assistant.core.events import Signal
from assistant.core.geometry import Box
from assistant.core.waiting import Halt

_TURN_SECONDS = 3.0


def runtime_folder() -> Path:
    display = os.environ.get("DISPLAY", "").rpartition(":")[2].partition(".")[0]
    folder = platformdirs.user_runtime_path(f"deskhand-{display}")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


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
    reached = 0
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
        sender.setblocking(False)
        for address in set(runtime_folder().glob("*.socket")) - {skip}:
            with contextlib.suppress(BlockingIOError, FileNotFoundError):
                try:
                    sender.sendto(json.dumps([signal.kind, signal.box]).encode(), str(address))
                    reached += 1
                except ConnectionRefusedError:
                    address.unlink()
    return reached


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
