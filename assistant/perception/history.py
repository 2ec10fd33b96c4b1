"""The screens of the last moments, in which elements keep their identity."""

import itertools
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace

from assistant.core.geometry import Box
from assistant.core.screen import Element, Screen
from assistant.core.target import Happening

MOMENTS = 20
_FLEETING = {"focused", "covered"}


def substance(screen: Screen, *, tree_only: bool) -> frozenset[object]:
    """All of a screen that a person would call a change."""
    counted = (e for e in screen.elements if e.source == "tree" or (e.source == "ocr" and not tree_only))
    # A sheet's cells get their text only in a deeper look.
    return frozenset((e.id, e.name, "#" in e.id or e.value, e.box, e.states - _FLEETING) for e in counted)


class History:
    """Many looks may fall between two actions; only the last of them is kept, as one moment."""

    def __init__(self) -> None:
        self.moments: deque[Screen] = deque(maxlen=MOMENTS)
        self.used: deque[tuple[Happening, Element]] = deque(maxlen=MOMENTS)
        self._kept = False
        self._ids = itertools.count()

    @property
    def now(self) -> Screen:
        return self.moments[-1] if self.moments else Screen((), Box(0, 0, 0, 0))

    def see(self, screen: Screen) -> None:
        if self.moments:
            last = self.moments.pop()
            if self._kept and _differ(last, screen):
                self.moments.append(replace(last, frame=None))
                self._kept = False
        self.moments.append(screen)

    def keep(self) -> None:
        """End the present moment: the next change starts a new one."""
        self._kept = True

    def identify(self, fresh: Sequence[Element], window: int) -> list[Element]:
        """Give elements read from pixels the ids that they had: by words and nearness, else by place alone."""
        before = (
            s for s in reversed(self.moments) if any(e.source != "tree" and e.window == window for e in s.elements)
        )
        known = [
            e
            for screen in itertools.islice(before, 1)
            for e in screen.elements
            if e.source != "tree" and e.window == window
        ]
        namesakes = defaultdict(list)
        for old in known:
            namesakes[old.source, old.name].append(old)
        pairs = [
            (abs(new.box.x - old.box.x) + abs(new.box.y - old.box.y), n, old.id)
            for n, new in enumerate(fresh)
            for old in namesakes[new.source, new.name]
            if new.name or new.box.touches(old.box)
        ]
        ids: dict[int, str] = {}
        free = {old.id: old for old in known}
        for _, n, old_id in sorted(pairs):
            if n not in ids and old_id in free:
                ids[n] = free.pop(old_id).id
        for n, new in enumerate(fresh):
            if n not in ids:
                same_place = (
                    old for old in free.values() if old.source == new.source and old.box.overlap(new.box) > 0.4
                )
                old_one = next(same_place, None)
                ids[n] = free.pop(old_one.id).id if old_one else f"seen {next(self._ids)}"
        return [replace(e, id=ids[n]) for n, e in enumerate(fresh)]


def _differ(before: Screen, after: Screen) -> bool:
    """A look that merely read more, or less, of the pixels is no change."""
    tree_only = not (before.depth and after.depth)
    return substance(before, tree_only=tree_only) != substance(after, tree_only=tree_only)
