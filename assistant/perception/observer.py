"""Takes looks at the screen, each only as deep as asked."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from assistant.core.errors import DeskhandError, NotResponding
from assistant.core.geometry import Box
from assistant.core.screen import CONTROLS, VALUED, Depth, Element, Frame, Screen, Window
from assistant.desktop.system import Desktop
from assistant.perception import fusion
from assistant.perception.changes import damage
from assistant.perception.history import History
from assistant.perception.pixels import PixelReader

_LETTERED = {"button", "menu", "menu item", "tab", "link"}
_INK = 8
_BUSY_SECONDS = 6.0
_TRUSTED_SECONDS = 10.0


class Observer:
    def __init__(self, desktop: Desktop, reader: PixelReader, history: History, clear: Callable[[Box], None]) -> None:
        """`clear` gets Deskhand's own windows out of a part of the screen."""
        self._desktop = desktop
        self._reader = reader
        self._clear = clear
        self._frame: Frame | None = None
        self.looked_at = 0.0
        self.history = history

    def look(self, depth: Depth = Depth.TREE, *, window: Window | None = None, afresh: bool = False) -> Screen:
        """The working window and its pop-ups. `afresh` trusts nothing from earlier looks."""
        desktop = self._desktop
        window = window or desktop.windows.working()
        windows, whole = desktop.windows.all(), desktop.windows.screen()
        popups = [w for w in windows if w.kind == "popup" and w.box.touches(whole)]
        if window and not window.box.touches(whole):
            raise DeskhandError(f'{window} is off the screen. Say "maximize the window" to bring it back.')
        subject = window or Window(0, "", "", 0, whole, whole, "desktop")
        area = Box.around(w.box for w in (subject, *popups)).clipped(whole)
        frame = desktop.camera.grab(area)
        # What changes under another window shows in no pixels.
        unseen = [box for box in _above(subject, windows) if all(box != popup.box for popup in popups)]
        afresh = afresh or time.monotonic() - self.looked_at > _TRUSTED_SECONDS
        elements = (
            self._tree(subject, popups, None if afresh else [*damage(self._frame, frame), *unseen]) if window else []
        )
        self._frame, self.looked_at = frame, time.monotonic()
        elements = _with_roots(elements, subject, popups, whole)
        if depth >= Depth.TEXT:
            elements = self._from_pixels(elements, area, windows, depth)
        above = {w.id: _above(w, [o for o in windows if o.kind not in ("own", "tooltip")]) for w in (subject, *popups)}
        elements = fusion.with_cover(fusion.tidied(elements), above)
        self.history.see(Screen(tuple(elements), subject.box.clipped(whole), window, windows, self._frame, depth))
        return self.history.now

    def drawn(self, element: Element) -> Element | None:
        """The element where the pixels show it. A tree may be ahead of the painting, or have a wrong place."""
        frame = self.history.now.frame
        if not frame or element.source != "tree" or element.role not in _LETTERED or not element.name:
            return element
        if np.ptp(frame.cut(element.box)[..., 1]) > _INK:
            return element
        around = element.box.grown(3 * element.box.h).clipped(frame.box)
        near = [e for e in self._reader.elements(frame, around, []) if e.name.casefold() == element.name.casefold()]
        others = [e for e in self.history.now.elements if e.name == element.name and e.id != element.id]
        unclaimed = [e for e in near if not any(other.box.holds(e.point) for other in others)]
        return replace(element, box=unclaimed[0].box) if len(unclaimed) == 1 else None

    def _tree(self, window: Window, popups: Sequence[Window], changed: Sequence[Box] | None) -> list[Element]:
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                return self._desktop.tree.read(window, popups, changed)
            except NotResponding:
                self._frame = changed = None
                if time.monotonic() > deadline:
                    raise NotResponding(f"{window} is not responding. Wait for it, then try again.") from None

    def _from_pixels(self, tree: list[Element], area: Box, windows: Sequence[Window], depth: Depth) -> list[Element]:
        blanks = fusion.unexplained(tree)
        frame = self._frame
        if any(w.kind == "own" and w.frame.touches(blank.box) for w in windows for blank in blanks):
            self._clear(Box.around(blank.box for blank in blanks))
            windows, frame = self._desktop.windows.all(), self._desktop.camera.grab(area)
        assert frame
        found: dict[int, list[Element]] = {}
        for blank in blanks:
            owner = next((w for w in windows if w.id == blank.window), None)
            hidden = _above(owner, windows) if owner else [w.frame for w in windows if w.kind == "own"]
            read = self._reader.elements(frame, blank.box, hidden)
            if depth >= Depth.ICONS:
                icons = self._reader.icons(frame, blank.box, read)
                read = fusion.with_captions([*read, *(i for i in icons if not any(map(i.box.touches, hidden)))])
            if blank.role == "popup":
                read = list(map(_as_menu_item, read))
            inside = (*blank.ancestors, blank.id)
            earlier = found.setdefault(blank.window, [])
            read = fusion.without_echoes(read, [e for e in (*tree, *earlier) if e.window == blank.window])
            earlier += [replace(e, window=blank.window, ancestors=inside) for e in read]
        tree = self._with_cell_texts(tree, frame)
        if depth >= Depth.ICONS:
            pictured = [
                e for e in tree if e.role == "image" or (e.role in CONTROLS - VALUED - {"cell"} and _is_icon(e))
            ]
            named = {e.id: e for e in self._reader.named(frame, pictured)}
            tree = [named.get(e.id, e) for e in tree]
        return [*tree, *(e for window, read in found.items() for e in self.history.identify(read, window))]

    def _with_cell_texts(self, tree: list[Element], frame: Frame) -> list[Element]:
        """A sheet's cells are asked for their text only now, and only where something is drawn."""
        crops = ((e, frame.cut(e.box.grown(-3))[..., 1]) for e in tree if "#" in e.id)
        inked = [e for e, crop in crops if crop.size and crop.min() != crop.max()]
        texts = dict(zip((e.id for e in inked), self._desktop.tree.texts(inked), strict=True)) if inked else {}
        return [replace(e, value=texts.get(e.id) or "") if "#" in e.id else e for e in tree]


