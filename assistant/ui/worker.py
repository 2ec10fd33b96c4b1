"""Runs the assistant on a thread of its own, so that the character never freezes."""

from __future__ import annotations

import logging
import queue
import threading
import traceback
from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QObject, Signal

from assistant.core import events
from assistant.core.errors import DeskhandError
from assistant.core.settings import Settings

_log = logging.getLogger(__name__)


class Agent(Protocol):
    """What the character needs of `assistant.api.Assistant`."""

    settings: Settings

    def do(self, text: str, /) -> events.Result: ...
    def warm(self) -> None: ...
    def stop(self) -> None: ...
    def history(self) -> list[str]: ...
    def clear_history(self) -> None: ...
    def close(self) -> None: ...


Hire = Callable[[Settings, Callable[[events.Event], None], Callable[[events.Signal], None]], Agent]


def hire_assistant(
    settings: Settings, on_event: Callable[[events.Event], None], on_signal: Callable[[events.Signal], None]
) -> Agent:
    # This import is slow, and the character is on screen before it starts.
    from assistant.api import Assistant

    return Assistant(settings, on_event=on_event, on_signal=on_signal)


class Worker(QObject):
    """Its methods return at once, and any thread may call them."""

    happened = Signal(object)
    signalled = Signal(object)
    recalled = Signal(list)
    troubled = Signal(str)

    def __init__(self, settings: Settings, hire: Hire = hire_assistant) -> None:
        super().__init__()
        self._settings = settings
        self._hire = hire
        self._agent: Agent | None = None
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._stopped = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="agent", daemon=True)

    def start(self) -> None:
        self._jobs.put(self._recall)
        self._thread.start()

    def do(self, request: str) -> None:
        self._stopped.clear()
        self._jobs.put(lambda: self._do(request))
        self._jobs.put(self._recall_if_hired)

    def warm(self) -> None:
        self._jobs.put(self._warm)

    def stop(self) -> None:
        self._stopped.set()
        if self._agent:
            self._agent.stop()

    def configure(self, settings: Settings) -> None:
        self._settings = settings
        self._jobs.put(lambda: setattr(self._hired(), "settings", settings))

    def recall(self) -> None:
        self._jobs.put(self._recall)

    def clear_history(self) -> None:
        self._jobs.put(lambda: self._hired().clear_history())
        self.recall()

    def close(self, seconds: float = 3.0) -> None:
        self._closing.set()
        self._jobs.put(None)
        if self._thread.is_alive():
            self._thread.join(seconds)

    def _run(self) -> None:
        while (job := self._jobs.get()) and not self._closing.is_set():
            try:
                job()
            except Exception as fault:
                self.troubled.emit(_explained(fault))
        if self._agent:
            self._agent.close()

    def _hired(self) -> Agent:
        """An assistant that could not start is tried again, since the user may have mended the cause."""
        if self._agent is None:
            self._agent = self._hire(self._settings, self._relay, self.signalled.emit)
        return self._agent

    def _relay(self, event: events.Event) -> None:
        # A stop that came just as the request began may have been forgotten by its start.
        if isinstance(event, events.Heard) and self._stopped.is_set():
            self._hired().stop()
        self.happened.emit(event)

    def _do(self, request: str) -> None:
        try:
            agent = self._hired()
            if self._stopped.is_set():
                self.happened.emit(events.Ended(events.Result("stopped", "Stopped before it began.")))
            else:
                agent.do(request)
        except Exception as fault:
            self.happened.emit(events.Ended(events.Result("failed", _explained(fault))))

    def _warm(self) -> None:
        # A request that is already waiting takes its own look.
        if self._jobs.empty():
            self._hired().warm()

    def _recall(self) -> None:
        self.recalled.emit(self._hired().history())

    def _recall_if_hired(self) -> None:
        if self._agent:
            self._recall()


def _explained(fault: Exception) -> str:
    if isinstance(fault, DeskhandError):
        return str(fault)
    # The fault's own words could quote a secret, so only its kind and place are told.
    _log.error("%s\n%s", type(fault).__name__, "".join(traceback.format_tb(fault.__traceback__)))
    return f'Deskhand met a fault of its own ({type(fault).__name__}). Try again, or run "deskhand doctor".'
