"""Where two captures differ."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from assistant.core.geometry import Box
from assistant.core.screen import Frame

_JOIN = 16


def _runs(flags: NDArray[np.bool_]) -> Iterator[tuple[int, int]]:
    places = np.flatnonzero(flags)
    if len(places):
        breaks = np.flatnonzero(np.diff(places) > _JOIN)
        yield from zip(places[np.r_[0, breaks + 1]].tolist(), (places[np.r_[breaks, -1]] + 1).tolist(), strict=True)


def damage(before: Frame | None, after: Frame) -> list[Box]:
    """Boxes around all of the later frame that is not as in the earlier one."""
    shared = after.box.clipped(before.box) if before else Box(0, 0, 0, 0)
    if not before or before.packed is None or after.packed is None or not shared.area:
        return [after.box]
    old, new = (shared.moved(-f.box.x, -f.box.y).cut(p) for f, p in ((before, before.packed), (after, after.packed)))
    differs = old != new
    found = after.box.without(shared)
    for top, bottom in _runs(differs.any(axis=1)):
        for left, right in _runs(differs[top:bottom].any(axis=0)):
            rows = np.flatnonzero(differs[top:bottom, left:right].any(axis=1))
            found.append(Box.between(left, top + rows[0], right, top + rows[-1] + 1).moved(shared.x, shared.y))
    return found


def merged(boxes: list[Box]) -> list[Box]:
    """Join boxes until none touch."""
    done: list[Box] = []
    for box in boxes:
        while touching := [other for other in done if other.touches(box)]:
            done = [other for other in done if other not in touching]
            box = Box.around([box, *touching])
        done.append(box)
    return done
