"""Resolves a description when its step runs, and waits until the element can be acted on."""

import math
import time
from collections.abc import Collection
from dataclasses import replace

from assistant.core.errors import DeskhandError, NeedsAnswer
from assistant.core.events import Mark, Question
from assistant.core.geometry import Box, Point
from assistant.core.screen import CONTAINERS, CONTROLS, TOGGLES, Depth, Element, Screen
from assistant.core.target import IT, Target
from assistant.core.waiting import Halt
from assistant.desktop.system import Desktop
from assistant.execution.effects import Watcher
from assistant.execution.focus import Focus
from assistant.grounding import labels
from assistant.grounding.confidence import Ranking
from assistant.grounding.finder import Finder
from assistant.language.printer import phrase
from assistant.perception.changes import damage
from assistant.perception.observer import Observer

_ONE_FRAME = 0.017
_STILL_SECONDS = 3.0
_HIT_SECONDS = 0.15
_STRONG = 48  # More change in a pixel than a hover highlight makes.
_MOST_MOVES = 5
_WORTH_NAMING = 0.3
_WORTH_ASKING = 0.6
_MOST_CHOICES = 30


class Missing(DeskhandError):
    """Nothing on the screen fits."""


class Locator:
    def __init__(
        self, desktop: Desktop, observer: Observer, finder: Finder, watcher: Watcher, focus: Focus, halt: Halt
    ) -> None:
        self._desktop = desktop
        self._observer = observer
        self._finder = finder
        self._watcher = watcher
        self._focus = focus
        self._halt = halt
        self.patience = 0.0
        """How long a target that is missing, disabled or covered is awaited."""
        self.pinned: dict[Target, Element] = {}
        """Descriptions that the user has settled by picking."""
        self.offered: tuple[Target, list[Element]] = Target(), []
        self.named = False
        """Whether the last element found bears the very label that was said."""

    def actionable(self, target: Target, wanted: Collection[str] = CONTROLS, *, enabled: bool = True) -> Element:
        """Visible, still, enabled and uncovered, in a window that is in front."""
        start, moves = time.monotonic(), 0
        for attempt in self._halt.attempts(math.inf):
            self._focus.prepare(target)
            earlier = self._observer.history.now
            out_of_time = time.monotonic() - start >= self.patience
            element = self._resolve(target, wanted, thorough=out_of_time or not attempt, final=out_of_time)
            if not element:
                continue
            if element.source in ("user", "vision"):
                self._focus.clear(element.box)
                return element
            drawn = self._observer.drawn(element)
            exposed = None if "covered" in element.states else self._exposed(self._aimed(drawn or element, target))
            if not exposed:
                hindrance = "covered. Close what lies over it first"
            elif enabled and "disabled" in element.states:
                hindrance = "disabled. Something else may have to be done first"
            elif not drawn and not out_of_time:
                continue  # A control that stays blank, such as one that shows on hover, is clicked in the end.
            elif self._still(exposed, earlier):
                return exposed
            elif (moves := moves + 1) > _MOST_MOVES and time.monotonic() - start > self.patience + _STILL_SECONDS:
                break
            else:
                continue
            if out_of_time:
                raise DeskhandError(f"Nothing was done: {element} is {hindrance}.")
        raise DeskhandError(f"Nothing was done: {phrase(target)} keeps moving. Try again when it is still.")

    def _resolve(self, target: Target, wanted: Collection[str], thorough: bool, final: bool) -> Element | None:
        self.named = False
        if picked := self.pinned.get(target):
            self.named = bool(target.label) and labels.fit(target.label, picked.name) >= labels.SAME_WORDS
            return self._refound(picked)
        ranking = self._finder.find(target, wanted, thorough=False)
        if not _plain(ranking) and thorough:
            # Anything less than the very label is judged only on a screen at rest, read afresh.
            self._watcher.settle()
            self._observer.look(afresh=True)
            ranking = self._finder.find(target, wanted, thorough=False)
            if not _fits(ranking) and (self.scrolled_to(target) or self._focus.tried_panels(target, self._finder)):
                ranking = self._finder.find(target, wanted, thorough=False)
            if not _fits(ranking):
                ranking = self._finder.find(target, wanted)
        if ranking.sure and (thorough or _plain(ranking)):
            self.named = bool(ranking.reading.label) and ranking.best.label_fit >= labels.SAME_WORDS
            return ranking.best.element
        if final or (thorough and _fits(ranking)):
            raise self._refusal(target, self._finder.glimpse(target, ranking))
        return None

    def _refound(self, picked: Element) -> Element:
        if picked.source in ("user", "vision"):
            return picked
        depth = {"tree": Depth.TREE, "ocr": Depth.TEXT}.get(picked.source, Depth.ICONS)
        element = self._observer.look(depth).get(picked.id) or (
            self._desktop.tree.scroll_to(picked) and self._observer.look(afresh=True).get(picked.id)
        )
        if not element or element.name != picked.name:
            raise DeskhandError(f"Nothing was done: {picked} is no longer there. Say it again.")
        return element

    def _refusal(self, target: Target, ranking: Ranking) -> Exception:
        screen = self._observer.history.now
        if target == IT:
            return Missing('Nothing that "it" could mean is on the screen. Name the control.')
        if ranking.candidates and ranking.best.score >= _WORTH_ASKING:
            equals = sorted(ranking.equals[:_MOST_CHOICES], key=lambda e: (e.box.y, e.box.x))
            self.offered = target, equals
            marks = tuple(Mark(n, e.box, _told_apart(e, screen)) for n, e in enumerate(equals, 1))
            if len(equals) == 1:
                text = f"Nothing fits {phrase(target)} for sure. Did you mean {equals[0]}?"
                return NeedsAnswer(Question("choose", text, marks))
            return NeedsAnswer(
                Question("choose", f"{len(ranking.equals)} things fit {phrase(target)}. Which number?", marks)
            )
        alike = [c.element for c in ranking.candidates if c.score > _WORTH_NAMING and target.label]
        closest = [element for element in alike if element.label and element.role not in CONTAINERS]
        nearly = f" Closest: {closest[0]}." if closest else ""
        return Missing(f'No {_bare(target)} in {screen.window or "the desktop"}.{nearly} Say "show numbers" to pick.')

    def scrolled_to(self, target: Target) -> bool:
        """Bring the target, or else the thing that it is described by, into view."""
        screen, tree = self._observer.history.now, self._desktop.tree
        anchors = [anchor.label for relation in target.relations for anchor in relation.anchors]
        ranker = self._finder.ranker()
        sought = next((label for label in (*anchors, target.label) if label and not ranker.matches(Target(label))), "")
        areas = [e for e in screen.elements if e.role in ("document", "pane", "list", "table") and e.source == "tree"]
        outermost = [a for a in areas if "covered" not in a.states and not any(b.id in a.ancestors for b in areas)]
        for area in outermost if sought else ():
            away = tree.out_of_view(area, lambda name: labels.fit(sought, name) >= labels.SAME_WORDS)
            if element := next(away, None):
                return self._brought(element, Target(sought))
        return False

    def _brought(self, element: Element, sought: Target) -> bool:
        accepted = self._desktop.tree.scroll_to(element)
        for _ in self._halt.attempts(1.0 if accepted else 0):
            self._observer.look(afresh=True)
            if self._finder.ranker().matches(sought):
                self._watcher.stirred()
                self._watcher.settle()
                return True
        return False

    def _aimed(self, element: Element, target: Target) -> Element:
        """A stretch of text is clicked on the words that were said."""
        if (
            element.source == "tree"
            and element.role in ("text", "text area")
            and len(element.name) > len(target.label) > 0
        ):
            return replace(element, box=self._desktop.tree.text_box(element, target.label) or element.box)
        if element.source == "tree" and element.role == "link" and element.name:
            # The middle of a link that wraps may lie between its lines.
            start = self._desktop.tree.text_box(element, element.name.split()[0])
            return replace(element, box=start) if start and start.h < 0.6 * element.box.h < 2 * start.h else element
        return element

    def _exposed(self, element: Element) -> Element | None:
        """The element, cut down to a part where a click reaches it."""
        self._focus.clear(element.box)
        windows = [w for w in self._desktop.windows.all() if w.kind != "tooltip" and "hidden" not in w.states]
        ids = [w.id for w in windows]
        if element.window and element.window not in ids:
            return None
        box = element.box
        for window in windows[ids.index(element.window) + 1 :] if element.window else ():
            if window.frame.holds(box.centre):
                box = max(box.without(window.frame), key=lambda part: part.area, default=Box(0, 0, 0, 0))
        top = self._desktop.windows.at(box.centre)
        reached = (box == element.box or min(box.w, box.h) > 2) and (top.id if top else 0) == element.window
        return replace(element, box=box) if reached and not self._overlaid(element, box.centre) else None

    def _overlaid(self, element: Element, point: Point) -> bool:
        """Pages lay things over each other, some only under the pointer. The page itself says what is on top."""
        screen, tree = self._observer.history.now, self._desktop.tree
        page = next((s for s in screen.surfaces if s.id in element.ancestors and tree.is_web_page(s)), None)
        if not page or element.source != "tree" or element.window != page.window or element.role in CONTAINERS:
            return False
        self._desktop.pointer.move(point)
        # A caption or a drawn tick that lies over its own control is part of it.
        parent = screen.get(element.ancestors[-1])
        whole = parent if parent and parent.box.h < 3 * element.box.h and element.role in TOGGLES else element
        # Chromium answers with its last result, and works out the next meanwhile.
        for attempt in self._halt.attempts(_HIT_SECONDS, _ONE_FRAME):
            if tree.reaches(whole, page, point) and attempt and (attempt > 2 or not self._repainted(element)):
                return False
        return True

    def _repainted(self, element: Element) -> bool:
        frame = self._observer.history.now.frame
        if not frame:
            return False
        now = self._desktop.camera.grab(element.box).pixels[..., 1].astype(int)
        return bool((abs(now - frame.cut(element.box)[..., 1]) > _STRONG).mean() > 0.1)

    def _still(self, element: Element, earlier: Screen) -> bool:
        """What has just come or moved must look the same a frame later, and the application must still vouch for it."""
        frame = self._observer.history.now.frame
        before = earlier.get(element.id)
        if frame and (not before or before.box != element.box):
            self._halt.sleep(self._observer.looked_at + _ONE_FRAME - time.monotonic())
            changed = damage(frame, self._desktop.camera.grab(element.box))
            if any(box.w > 3 for box in changed):
                return False
        return self._desktop.tree.unchanged(element)


def _plain(ranking: Ranking) -> bool:
    return ranking.sure and ranking.best.label_fit >= labels.SEGMENT


def _fits(ranking: Ranking) -> bool:
    return bool(ranking.candidates) and ranking.best.label_fit >= labels.SEGMENT and ranking.best.score > 0.8


def _bare(target: Target) -> str:
    return phrase(target).removeprefix("the ")


def _told_apart(element: Element, screen: Screen) -> str:
    beside = [
        e
        for e in screen.elements
        if e.name and e.name != element.name and e.role not in CONTAINERS and e.box.level_with(element.box)
    ]
    nearest = min(beside, key=lambda e: (not e.name[0].isalpha(), e.box.gap(element.box)), default=None)
    return f"{element}" + (f' by "{nearest.name[:30]}"' if nearest else "")
