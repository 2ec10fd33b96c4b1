"""Opening applications and addresses, and arranging windows."""

import re
import subprocess
from collections.abc import Callable
from dataclasses import replace

from assistant.core.errors import DeskhandError
from assistant.core.geometry import Box
from assistant.core.screen import Element, Window
from assistant.core.steps import Arrange, Click, Open, OpenFile, Press, Switch
from assistant.core.target import Target
from assistant.desktop import applications
from assistant.execution import files, pointing, typing
from assistant.execution.focus import belongs, windows_called
from assistant.execution.hands import Hands, Outcome
from assistant.execution.locator import Missing
from assistant.grounding import labels
from assistant.language.parser import parse_target

_START_SECONDS = 45.0
_HANDED_OVER_SECONDS = 4.0
_SECONDS = 3.0
_DOMAINS = "com|org|net|edu|gov|io|dev|app|info|eu|uk|de|fr|nl|it|es|ca|au|in|jp|us|co|me|tv"
_ADDRESS = re.compile(
    rf"(?:https?|file)://\S+|(?:www\.\S+|(?:[\w-]+\.)+(?:{_DOMAINS})|localhost|\d+(?:\.\d+){{3}})(?::\d+)?(?:[/?]\S*)?",
    re.I,
)
_INNER = ("dialog", "dialogue", "dialog box", "popup", "pop-up", "pop up", "menu", "alert", "message")
_FILE = re.compile(r".*\w\.\w{1,5}|[~/].*")


def open_thing(hands: Hands, step: Open) -> Outcome:
    """An address; an application by its very name; something that shows; an application, folder or file."""
    name = step.name
    if _ADDRESS.fullmatch(name):
        scheme = "" if "://" in name else "http://" if re.match(r"localhost|[\d.]+(?:[:/]|$)", name) else "https://"
        if bar := _address_bar(hands):
            typing.keys(hands, ("ctrl", "t"))
            hands.watcher.stirred()
            hands.watcher.settle()
            typing.fill(hands, hands.aim(Target(bar.label, "field")), scheme + name)
            with hands.watcher.expect_change() as change:
                typing.keys(hands, ("enter",))
            return Outcome(change.seen)
        return _started(hands, name, lambda: applications.show(scheme + name))
    apps = applications.called(name)
    target = parse_target(name) if '"' not in name else Target(name)
    if not (apps and apps[0].fit(name.lower()) > 1) and hands.desktop.windows.working():
        ranking = hands.finder.find(target, thorough=False)
        if (
            ranking.candidates
            and ranking.best.label_fit >= labels.SAME_WORDS
            and ranking.best.element.role not in ("window", "field")
        ):
            return _open_shown(hands, target)
    if apps:
        return _started(hands, apps[0].name, lambda: applications.start(*apps[0].command), apps[0])
    if folder := applications.folder_called(name):
        return _started(hands, name, lambda: applications.show(str(folder)))
    if _FILE.fullmatch(name) and hands.desktop.windows.working():
        return files.open_file(hands, OpenFile(name))
    try:
        if hands.desktop.windows.working():
            return _open_shown(hands, target)
    except Missing:
        pass
    raise DeskhandError(
        f'No application, folder or control is called "{name}". Check that it is installed, or use its own name.'
    )


def _address_bar(hands: Hands) -> Element | None:
    """A browser that is in front gets the address, whichever is the default."""
    window = hands.desktop.windows.working()
    browsers = (app for app in applications.installed() if "WebBrowser" in app.categories)
    if not window or not any(belongs(window, app) for app in browsers):
        return None
    screen = hands.observer.look()
    chrome = (e for e in screen.elements if not any(page.id in e.ancestors for page in screen.surfaces))
    return next((e for e in chrome if e.role == "field" and "address" in labels.words(e.label)), None)


def _open_shown(hands: Hands, target: Target) -> Outcome:
    element = hands.aim(target)
    hands.guard.click(element, named=element.role not in ("button", "menu item"))
    twice = element.role in ("item", "cell", "row", "text", "image") and not hands.screen.surfaces
    return pointing.press(hands, element, Click(target, count=1 + twice))


