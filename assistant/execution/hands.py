"""What every kind of step works with."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from assistant.core.errors import DeskhandError
from assistant.core.events import Aimed, Event, Saw
from assistant.core.screen import CONTROLS, Element, Screen
from assistant.core.target import Happening, Target
from assistant.core.waiting import Halt
from assistant.desktop.system import Desktop
from assistant.execution.effects import Watcher
from assistant.execution.focus import Focus
from assistant.execution.guard import Guard
from assistant.execution.locator import Locator
from assistant.execution.secrets import is_secret
from assistant.grounding.finder import Finder, summary
from assistant.perception.observer import Observer

_THUMBNAIL_MARGIN = 6


class Outcome(NamedTuple):
    verified: bool
    """Whether the step's effect was seen."""
    note: str = ""
    """Something to tell the user."""
    secret: bool = False


@dataclass
class Hands:
    desktop: Desktop
    observer: Observer
    finder: Finder
    watcher: Watcher
    focus: Focus
    locator: Locator
    guard: Guard
    halt: Halt
    emit: Callable[[Event], None]
    on_secret: Callable[[], None] = lambda: None
    """Called before a secret is typed."""
    variables: dict[str, str] = field(default_factory=dict)
    retyped: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The whole text of each element that the request typed into, before and after."""
    resume: Callable[[], Outcome] | None = None
    """Where a step that asks half way through goes on, instead of starting again."""

    @property
    def screen(self) -> Screen:
        return self.observer.history.now

    def aim(self, target: Target, wanted: Collection[str] = CONTROLS, *, enabled: bool = True) -> Element:
        """Find the element, and show it to the user."""
        element = self.locator.actionable(target, wanted, enabled=enabled)
        self.emit(Saw(summary(self.screen)))
        frame = self.screen.frame
        shown = frame and not is_secret(element)
        self.emit(
            Aimed(element.box, np.array(frame.cut(element.box.grown(_THUMBNAIL_MARGIN))) if frame and shown else None)
        )
        return element

    def used(self, how: Happening, element: Element) -> None:
        self.observer.history.used.append((how, element))

    def hands_off(self) -> None:
        """The user may still be holding the hotkey, which would turn letters into shortcuts."""
        if all(self.desktop.keyboard.modifiers_down() for _ in self.halt.attempts(3.0)):
            raise DeskhandError("A modifier key is held down. Let go of it and try again.")

    def becomes(self, element: Element, condition: Callable[[Element], object], seconds: float = 1.0) -> bool:
        """Whether the element comes to meet the condition."""
        depth = self.screen.depth if element.source != "tree" else None
        for attempt in self.halt.attempts(seconds):
            screen = self.observer.look(depth) if depth else self.observer.look(afresh=attempt % 8 == 7)
            if (now := screen.get(element.id)) and condition(now):
                return True
        return False
