"""The one place where a risky step is stopped for the user's consent."""

import re

from assistant.core.errors import NeedsAnswer
from assistant.core.events import Question
from assistant.core.screen import FIELDS, Depth, Element, Screen
from assistant.core.steps import Chord
from assistant.desktop import applications
from assistant.execution import risks
from assistant.execution.focus import belongs
from assistant.grounding import labels
from assistant.inference.embedder import Embedder
from assistant.language.quoting import quote
from assistant.perception.observer import Observer

_SUBMITTING = {("ctrl", "j"), ("ctrl", "m"), ("ctrl", "o"), ("ctrl", "shift", "v"), ("shift", "insert")}
_PROMPT = re.compile(r"\b(?:terminal|console|shell|command|sql)\b|[$#>%]\s*$", re.I)
_SEARCHING = ("search", "address", "find", "filter", "location", "url", "query", "page", "go")


class Guard:
    def __init__(self, observer: Observer, embedder: Embedder) -> None:
        self._observer = observer
        self._embedder = embedder
        self._terminals: dict[str, bool] = {}
        self._line = 0, ""
        self.always = False
        """Set by --yes."""
        self.own_words = True
        """Whether the steps are the user's own words, and not a model's."""
        self.granted: set[str] = set()
        """The questions that the user has said yes to, for the present step."""

    def confirm(self, deed: str, risk: str | None) -> None:
        text = f"About to {deed} in {self._observer.history.now.window or 'the desktop'}. This may {risk}. Go ahead?"
        if risk and not self.always and text not in self.granted:
            raise NeedsAnswer(Question("confirm", text))

    def typed(self, text: str) -> None:
        """Kept so that the question before Enter in a terminal can show the line."""
        window = self._observer.history.now.window
        owner = window.id if window else 0
        self._line = owner, ((self._line[1] if self._line[0] == owner else "") + text).rpartition("\n")[2][-500:]

    def click(self, element: Element, named: bool) -> None:
        """Naming the very control is consent for that click."""
        if risk := risks.disguised(element):
            self.confirm(f"click {element}, which shows {quote(element.value or '')},", risk)
        elif not (named and self.own_words) and not self.always and element.source != "user":
            self.confirm(f"click {element}", risks.of_pressing(element, self._observer.history.now, self._embedder))

    def drop(self, element: Element, onto: Element, named: bool) -> None:
        if not (named and self.own_words):
            self.confirm(f"drop {element} on {onto}", risks.in_words([onto.label]))

    def close(self) -> None:
        """Other applications ask for themselves before they lose work."""
        screen = self._observer.history.now
        if self._is_terminal(screen, screen.focus) and not self.own_words:
            self.confirm("close the window", "end what runs in it")

    def keys(self, deed: str, chord: Chord, field: Element | None = None) -> None:
        """`field` is where the keys will go, if not to the focus."""
        key, screen = chord[-1], self._observer.history.now
        acting = key in ("enter", "space", "delete") or chord[0] == "alt" or chord in _SUBMITTING
        if self.always or not acting:
            return
        if self._is_terminal(screen, field or screen.focus):
            if key == "enter" or chord in _SUBMITTING:
                line = self._line[1] if screen.window and screen.window.id == self._line[0] else ""
                self.confirm(deed + f" after typing {quote(line)}" * bool(line), "run a command in the terminal")
                self._line = 0, ""
            return None
        if chord in _SUBMITTING:
            return None
        focus = field or screen.focus
        if not focus:
            screen = self._observer.look(Depth.TEXT)
        if key == "delete":
            in_text = focus and (focus.role in FIELDS or "editable" in focus.states or "#" in focus.id)
            return self.confirm(deed, None if in_text else "delete what is selected")
        reached = _reached(chord, focus, screen)
        on_page = focus and focus.role == "field" and any(page.id in focus.ancestors for page in screen.surfaces)
        if key == "enter" and focus and on_page and not reached and not _searches(focus):
            self.confirm(f"{deed} in {focus}", "send something")
        for control in reached:
            self.confirm(f"{deed}, which can press {control},", risks.of_pressing(control, screen, self._embedder))
        return None

    def _is_terminal(self, screen: Screen, focus: Element | None) -> bool:
        window = screen.window
        if focus and (focus.role == "terminal" or (focus.role in FIELDS and _PROMPT.search(focus.label))):
            return True
        if window and window.app not in self._terminals:
            emulators = [app for app in applications.installed() if "TerminalEmulator" in app.categories]
            self._terminals[window.app] = "term" in window.app.lower() or any(belongs(window, app) for app in emulators)
        return bool(window and window.kind == "normal" and self._terminals[window.app])


def _searches(field: Element) -> bool:
    return any(word in labels.words(name) for name in (field.name, *field.hints) for word in _SEARCHING)


def _reached(chord: Chord, focus: Element | None, screen: Screen) -> list[Element]:
    """The controls that a key may press."""
    key = chord[-1]
    usable = [e for e in screen.elements if not e.states & {"disabled", "covered"}]
    buttons = [e for e in usable if e.role == "button"]
    if key not in ("enter", "space"):
        in_dialog = screen.window is not None and screen.window.kind == "dialog"
        return [b for b in buttons if in_dialog and len(key) == 1 and key in b.name.lower()]
    if chosen := [e for e in usable if e.role == "menu item" and e.states & {"selected", "focused"}]:
        return chosen
    if focus and focus.role in ("button", "link", "toggle button"):
        return [focus]
    if key == "space":
        return []
    if focus and _searches(focus):
        return []
    if defaults := [b for b in buttons if "default" in b.states]:
        return defaults
    if not focus or (screen.window and screen.window.kind == "dialog"):
        # With no field to be in, Enter may press any button of a small window.
        boxed = focus or (len(buttons) <= 4 and not any(e.role in FIELDS for e in usable))
        return [b for b in buttons if boxed or risks.in_words([b.name])]
    # Enter submits a form. In a text area it does so only where a Send button stands by, as in a chat.
    near = sorted((b for b in buttons if b.box.bottom > focus.box.y), key=lambda b: b.box.gap(focus.box))
    if focus.role == "text area" or focus.role not in FIELDS:
        beside = (
            near
            if len(chord) > 1
            else [b for b in near if b.box.gap(focus.box) < 3 * b.box.h and focus.box.h < 5 * b.box.h]
        )
        return [b for b in (buttons if len(chord) > 1 else beside) if risks.in_words([b.name]) == "send something"]
    page = next((s for s in screen.surfaces if s.id in focus.ancestors), None)
    return [b for b in near if not page or page.id in b.ancestors][:2]
