"""The pointer, through XTEST."""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from math import dist

from Xlib import X
from Xlib.ext.xtest import fake_input

from assistant.core.geometry import Point
from assistant.core.steps import Button, Direction
from assistant.core.waiting import Halt
from assistant.desktop.x11.connection import LOST, Display, connect, exclusive
from assistant.desktop.x11.watchdog import Watchdog

_BUTTONS = {"left": 1, "middle": 2, "right": 3, "up": 4, "down": 5}
_SIDEWAYS = {"left": 6, "right": 7}
_DRAG_MOVES = 14
_DRAG_PACE = 0.015
_NUDGE = 24  # Pixels that a bumped desk or a tremor moves the pointer.
_AT_REST = 0.25


def _position(display: Display) -> Point:
    where = display.screen().root.query_pointer()
    return Point(where.root_x, where.root_y)


class Pointer:
    def __init__(self, display: Display, watchdog: Watchdog, halt: Halt) -> None:
        self._display = display
        self._watchdog = watchdog
        self._halt = halt
        self._moving = threading.Lock()
        # While a window manager holds a click, later moves wait: the pointer may be at any of the last few places.
        self._left_at: deque[Point] = deque(maxlen=_DRAG_MOVES + 6)

    @property
    def position(self) -> Point:
        return _position(self._display)

    def move(self, point: Point) -> None:
        with self._moving:
            fake_input(self._display, X.MotionNotify, x=point.x, y=point.y)
            now = self.position
            if now == point:
                self._left_at.clear()
            self._left_at.extend({now, point})

    def click(
        self, point: Point, aimed: Callable[[], None], button: Button = "left", count: int = 1, held: Sequence[int] = ()
    ) -> None:
        """`aimed` may raise at the last instant. `held` are key codes. One write, so nothing can be left down."""
        physical = self._physical(_BUTTONS[button])
        self._halt.check()
        self.move(point)
        with exclusive(self._display):
            aimed()
            for code in held:
                fake_input(self._display, X.KeyPress, code)
            self._tap(physical, count)
            for code in reversed(held):
                fake_input(self._display, X.KeyRelease, code)

    def scroll(self, point: Point, direction: Direction, notches: int) -> None:
        physical = self._physical(_SIDEWAYS.get(direction) or _BUTTONS[direction])
        self._halt.check()
        self.move(point)
        self._tap(physical, notches)
        self._display.sync()

    @contextlib.contextmanager
    def dragging(self, start: Point, end: Point) -> Iterator[None]:
        """The button is released when the block ends."""
        physical = self._physical(1)
        self._halt.check()
        self.move(start)
        with self._watchdog.restoring(buttons=[physical]):
            fake_input(self._display, X.ButtonPress, physical)
            try:
                # Toolkits start a drag only after several moves, and choose the drop site from the last few.
                for n in [*range(1, _DRAG_MOVES + 1), _DRAG_MOVES - 0.2, _DRAG_MOVES]:
                    self._halt.sleep(_DRAG_PACE)
                    self.move(Point(*(round(a + (b - a) * n / _DRAG_MOVES) for a, b in zip(start, end, strict=True))))
                yield
                # By now the drop site has been entered; some accept only on a later move.
                for x in (end.x - 1, end.x):
                    self.move(Point(x, end.y))
                    self._halt.sleep(4 * _DRAG_PACE)
            except BaseException:
                self.move(start)  # Letting go half way would drop the thing somewhere unmeant.
                raise

    @contextlib.contextmanager
    def yielding(self, hand_on_mouse: Callable[[Point], bool]) -> Iterator[None]:
        """Meanwhile, the user moving the mouse throws the stop switch.

        A hand that has just clicked one of Deskhand's buttons may still be moving, and first gets to come to rest.
        """
        over, start = threading.Event(), self.position
        arriving = [*self._left_at][-2:]
        self._left_at.clear()
        self._left_at.extend([] if hand_on_mouse(start) else [*arriving, start])
        threading.Thread(target=self._watch, args=[over], daemon=True).start()
        try:
            yield
        finally:
            over.set()

    def _watch(self, over: threading.Event) -> None:
        if over.wait(0.03):
            return
        with contextlib.suppress(*LOST), contextlib.closing(connect()) as display:
            last, since = _position(display), time.monotonic()
            while not over.wait(0.02):
                with self._moving:
                    now = _position(display)
                    if self._left_at and all(dist(now, at) > _NUDGE for at in self._left_at) and not over.is_set():
                        return self._halt.throw("Stopped, because you moved the mouse")
                    if now != last:
                        last, since = now, time.monotonic()
                    elif not self._left_at and time.monotonic() - since > _AT_REST:
                        self._left_at.append(now)

    def _physical(self, button: int) -> int:
        """XTEST presses physical buttons, which a left-handed mapping swaps."""
        mapping = list(self._display.get_pointer_mapping())
        return mapping.index(button) + 1 if button in mapping else button

    def _tap(self, button: int, count: int) -> None:
        for _ in range(count):
            fake_input(self._display, X.ButtonPress, button)
            fake_input(self._display, X.ButtonRelease, button)
