"""What Deskhand sees."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.core.geometry import Box, Pixels, Point

Source = Literal["tree", "ocr", "icon", "vision", "user"]

FIELDS = frozenset({"field", "password", "text area", "spin box", "date"})
VALUED = FIELDS | {"dropdown", "slider", "terminal", "progress bar"}
TOGGLES = frozenset({"check box", "switch", "radio button", "toggle button"})
ITEMS = frozenset({"item", "cell", "row"})
CONTROLS = FIELDS | TOGGLES | ITEMS | {"button", "link", "menu", "menu item", "tab", "dropdown", "slider", "column"}
CONTAINERS = frozenset(
    {"window", "dialog", "group", "toolbar", "menu bar", "popup", "list", "table", "document", "status bar", "pane"}
)


@dataclass(frozen=True, slots=True)
class Element:
    id: str
    """The same from one look to the next."""
    role: str
    name: str
    box: Box
    """The part that shows."""
    states: frozenset[str] = frozenset()
    """Of: disabled, checkable, checked, selected, focused, expanded, collapsed, editable, covered, modal."""
    value: str | None = None
    source: Source = "tree"
    window: int = 0
    ancestors: tuple[str, ...] = ()
    """Ids of the elements around this one, outermost first."""
    hints: tuple[str, ...] = ()
    """Other names: a tooltip, a placeholder, the label beside it."""
    looks_like: tuple[tuple[str, float], ...] = ()
    """Names for its icon, each with a probability, best first."""
    words: tuple[tuple[str, Box], ...] = ()
    """Where each word of text read by OCR lies."""

    @property
    def point(self) -> Point:
        return self.box.centre

    @property
    def label(self) -> str:
        """The best name there is for it."""
        return self.name or next(iter(self.hints), "") or next((name for name, _ in self.looks_like), "")

    @property
    def title(self) -> str:
        """For the start of a sentence."""
        return "T" + str(self)[1:]

    def __str__(self) -> str:
        label = self.label if len(self.label) <= 60 else self.label[:59] + "…"
        return f'the "{label}" {self.role}' if label else f"the {self.role}"


@dataclass(frozen=True, slots=True)
class Window:
    id: int
    title: str
    app: str
    pid: int
    box: Box
    """Without the window manager's border."""
    frame: Box
    """With it."""
    kind: Literal["normal", "dialog", "popup", "tooltip", "panel", "desktop", "own"] = "normal"
    states: frozenset[str] = frozenset()
    """Of: hidden, maximized, fullscreen, modal."""
    parent: int = 0
    content: Box | None = None
    """Without the shadow, for a window that draws its own."""

    def __str__(self) -> str:
        return f'"{self.title or self.app}"'


class Frame(NamedTuple):
    """A capture, and where on the screen it was taken."""

    box: Box
    pixels: Pixels
    packed: NDArray[np.uint32] | None = None
    """The same pixels as one number each, which compare many times faster."""

    def cut(self, box: Box) -> Pixels:
        return box.moved(-self.box.x, -self.box.y).cut(self.pixels)


class TextLine(NamedTuple):
    """One label or line as an OCR engine read it, in the pixels of the image that it was given."""

    text: str
    box: Box
    confidence: float
    words: tuple[tuple[str, Box], ...]


class Depth(IntEnum):
    """How hard a look was; each adds to the one before."""

    TREE = 0
    TEXT = 1
    ICONS = 2


@dataclass(frozen=True)
class Screen:
    """One look at the working window, its menus included, or at an image."""

    elements: tuple[Element, ...]
    box: Box
    window: Window | None = None
    windows: tuple[Window, ...] = ()
    """All windows, the lowest first."""
    frame: Frame | None = field(default=None, compare=False, repr=False)
    depth: Depth = Depth.TREE

    @cached_property
    def surfaces(self) -> list[Element]:
        """The pages and dialogs within the window, outermost first."""
        return [e for e in self.elements if e.role in ("document", "dialog") and e.ancestors]

    @property
    def focus(self) -> Element | None:
        focused = [e for e in self.elements if "focused" in e.states]
        return max(focused, key=lambda e: (e.role in FIELDS, len(e.ancestors)), default=None)

    def get(self, element_id: str) -> Element | None:
        return next((e for e in self.elements if e.id == element_id), None)

    def inside(self, container: Element) -> list[Element]:
        return [e for e in self.elements if container.id in e.ancestors]
