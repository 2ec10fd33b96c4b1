"""The top-level windows, through the window manager's EWMH properties."""

import contextlib
import itertools
import os
import select
import time
from collections.abc import Iterator
from typing import Any

from Xlib import X, error
from Xlib.protocol import event

from assistant.core.geometry import Box, Point
from assistant.core.screen import Window
from assistant.core.steps import WindowVerb
from assistant.core.waiting import Halt
from assistant.desktop.x11.connection import Display, connect

_FROM_A_PAGER = 2  # Requests from this source are the user's own, so focus-stealing prevention lets them by.
_KINDS: dict[str, Any] = {"DIALOG": "dialog", "DOCK": "panel", "DESKTOP": "desktop", "TOOLTIP": "tooltip"}
_KINDS |= {"NOTIFICATION": "tooltip", "DND": "tooltip", "SPLASH": "tooltip"}
_STATES = {"HIDDEN": "hidden", "MAXIMIZED_HORZ": "maximized", "FULLSCREEN": "fullscreen", "MODAL": "modal"}
_EVERY_WORKSPACE = 0xFFFFFFFF


def activate_own(window_id: int) -> None:
    """Give one of Deskhand's windows the keyboard, from any thread."""
    with contextlib.closing(connect()) as display:
        Windows(display).activate(window_id)


