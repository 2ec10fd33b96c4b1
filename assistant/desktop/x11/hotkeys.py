"""Keys that work whichever window has the focus."""

import contextlib
import os
import select
import threading
from collections.abc import Callable, Mapping
from itertools import combinations

from Xlib import XK, X, error
from Xlib.display import Display

from assistant.core.errors import DeskhandError

_MODIFIERS: dict[str, int] = {
    "ctrl": X.ControlMask,
    "control": X.ControlMask,
    "shift": X.ShiftMask,
    "alt": X.Mod1Mask,
    "super": X.Mod4Mask,
    "win": X.Mod4Mask,
    "meta": X.Mod4Mask,
}
_CHORD_BITS = X.ControlMask | X.ShiftMask | X.Mod1Mask | X.Mod4Mask
_KEYSYMS: dict[str, int] = {
    name[3:].lower().replace("_", ""): keysym
    # In this order "a" wins over "A".
    for name, keysym in sorted(vars(XK).items())
    if name.startswith("XK_")
} | {"enter": XK.XK_Return, "esc": XK.XK_Escape, "del": XK.XK_Delete}
_TYPE_NOTHING = frozenset({XK.XK_Pause, XK.XK_Scroll_Lock, XK.XK_Print, XK.XK_Menu, *range(XK.XK_F1, XK.XK_F35 + 1)})


def parse(hotkey: str) -> tuple[int, int]:
    """The modifier mask and the keysym of a hotkey such as "ctrl+alt+space"."""
    *modifiers, key = "".join(hotkey.lower().split()).split("+")
    keysym = ord(key) if len(key) == 1 and ord(key) < 256 else _KEYSYMS.get(key.replace("_", ""))
    if keysym is None or not set(modifiers) <= set(_MODIFIERS):
        raise DeskhandError(f'"{hotkey}" is not a hotkey. Write one like "ctrl+alt+space" or "super+f9".')
    mask = sum({_MODIFIERS[name] for name in modifiers})
    if not mask & ~X.ShiftMask and keysym not in _TYPE_NOTHING:
        raise DeskhandError(f'"{hotkey}" is needed for typing. Add ctrl, alt or super to it.')
    return mask, keysym


class Hotkeys:
    """Holds the keys until closed. Actions and `on_fault` are called on this object's own thread."""

    def __init__(self, actions: Mapping[str, Callable[[], None]], on_fault: Callable[[str], None]) -> None:
        self._actions = dict(actions)
        self._on_fault = on_fault
        self._grabbed: dict[tuple[int, int], Callable[[], None]] = {}
        self._keysyms: dict[int, int] = {}
        self._closing, self._closer = os.pipe()
        self._thread = threading.Thread(target=self._run, name="hotkeys", daemon=True)
        self._thread.start()

    def close(self) -> None:
        os.close(self._closer)
        self._thread.join(timeout=1)

    def _run(self) -> None:
        try:
            with contextlib.closing(Display()) as display:
                self._grab_all(display, self._on_fault)
                self._listen(display)
                # Let go before the connection does, so that a successor finds the keys free.
                display.screen().root.ungrab_key(X.AnyKey, X.AnyModifier)
                display.sync()
        except (error.DisplayError, error.ConnectionClosedError, OSError) as fault:
            self._on_fault(f"The hotkeys are off ({fault}). Click the character instead.")
        finally:
            os.close(self._closing)

    def _listen(self, display: Display) -> None:
        while True:
            while display.pending_events():
                event = display.next_event()
                if event.type == X.KeyPress:
                    self._pressed(display, event.detail, event.state & _CHORD_BITS)
                elif event.type == X.MappingNotify and event.request == X.MappingKeyboard:
                    display.refresh_keyboard_mapping(event)
                    # Typing remaps spare keys all the time. Only a new layout is worth a moment without the grabs.
                    if any(display.keysym_to_keycode(sym) != code for sym, code in self._keysyms.items()):
                        self._grab_all(display, lambda _: None)
            if self._closing in select.select([display, self._closing], [], [])[0]:
                return

    def _pressed(self, display: Display, keycode: int, mask: int) -> None:
        # The press grabbed the whole keyboard; what is typed next belongs to the command box.
        display.ungrab_keyboard(X.CurrentTime)
        display.flush()
        if action := self._grabbed.get((keycode, mask)):
            action()

    def _grab_all(self, display: Display, on_fault: Callable[[str], None]) -> None:
        display.screen().root.ungrab_key(X.AnyKey, X.AnyModifier)
        self._grabbed.clear()
        for hotkey, action in self._actions.items():
            try:
                self._grabbed[self._grab(display, hotkey)] = action
            except DeskhandError as fault:
                on_fault(str(fault))

    def _grab(self, display: Display, hotkey: str) -> tuple[int, int]:
        mask, keysym = parse(hotkey)
        keycode = self._keysyms[keysym] = display.keysym_to_keycode(keysym)
        if not keycode:
            raise DeskhandError(f'This keyboard layout has no key for "{hotkey}". Choose another hotkey in Settings.')
        refusal = error.CatchError(error.BadAccess)
        for locks in _lock_states(display):
            display.screen().root.grab_key(
                keycode, mask | locks, False, X.GrabModeAsync, X.GrabModeAsync, onerror=refusal
            )
        display.sync()
        if refusal.get_error():
            raise DeskhandError(f'Another program has taken the hotkey "{hotkey}". Choose another in Settings.')
        return keycode, mask


def _lock_states(display: Display) -> list[int]:
    """X counts Caps, Num and Scroll Lock as modifiers, so each mix of them needs a grab of its own."""
    keys = {display.keysym_to_keycode(keysym) for keysym in (XK.XK_Num_Lock, XK.XK_Scroll_Lock)} - {0}
    locks = {X.LockMask} | {1 << bit for bit, codes in enumerate(display.get_modifier_mapping()) if keys & set(codes)}
    return [sum(mix) for count in range(len(locks) + 1) for mix in combinations(locks, count)]
