"""Uses the real `deskhand` process as a person would: by keys, pointer and eyes."""

import re

import numpy as np
from PIL import ImageColor, ImageGrab

from assistant.core.geometry import Box, Point
from assistant.ui.ink import GREEN
from testbed.desktop import DESKHAND, wait_for

_GEOMETRY = re.compile(r"X: +(-?\d+).*?Y: +(-?\d+).*?Width: (\d+).*?Height: (\d+).*IsViewable", re.DOTALL)


class User:
    def __init__(self, desktop):
        self.desktop = desktop
        self.process = None

    def start(self, **env):
        self.process = self.desktop.start(DESKHAND, env=env)
        self.sees("character")
        # The socket appears once the assistant has loaded, well after the hotkeys are held.
        wait_for(lambda: any((self.desktop.folder / "run").glob("deskhand-*/*.socket")), 60, "the assistant")
        return self

    def xdotool(self, *arguments):
        return self.desktop.run("xdotool", *arguments)

    def window(self, part):
        """The box of one of the character's windows, or None while it does not show."""
        found = _GEOMETRY.search(self.desktop.run("xwininfo", "-name", f"deskhand-{part}", check=False).stdout)
        return found and Box(*map(int, found.groups()))

    def sees(self, part, seconds=20):
        return wait_for(lambda: self.window(part), seconds, f"the {part}")

    def sees_no(self, part):
        wait_for(lambda: not self.window(part), what=f"the {part} to go")

    def focus(self):
        return self.desktop.run("xdotool", "getwindowfocus", "getwindowname", check=False).stdout.strip()

    def has_focus_in(self, title):
        return wait_for(lambda: title in self.focus(), what=f'the focus to be in "{title}"')

    def call(self, hotkey="ctrl+alt+space"):
        self.xdotool("key", hotkey)
        self.has_focus_in("deskhand-command")

    def tell(self, request):
        self.call()
        self.xdotool("type", "--delay", "4", request)
        self.xdotool("key", "Return")
        self.sees_no("command")

    def click(self, point, button=1):
        self.xdotool("mousemove", *point, "click", button)

    def drag(self, start, end):
        halfway = (start[0] + end[0]) // 2, (start[1] + end[1]) // 2
        self.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *halfway, "mousemove", *end, "mouseup", 1)

    def picture(self, box=None):
        bounds = box and (box.x, box.y, box.right, box.bottom)
        return ImageGrab.grab(bounds, xdisplay=self.desktop.env["DISPLAY"]).convert("RGB")

    def patch(self, part, colour):
        """The box around all of this colour in a window, if there is a fair amount of it."""
        if box := self.window(part):
            ys, xs = np.nonzero((np.asarray(self.picture(box)) == ImageColor.getrgb(colour)).all(axis=2))
            if len(xs) > 100:
                return Box.between(xs.min(), ys.min(), xs.max() + 1, ys.max() + 1).moved(box.x, box.y)
        return None

    def sees_patch(self, part, colour, seconds=20):
        return wait_for(lambda: self.patch(part, colour), seconds, f"{colour} in the {part}")

    def sees_it_done(self):
        self.sees("bubble", 90)
        try:
            self.sees_patch("character", GREEN.name(), 5)
        except TimeoutError:
            raise AssertionError(f"It did not finish, and says: {self.reads('bubble')}") from None

    def reads(self, part):
        picture = self.picture(self.sees(part))
        picture.resize((3 * picture.width, 3 * picture.height)).save(path := self.desktop.folder / "read.png")
        return self.desktop.run("tesseract", path, "-", "--psm", "6", env={"OMP_THREAD_LIMIT": "1"})

    def pointer(self):
        return Point(*map(int, re.findall(r"\d+", self.xdotool("getmouselocation"))[:2]))
