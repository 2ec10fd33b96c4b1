"""What is remembered of an accessible object, and AT-SPI's roles and states in Deskhand's words."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

from assistant.core.geometry import Box
from assistant.desktop.atspi.bus import Ref

NOWHERE = Box(0, 0, 0, 0)
NULL_PATH = "/org/a11y/atspi/null"

# Bits and numbers from atspi-constants.h.
ACTIVE, CHECKED, COLLAPSED, EDITABLE, ENABLED, EXPANDABLE, EXPANDED, FOCUSED = (
    1 << n for n in (1, 4, 5, 7, 8, 9, 10, 12)
)
MODAL, MULTI_LINE, PRESSED, SELECTED, SENSITIVE, SHOWING, VISIBLE = (1 << n for n in (16, 17, 20, 23, 24, 25, 30))
DEFAULT, CHECKABLE = 1 << 39, 1 << 41
_ROLE_NUMBERS = {
    "button": (43, 129), "toggle button": (62,), "check box": (7,), "radio button": (44,), "switch": (130,),
    "menu": (33,), "menu item": (8, 35, 45), "menu bar": (34,), "popup": (41,), "tab": (37,), "link": (88,),
    "field": (61, 77, 79), "password": (40,), "spin box": (52,), "date": (12,), "terminal": (60,),
    "dropdown": (11,), "slider": (15, 51), "item": (13, 26, 32, 91), "cell": (47, 56, 58), "row": (90,),
    "column": (10, 57), "list": (31, 65, 98), "table": (55, 66), "image": (3, 27), "canvas": (6, 18),
    "text": (1, 29, 73, 81, 83, 116, 122, 123), "progress bar": (42, 103), "scroll bar": (48,), "separator": (50,),
    "dialog": (2, 9, 16, 19, 22), "window": (23, 69), "toolbar": (63,), "status bar": (54,), "pane": (49, 68),
    "document": (82, 92, 93, 94, 95, 96), "tooltip": (64,),
}  # fmt: skip
ROLES = {number: role for role, numbers in _ROLE_NUMBERS.items() for number in numbers}
CHECKABLE_ROLES = (8, 45)
ICON = 26
WEB_DOCUMENT = 95
STATIC_TEXT = 116


@dataclass(slots=True, eq=False)
class Node:
    ref: Ref
    id: str = field(init=False)
    role_number: int = -1
    role: str = "group"
    name: str = ""
    hints: tuple[str, ...] = ()
    interfaces: frozenset[str] = frozenset()
    bits: int = 0
    extents: Box = NOWHERE
    """As the toolkit gives them."""
    box: Box = NOWHERE
    """On the screen, as of the last look."""
    value: str | None = None
    child_count: int = 0
    children: list[Node] = field(default_factory=list)
    sheet: Sheet | None = None
    runs: tuple[tuple[str, Box], ...] = ()
    """The stretches of its own text between its children, where the toolkit has no nodes for them."""
    read: bool = False
    """Whether name, value and children are known."""

    def __post_init__(self) -> None:
        self.id = self.ref[0] + self.ref[1]


@dataclass(frozen=True, slots=True)
class Sheet:
    """The visible part of a spreadsheet: its first row and column place every other cell."""

    columns: tuple[tuple[int, str, Box], ...]
    rows: tuple[tuple[int, str, Box], ...]


@cache
def states(bits: int, role: str) -> frozenset[str]:
    holds = {
        "disabled": not bits & (ENABLED | SENSITIVE),
        "checked": bits & CHECKED or (bits & PRESSED and role == "toggle button"),
        "checkable": bits & CHECKABLE,
        "selected": bits & SELECTED,
        "focused": bits & FOCUSED,
        "expanded": bits & EXPANDED,
        "collapsed": bits & (COLLAPSED | EXPANDABLE) and not bits & EXPANDED,
        "editable": bits & EDITABLE,
        "default": bits & DEFAULT,
        "modal": bits & MODAL,
    }
    return frozenset(state for state, true in holds.items() if true)
