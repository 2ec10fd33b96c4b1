"""From a toolkit's nodes and coordinates to elements in physical pixels."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.core.geometry import Box, Point
from assistant.core.screen import CONTAINERS, VALUED, Element, Window
from assistant.desktop.atspi import nodes
from assistant.desktop.atspi.nodes import Node
from assistant.desktop.atspi.walker import is_closed_menu, is_gtk4, shows

_CLIPPING = {"pane", "document", "table", "list"}
_WIDEST_RIMS = 24
_SILENT = {"separator", "tooltip"}


class Mapping(NamedTuple):
    """Screen = toolkit x scale + offset."""

    scale: float = 1.0
    across: float = 0.0
    down: float = 0.0

    def box(self, extents: Box) -> Box:
        if self == _SAME:
            return extents
        x, y = extents.x * self.scale + self.across, extents.y * self.scale + self.down
        return Box.between(x, y, x + extents.w * self.scale, y + extents.h * self.scale)

    def back(self, point: Point) -> Point:
        return Point(round((point.x - self.across) / self.scale), round((point.y - self.down) / self.scale))


_SAME = Mapping()


def fitted(extents: Box, window: Window) -> Mapping | None:
    """How a top-level node's extents map onto this window, if their shapes agree.

    Toolkits count logical or physical pixels, from the screen or the window, with or without the border.
    """
    if not extents.area:
        return None

    def scale_of(box: Box) -> float:
        return round(box.w / extents.w * 20) / 20

    def misfit(box: Box) -> float:
        return max(abs(box.w - extents.w * scale_of(box)), abs(box.h - extents.h * scale_of(box)))

    # With no compositor, GTK 4 draws a plain rim that it leaves out of its extents.
    rims = [(window.box.w - extents.w * n, window.box.h - extents.h * n) for n in (1, 2)]
    rimless = [window.box.grown(-a // 2) for a, b in rims if extents[:2] == (0, 0) and 0 < a == b <= _WIDEST_RIMS]
    box = min([*rimless, window.content or window.box, window.box, window.frame], key=misfit)
    scale = scale_of(box)
    if not scale or misfit(box) > 2 + 2 * scale:
        return None
    across, down = box.x - extents.x * scale, box.y - extents.y * scale
    return Mapping(scale) if max(abs(across), abs(down)) <= scale else Mapping(scale, across, down)


class Layout:
    """The elements of one look."""

    def __init__(self, popups: Sequence[Window]) -> None:
        self.elements: list[Element] = []
        self.placed: dict[str, tuple[Node, Mapping]] = {}
        self._popups = popups
        self._home = _SAME

    def add(self, node: Node, mapping: Mapping, window: Window, clip: Box, ancestors: tuple[str, ...] = ()) -> None:
        if node.id in self.placed or not shows(node) or not node.read or node.role in _SILENT:
            return
        node.box = mapping.box(node.extents)
        self._home = self._home if ancestors else mapping
        if node.role_number == nodes.WEB_DOCUMENT and node.extents.share_in(clip) > node.box.share_in(clip) + 0.1:
            mapping, node.box = _SAME, node.extents  # Chromium's pages count physical pixels, its own widgets do not.
        if popup := self._popup_of(node, window):
            window, clip = popup, popup.box
        self.placed[node.id] = node, mapping
        shown = node.box.clipped(clip)
        if min(shown.w, shown.h) > 2 and (element := _element(node, shown, window, ancestors)):
            self.elements.append(element)
            ancestors = (*ancestors, element.id)
        for n, (text, extents) in enumerate(node.runs):
            if (box := mapping.box(extents).clipped(clip)).area:
                words = " ".join(text.split())
                self.elements.append(
                    Element(f"{node.id}@{n}", "text", words, box, window=window.id, ancestors=ancestors)
                )
        if node.sheet:
            self.elements += _cells(node, mapping, shown, window, ancestors)
        if is_closed_menu(node):
            return
        for child in node.children:
            inner = shown if node.role in _CLIPPING and shown.area and node.role != "list" else clip
            self.add(child, _realigned(node, child, mapping, self._home), window, inner, ancestors)

    def _popup_of(self, node: Node, window: Window) -> Window | None:
        """Menus hang in their window's tree, but show in a window of their own."""
        listed = node.role in ("menu item", "menu", "item")
        for popup in reversed(self._popups):
            if node.box.overlap(popup.box) > 0.7 or (
                listed
                and node.box.share_in(popup.box) > 0.9
                and node.box.w > popup.box.w * (0.7 if node.role == "item" else 0.25)
            ):
                return popup
        return None


