"""Everything that can be said without doubt about one change, with its truth.

The past tense speaks of the state just before that change, and the perfect of the change itself.
"""

from itertools import permutations
from typing import NamedTuple

from benchmarks.truth.changes import DIALOGS, LABELS
from benchmarks.truth.state import DIRECTIONS, Control


class Fact(NamedTuple):
    form: str
    """A key of `wording.FORMS`."""
    true: bool | None
    """None where people would disagree."""
    subject: Control | None = None
    anchor: Control | None = None
    other: Control | None = None
    quality: str = ""
    direction: str = ""
    title: str = ""


def _kept(before, now):
    """Each control that is in both states, as it was and as it is."""
    return [(control, now.controls[key]) for key, control in before.controls.items() if key in now.controls]


def plain(before, now):
    yield Fact("dialog shows", bool(now.dialog))
    yield Fact("no dialog", not now.dialog)
    for title in DIALOGS:
        yield Fact("named dialog shows", title == now.dialog, title=title)
    showing = {control.label for control in now.controls.values()}
    absent = [
        Control(role, label, None, True, False) for role in LABELS for label in LABELS[role] if label not in showing
    ]
    for control in [*now.controls.values(), *([] if now.dialog else absent)]:
        yield Fact("shows", control.label in showing, control)
        yield Fact("does not show", control.label not in showing, control)
    for control in now.controls.values():
        for quality, true in control.qualities().items():
            yield Fact("is", true, control, quality=quality)
            yield Fact("is not", not true, control, quality=quality)


def spatial(before, now):
    for control, anchor in permutations(now.controls.values(), 2):
        for direction in DIRECTIONS:
            true = control.lies(direction, anchor)
            yield Fact("lies", true, control, anchor, direction=direction)
            yield Fact("does not lie", None if true is None else not true, control, anchor, direction=direction)
            if control.adjoins(direction, anchor):
                for quality, holds in control.qualities().items():
                    yield Fact("neighbour is", holds, control, anchor, quality=quality, direction=direction)
        yield Fact("same row", control.box.level_with(anchor.box), control, anchor)
        if not now.dialog:
            yield Fact("beside", control.beside(anchor), control, anchor)
    for control, anchor, other in permutations(now.controls.values(), 3):
        for start, end in (("left", "right"), ("above", "below")):
            if anchor.lies(start, other):
                sides = anchor.lies(start, control), other.lies(end, control)
                yield Fact("between", False if False in sides else sides[0] and sides[1], control, anchor, other)


def temporal(before, now):
    yield Fact("dialog opened", bool(now.dialog))
    yield Fact("dialog closed", bool(before.dialog))
    for title in DIALOGS if now.dialog or before.dialog else ():
        yield Fact("named dialog opened", title == now.dialog, title=title)
    if now.dialog or before.dialog:
        return
    for key, control in (before.controls | now.controls).items():
        old, new = before.controls.get(key), now.controls.get(key)
        if not (old and new) or old.label == new.label:
            yield Fact("appeared", not old, control)
            yield Fact("disappeared", not new, control)
    for old, new in _kept(before, now):
        yield Fact("moved", old.box != new.box, new)
        yield Fact("did not move", old.box == new.box, new)
        yield Fact("renamed", old.label != new.label, new)
        if old.box == new.box:
            yield Fact("changed", old != new, new)
        for quality, was in old.qualities().items():
            holds = new.qualities()[quality]
            # A bare "was enabled" may also mean "has been enabled".
            yield Fact("was before" if holds and not was else "was", was, new, quality=quality)
            yield Fact("became", holds and not was, new, quality=quality)
            yield Fact("still is", holds and was, new, quality=quality)
            if was:
                yield Fact("no longer is", not holds, new, quality=quality)


def spatio_temporal(before, now):
    if now.dialog or before.dialog:
        return
    kept = _kept(before, now)
    for (old, new), (old_anchor, anchor) in permutations(kept, 2):
        yield Fact("was beside", old.beside(old_anchor), new, anchor)
        for direction in DIRECTIONS:
            lay, lies = old.lies(direction, old_anchor), new.lies(direction, anchor)
            yield Fact("lay", lay, new, anchor, direction=direction)
            if lay and lies is not None:
                yield Fact("still lies", lies, new, anchor, direction=direction)
                yield Fact("no longer lies", not lies, new, anchor, direction=direction)
            if old.box != new.box and sum(a.box != b.box and a.role == new.role for a, b in kept) == 1:
                yield Fact("mover lies", lies, new, anchor, direction=direction)
    for key, old in before.controls.items():
        new = now.controls.get(key)
        for old_anchor, anchor in kept:
            for direction in (d for d in DIRECTIONS if old.adjoins(d, old_anchor)):
                yield Fact("old neighbour went", not new, old, anchor, direction=direction)
                if new:
                    yield Fact("old neighbour moved", old.box != new.box, new, anchor, direction=direction)
                    for quality, holds in new.qualities().items():
                        yield Fact("old neighbour is", holds, new, anchor, quality=quality, direction=direction)
    for new in (control for key, control in now.controls.items() if key not in before.controls):
        for _, anchor in kept:
            for direction in DIRECTIONS:
                yield Fact("newcomer lies", new.lies(direction, anchor), new, anchor, direction=direction)


KINDS = {"plain": plain, "spatial": spatial, "temporal": temporal, "spatio-temporal": spatio_temporal}
