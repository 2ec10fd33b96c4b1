"""Saving and opening by name, through the application's own dialog."""

import contextlib
import time
from pathlib import Path

from assistant.core.errors import DeskhandError
from assistant.core.screen import Depth, Window
from assistant.core.steps import Chord, Click, OpenFile, SaveAs
from assistant.core.target import Target
from assistant.execution import pointing, typing
from assistant.execution.hands import Hands, Outcome
from assistant.grounding import labels

_DIALOG_SECONDS = 10.0
_CLOSING_SECONDS = 10.0
_DEAF_SECONDS = 1.0
_REPLACING = ("replace", "overwrite", "yes")


def save_as(hands: Hands, step: SaveAs) -> Outcome:
    dialog = _dialog(hands, "save", ("Save As", "Save Page As"), ("ctrl", "shift", "s"))
    _enter(hands, step.name)
    return _saved(hands, dialog, step.name)


def _saved(hands: Hands, dialog: Window, name: str) -> Outcome:
    prompt = _ending(hands, dialog, button="Save")
    if not prompt:
        return Outcome(True)
    said = _words_of(hands, prompt)
    buttons = [e for e in hands.screen.elements if e.role == "button" and e.name.lower() in _REPLACING]
    if "exist" not in said or not buttons:
        raise DeskhandError(f'"{name}" is not saved yet. The application says: {said} Say which button to click.')
    hands.resume = lambda: _saved(hands, dialog, name)
    hands.guard.confirm(f'replace "{name}", which already exists,', "overwrite work")
    pointing.press(hands, hands.aim(Target(buttons[0].name, "button")))
    if prompt := _ending(hands, dialog, past=prompt):
        raise DeskhandError(f'"{name}" is not saved yet. The application says: {_words_of(hands, prompt)}')
    return Outcome(True)


def open_file(hands: Hands, step: OpenFile) -> Outcome:
    dialog = _dialog(hands, "open", ("Open", "Open File"), ("ctrl", "o"))
    focus = hands.observer.look().focus
    if not focus or focus.role != "field":
        typing.keys(hands, ("ctrl", "l"))  # GTK's dialog shows its name field only on request.
        hands.watcher.stirred()
    _enter(hands, step.name)
    if prompt := _ending(hands, dialog, button="Open"):
        raise DeskhandError(f'"{step.name}" did not open. The application says: {_words_of(hands, prompt)}')
    stem = Path(step.name).stem
    titled = any(stem in (w.title if (w := hands.desktop.windows.working()) else "") for _ in hands.halt.attempts(3.0))
    hands.focus.adopt()
    return Outcome(titled)


def _dialog(hands: Hands, verb: str, items: tuple[str, ...], shortcut: Chord) -> Window:
    """By the File menu where there is one, since the shortcut means other things in some applications."""
    hands.watcher.settle()
    window = hands.focus.working()
    if window.kind == "dialog" and verb in labels.words(window.title):
        return window
    before = {w.id for w in hands.desktop.windows.all()}
    if not _by_menu(hands, items):
        is_browser = any("address" in labels.words(e.label) for e in hands.screen.elements if e.role == "field")
        typing.keys(hands, ("ctrl", "s") if is_browser and verb == "save" else shortcut)
    for _ in hands.halt.attempts(_DIALOG_SECONDS):
        front = hands.desktop.windows.working()
        if not front or front.id in before:
            continue
        # A portal's dialog belongs to another process, so it is known by its title.
        if front.pid == window.pid or front.parent == window.id or verb in labels.words(front.title):
            hands.focus.bring(front)
            hands.desktop.windows.caught_up(front.id, hands.halt, _DIALOG_SECONDS)
            hands.watcher.stirred()
            hands.watcher.settle()
            return front
    raise DeskhandError(f"{window} showed no dialog to {verb} a file. Open it from its menu, then say this again.")


def _by_menu(hands: Hands, items: tuple[str, ...]) -> bool:
    def showing(label: str) -> bool:
        ranking = hands.finder.find(Target(label), thorough=False)
        return (
            ranking.sure
            and ranking.best.label_fit >= labels.SEGMENT
            and (label == "File" or ranking.best.element.window != window.id)
        )

    window = hands.focus.working()
    if not showing("File"):
        return False
    pointing.click(hands, Click(Target("File")))
    for _ in hands.halt.attempts(1.5):
        if item := next(filter(showing, items), None):
            pointing.press(hands, hands.aim(Target(item)))
            return True
    typing.keys(hands, ("escape",))
    return False


def _enter(hands: Hands, name: str) -> None:
    if not name.strip() or "\n" in name or "\r" in name or "\t" in name:
        raise DeskhandError("A file's name must be one line of text.")
    hands.watcher.settle()
    focus = hands.observer.look().focus
    if focus and focus.role != "field":
        raise DeskhandError(f'{hands.screen.window} has no name field in focus. Say "type" and the field to put it in.')
    typing.keys(hands, *([("ctrl", "a")] if focus else [("end",), ("shift", "home")]))
    text = str(Path.home() / name[2:]) if name.startswith("~/") else name
    typing.write(hands, text)
    hands.watcher.stirred()
    hands.watcher.settle()
    # The dialog may have completed the name to that of another file.
    if not focus or hands.desktop.tree.texts([focus])[0] != text:
        typing.keys(hands, ("delete",))
    typing.keys(hands, ("enter",))


def _ending(hands: Hands, dialog: Window, past: Window | None = None, button: str = "") -> Window | None:
    """Wait until the dialog has gone. Returns the question or complaint that came up instead, if one did."""
    ours = (dialog.id, past.id if past else 0)

    def prompt() -> Window | None:
        front = hands.desktop.windows.working()
        return front if front and front.kind == "dialog" and front.id not in ours and front.pid == dialog.pid else None

    retry_at = time.monotonic() + _DEAF_SECONDS
    for _ in hands.halt.attempts(_CLOSING_SECONDS):
        if all(w.id != dialog.id for w in hands.desktop.windows.all()):
            if front := hands.desktop.windows.working():
                hands.desktop.windows.caught_up(front.id, hands.halt, _CLOSING_SECONDS)
            hands.watcher.stirred()
            hands.watcher.settle()
            hands.focus.adopt()
            return prompt()
        if asking := prompt():
            hands.focus.adopt()
            return asking
        if button and time.monotonic() > retry_at:
            # A dialog that is still listing its folder ignores Enter.
            with contextlib.suppress(DeskhandError):
                ranking = hands.finder.find(Target(button, "button"), thorough=False)
                if ranking.sure and ranking.best.element.window == dialog.id == hands.desktop.windows.active():
                    pointing.press(hands, ranking.best.element)
            button = ""
    raise DeskhandError(f"{dialog} is still open and did not accept the name. Check that the file or folder exists.")


def _words_of(hands: Hands, prompt: Window) -> str:
    hands.desktop.windows.caught_up(prompt.id, hands.halt, _DIALOG_SECONDS)
    for _ in hands.halt.attempts(2.0):
        if texts := [
            e.name or e.value or ""
            for e in hands.observer.look(Depth.TEXT, window=prompt).elements
            if e.role in ("text", "text area")
        ]:
            break
    return " ".join(texts)[:300] or prompt.title
