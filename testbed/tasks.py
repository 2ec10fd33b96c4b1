"""Direct commands on real applications, each judged by the application's own state."""

import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from types import SimpleNamespace

from testbed import apps
from testbed.desktop import wait_for


@dataclass
class Task:
    app: str
    request: str
    judge: Callable


def _mousepad(s):
    s.write("notes.txt", "first line\n")
    s.write("other.txt", "other\n")
    s.desktop.launch("mousepad", "notes.txt", title="notes.txt")


def _files(s):
    (s.desktop.home / "Archive").mkdir()
    s.write("report.txt", "figures")
    s.desktop.launch("thunar", title="home")


def _two_windows(s):
    _mousepad(s)
    s.desktop.launch("galculator", title="galculator")


def _browser(s):
    entry = "[Desktop Entry]\nType=Application\nName=Chromium\nCategories=WebBrowser;\nExec={} %U\n"
    command = " ".join(f'"{word}"' if " " in word else word for word in apps.chromium_command(s.desktop))
    s.write("browser", f'#!/bin/sh\nexec {command} "$@"\n').chmod(0o755)
    s.write(".local/share/applications/chromium.desktop", entry.format(s.desktop.home / "browser"))
    s.write(".config/mimeapps.list", "[Default Applications]\nx-scheme-handler/http=chromium.desktop\n")


def _page(browser):
    def start(s):
        browser(s.desktop, s.site.url("ferry.html"), "Ferry booking")
        wait_for(lambda: s.site.state, what="the page")

    return start


SET_UPS = {
    "desktop": lambda s: (s.desktop.home / "Letters").mkdir(),
    "default browser": _browser,
    "two windows": _two_windows,
    "Mousepad": _mousepad,
    "calculator": lambda s: s.desktop.launch("galculator", title="galculator"),
    "Thunar": _files,
    "Writer": lambda s: apps.office(s.desktop, "--writer", title="Writer"),
    "Calc": lambda s: apps.office(s.desktop, "--calc", title="Calc"),
    "Chromium": _page(apps.chromium),
    "Firefox": _page(apps.firefox),
    "Qt": lambda s: setattr(s, "program", apps.Program(s.desktop, "qt_form")),
    "Tk": lambda s: setattr(s, "program", apps.Program(s.desktop, "tk_form")),
}


class Scene(SimpleNamespace):
    """A desktop and a site, with ways to read what applications hold."""

    def write(self, name, text):
        path = self.desktop.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def read(self, name):
        path = self.desktop.home / name
        return path.read_text() if path.is_file() else ""

    def document(self, name):
        with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(self.desktop.home / name) as document:
            return document.read("content.xml").decode()
        return ""

    def display(self):
        self.desktop.run("xdotool", "key", "ctrl+c")
        return self.desktop.run("xclip", "-o", "-selection", "clipboard", check=False).stdout

    def window(self, *command):
        return self.desktop.run(*command, "-name", "galculator", check=False).stdout

    def titled(self, words):
        return any(words in title for title in self.desktop.titles())

    def passes(self, task, seconds):
        with suppress(TimeoutError):
            return bool(wait_for(lambda: task.judge(self), seconds))
        return False


def page(**values):
    return lambda s: values.items() <= s.site.state.items()


def clicked(*ids):
    return lambda s: s.site.state.get("clicks") == list(ids)


def program(**values):
    return lambda s: values.items() <= s.program.state.items()


def holds(name, text):
    return lambda s: s.read(name) == text


def setting(line):
    return lambda s: line in s.read(".config/glib-2.0/settings/keyfile")


