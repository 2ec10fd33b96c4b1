"""What has happened to an element, and how long ago."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.core.screen import Element, Screen
from assistant.core.target import Happening
from assistant.perception.history import History

_SHIFT = 4


class When(NamedTuple):
    age: int
    """0 for the latest change, or the latest use."""
    smallness: float = 0.0
    """Among those that moved together, lower went further."""


def _window(screen: Screen) -> int:
    return screen.window.id if screen.window else 0


class Timeline:
    def __init__(self, history: History) -> None:
        self._used = history.used
        self.moments: Sequence[Screen] = list(history.moments)
        self._indexes: dict[int, dict[str, Element]] = {}

    def at(self, moment: int, element: Element) -> Element | None:
        if moment not in self._indexes:
            self._indexes[moment] = {e.id: e for e in self.moments[moment].elements}
        return self._indexes[moment].get(element.id)

    def when(self, happening: Happening, element: Element) -> When | None:
        if happening in ("clicked", "typed", "used"):
            uses = [used for how, used in reversed(self._used) if happening in (how, "used")]
            return next((When(age) for age, used in enumerate(uses) if used.id == element.id), None)
        for age, moment in enumerate(range(len(self.moments) - 1, 0, -1)):
            if (size := self._size(happening, element, moment)) is not None:
                return When(age, -size)
        return None

    def _size(self, happening: Happening, element: Element, moment: int) -> float | None:
        """How much it happened on the way to this moment; None if it did not."""
        screen, after = self.moments[moment], self.at(moment, element)
        if happening == "disappeared":
            hidden_only = _window(screen) != element.window and any(w.id == element.window for w in screen.windows)
            return 0 if not after and self.at(moment - 1, element) and not hidden_only else None
        if not after:
            return None
        # Going back to a window makes nothing appear in it.
        earlier = next((m for m in range(moment - 1, -1, -1) if _window(self.moments[m]) == _window(screen)), None)
        if earlier is None:
            is_new = all(w.id != _window(screen) for w in self.moments[moment - 1].windows)
            return 0 if happening == "appeared" and is_new else None
        before = self.at(earlier, element)
        if not before:
            looked_for = after.source == "tree" or self.moments[earlier].depth >= 1 + (after.source == "icon")
            return 0 if happening == "appeared" and looked_for else None
        if happening == "moved":
            old, new = (
                before.box.moved(*(-n for n in self.moments[earlier].box[:2])),
                after.box.moved(-screen.box.x, -screen.box.y),
            )
            shift = min(abs(new.x - old.x), abs(new.right - old.right)) + min(
                abs(new.y - old.y), abs(new.bottom - old.bottom)
            )
            return shift if shift > _SHIFT else None
        was, now = ((e.name, e.value, e.hints, e.states - {"focused", "covered"}) for e in (before, after))
        return 0 if happening == "changed" and was != now else None