def _realigned(parent: Node, child: Node, mapping: Mapping, home: Mapping) -> Mapping:
    """A child lies within its parent, whatever a toolkit embedded in another believes. `home` is the window's."""
    outer, inner = parent.extents, child.extents
    if (
        mapping != home
        and mapping.scale == home.scale
        and home.box(inner).share_in(parent.box) > mapping.box(inner).share_in(parent.box) + 0.3
    ):
        return home
    if outer[2:] == inner[2:] and outer != inner and child.role == "group" and outer.overlap(inner) > 0.7:
        across, down = (outer.x - inner.x) * mapping.scale, (outer.y - inner.y) * mapping.scale
        return Mapping(mapping.scale, mapping.across + across, mapping.down + down)
    return mapping


def _role(node: Node) -> str:
    editing = node.bits & nodes.EDITABLE and node.bits & nodes.FOCUSED
    if node.role == "field" and node.value and not node.value.strip("•●∙"):
        return "password"  # Some Qt versions give a password field the plain role.
    if node.role_number == nodes.ICON and node.extents.h <= 24 and node.extents.w <= 24:
        return "image"
    if node.role == "dropdown" and node.bits & nodes.EDITABLE:
        return "field"
    if node.role == "field" and node.bits & nodes.MULTI_LINE:
        return "text area"
    if node.role in ("text", "group") and editing:
        return "text area"
    return "group" if node.role == "text" and not node.name and not node.bits & nodes.EDITABLE else node.role


def _name(node: Node) -> str:
    """GTK 4 names a widget after its class when it has no name, and may say a button's label twice."""
    name = " ".join(node.name.split())
    if not is_gtk4(node):
        return name
    name = " ".join(word for word in name.split() if not re.fullmatch(r"(?:Gtk|Adw)[A-Z]\w+", word))
    half = name[: len(name) // 2]
    return half if name == f"{half} {half}" else name


def _element(node: Node, box: Box, window: Window, ancestors: tuple[str, ...]) -> Element | None:
    role, name = _role(node), _name(node)
    value = node.value and node.value.replace("\ufffc", "")
    if role == "dropdown" and value in (None, name):
        name, value = "", name  # Toolkits name a dropdown after its choice.
    elif role == "button" and name:
        value = value if value and value.strip() and value.strip() != name else None  # What it shows, if not its name.
    elif role not in VALUED:
        own_words = role != "group" and role not in CONTAINERS and not node.runs
        name, value = name or (" ".join((value or "").split()) if own_words else ""), None
    if role == "group" and not name and sum(map(shows, node.children)) + len(node.runs) == 1:
        return None
    bits = node.bits | nodes.CHECKABLE * (node.role_number in nodes.CHECKABLE_ROLES)
    value = None if role == "password" else value
    return Element(node.id, role, name, box, nodes.states(bits, role), value, "tree", window.id, ancestors, node.hints)


def _cells(table: Node, mapping: Mapping, clip: Box, window: Window, ancestors: tuple[str, ...]) -> Iterator[Element]:
    assert table.sheet
    for row, number, level in table.sheet.rows:
        for column, letters, upright in table.sheet.columns:
            box = mapping.box(Box(upright.x, level.y, upright.w, level.h)).clipped(clip)
            if min(box.w, box.h) > 2:
                yield Element(
                    f"{table.id}#{row},{column}", "cell", letters + number, box, window=window.id, ancestors=ancestors
                )
