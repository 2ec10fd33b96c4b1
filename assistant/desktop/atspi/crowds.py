"""The visible few among very many children. Walking them all can freeze an application."""

import re
from collections.abc import Iterable

from assistant.core.geometry import Box, Point
from assistant.desktop.atspi.bus import Bus, Ref, attribute, method
from assistant.desktop.atspi.nodes import NOWHERE, NULL_PATH, Node, Sheet

CROWD = 120
_SHEET = 5_000_000
_ENDS = 8
_RUN = 32
_MOST = 1500
_PROBES = 12
SCREEN = 0  # The coordinate type.


def is_sheet(node: Node) -> bool:
    return node.role == "table" and not 0 <= node.child_count < _SHEET


def refs(answers: Iterable[list[str] | None]) -> list[Ref]:
    return [(answer[0], answer[1]) for answer in answers if answer and answer[1] != NULL_PATH]


def extents(bus: Bus, objects: list[Ref]) -> list[Box]:
    answers = bus.ask_all([method(ref, "Component.GetExtents", "u", SCREEN) for ref in objects])
    return [Box(*answer) if answer else NOWHERE for answer in answers]


def hit(bus: Bus, ref: Ref, points: Iterable[Point]) -> list[Ref]:
    return refs(bus.ask_all([method(ref, "Component.GetAccessibleAtPoint", "iiu", *p, SCREEN) for p in points]))


def visible_children(bus: Bus, node: Node, view: Box) -> list[Ref]:
    """The run of children that shows, and both ends, where pages keep their fixed bars and dialogs."""
    known: dict[int, tuple[Ref, Box]] = {}

    def fetch(indices: Iterable[int]) -> None:
        wanted = sorted({i for i in indices if 0 <= i < node.child_count} - known.keys())
        answers = bus.ask_all([method(node.ref, "Accessible.GetChildAtIndex", "i", i) for i in wanted])
        found = {i: ref for i, answer in zip(wanted, answers, strict=True) for ref in refs([answer])}
        known.update(zip(found, zip(found.values(), extents(bus, list(found.values())), strict=True), strict=True))

    def showing(indices: Iterable[int]) -> bool:
        return any(i in known and known[i][1].touches(view) for i in indices)

    fetch([*range(_ENDS), *range(node.child_count - _ENDS, node.child_count)])
    low, high = 0, node.child_count
    while high - low > _RUN:
        probes = range(low, high, -(-(high - low) // _PROBES))
        fetch(probes)
        above = [i for i in probes if i in known and known[i][1].area and -(2**30) < known[i][1].bottom <= view.y]
        low = max(above, default=low)
        high = min(high, low + probes.step)
    pivots = {low}
    fetch(range(low, low + _RUN))
    if not showing(range(max(low, _ENDS), low + _RUN)):
        # GTK gives no place for rows that are out of view, so there is nothing to search by.
        points = [Point(view.x + view.w * n // 8, view.y + view.h * n // 6) for n in range(1, 6)]
        places = bus.ask_all([method(ref, "Accessible.GetIndexInParent") for ref in hit(bus, node.ref, points)])
        pivots.update(place for place in places[:1] if place is not None)
    for pivot in pivots:
        for start, step in ((pivot, _RUN), (pivot - _RUN, -_RUN)):
            for first in range(start, start + step * (_MOST // _RUN), step):
                fetch(range(first, first + _RUN))
                if not showing(range(first, first + _RUN)) and first != pivot:
                    break
    return [ref for _, (ref, box) in sorted(known.items()) if box.touches(view)]


def read_sheet(bus: Bus, node: Node) -> Sheet | None:
    view = node.extents
    corner = hit(bus, node.ref, [Point(view.x + 2, view.y + 2), Point(view.right - 2, view.bottom - 2)])
    places = [_place(name) for name in bus.ask_all([attribute(ref, "Accessible.Name") for ref in corner])]
    if len(places) < 2 or places[0] is None or places[1] is None:
        return None
    (top, left), (bottom, right) = places[0], places[1]

    def line(cells: list[tuple[int, int]]) -> list[Box]:
        return extents(
            bus, refs(bus.ask_all([method(node.ref, "Table.GetAccessibleAt", "ii", *cell) for cell in cells]))
        )

    columns, rows = range(left, right + 1)[:_MOST], range(top, bottom + 1)[:_MOST]
    return Sheet(
        tuple(zip(columns, map(_letters, columns), line([(top, c) for c in columns]), strict=False)),
        tuple(zip(rows, (str(r + 1) for r in rows), line([(r, left) for r in rows]), strict=False)),
    )


def _place(name: str | None) -> tuple[int, int] | None:
    """Row and column from a cell's name; its index overflows 32 bits far down a sheet."""
    match = re.search(r"\b([A-Z]{1,3})(\d+)\b", name or "")
    if not match:
        return None
    return int(match[2]) - 1, sum((ord(c) - 64) * 26**n for n, c in enumerate(reversed(match[1]))) - 1


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)
