"""The accessibility tree of a window, as elements."""

import contextlib
import re
import time
from collections.abc import Callable, Iterator, Sequence

from assistant.core.errors import NotResponding
from assistant.core.geometry import Box, Point
from assistant.core.screen import CONTROLS, TOGGLES, VALUED, Element, Window
from assistant.core.waiting import Halt
from assistant.desktop.atspi import crowds, nodes
from assistant.desktop.atspi.bus import DAEMON, REGISTRY, Bus, Call, Ref, attribute, method
from assistant.desktop.atspi.layout import Layout, Mapping, fitted
from assistant.desktop.atspi.nodes import Node
from assistant.desktop.atspi.walker import Walker, shows

_RETRY_SECONDS = 5.0
_MOST_EVENTS = 20_000
_MOST_SEARCHED = 4000
_DEEPEST = 60
_ANYWHERE = 6  # ATSPI_SCROLL_ANYWHERE


class Tree:
    """Without a bus, or for an application that is not on it, there are no elements and OCR carries on."""

    def __init__(self, halt: Halt) -> None:
        self._halt = halt
        self._link: tuple[Bus, Walker] | None = None
        self._retry_at = 0.0
        self._pids: dict[str, int] = {}
        self._touched: set[Ref] = set()
        self._placed: dict[str, tuple[Node, Mapping]] = {}
        self._popups: tuple[int, ...] = ()
        self.events = 0
        """Counts the changes that applications have announced."""

    @property
    def available(self) -> bool:
        if not (self._link and self._link[0].connected) and time.monotonic() > self._retry_at:
            self.close()
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            with contextlib.suppress(NotResponding):
                bus = Bus(self._halt, self._note)
                self._link = bus, Walker(bus)
        return self._link is not None

    @property
    def _bus(self) -> Bus:
        assert self._link
        return self._link[0]

    @property
    def _walker(self) -> Walker:
        assert self._link
        return self._link[1]

    def close(self) -> None:
        if self._link:
            self._bus.close()
        self._link, self._pids, self._placed = None, {}, {}

    def read(self, window: Window, popups: Sequence[Window], damage: Sequence[Box] | None) -> list[Element]:
        """`damage` is where pixels changed since the last read; None reads everything. Raises NotResponding."""
        roots = self._roots(window, popups) if self.available else []
        touched, self._touched = self._touched, set()
        everything = damage is None or len(touched) >= _MOST_EVENTS
        open_popups = tuple(popup.id for popup in popups)
        menus_changed, self._popups = open_popups != self._popups, open_popups
        known, self._placed = self._placed, {}

        # An event about a caption is also news of the input that it names.
        announced = [node.box for node, _ in known.values() if node.ref in touched and node.box.h < 80]
        damage = [*(damage or ()), *announced]

        def stale(node: Node) -> bool:
            if everything or node.ref in touched or (menus_changed and node.role in ("menu", "dropdown")):
                return True
            return shows(node) and (node.id not in known or any(map(_reach(node).touches, damage)))

        layout = Layout(popups)
        if roots:
            self._walker.refresh([root for root, _, _ in roots], stale, everything)
            self._walker.forget_all_but([root for root, _, _ in roots])
        for root, mapping, owner in roots:
            layout.add(root, mapping, owner, owner.box)
        self._placed = layout.placed
        return layout.elements

    def unchanged(self, element: Element) -> bool:
        """Whether the application still gives the name, place and state that the last read had."""
        if element.id not in self._placed:
            return True
        node = self._placed[element.id][0]
        calls = [attribute(node.ref, "Accessible.Name"), method(node.ref, "Component.GetExtents", "u", crowds.SCREEN)]
        name, extents, words = self._bus.ask_all([*calls, method(node.ref, "Accessible.GetState")])
        usable = nodes.ENABLED | nodes.SENSITIVE | nodes.CHECKED | nodes.VISIBLE
        if (
            extents
            and words
            and (name or "", Box(*extents)) == (node.name, node.extents)
            and not (words[0] ^ node.bits) & usable
        ):
            return True
        self._touched.add(node.ref)
        return False

    def reaches(self, element: Element, page: Element, point: Point) -> bool:
        """Whether the page's own hit test finds the element, or something in it, at this point."""
        node, mapping = self._placed[page.id]
        found = [node.ref]
        while inner := [ref for ref in crowds.hit(self._bus, found[-1], [mapping.back(point)]) if ref not in found]:
            found += inner
        # The hit may be on a part that the tree does not list, such as a button's text.
        while "".join(found[-1]) not in self._placed and len(found) < _DEEPEST:
            found += crowds.refs([self._bus.ask(attribute(found[-1], "Accessible.Parent"))]) or [node.ref]
        waiting = [self._placed[element.id.partition("@")[0]][0]]
        for inside in waiting:
            waiting += [child for child in inside.children if child not in waiting]
        if any(inside.ref == found[-1] for inside in waiting):
            return True
        # A cover that is not in the tree shows as a hit on something far around. Plain text takes no hits anyway.
        holder = self._placed.get("".join(found[-1]), (node,))[0]
        return holder.id in element.ancestors and (element.role not in CONTROLS or holder.box.h < 3 * element.box.h)

    def is_web_page(self, element: Element) -> bool:
        return element.id in self._placed and self._placed[element.id][0].role_number == nodes.WEB_DOCUMENT

    def length(self, element: Element) -> int | None:
        count: int | None = self._bus.ask(attribute(self._refs([element])[0], "Text.CharacterCount"))
        return count

    def has_focus(self, element: Element) -> bool:
        words = self._bus.ask(method(self._refs([element])[0], "Accessible.GetState"))
        return bool(words and words[0] & nodes.FOCUSED)

    def texts(self, elements: Sequence[Element]) -> list[str | None]:
        """The whole text of each, where it has one."""
        objects = self._refs(elements)
        lengths = self._bus.ask_all([attribute(ref, "Text.CharacterCount") for ref in objects])
        calls = [
            method(ref, "Text.GetText", "ii", 0, length or 0) for ref, length in zip(objects, lengths, strict=True)
        ]
        return [
            None if length is None else text for text, length in zip(self._bus.ask_all(calls), lengths, strict=True)
        ]

    def text_box(self, element: Element, words: str) -> Box | None:
        """Where these words lie in the element's text."""
        placed = self._placed.get(element.id.partition("@")[0])
        if not placed or "Text" not in placed[0].interfaces:
            return None
        start = (self.texts([element])[0] or "").lower().find(words.lower())
        call = method(placed[0].ref, "Text.GetRangeExtents", "iiu", start, start + len(words), crowds.SCREEN)
        extents = self._bus.ask(call) if start >= 0 else None
        box = placed[1].box(Box(*extents)).clipped(element.box) if extents else None
        return box if box and box.area else None

    def select_text(self, element: Element, start: int, end: int) -> bool:
        (ref,) = self._refs([element])
        if self._bus.ask(method(ref, "Text.GetNSelections")):
            return bool(self._bus.ask(method(ref, "Text.SetSelection", "iii", 0, start, end)))
        return bool(self._bus.ask(method(ref, "Text.AddSelection", "ii", start, end)))

    def range(self, element: Element) -> tuple[float, float] | None:
        (ref,) = self._refs([element])
        low, high = self._bus.ask_all([attribute(ref, "Value.MinimumValue"), attribute(ref, "Value.MaximumValue")])
        return None if low is None or high is None else (low, high)

    def set_number(self, element: Element, value: float) -> None:
        self._bus.assign(self._refs([element])[0], "Value.CurrentValue", value)

    def out_of_view(self, within: Element, wanted: Callable[[str], bool]) -> Iterator[Element]:
        """Elements with a wanted name that are scrolled away. The search is bounded, and skips closed menus."""
        root, mapping = self._placed[within.id]
        level, budget = [root.ref], _MOST_SEARCHED
        while level and budget > 0:
            level, budget = level[:budget], budget - len(level)
            questions = (
                attribute(root.ref, "Accessible.Name"),
                attribute(root.ref, "Accessible.ChildCount"),
                method(root.ref, "Accessible.GetRole"),
            )
            answers = self._bus.ask_all([call._replace(ref=ref) for ref in level for call in questions])
            parents = []
            for ref, name, count, number in zip(level, answers[::3], answers[1::3], answers[2::3], strict=True):
                role = nodes.ROLES.get(number, "group")
                if name and wanted(name):
                    yield Element("".join(ref), role, name, mapping.box(crowds.extents(self._bus, [ref])[0]))
                elif 0 < (count or 0) <= _MOST_SEARCHED and role not in ("menu", "menu bar", "dropdown"):
                    parents.append(ref)
            children = self._bus.ask_all([method(ref, "Accessible.GetChildren") for ref in parents])
            level = [ref for found in children for ref in crowds.refs(found or ())]

    def scroll_to(self, element: Element) -> bool:
        return element.source == "tree" and bool(
            self._bus.ask(method(self._refs([element])[0], "Component.ScrollTo", "u", _ANYWHERE))
        )

    def _refs(self, elements: Sequence[Element]) -> list[Ref]:
        ids = [re.split("[#@]", e.id)[0] for e in elements]
        owners: list[Ref] = [(name, f"/{path}") for name, _, path in (i.partition("/") for i in ids)]
        places = [e.id.partition("#")[2] for e in elements]
        calls = [
            method(ref, "Table.GetAccessibleAt", "ii", *map(int, at.split(",")))
            for ref, at in zip(owners, places, strict=True)
            if at
        ]
        cells = iter(self._bus.ask_all(calls))
        return [(crowds.refs([next(cells)]) or [ref])[0] if at else ref for ref, at in zip(owners, places, strict=True)]

    def _note(self, ref: Ref) -> None:
        self.events += 1
        if len(self._touched) < _MOST_EVENTS:
            self._touched.add(ref)

    def _application(self, window: Window) -> list[Ref]:
        """Only this application is asked anything, so another that is frozen holds nothing up."""
        names = [name for name, pid in self._pids.items() if pid == window.pid]
        if not names:
            running = [name for name, _ in self._bus.ask(method(REGISTRY, "Accessible.GetChildren")) or ()]
            pids = self._bus.ask_all([Call(DAEMON, DAEMON[0], "GetConnectionUnixProcessID", "s", [n]) for n in running])
            self._pids = dict(zip(running, pids, strict=True))
            names = [name for name, pid in self._pids.items() if pid == window.pid]
        return [(name, REGISTRY[1]) for name in names]

    def _roots(self, window: Window, popups: Sequence[Window]) -> list[tuple[Node, Mapping, Window]]:
        """The top-level node of the window, and of each pop-up that has one."""
        listed = self._bus.ask_all([method(app, "Accessible.GetChildren") for app in self._application(window)])
        tops = [self._walker.node(ref) for found in listed for ref in crowds.refs(found or ())]
        # Chromium builds a page's tree only after it has seen this call.
        self._bus.ask_all([method(top.ref, "Accessible.GetAttributes") for top in tops if top.role_number < 0])
        self._walker.locate(tops)
        tops = [top for top in tops if shows(top)]
        titles = self._bus.ask_all([attribute(top.ref, "Accessible.Name") for top in tops])
        titled = {top for top, title in zip(tops, titles, strict=True) if title and title.startswith(window.title)}
        roots = []
        for owner in (window, *popups):
            fits = [(top, mapping) for top in tops if (mapping := fitted(top.extents, owner))]
            fits = fits or [(top, Mapping()) for top in tops if top.extents.overlap(owner.frame) > 0.7]
            if fits:
                top, mapping = max(
                    fits, key=lambda fit: (fit[1][1:] == (0, 0), fit[0] in titled, fit[0].bits & nodes.ACTIVE)
                )
                tops.remove(top)
                roots.append((top, mapping, owner))
        return roots


def _reach(node: Node) -> Box:
    """Where a change of pixels may mean a change of this node: an input is named by the text beside or above it."""
    x, y, w, h = node.box
    return Box(x - 12 * h, y - 2 * h, w + 24 * h, 3 * h) if node.role in TOGGLES | VALUED and h < 80 else node.box
