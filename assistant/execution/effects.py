"""Whether input had a visible effect, and waiting for the screen to come to rest."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from assistant.core.geometry import Box
from assistant.core.screen import FIELDS, Element, Frame, Screen, Window
from assistant.core.waiting import Halt
from assistant.desktop.system import Desktop
from assistant.perception.changes import damage
from assistant.perception.history import substance
from assistant.perception.observer import Observer

_EFFECT_SECONDS = 0.6
_BUSY_SECONDS = 3.0
_QUIET_SECONDS = 0.09
_RESTLESS_SECONDS = 1.0
_HALO = 14  # A hover highlight, and Deskhand's own ring, reach this far beyond an element.


@dataclass
class Change:
    seen: bool = False


class Watcher:
    def __init__(self, desktop: Desktop, observer: Observer, halt: Halt) -> None:
        self._desktop = desktop
        self._observer = observer
        self._halt = halt
        self._acted_at = 0.0
        self.untouched: Screen | None = None
        """The screen before the request's first input."""

    @contextmanager
    def expect_change(self, element: Element | None = None) -> Iterator[Change]:
        """An element lighting up under the pointer is no effect."""
        before, change, hovered = self._observer.history.now, Change(), self._desktop.pointer.position
        self._observer.history.keep()
        self.untouched = self.untouched or before
        yield change
        self._acted_at = time.monotonic()
        under = [e.box for e in before.elements if e.box.holds(hovered) and e.box.h < 60]
        halos = [box.grown(_HALO) for box in [*under, element.box]] if element else []
        self.catch_up()
        for _ in self._halt.attempts(_EFFECT_SECONDS):
            if _others(self._desktop.windows.all()) != _others(before.windows):
                change.seen = True
            else:
                after = self._observer.look()
                change.seen = _differs(before, after, element) or self._redrawn(before.frame, after.frame, halos)
            if change.seen:
                break
        self._acted_at = time.monotonic()

    def catch_up(self) -> None:
        if window := self._observer.history.now.window:
            self._desktop.windows.caught_up(window.id, self._halt, _BUSY_SECONDS)

    def await_drawing(self, before: Frame | None) -> None:
        """Until the picture has changed from this one, and is at rest again."""
        if before:
            grabs = (self._desktop.camera.grab(before.box) for _ in self._halt.attempts(_RESTLESS_SECONDS))
            any(self._redrawn(before, now, []) for now in grabs)
            self.stirred()
            self.settle()

    def stirred(self) -> None:
        self._acted_at = time.monotonic()

    def settle(self) -> None:
        """Soon after an action, wait until windows and pixels have stopped changing."""
        frame, windows, since = None, None, time.monotonic()
        for _ in self._halt.attempts(self._acted_at + _RESTLESS_SECONDS - since):
            if time.monotonic() - self._acted_at >= _RESTLESS_SECONDS:
                return
            window, screen = self._desktop.windows.working(), self._desktop.windows.screen()
            area = window.box.clipped(screen) if window and window.box.touches(screen) else screen
            last, frame = frame, self._desktop.camera.grab(area)
            were, windows = windows, (window, _others(self._desktop.windows.all()))
            if windows != were or self._redrawn(last, frame, []):
                since = time.monotonic()
            elif time.monotonic() - since >= _QUIET_SECONDS:
                break
        self._acted_at = 0.0

    def _redrawn(self, before: Frame | None, after: Frame | None, ignored: Sequence[Box]) -> bool:
        windows = (*self._observer.history.now.windows, *self._desktop.windows.all())
        ignored = [
            *ignored,
            *(w.frame.grown(_HALO) for w in windows if w.kind in ("own", "tooltip") and w.title != "deskhand-overlay"),
        ]
        changed = [box for box in damage(before, after) if box.w > 3] if after else []  # Narrower is a caret.
        for hole in ignored:
            changed = [part for box in changed for part in box.without(hole)]
        return bool(changed)


def _others(windows: Sequence[Window]) -> set[Window]:
    return {w for w in windows if w.kind not in ("own", "tooltip")}


def _differs(before: Screen, after: Screen, element: Element | None) -> bool:
    was, now = before.focus, after.focus
    # A button takes the focus whether or not it then does anything.
    refocused = now and (not was or was.id != now.id) and (not element or now.id != element.id or now.role in FIELDS)
    return bool(refocused) or substance(before, tree_only=True) != substance(after, tree_only=True)
