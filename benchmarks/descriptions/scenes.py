"""Brings each scene to the state in which its cases were labelled."""

import contextlib
import os
import re
import time
from pathlib import Path

from PIL import ImageGrab

from assistant.core.geometry import Box
from testbed import apps
from testbed.desktop import Desktop

PAGES = Path(__file__).parent / "pages"
_FIXED_DATE = 1_700_000_000


def _fill_home(desktop, folders, files):
    for name in folders:
        (desktop.home / name).mkdir()
    for name in files:
        (desktop.home / name).write_text("Some words.\n")
    for name in folders + files:
        os.utime(desktop.home / name, (_FIXED_DATE, _FIXED_DATE))


def _resize(desktop, width, height):
    desktop.run("wmctrl", "-r", ":ACTIVE:", "-e", f"0,100,40,{width},{height}")


def _page(name, title):
    return lambda desktop, site: apps.chromium(desktop, site.url(name), title)


def _program(name):
    return lambda desktop, site: apps.Program(desktop, name)


def _plain(*command, title):
    return lambda desktop, site: desktop.launch(*command, title=title)


def _writer(desktop, site):
    apps.office(desktop, "--writer", title="Writer")
    desktop.run("wmctrl", "-r", ":ACTIVE:", "-b", "remove,maximized_vert,maximized_horz")
    _resize(desktop, 1400, 700)


def _thunar(desktop, site):
    _fill_home(
        desktop, ["Invoices", "Music", "Photos", "Recipes"], ["budget.csv", "letter.txt", "notes.txt", "todo.md"]
    )
    desktop.launch("thunar", title="home")


def _pcmanfm(desktop, site):
    folders = ["Backups", "Holiday", "Projects", "Taxes 2024", "Taxes 2025", "Videos"]
    _fill_home(desktop, folders, ["agenda.txt", "contacts.csv", "index.html", "readme.md", "setup.py"])
    desktop.launch("pcmanfm", title="home")


def _featherpad(desktop, site):
    files = ["diary.txt", "shopping.txt", "speech.txt"]
    _fill_home(desktop, [], files)
    # Files opened together load in any order.
    for name in files:
        desktop.launch("featherpad", name, title=name)
    _resize(desktop, 900, 560)
    _settle(desktop)
    desktop.run("xdotool", "key", "ctrl+r")


def _geany(desktop, site):
    (desktop.home / "tides.py").write_text("def high_water():\n    return 6\n\n\ndef low_water():\n    return 1\n")
    (desktop.home / "notes.txt").write_text("Some words.\n")
    desktop.launch("geany", "notes.txt", "tides.py", title="Geany")
    _resize(desktop, 1200, 700)


def _git_gui(desktop, site):
    _fill_home(desktop, [], ["chapter.txt", "cover.txt", "glossary.txt", "outline.txt", "preface.txt"])
    desktop.run("git", "init", "--initial-branch=main")
    (desktop.home / ".git/info/exclude").write_text(".*\n")
    desktop.run("git", "add", "outline.txt", "preface.txt")
    desktop.launch("git", "gui", title="Git Gui")
    _resize(desktop, 900, 600)


SCENES = {
    "writer": _writer,
    "thunar": _thunar,
    "galculator": _plain("galculator", title="galculator"),
    "tk-form": _program("tk_form"),
    "shop": _page("shop.html", "Potting Shed"),
    "featherpad": _featherpad,
    "pcmanfm": _pcmanfm,
    "geany": _geany,
    "widget-factory": _plain("gtk3-widget-factory", title="factory"),
    "gnome-calculator": _plain("env", "GSK_RENDERER=cairo", "gnome-calculator", title="Calculator"),
    "git-gui": _git_gui,
    "mail": _page("mail.html", "Nightpost"),
    "clinic": _page("clinic.html", "Riverside Clinic"),
}


def window_box(desktop):
    """The active window without the window manager's border."""
    report = desktop.run("xwininfo", "-id", desktop.run("xdotool", "getactivewindow").strip())
    fields = ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")
    return Box(*(int(re.search(rf"{field}: +(-?\d+)", report)[1]) for field in fields))


def picture(desktop):
    box = window_box(desktop)
    return ImageGrab.grab((box.x, box.y, box.right, box.bottom), xdisplay=desktop.env["DISPLAY"])


def _settle(desktop, seconds=5):
    """Wait until the window is drawn and still. One with an animation takes the whole time."""
    deadline, seen = time.monotonic() + seconds, []
    while time.monotonic() < deadline and (len(seen) < 4 or len(set(seen[-4:])) > 1):
        seen.append(picture(desktop).reduce(8).point(lambda level: level // 64).tobytes())
        time.sleep(0.3)


@contextlib.contextmanager
def staged(name):
    """A fresh desktop that shows the scene, made the desktop of this process."""
    pages = {path.name: path.read_text(encoding="utf-8") for path in PAGES.iterdir()}
    with Desktop() as desktop, apps.Site(**pages) as site, desktop.entered():
        desktop.run("xdotool", "mousemove", "1919", "1079")
        SCENES[name](desktop, site)
        _settle(desktop)
        yield desktop