def _started(
    hands: Hands, name: str, start: Callable[[], subprocess.Popen[bytes]], app: applications.Application | None = None
) -> Outcome:
    """Done when its window is in front. A running application may only open a tab, or raise its window."""
    windows = hands.desktop.windows
    before = {w.id: w.title for w in windows.all()}
    front = windows.working()
    hands.observer.history.keep()
    process = start()
    waited = 0
    for _ in hands.halt.attempts(_START_SECONDS):
        usable = [w for w in reversed(windows.all()) if w.kind in ("normal", "dialog")]
        ours = [w for w in usable if not app or belongs(w, app) or w.pid == process.pid]
        changed = [w for w in ours if before.get(w.id) != w.title and (w.id not in before or process.poll() == 0)]
        new = [w for w in usable if w.id not in before and w.id == windows.active() and not w.parent]
        waited += process.poll() is not None
        raised = [w for w in ours if w.id == windows.active() and w != front and waited]
        if window := next(
            iter(changed or raised or (new or ours[: bool(app)] if waited * 0.02 > _HANDED_OVER_SECONDS else ())), None
        ):
            hands.focus.bring(window)
            windows.caught_up(window.id, hands.halt, _START_SECONDS)
            hands.watcher.stirred()
            return Outcome(True)
        if process.poll():
            raise DeskhandError(
                f"{name} did not open: its program ended with code {process.returncode}. Check that it opens by hand."
            )
    raise DeskhandError(f"{name} showed no window within {_START_SECONDS:g} seconds.")


def _named(hands: Hands, name: str) -> list[Window]:
    for _ in hands.halt.attempts(hands.locator.patience, 0.1):
        if found := windows_called(name, hands.desktop.windows.all()):
            return found
    titles = ", ".join(str(w) for w in hands.desktop.windows.all() if w.kind == "normal") or "nothing"
    raise DeskhandError(f'No window is called "{name}". Open now: {titles}.')


def switch(hands: Hands, step: Switch) -> Outcome:
    windows = hands.desktop.windows
    if step.name.lower() in ("previous", "last", "other", "next"):
        found = [w for w in reversed(windows.all()) if w.kind == "normal" and w != windows.working()]
    elif (
        not windows_called(step.name, windows.all())
        and windows.working()
        and hands.finder.find(tab := Target(step.name, "tab"), thorough=False).sure
    ):
        return pointing.click(hands, Click(tab))
    else:
        found = []
    hands.observer.history.keep()
    hands.focus.bring((found or _named(hands, step.name))[0])
    hands.watcher.stirred()
    return Outcome(True)


def _close_inner(hands: Hands, name: str) -> Outcome | None:
    """A menu, or a dialog inside a page, is closed with Escape. None when a window is meant."""
    if name.lower().endswith(" tab"):
        raise DeskhandError('Only windows are closed by name. Go to that tab, then say "close this tab".')
    if name and name.lower() not in _INNER:
        return None
    window, screen = hands.focus.working(), hands.observer.look()
    inner = any(s.role == "dialog" for s in screen.surfaces) or any(w.kind == "popup" for w in screen.windows)
    if not name:
        hands.guard.confirm("close the whole window", "lose what is in its open dialog" if inner else None)
    elif inner:
        return typing.press(hands, Press(("escape",)))
    elif window.kind != "dialog":
        raise DeskhandError(f"No {name} is open in {window}.")
    return None


def arrange(hands: Hands, step: Arrange) -> Outcome:
    windows = hands.desktop.windows
    hands.watcher.settle()
    if step.verb == "close" and (inner := _close_inner(hands, step.name)):
        return inner
    step = replace(step, name="") if step.name.lower() in _INNER else step
    window, *others = _named(hands, step.name) if step.name else [hands.focus.working()]
    if others and step.verb == "close":
        raise DeskhandError(f'"{step.name}" fits {window} and {others[0]}. Switch to one, then say "close the window".')
    if step.verb == "close":
        hands.observer.look(window=window)
        hands.guard.close()

    def reaches(condition: Callable[[Window], bool]) -> bool:
        """Or closes."""
        return any(all(condition(w) for w in windows.all() if w.id == window.id) for _ in hands.halt.attempts(_SECONDS))

    hands.observer.history.keep()
    windows.arrange(window, step.verb)
    match step.verb:
        case "close":
            done = reaches(lambda _: any(w.parent == window.id and w.kind == "dialog" for w in windows.all()))
            if asking := next((w for w in windows.all() if w.parent == window.id and w.kind == "dialog"), None):
                hands.focus.bring(asking)
                return Outcome(False, f"{window} is still open: it asks a question first. Say which button to click.")
        case "minimize" | "maximize":
            done = reaches(lambda now: ("hidden" if step.verb == "minimize" else "maximized") in now.states)
        case _:
            done = reaches(lambda now: not now.states & {"hidden", "maximized"})
    if step.verb.startswith("snap"):
        area = windows.work_area(window)
        half = Box(area.x + (area.w - area.w // 2) * (step.verb == "snap right"), area.y, area.w // 2, area.h)
        windows.place(next((w for w in windows.all() if w.id == window.id), window), half)
        done = reaches(lambda now: now.frame.overlap(half) > 0.7)
    if not done:
        raise DeskhandError(f"{window} would not {step.verb}.")
    hands.watcher.stirred()
    hands.watcher.settle()
    hands.focus.adopt()
    return Outcome(True)
