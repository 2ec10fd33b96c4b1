"""Keeps a request in the window that it is meant for."""

from collections.abc import Sequence

from assistant.core.errors import DeskhandError
from assistant.core.events import Signal
from assistant.core.geometry import Box, Point
from assistant.core.screen import Window
from assistant.core.target import Target
from assistant.core.waiting import Halt
from assistant.desktop import applications, control
from assistant.desktop.system import Desktop
from assistant.grounding import labels
from assistant.grounding.finder import Finder

_SECONDS = 2.0


def windows_called(name: str, windows: Sequence[Window]) -> list[Window]:
    """The windows that a name fits best, by title or by application; the highest first."""
    usable = [w for w in reversed(windows) if w.kind in ("normal", "dialog")]
    scores = [max(labels.fit(name, w.title), labels.fit(name, w.app) * 0.95) for w in usable]
    if max(scores, default=0) < labels.ALIKE:
        apps = applications.possibly_called(name)
        scores = [
            max(score, 0.85 * any(belongs(w, app) for app in apps)) for w, score in zip(usable, scores, strict=True)
        ]
    return [w for w, score in zip(usable, scores, strict=True) if score >= max(labels.PARTIAL, max(scores) - 0.02)]


def belongs(window: Window, app: applications.Application) -> bool:
    exact = app.window_class.lower() == window.app.lower()
    return exact or (not app.window_class and window.app.lower() in app.names) or window.title.endswith(app.name)


def _related(window: Window, other: Window) -> bool:
    return window.id in (other.id, other.parent) or window.parent == other.id or 0 != window.pid == other.pid


class Focus:
    def __init__(self, desktop: Desktop, halt: Halt) -> None:
        self._desktop = desktop
        self._halt = halt
        self._expected: Window | None = None
        self._known: set[int] = set()
        self._cleared = False
        self.panel: Window | None = None
        """A panel or the desktop, while the present step's target is in it."""

    def begin(self) -> None:
        self.adopt()
        self.panel = None

    def adopt(self) -> None:
        """From now on the request belongs to the window that is in front."""
        self._expected = self._desktop.windows.working()
        self._known = {w.id for w in self._desktop.windows.all()}

    def resume(self) -> None:
        """The user may have gone to a terminal to answer. The request goes on in its own window."""
        front, expected = self._desktop.windows.working(), self._expected
        is_open = expected and any(w.id == expected.id for w in self._desktop.windows.all())
        if expected and is_open and not (front and _related(front, expected)):
            self.bring(expected)

    def end(self) -> None:
        if self._cleared:
            control.broadcast(Signal("aside"))
        self._cleared, self.panel = False, None

    def working(self) -> Window:
        """The request's window, with the keyboard. It may pass to another window of the same application only."""
        window, expected = self._desktop.windows.working(), self._expected
        if expected and not (window and _related(window, expected)):
            gone = all(w.id != expected.id for w in self._desktop.windows.all())
            how = f"{expected} has closed" if gone else f"{window or 'The desktop'} took the focus from {expected}"
            raise DeskhandError(f'{how}, so Deskhand went no further. Say "switch to" and the window to go on in.')
        if not window:
            raise DeskhandError('No window is open. Say "open" and the name of an application.')
        self._expected = window
        if self._desktop.windows.active() != window.id and not any(
            w.kind == "popup" for w in self._desktop.windows.all()
        ):
            self.bring(window)
        return window

    def bring(self, window: Window) -> None:
        self._desktop.windows.activate(window.id)
        for _ in self._halt.attempts(_SECONDS, 0.005):
            front = self._desktop.windows.working()
            if front and window.id in (front.id, front.parent) and self._desktop.windows.active() == front.id:
                return self.adopt()
        raise DeskhandError(f"{window} would not come to the front. Check that a window manager is running.")

    def prepare(self, target: Target) -> None:
        """A target that is "in" another window takes the request there."""
        self.panel = None
        windows, front = self._desktop.windows.all(), self._desktop.windows.working()
        if target.within and target.within.label and front:
            name = target.within.label
            fitting = [
                w for w in windows if w.kind in ("normal", "dialog") and labels.fit(name, w.app) >= labels.SAME_WORDS
            ]
            if target.within.role == "window":
                fitting = windows_called(name, windows)
            if len(fitting) == 1 and fitting[0].id not in (front.id, front.parent):
                self.bring(fitting[0])
        if front or self._expected:
            self.working()

    def tried_panels(self, target: Target, finder: Finder) -> bool:
        """Whether the very label is on a panel or the desktop; if so, the step goes on there."""
        for panel in [w for w in self._desktop.windows.all() if w.kind in ("panel", "desktop") and target.label]:
            self.panel = panel
            ranking = finder.find(target, thorough=False)
            if (
                ranking.sure
                and ranking.best.label_fit >= labels.SAME_WORDS
                and "covered" not in ranking.best.element.states
            ):
                return True
        self.panel = None
        return False

    def is_on_own_window(self, point: Point) -> bool:
        return any(w.kind == "own" and w.frame.holds(point) for w in self._desktop.windows.all())

    def clear(self, box: Box) -> None:
        """Have Deskhand's own windows step aside."""
        for attempt in self._halt.attempts(_SECONDS, 0.01):
            if not any(
                w.kind == "own" and "hidden" not in w.states and w.frame.touches(box)
                for w in self._desktop.windows.all()
            ):
                # The application must have drawn what they hid.
                if attempt and self._expected:
                    self._desktop.windows.caught_up(self._expected.id, self._halt, _SECONDS)
                    self._halt.sleep(0.04)
                return
            if not attempt:
                self._cleared = True
                control.broadcast(Signal("aside", box))
        raise DeskhandError("One of Deskhand's own windows is in the way. Close it and try again.")
