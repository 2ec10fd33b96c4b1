"""Waiting that the user can cut short."""

import threading
import time
from collections.abc import Iterator

from assistant.core.errors import Stopped


class Halt:
    """The stop switch. Any thread may throw it, and all slow work checks it."""

    def __init__(self) -> None:
        self._thrown = threading.Event()
        self._reason = ""

    def throw(self, reason: str = "Stopped") -> None:
        self._reason = reason
        self._thrown.set()

    def reset(self) -> None:
        self._thrown.clear()

    def check(self) -> None:
        if self._thrown.is_set():
            raise Stopped(self._reason)

    def sleep(self, seconds: float) -> None:
        self._thrown.wait(max(0.0, seconds))
        self.check()

    def attempts(self, seconds: float, interval: float = 0.02) -> Iterator[int]:
        """Count from 0, at once and then after every interval. The last starts after the time is up, however slow."""
        deadline = (began := time.monotonic()) + seconds
        self.check()
        yield (attempt := 0)
        while began < deadline:
            self.sleep(interval)
            began = time.monotonic()
            yield (attempt := attempt + 1)