class Windows:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._root = display.screen().root
        # GTK answers a ping to the first of these, Qt to the second.
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask | X.StructureNotifyMask | X.PropertyChangeMask)
        self._clients: dict[int, Window | None] = {}
        self._unmanaged: dict[int, Window | None] = {}
        self._listed: tuple[Window, ...] | None = None
        self._pings = itertools.count(os.getpid() % 2**15 << 16)  # Every listener hears every answer.
        self._answered = 0

    def all(self) -> tuple[Window, ...]:
        """The lowest first. A window is read again only after an event about it."""
        self._display.sync()
        self._take_events()
        if self._listed is None:
            managed = self._numbers(self._root, "_NET_CLIENT_LIST_STACKING")
            tops = [child.id for child in self._root.query_tree().children]
            self._clients = {i: self._clients[i] if i in self._clients else self._read(i, True) for i in managed}
            self._unmanaged = {i: self._unmanaged[i] if i in self._unmanaged else self._read(i, False) for i in tops}
            self._listed = tuple(filter(None, [*self._clients.values(), *self._unmanaged.values()]))
        return self._listed

    def active(self) -> int:
        return next(iter(self._numbers(self._root, "_NET_ACTIVE_WINDOW")), 0)

    def has_keyboard(self, window_id: int) -> bool:
        """By the X server's own focus, which the window manager's word lags behind."""
        focus = self._display.get_input_focus().focus
        popups = {w.id for w in self._unmanaged.values() if w and w.kind == "popup"}
        with contextlib.suppress(error.XError):
            while not isinstance(focus, int) and focus.id != self._root.id:
                if focus.id == window_id or focus.id in popups:
                    return True
                focus = focus.query_tree().parent
        return False

    def managed(self) -> bool:
        return bool(self._numbers(self._root, "_NET_SUPPORTING_WM_CHECK"))

    def working(self) -> Window | None:
        """The window that the user is working in: the active one, or the highest when Deskhand has the focus."""
        showing = [w for w in self.all() if "hidden" not in w.states]
        usable = [w for w in showing if w.kind in ("normal", "dialog")]
        active = self.active()
        window = next((w for w in showing if w.id == active and w.kind != "own"), usable[-1] if usable else None)
        for other in usable:
            if window and other.parent == window.id and "modal" in other.states:
                window = other
        return window

    def at(self, point: Point) -> Window | None:
        """The window that a click there would reach."""
        showing = (w for w in reversed(self.all()) if "hidden" not in w.states and w.kind != "tooltip")
        return next((w for w in showing if w.frame.holds(point)), None)

    def screen(self) -> Box:
        geometry = self._root.get_geometry()
        return Box(0, 0, geometry.width, geometry.height)

    def activate(self, window_id: int) -> None:
        workspace = self._numbers(self._window(window_id), "_NET_WM_DESKTOP")
        if workspace and workspace[0] != _EVERY_WORKSPACE:
            self._ask_manager(self._root.id, "_NET_CURRENT_DESKTOP", workspace[0])
        self._ask_manager(window_id, "_NET_ACTIVE_WINDOW", _FROM_A_PAGER)

    def arrange(self, window: Window, verb: WindowVerb) -> None:
        both_ways = [self._atom(f"_NET_WM_STATE_MAXIMIZED_{way}") for way in ("HORZ", "VERT")]
        if verb == "close":
            self._ask_manager(window.id, "_NET_CLOSE_WINDOW", X.CurrentTime, _FROM_A_PAGER)
        elif verb == "minimize":
            self._ask_manager(window.id, "WM_CHANGE_STATE", 3)  # IconicState
        else:
            self.activate(window.id)
            self._ask_manager(window.id, "_NET_WM_STATE", verb == "maximize", *both_ways, _FROM_A_PAGER)

    def place(self, window: Window, frame: Box) -> None:
        width, height = frame.w - (window.frame.w - window.box.w), frame.h - (window.frame.h - window.box.h)
        flags = X.NorthWestGravity | 0xF00 | _FROM_A_PAGER << 12
        self._ask_manager(window.id, "_NET_MOVERESIZE_WINDOW", flags, frame.x, frame.y, width, height)

    def work_area(self, window: Window) -> Box:
        """The window's monitor, less the panels."""
        monitors = [
            Box(m.x, m.y, m.width_in_pixels, m.height_in_pixels) for m in self._root.xrandr_get_monitors().monitors
        ]
        monitor = max(monitors, key=window.frame.share_in, default=self.screen())
        area = self._numbers(self._root, "_NET_WORKAREA")[:4]
        return monitor.clipped(Box(*area)) if area else monitor

    def answers_pings(self, window_id: int) -> bool:
        return self._atom("_NET_WM_PING") in self._numbers(self._window(window_id), "WM_PROTOCOLS")

    def caught_up(self, window_id: int, halt: Halt, seconds: float) -> bool | None:
        """Wait until the application has taken all input sent so far. None if it has no way to say."""
        ping = self._atom("_NET_WM_PING")
        window = self._window(window_id)
        if not self.answers_pings(window_id):
            return None
        token, deadline = next(self._pings), time.monotonic() + seconds
        window.send_event(self._message(window_id, "WM_PROTOCOLS", ping, token, window_id))
        self._display.flush()
        while time.monotonic() < deadline:
            if self._take_events() and window_id not in self._numbers(self._root, "_NET_CLIENT_LIST"):
                return True
            if self._answered == token:
                return True
            halt.check()
            select.select([self._display], [], [], 0.01)
        return False

    def _take_events(self) -> bool:
        """Whether any window changed."""
        changed = False
        while self._display.pending_events():
            happened = self._display.next_event()
            if happened.type == X.ClientMessage:
                if happened.data[1][0] == self._atom("_NET_WM_PING"):
                    self._answered = happened.data[1][1]
            elif hasattr(happened, "window"):
                changed, self._listed = True, None
                self._clients.pop(happened.window.id, None)
                popup = self._unmanaged.pop(happened.window.id, None)
                # A frame's events do not say whose frame it is.
                if not popup and happened.type in (X.ConfigureNotify, X.MapNotify, X.UnmapNotify):
                    self._clients.clear()
        return changed

    def _read(self, window_id: int, managed: bool) -> Window | None:
        window = self._window(window_id)
        try:
            attributes = window.get_attributes()
            showing = attributes.map_state == X.IsViewable
            if not managed and not (showing and attributes.override_redirect and attributes.win_class == X.InputOutput):
                return None
            window.change_attributes(event_mask=X.PropertyChangeMask)
            size, origin = window.get_geometry(), self._root.translate_coords(window, 0, 0)
            app = (window.get_wm_class() or ("", ""))[1]
            title = self._text(window, "_NET_WM_NAME") or self._text(window, "WM_NAME")
            types = list(self._names(window, "_NET_WM_WINDOW_TYPE"))
            states = {_STATES[name] for name in self._names(window, "_NET_WM_STATE") if name in _STATES}
        except error.XError:
            return None
        box = Box(origin.x, origin.y, size.width, size.height)
        # Reparenting window managers keep their frames and helpers as nameless override-redirect windows.
        if not managed and (min(box.w, box.h) < 4 or any(w and w.frame == box for w in self._clients.values())):
            return None
        left, right, top, bottom = self._numbers(window, "_NET_FRAME_EXTENTS") or (0, 0, 0, 0)
        pid = next(iter(self._numbers(window, "_NET_WM_PID")), 0)
        parent = next(iter(self._numbers(window, "WM_TRANSIENT_FOR")), 0)
        usual = "popup" if not managed else "dialog" if parent else "normal"
        kind: Any = next((_KINDS[name] for name in types if name in _KINDS), usual)
        if app.lower() == "deskhand" or pid == os.getpid():
            kind = "tooltip" if title == "deskhand-overlay" else "own"
        frame = Box.between(box.x - left, box.y - top, box.right + right, box.bottom + bottom)
        content = None
        if len(shadow := self._numbers(window, "_GTK_FRAME_EXTENTS")) == 4:
            content = Box.between(box.x + shadow[0], box.y + shadow[2], box.right - shadow[1], box.bottom - shadow[3])
        states |= set() if showing else {"hidden"}
        return Window(window_id, title, app, pid, box, frame, kind, frozenset(states), parent, content)

    def _window(self, window_id: int) -> Any:
        return self._display.create_resource_object("window", window_id)

    def _atom(self, name: str) -> int:
        return int(self._display.get_atom(name))

    def _numbers(self, window: Any, name: str) -> list[int]:
        with contextlib.suppress(error.XError):
            if found := window.get_full_property(self._atom(name), X.AnyPropertyType, 256):
                return list(found.value)
        return []

    def _names(self, window: Any, name: str) -> Iterator[str]:
        return (
            self._display.get_atom_name(atom).removeprefix(name + "_") for atom in self._numbers(window, name) if atom
        )

    def _text(self, window: Any, name: str) -> str:
        found = window.get_full_property(self._atom(name), X.AnyPropertyType, 256)
        return bytes(found.value).decode(errors="replace") if found and found.format == 8 else ""

    def _message(self, window_id: int, name: str, *data: int) -> Any:
        values = [int(value) & 0xFFFFFFFF for value in (*data, 0, 0, 0, 0, 0)[:5]]
        return event.ClientMessage(window=window_id, client_type=self._atom(name), data=(32, values))

    def _ask_manager(self, window_id: int, name: str, *data: int) -> None:
        mask = X.SubstructureRedirectMask | X.SubstructureNotifyMask
        self._root.send_event(self._message(window_id, name, *data), event_mask=mask)
        self._display.sync()
