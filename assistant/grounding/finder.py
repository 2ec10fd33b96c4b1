"""Climbs from the cheapest look to the dearest, and stops at the first that is sure."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from assistant.core.geometry import Box
from assistant.core.screen import CONTROLS, Depth, Element, Screen
from assistant.core.target import Claim, Target
from assistant.grounding import labels, truth
from assistant.grounding.confidence import Candidate, Ranking
from assistant.grounding.ranking import Ranker
from assistant.grounding.timeline import Timeline
from assistant.inference.embedder import Embedder
from assistant.inference.vision import Vision
from assistant.language.printer import phrase
from assistant.perception.fusion import unexplained
from assistant.perception.history import History

_SURELY_BY_MEANING = 0.5
_GLIMPSED = 0.3


class Finder:
    def __init__(self, look: Callable[[Depth], Screen], history: History, embedder: Embedder, vision: Vision) -> None:
        self.look = look
        self._history = history
        self._embedder = embedder
        self._vision = vision

    def ranker(self, meaning: bool = False) -> Ranker:
        return Ranker(Timeline(self._history), self._embedder if meaning else None)

    def find(self, target: Target, wanted: Collection[str] = CONTROLS, *, thorough: bool = True) -> Ranking:
        """Without `thorough`, only the cheap rungs: for asking again and again while something loads."""
        for screen in self._looks(thorough):
            ranking = self.ranker(meaning=screen.depth == Depth.ICONS).rank(target, wanted)
            if ranking.candidates and ranking.best.label_fit >= labels.SEGMENT and ranking.best.score > 0.8:
                # With no label to find, the tree's answer stands only if the tree has the whole window.
                pictorial = target.role in ("item", "icon", "image") and unexplained(screen.elements)
                settled = target.label or (ranking.best.element.source == "tree" and not pictorial)
                if settled and (screen.depth or not _in_part_hidden(target, ranking, screen)):
                    break
        return ranking

    def glimpse(self, target: Target, ranking: Ranking) -> Ranking:
        """The last rung. A vision model's word is never sure: the user is shown the place and asked."""
        frame = self._history.now.frame
        if not frame or not self._vision.installed or (ranking.candidates and ranking.best.score > _SURELY_BY_MEANING):
            return ranking
        point = self._vision.locate(frame.pixels, phrase(target))
        if not point:
            return ranking
        spot = Element(
            "glimpsed", "image", "", Box(frame.box.x + point.x, frame.box.y + point.y, 0, 0).grown(8), source="vision"
        )
        guess = Candidate(spot, labels.PARTIAL, labels.PARTIAL, confidence=_GLIMPSED)
        return replace(ranking, candidates=(guess, *ranking.candidates), sure=False)

    def holds(self, claim: Claim) -> bool:
        """Finding something settles the matter; finding nothing does so only after a look at the pixels too."""
        affirmed = replace(claim, negated=False)
        for screen in self._looks(thorough=not claim.subject.label):
            ranker = self.ranker()
            if truth.holds(affirmed, ranker):
                return not claim.negated
            if (
                not screen.depth
                and claim.text is None
                and any(e.source == "tree" for e in truth.subjects(claim, ranker))
            ):
                break
        return truth.holds(claim, ranker)

    def describe(self) -> str:
        screen = self.look(Depth.TEXT)
        if self._vision.installed and screen.frame:
            return f"{summary(screen)}. The vision model says: {self._vision.describe(screen.frame.pixels)}"
        kinds: dict[str, list[str]] = {}
        for element in screen.elements:
            if (
                element.label
                and element.role in CONTROLS | {"text", "dialog"}
                and element.ancestors
                and "#" not in element.id
            ):
                kinds.setdefault(element.role, []).append(element.label[:60])
        lists = (
            f"{role.capitalize()}: {', '.join(names[:12])}{', …' * bool(names[12:])}." for role, names in kinds.items()
        )
        others = [str(w) for w in screen.windows if w.kind == "normal" and w != screen.window]
        return " ".join([f"{summary(screen)}.", *lists, *[f"Also open: {', '.join(others)}."] * bool(others)])

    def _looks(self, thorough: bool) -> Iterator[Screen]:
        screen = self.look(Depth.TREE)
        yield screen
        if screen.depth < Depth.TEXT and (unexplained(screen.elements) or any("#" in e.id for e in screen.elements)):
            yield self.look(Depth.TEXT)
        if thorough and screen.depth < Depth.ICONS:
            yield self.look(Depth.ICONS)


def _in_part_hidden(target: Target, ranking: Ranking, screen: Screen) -> bool:
    """An open menu that has no tree may hold the better answer."""
    menu_unread = any(e.role == "popup" for e in unexplained(screen.elements))
    return menu_unread or (not ranking.best.element.ancestors and target.role not in ("window", "dialog"))


def summary(screen: Screen) -> str:
    controls = sum(e.role in CONTROLS and "#" not in e.id for e in screen.elements)
    return f"{screen.window or 'The desktop'}, " + (f"with {controls} controls" if controls else "read from its pixels")
