"""Text and keys."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from assistant.core.errors import DeskhandError
from assistant.core.screen import FIELDS, VALUED, Element, Frame
from assistant.core.steps import Chord, Press, Select, Type
from assistant.desktop.x11.keyboard import Pace
from assistant.execution import pointing
from assistant.execution.hands import Hands, Outcome
from assistant.execution.secrets import is_secret
from assistant.language.keys import spell
from assistant.language.printer import MASK
from assistant.language.quoting import quote

WRITABLE = FIELDS | {"cell", "terminal"}
_BUSY_SECONDS = 10.0
_ECHO_SECONDS = 0.4
_REFOCUS_SECONDS = 0.2
_REMAP_SECONDS = 0.15


def _pace(hands: Hands, field: Element | None = None) -> Pace:
    """Keeps typing no more than one burst ahead of the application, and in its window and field."""
    window, windows = hands.focus.working(), hands.desktop.windows
    hands.hands_off()

    unread: list[Frame] = []
    can_answer = windows.answers_pings(window.id)

    def pace(must_have_read: bool) -> None:
        caught_up = hands.desktop.windows.caught_up(window.id, hands.halt, _BUSY_SECONDS)
        if caught_up is False:
            raise DeskhandError(f"{window} is not responding, so the typing may be incomplete. Check it.")
        if caught_up is None and must_have_read:
            # It cannot say when it has read its input, so it must be seen to draw and come to rest.
            hands.halt.sleep(_REMAP_SECONDS)
            hands.watcher.await_drawing(unread.pop() if unread else None)

    # A page hears of keys after its browser does, so only its own text shows that it has had them.
    tree = hands.desktop.tree
    on_page = field and any(s.id in field.ancestors and tree.is_web_page(s) for s in hands.screen.surfaces)
    lengths: list[int | None] = []

    def in_field() -> None:
        nonlocal on_page
        hands.halt.check()
        if not can_answer:
            unread[:] = [hands.desktop.camera.grab(window.box.clipped(windows.screen()))]
        if field and on_page:
            if lengths:
                on_page = any(tree.length(field) != lengths[-1] for _ in hands.halt.attempts(_ECHO_SECONDS, 0.003))
            lengths.append(tree.length(field))
        # The focus takes a moment to come back from a dialog or menu that has closed.
        any(windows.has_keyboard(window.id) for _ in hands.halt.attempts(_REFOCUS_SECONDS))
        if field and windows.has_keyboard(window.id) and not tree.has_focus(field):
            raise DeskhandError(f"{field.title} lost the focus, so the typing stopped part way.")

    def in_window() -> None:
        if not windows.has_keyboard(window.id):
            thief = next((str(w) for w in windows.all() if w.id == windows.active() != window.id), "Another window")
            raise DeskhandError(f"{thief} took the focus from {window}, so the typing stopped part way.")

    return Pace(in_field, in_window, pace)


def keys(hands: Hands, *chords: Chord, times: int = 1) -> None:
    for chord in chords:
        hands.desktop.keyboard.press(chord, times, _pace(hands))


def write(hands: Hands, text: str, field: Element | None = None) -> None:
    stays = field and field.source == "tree" and not set(text) & set("\t\r\n") and hands.desktop.tree.has_focus(field)
    hands.desktop.keyboard.type(text, _pace(hands, field if stays else None))


def _ready(hands: Hands) -> Element | None:
    """Keys go wherever the focus is, so the last step's effect must be over. Returns the focus."""
    hands.watcher.settle()
    hands.focus.working()
    return hands.observer.look().focus


def press(hands: Hands, step: Press) -> Outcome:
    one_by_one = step.chord[-1] in ("enter", "space", "delete") and step.times <= 20
    seen = False
    for _ in range(step.times if one_by_one else 1):
        _ready(hands)
        hands.guard.keys(f"press {spell(step.chord)}", step.chord)
        with hands.watcher.expect_change() as change:
            keys(hands, step.chord, times=1 if one_by_one else step.times)
        seen |= change.seen
    return Outcome(seen)


def type_text(hands: Hands, step: Type) -> Outcome:
    if step.target:
        return fill(hands, hands.aim(step.target, WRITABLE), step.text, step.secret)
    focus = _ready(hands)
    popups = {w.id for w in hands.screen.windows if w.kind == "popup"}
    in_field = focus and focus.role == "field"  # Its suggestions may be showing.
    if not in_field and any(e.role == "menu item" and e.window in popups for e in hands.screen.elements):
        raise DeskhandError(
            'Nothing was typed: a menu is open, and would take letters as commands. Say "press escape".'
        )
    last_used = [element for _, element in hands.observer.history.used if element.source != "tree"][-1:]
    secret = _approved(hands, focus, step.text, step.secret or (not focus and any(map(is_secret, last_used))))
    return _typed(hands, focus if focus and focus.role in VALUED else None, step.text, secret, whole=False)


