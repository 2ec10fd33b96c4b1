"""An assistant for the length of one command, and how the command prints."""

import json
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from assistant.api import Assistant
from assistant.cli.models import progress_bar
from assistant.core.events import Event, Thought


@contextmanager
def session(on_event: Callable[[Event], None] = lambda event: None) -> Iterator[Assistant]:
    with progress_bar() as on_progress:

        def show(event: Event) -> None:
            if isinstance(event, Thought) and event.progress is not None:
                on_progress(event.text, event.progress)
            on_event(event)

        with Assistant(on_event=show) as assistant:
            yield assistant


@contextmanager
def interruptible(assistant: Assistant) -> Iterator[None]:
    """Ctrl-C stops the request where that is safe, instead of breaking in anywhere."""
    before = signal.signal(signal.SIGINT, lambda *_: assistant.interrupt())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def say(text: str, *, error: bool = False) -> None:
    """Text from the screen must not reach a terminal as control codes."""
    print(
        "".join(c if c.isprintable() or c == "\n" else " " for c in text),
        file=sys.stderr if error else sys.stdout,
        flush=True,
    )


def say_json(value: object) -> None:
    print(json.dumps(value), flush=True)
