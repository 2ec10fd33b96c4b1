"""Reaching the instances on this display. It imports next to nothing, because `deskhand stop` must be quick."""

import contextlib
import json
import os
import socket
from pathlib import Path

import platformdirs


def runtime_folder() -> Path:
    display = os.environ.get("DISPLAY", "").rpartition(":")[2].partition(".")[0]
    folder = platformdirs.user_runtime_path(f"deskhand-{display}")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def send(kind: str, box: tuple[int, ...] | None = None, skip: Path | None = None) -> int:
    """How many instances it reached."""
    reached = 0
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
        sender.setblocking(False)
        for address in set(runtime_folder().glob("*.socket")) - {skip}:
            with contextlib.suppress(BlockingIOError, FileNotFoundError):
                try:
                    sender.sendto(json.dumps([kind, box]).encode(), str(address))
                    reached += 1
                except ConnectionRefusedError:
                    address.unlink()
    return reached