def _as_menu_item(element: Element) -> Element:
    """The highlight around the item under the pointer looks like a button's or a field's outline."""
    name = element.name or element.value
    return (
        replace(element, role="menu item", name=name, value=None) if name and element.role != "check box" else element
    )


def _is_icon(element: Element) -> bool:
    return element.role in ("button", "toggle button", "link") and element.box.w < 1.7 * element.box.h


def _above(window: Window, windows: Sequence[Window]) -> list[Box]:
    ids = [w.id for w in windows]
    higher = windows[ids.index(window.id) + 1 :] if window.id in ids else ()
    return [w.frame for w in higher if "hidden" not in w.states and w.kind != "tooltip" and w.frame.touches(window.box)]


def _with_roots(tree: list[Element], window: Window, popups: Sequence[Window], whole: Box) -> list[Element]:
    """Every window has an element, tree or no tree, and all of it is clipped to the screen."""
    if window.box.clipped(whole) != window.box:
        tree = [replace(e, box=e.box.clipped(whole)) for e in tree if e.box.touches(whole)]
    role = "dialog" if window.kind == "dialog" else "window"
    if tree and tree[0].window == window.id and not tree[0].ancestors:
        role = "dialog" if tree[0].role == "dialog" else role
        tree[0] = replace(tree[0], role=role, name=window.title or tree[0].name, hints=(tree[0].name, window.app))
    explained = {e.window for e in tree}
    bare = [(w, role if w is window else "popup") for w in (window, *popups) if w.id not in explained]
    roots = [
        Element(f"window {w.id}", role, w.title * (w is window), w.box.clipped(whole), window=w.id) for w, role in bare
    ]
    return [*roots, *tree]