def fill(hands: Hands, field: Element, text: str, secret: bool = False) -> Outcome:
    """Replace a one-line field's text, or add to a text area's."""
    if field.source == "tree" and field.role not in WRITABLE | {"dropdown"} and "editable" not in field.states:
        raise DeskhandError(f"Nothing was typed: {field} takes no text. Name a field.")
    if field.source == "tree" and field.role in ("field", "text area") and "editable" not in field.states:
        raise DeskhandError(f"Nothing was typed: {field} is read-only.")
    if field.source == "ocr" and field.role != "field":
        raise DeskhandError(f'Nothing was typed: no field shows beside "{field.name}". Click in it, then say "type".')
    secret = _approved(hands, field, text, secret)
    focused = "focused" in field.states
    if not focused:
        pointing.press(hands, field)
        if field.source == "tree" and field.role in FIELDS and not _has_focus(hands, field):
            raise DeskhandError(f"Nothing was typed: {field} did not take the focus.")
    if field.role == "cell":
        return _fill_cell(hands, field, text, secret)
    if field.role in ("text area", "terminal") and text:
        keys(hands, *([] if focused or field.role == "terminal" else [("ctrl", "end")]))
        return _typed(hands, field, text, secret, whole=False)
    # Where there is no tree there may be no Ctrl+A either: in Tk it goes to the start of the line.
    keys(hands, *([("ctrl", "a")] if field.source == "tree" else [("end",), ("shift", "home")]))
    return _typed(hands, field, text, secret, whole=True)


def _fill_cell(hands: Hands, cell: Element, text: str, secret: bool) -> Outcome:
    with _noting(hands, None if secret else cell), hands.watcher.expect_change() as change:
        write(hands, text)
        # Delete drops the completion that a spreadsheet offers, or with no text empties the cell.
        keys(hands, ("delete",), *[("enter",)] * bool(text))
    hands.used("typed", cell)
    return Outcome(change.seen, secret=secret)


def _has_focus(hands: Hands, field: Element) -> bool:
    """A click may pass the focus to a part of the field, or to its list of suggestions."""
    for attempt in hands.halt.attempts(1.5):
        focus = hands.observer.look(afresh=attempt % 8 == 7).focus
        if focus and (
            field.id in (focus.id, *focus.ancestors)
            or focus.window != field.window
            or focus.box.share_in(field.box) > 0.8
        ):
            return True
    return hands.screen.focus is None


def _approved(hands: Hands, field: Element | None, text: str, secret: bool) -> bool:
    """Returns whether the text is a secret."""
    if secret := secret or bool(field and is_secret(field)):
        hands.on_secret()
    deed = f"type {quote(MASK if secret else text[:200])}"
    if "\n" in text or "\r" in text:
        hands.guard.keys(f"{deed} with its line break", ("enter",), field)
    if " " in text and field and field.role not in WRITABLE:
        hands.guard.keys(deed, ("space",), field)
    if re.search(r"\t.*[ \n]", text, re.DOTALL) and not (field and field.role in ("text area", "terminal")):
        in_sheet = field and field.role in ("cell", "table")
        hands.guard.confirm(deed, None if in_sheet else "press a button: Tab moves the focus, and Space presses it")
    hands.guard.typed(MASK if secret else text)
    return secret


@contextmanager
def _noting(hands: Hands, field: Element | None) -> Iterator[None]:
    """Keeps a field's text from before and after, for "undo that"."""
    if not field or field.source != "tree" or field.role in ("password", "terminal"):
        yield
        return
    first = hands.retyped[field.id][0] if field.id in hands.retyped else hands.desktop.tree.texts([field])[0]
    yield
    if first is not None and (last := hands.desktop.tree.texts([field])[0]) is not None:
        hands.retyped[field.id] = first, last


def _typed(hands: Hands, field: Element | None, text: str, secret: bool, whole: bool) -> Outcome:
    with _noting(hands, None if secret else field), hands.watcher.expect_change() as change:
        if text:
            write(hands, text, field)
        elif whole:
            keys(hands, ("backspace",))
    if field:
        hands.used("typed", field)
    if not field or field.source != "tree" or field.role in ("password", "terminal") or "\t" in text:
        return Outcome(change.seen, secret=secret)
    last_line = text.rstrip("\n").rpartition("\n")[2]
    for attempt in hands.halt.attempts(0.6):
        held = hands.desktop.tree.texts([field])[0]
        if whole and text and attempt == 1 and held and held != text and held.lower().startswith(text.lower()):
            keys(hands, ("delete",))  # The field has completed the text on its own.
        if held is None or (held == text if whole and "\n" not in text else last_line in held):
            return Outcome(change.seen or held is not None, secret=secret)
    note = f"{field.title} now holds other text than was typed; the application may have changed it."
    return Outcome(False, note, secret)


def select_text(hands: Hands, step: Select) -> Outcome:
    focus = _ready(hands)
    holders = [e for e in hands.screen.elements if e.source == "tree" and e.role in FIELDS - {"password"} | {"text"}]
    holders.sort(key=lambda e: e is not focus)
    places = [
        (holder, start)
        for holder, text in zip(holders, hands.desktop.tree.texts(holders), strict=True)
        if (start := (text or "").lower().find(step.text.lower())) >= 0
    ]
    if not places or not step.text:
        raise DeskhandError(
            f"The text {quote(step.text)} is not in {hands.screen.window}, or cannot be selected there."
        )
    holder, start = places[0]
    with hands.watcher.expect_change() as change:
        if not hands.desktop.tree.select_text(holder, start, start + len(step.text)):
            raise DeskhandError(f"{hands.screen.window} does not let Deskhand select text. Drag over it instead.")
    return Outcome(change.seen)