_ON_A_PAGE = [
    ("click Fares", clicked("fares")),
    ("click the Edit button right of Bilge", clicked("edit-bilge")),
    ('type "Zoë Ångström" into Passenger and type Leith into Town', page(passenger="Zoë Ångström", town="Leith")),
    ("select Ullapool from Route", page(route="Ullapool")),
    ("tick Pets on board and untick Newsletter", page(pets=True, news=False)),
    ("set Sailing date to 14 March 2027", page(date="2027-03-14")),
    ("set Comfort to 7, then set Bikes to 3", page(comfort="7", bikes="3")),
    ("click Back to harbour", clicked("footer")),
    ("click Get a quote and then click Take this fare", clicked("quote", "accept")),
    ("drag Suitcase to Luggage hold", page(dropped=True)),
    ("hover over Help desk", page(hovered=True)),
    ("scroll to the bottom", lambda s: s.site.state["scroll"] > 1800),
]
TASKS = [
    Task(
        "desktop",
        'open the text editor, type "hello world" and save it as hello.txt',
        lambda s: s.read("hello.txt").splitlines() == ["hello world"],
    ),
    Task("desktop", "launch the calculator", lambda s: s.titled("alculator")),
    Task("desktop", "open my Letters folder", lambda s: s.titled("Letters")),
    Task("default browser", "go to {site}", page(page="/ferry.html")),
    Task("two windows", "switch to the text editor", lambda s: "Mousepad" in s.desktop.active_title()),
    Task("two windows", "minimize this window", lambda s: "Iconic" in s.window("xprop")),
    Task("two windows", "maximise the calculator", lambda s: "STATE_MAXIMIZED_VERT" in s.window("xprop")),
    Task("two windows", "snap the window to the right", lambda s: "upper-left X:  96" in s.window("xwininfo")),
    Task("two windows", "close Mousepad", lambda s: s.desktop.titles() == ["galculator"]),
    Task(
        "Mousepad",
        'press control end, type "Grüße 你好 <>|@ 🙂" and press ctrl+s',
        holds("notes.txt", "first line\nGrüße 你好 <>|@ 🙂"),
    ),
    Task("Mousepad", "click Document > Word Wrap", setting("word-wrap=true")),
    Task("Mousepad", "open the View menu and turn on Line Numbers", setting("show-line-numbers=true")),
    Task("Mousepad", "open the file other.txt", lambda s: s.titled("other.txt")),
    Task("Mousepad", 'select the text "first", type "last" and save', holds("notes.txt", "last line\n")),
    Task("Mousepad", "press tab 3 times, then click Save in the File menu", holds("notes.txt", "\t\t\tfirst line\n")),
    Task("calculator", "press 4 x 4 =", lambda s: s.display() == "16"),
    Task("calculator", "press 120 divided by 8 equals", lambda s: s.display() == "15"),
    Task("calculator", "click 9, then click sqrt", lambda s: s.display() == "3"),
    Task("Thunar", "double-click Archive", lambda s: s.titled("Archive")),
    Task("Thunar", "drag report.txt onto Archive", holds("Archive/report.txt", "figures")),
    Task(
        "Thunar",
        'click File > Create Folder, type "Taxes" and click Create',
        lambda s: (s.desktop.home / "Taxes").is_dir(),
    ),
    Task(
        "Thunar",
        'right-click report.txt, click Rename, type "summary" and press enter',
        holds("summary.txt", "figures"),
    ),
    Task("Writer", 'type "Dear Ada" and save it as letter', lambda s: "Dear Ada" in s.document("letter.odt")),
    Task(
        "Writer",
        'click Bold, type "Loud" and save as loud.odt',
        lambda s: 'font-weight="bold"' in s.document("loud.odt"),
    ),
    Task(
        "Writer",
        "click Table > Insert Table, set Columns to 4, click Insert and save as grid.odt",
        lambda s: 'columns-repeated="4"' in s.document("grid.odt"),
    ),
    Task(
        "Calc",
        'type 6 into cell B2, type "=B2*7" into cell D5 and save as sums.ods',
        lambda s: 'office:value="42"' in s.document("sums.ods"),
    ),
    Task(
        "Calc",
        'click C3, type "=ROW()*100+COLUMN()", press enter and save as where.ods',
        lambda s: 'office:value="303"' in s.document("where.ods"),
    ),
    Task(
        "Calc",
        'click Sheet > Rename Sheet, type "Budget" into Name, click OK and save as named.ods',
        lambda s: 'table:name="Budget"' in s.document("named.ods"),
    ),
    *(Task(browser, *task) for browser in ("Chromium", "Firefox") for task in _ON_A_PAGE),
    Task("Chromium", "shift-click Subscribe", clicked("shift subscribe")),
    Task("Chromium", "scroll down until Back to harbour shows", lambda s: s.site.state["scroll"] > 1500),
    Task("Qt", "type Ada into Name", program(name="Ada")),
    Task("Qt", "set Size to Large and check Gift wrap", program(size="Large", **{"gift wrap": True})),
    Task("Qt", "set Copies to 12 and set the Volume slider to 40", program(copies=12, volume=40)),
    Task("Qt", "set Due to 2027-03-04", program(due="2027-03-04")),
    Task("Qt", "choose Crate 140 from the Crate list", program(crate="Crate 140")),
    Task("Qt", "View > Zoom > Double size", program(zoom=2)),
    Task("Qt", "go to the Archive tab", program(tab=1)),
    Task("Tk", "click Harvest", program(clicked="Harvest")),
    Task("Tk", 'type "Größe 7" into Plant and type north into Bed', program(plant="Größe 7", bed="north")),
    Task("Tk", "tick Needs shade", program(shade=True)),
    Task("Tk", "click Season > Autumn", program(season="Autumn")),
]


def prepared(desktop, site, task):
    """The task's scene, and its request."""
    scene = Scene(desktop=desktop, site=site)
    SET_UPS[task.app](scene)
    return scene, task.request.replace("{site}", site.url("ferry.html"))
