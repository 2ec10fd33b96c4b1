"""Undoing the last request: what it changed in the window is put back, and seen to be back."""

from dataclasses import dataclass, field, replace

from rapidfuzz.distance import Prefix

from assistant.core.errors import DeskhandError
from assistant.core.screen import FIELDS, TOGGLES, VALUED, Element, Screen
from assistant.core.steps import Set
from assistant.core.target import Target
from assistant.execution import pointing, typing, values
from assistant.execution.hands import Hands, Outcome

_MOST_UNDOS = 300
_FRUITLESS = 3


@dataclass(frozen=True)
class Trail:
    """The window before a request's first input and after its last, and the whole texts that it typed into."""

    before: Screen
    after: Screen
    texts: dict[str, tuple[str, str]] = field(default_factory=dict)


def _setting(element: Element) -> str | None:
    if element.role in TOGGLES:
        return "on" if "checked" in element.states else "off"
    return element.value if element.role in VALUED - {"terminal", "progress bar"} else None


def undo(hands: Hands, trail: Trail | None) -> Outcome:
    if not trail or not trail.before.window:
        raise DeskhandError(
            "There is nothing that Deskhand can undo: its last request changed nothing inside a window."
        )
    if hands.focus.working().id != trail.before.window.id:
        raise DeskhandError(f"That cannot be undone here: it was done in {trail.before.window}.")
    changes = {}
    for old in trail.before.elements:
        new = (
            trail.after.get(old.id)
            if old.source == "tree" and (old.role in VALUED | TOGGLES or old.id in trail.texts)
            else None
        )
        was, became = trail.texts.get(old.id) or (_setting(old), _setting(new) if new else None)
        if (
            new
            and was is not None
            and became is not None
            and was != became
            and (old.role != "radio button" or was == "on")
        ):
            changes[replace(new, value=became)] = was
    if any(e.role == "cell" for e in changes):
        changes = {e: was for e, was in changes.items() if e.role == "cell"}  # The rest only mirrors the cell.
    if not changes:
        return _by_undo_button(hands, trail)
    screen = hands.observer.look(afresh=True)
    for element in changes:
        now = screen.get(element.id)
        if not now or (hands.desktop.tree.texts([now])[0] if now.id in trail.texts else _setting(now)) != element.value:
            raise DeskhandError(f"That cannot be undone: {element} has changed again since, or is out of view.")
    for element, was in changes.items():
        _put_back(hands, element, was)
    rest = "Passwords, and anything that was saved or sent, stay as they are."
    return Outcome(True, f"Put back {', '.join(map(str, changes))}. {rest}")


def _put_back(hands: Hands, element: Element, was: str) -> None:
    itself = Target(element.label, element.role)
    hands.locator.pinned = {itself: element}
    if element.role not in ("text area", "cell"):
        values.set_value(hands, Set(itself, was))
        return
    if element.role in FIELDS and "focused" not in (now := hands.aim(itself)).states:
        pointing.press(hands, now)
    # Text that was only added is taken out again: the application's undo may reach back too far.
    held = element.value or ""
    start, added = Prefix.similarity(was, held), len(held) - len(was)
    if element.role in FIELDS and added > 0 and held[:start] + held[start + added :] == was:
        if hands.desktop.tree.select_text(element, start, start + added):
            with hands.watcher.expect_change():
                typing.keys(hands, ("backspace",))
        if hands.desktop.tree.texts([element])[0] == was:
            return
    # Applications undo by the letter, the word or the burst, so the text itself says when to stop.
    text, fruitless = element.value, 0
    for _ in range(_MOST_UNDOS):
        with hands.watcher.expect_change():
            typing.keys(hands, ("ctrl", "z"))
        last, text = text, hands.desktop.tree.texts([element])[0]
        if text == was:
            return
        if (fruitless := (fruitless + 1) * (text == last)) == _FRUITLESS:
            break
    raise DeskhandError(f"The application cannot undo all of that: {element} is not as it was. Check it.")


def _by_undo_button(hands: Hands, trail: Trail) -> Outcome:
    """An Undo button that the request itself enabled can only undo the request."""
    was_off = {e.id for e in trail.before.elements if e.name.lower().startswith("undo") and "disabled" in e.states}

    def enabled(screen: Screen) -> Element | None:
        return next((e for e in screen.elements if e.id in was_off and "disabled" not in e.states), None)

    if not enabled(trail.after) or not enabled(hands.observer.look(afresh=True)):
        raise DeskhandError(
            "Deskhand cannot undo that: it changed no text or setting that shows. "
            '"Press control z" tries the application\'s own undo.'
        )
    with hands.watcher.expect_change() as change:
        typing.keys(hands, ("ctrl", "z"))
    return Outcome(change.seen, "Undid the application's last change.")
