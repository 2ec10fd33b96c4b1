"""The keyboard, through XTEST. Characters that the layout lacks are typed on borrowed, unused key codes."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from Xlib import XK, X
from Xlib.ext.xtest import fake_input

from assistant.core.errors import DeskhandError
from assistant.core.steps import Chord
from assistant.desktop.x11.connection import Display, exclusive
from assistant.desktop.x11.watchdog import Watchdog

_NAMES = {
    "ctrl": "Control_L", "shift": "Shift_L", "alt": "Alt_L", "super": "Super_L", "enter": "Return", "\n": "Return",
    "\t": "Tab", "backspace": "BackSpace", "pageup": "Prior", "pagedown": "Next", "printscreen": "Print",
    "capslock": "Caps_Lock", "space": "space",
}  # fmt: skip
_BURST = 24  # Keys between two checks for a stop and for the focus.

Stroke = tuple[int, bool]
"""A key code, and whether Shift is held."""


class Pace(NamedTuple):
    """Each may raise, which ends the typing."""

    before: Callable[[], None]
    """Called before every burst of keys."""
    aimed: Callable[[], None]
    """Called next, while the display stands still. It must not wait for an application."""
    after: Callable[[bool], None]
    """Called after it, with whether the application must have read all so far, because the map changes."""


def keysym(key: str) -> int:
    if key in _NAMES or len(key) > 1:
        return int(XK.string_to_keysym(_NAMES.get(key) or key.capitalize()))
    return ord(key) if ord(key) < 0x100 else 0x1000000 + ord(key)


class Keyboard:
    def __init__(self, display: Display, watchdog: Watchdog) -> None:
        self._display = display
        self._watchdog = watchdog

    def codes(self, modifiers: Sequence[str]) -> list[int]:
        strokes = self._layout()[0] if modifiers else {}
        if missing := [name for name in modifiers if keysym(name) not in strokes]:
            raise DeskhandError(f"This keyboard layout has no {missing[0]} key.")
        return [strokes[keysym(name)][0] for name in modifiers]

    def modifiers_down(self) -> bool:
        held = X.ShiftMask | X.ControlMask | X.Mod1Mask | X.Mod4Mask | X.Mod5Mask
        return bool(self._display.screen().root.query_pointer().mask & held)

    def press(self, chord: Chord, times: int, pace: Pace) -> None:
        self._send([keysym(chord[-1])] * times, self.codes(chord[:-1]), pace)

    def type(self, text: str, pace: Pace) -> None:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if bad := next(
            (c for c in text if c not in "\n\t" and (c < " " or "\x7f" <= c < "\xa0" or "\ud800" <= c <= "\udfff")),
            None,
        ):
            raise DeskhandError(f"The text holds the control character U+{ord(bad):04X}, which cannot be typed.")
        self._send([keysym(character) for character in text], [], pace)

    def _send(self, symbols: list[int], held: list[int], pace: Pace) -> None:
        strokes, spare, locked = self._layout()
        shift = strokes[keysym("shift")][0]
        missing = set(symbols) - strokes.keys()
        if missing and not spare:
            raise DeskhandError("The keyboard map has no unused key to type these characters on. Change the layout.")
        spare = spare[: len(missing)]
        caps = [strokes[XK.XK_Caps_Lock][0]] if locked and XK.XK_Caps_Lock in strokes.keys() - symbols else []
        with self._watchdog.restoring(borrowed=spare, taps=caps):
            for code in caps:
                self._tap(code, [])
            for batch, lacking in _batches(symbols, missing, len(spare)):
                borrowed = dict(zip(lacking, spare, strict=False))
                for symbol, code in borrowed.items():
                    self._display.change_keyboard_mapping(code, [(symbol, symbol)])
                if borrowed:
                    self._display.sync()
                    pace.after(True)
                for start, end in _bursts(batch):
                    pace.before()
                    with exclusive(self._display):
                        pace.aimed()
                        for symbol in batch[start:end]:
                            code, shifted = (borrowed[symbol], False) if symbol in borrowed else strokes[symbol]
                            self._tap(code, [*held, shift] if shifted and shift not in held else held)
                    pace.after(bool(borrowed) and end == len(batch))

    def _tap(self, code: int, held: list[int]) -> None:
        for down in [*held, code]:
            fake_input(self._display, X.KeyPress, down)
        for up in [code, *reversed(held)]:
            fake_input(self._display, X.KeyRelease, up)

    def _layout(self) -> tuple[dict[int, Stroke], list[int], bool]:
        """The present layout's strokes by symbol, the unused key codes, and whether Caps Lock is on."""
        first, last = self._display.display.info.min_keycode, self._display.display.info.max_keycode
        rows = list(enumerate(self._display.get_keyboard_mapping(first, last - first + 1), first))
        state = self._display.screen().root.query_pointer().mask
        group = state >> 13 & 3
        strokes: dict[int, Stroke] = {}
        for shifted in (False, True):
            for code, row in rows:
                # The core map shows the first two groups only; function keys are alike in all.
                symbol = row[2 * group + shifted] if group < 2 else X.NoSymbol
                if not shifted and (row[0] >> 8 == 0xFF or row[0] == XK.XK_space):
                    symbol = row[0]
                strokes.setdefault(symbol, (code, shifted))
        # Chromium and GTK ignore key code 8.
        return strokes, [code for code, row in rows if code > 8 and not any(row)], bool(state & X.LockMask)


def _bursts(symbols: list[int]) -> Iterator[tuple[int, int]]:
    """Space and Enter press whatever has the focus, so each starts a burst and follows a check."""
    start = 0
    for end in range(1, len(symbols) + 1):
        if end == len(symbols) or end - start == _BURST or symbols[end] in (XK.XK_space, XK.XK_Return):
            yield start, end
            start = end


def _batches(symbols: list[int], missing: set[int], room: int) -> Iterator[tuple[list[int], set[int]]]:
    """Runs of symbols, each with no more missing ones than there are key codes to borrow."""
    batch: list[int] = []
    lacking: set[int] = set()
    for symbol in symbols:
        if symbol in missing and symbol not in lacking:
            if len(lacking) == room:
                yield batch, lacking
                batch, lacking = [], set()
            lacking.add(symbol)
        batch.append(symbol)
    yield batch, lacking
