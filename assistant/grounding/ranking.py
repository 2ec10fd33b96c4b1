"""A description and the screen's history, turned into ranked elements."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from assistant.core.geometry import Box
from assistant.core.screen import CONTAINERS, CONTROLS, TOGGLES, VALUED, Element, Screen
from assistant.core.target import Relation, Target
from assistant.grounding import labels, meaning, places, qualities
from assistant.grounding.confidence import TIE, Candidate, Ranking, judged
from assistant.grounding.timeline import Timeline
from assistant.inference.embedder import Embedder

GOOD = 0.8
"""A label that fits this well is the label that was meant."""
_FARTHER = 0.85
_WRONG_ROLE = 0.7
_UNPREFERRED = 0.92
_IN_PART = 0.85
_MOST_ANCHORS = 12
_T = TypeVar("_T")


@dataclass(frozen=True)
class Ranker:
    timeline: Timeline
    embedder: Embedder | None = None
    """With one, slips and meanings count too."""
    moment: int = -1

    @property
    def screen(self) -> Screen:
        return self.timeline.moments[self.moment]

    def rank(self, target: Target, wanted: Collection[str] = CONTROLS) -> Ranking:
        """`wanted` are the roles that the step can use, which win over others that fit as well."""
        reading, found = self.read(target, wanted)
        return judged(found, reading)

    def read(self, target: Target, wanted: Collection[str] = CONTROLS) -> tuple[Target, list[Candidate]]:
        """The reading of the words that fits the screen best, and its candidates."""
        spelling = replace(self, embedder=None)
        literal = [(reading, found) for reading in target.literal if (found := spelling._candidates(reading, wanted))]
        literal = [(reading, found) for reading, found in literal if found[0].score >= GOOD]
        if exact := next((pair for pair in literal if pair[1][0].label_fit >= labels.SAME_WORDS), None):
            return exact
        found = self._candidates(target, wanted)
        if literal and (not found or found[0].score < GOOD):
            return literal[0]
        if self.embedder and target.literal and (not found or found[0].score < GOOD):
            # The words may be a goal that only looks like a description: "see the posts from Ada".
            as_label = self._candidates(target.literal[0], wanted)
            if as_label and (not found or as_label[0].score > found[0].score):
                return target.literal[0], as_label
        return target, found

    def matches(self, target: Target, wanted: Collection[str] = ()) -> list[Element]:
        """Every element that the description fits as well as any other."""
        found = [c for c in self.read(target, wanted)[1] if c.label_fit >= GOOD and c.score > 0.72]
        return [c.element for c in found if found[0].score - c.score < TIE]

    def _candidates(self, target: Target, wanted: Collection[str]) -> list[Candidate]:
        pool = [e for e in self.screen.elements if all(qualities.has_state(state, e) for state in target.states)]
        found = self._by_label(target, pool, wanted) if target.label else self._by_role(target, pool)
        if wanted and target.label and target.role != "text":
            found = _without_captions(found)
        if target.colour:
            found = _scaled(found, lambda e: qualities.colour_fit(target.colour, e, self.screen.frame))
        if target.happening:
            found = self._by_happening(target, found)
        found = _distinct(sorted(found, key=lambda c: -c.score * self._preference(c.element, target, wanted)))
        distances: dict[str, float] = {}
        for relation in target.relations:
            fits = self.fits(relation, [c.element for c in found])
            found = _scaled(found, lambda e, fits=fits: fits[e.id].degree)  # type: ignore[misc]
            distances = {c.element.id: distances.get(c.element.id, 0) + fits[c.element.id].distance for c in found}
        if not target.label and not target.relations and not target.happening:
            found = self._in_front(found)
        if target.place:
            # Of several with one label, "the top one" need not be in the top half.
            within = 1.0 if sum(c.label_fit >= GOOD for c in found) > 1 and (target.label or target.within) else 0.5
            fits = {
                c.element.id: places.place(target.place, c.element.box, self.surface(c.element), within) for c in found
            }
            found = _scaled(found, lambda e: fits[e.id].degree)
            distances = distances or {key: fit.distance for key, fit in fits.items()}
        if target.ordinal:
            return self._counted(target, found, distances)
        found = _nearest_first(found, distances, 1.15 if target.relations else 1.0)
        # Between guesses by meaning, being a control says little.
        guessing = all(c.spelling < GOOD for c in found)
        found = _distinct(_scaled(found, lambda e: self._preference(e, target, () if guessing else wanted)))
        return self._front_first(found) if wanted else found

    def _by_label(self, target: Target, pool: Sequence[Element], wanted: Collection[str]) -> list[Candidate]:
        is_word = self.embedder.is_word if self.embedder else None
        spelt = [meaning.spelling(target.label, e, is_word) for e in pool]
        meant = [0.0] * len(pool)
        if self.embedder and max(spelt, default=0) < labels.SEGMENT:
            meant = meaning.closeness(target.label, pool, self.embedder)
        # "The price of the kettle" is the cell under the Price header.
        columns = [
            e for e, fit in zip(pool, spelt, strict=True) if e.role == "column" and fit >= GOOD and target.relations
        ]
        found = []
        for element, spelling, sense in zip(pool, spelt, meant, strict=True):
            if labels.PARTIAL * 0.9 < spelling < labels.MISSPELT and _is_phrase_in(target.label, element):
                # One word of a sentence is seldom a thing to click, unless it is asked for as text.
                asked_for = target.role in ("text", "link") or " " in target.label or not wanted
                element, spelling = _narrowed(target.label, element), labels.ALIKE if asked_for else spelling
            elif spelling < GOOD and _names_in_part(target, element):
                spelling = _IN_PART
            elif spelling < labels.ALIKE and any(_is_under(column, element) for column in columns):
                spelling = labels.ALIKE
            if label_fit := spelling if spelling >= GOOD or not any(meant) else max(sense, 0.5 * (spelling + sense)):
                role = qualities.role_fit(target.role, element) or _WRONG_ROLE
                found.append(Candidate(element, label_fit * role, label_fit, role, spelling))
        return found

    def _by_role(self, target: Target, pool: Sequence[Element]) -> list[Candidate]:
        if not target.role and not target.happening:
            pool = [e for e in pool if e.role not in CONTAINERS and e.role != "row"]
        if target.role == "item":
            pool = [e for e in pool if e.label]
        if target.role == "row":
            headers = {e.ancestors[-1] for e in pool if e.role == "column" and e.ancestors}
            pool = [e for e in pool if e.id not in headers]
        found = [Candidate(e, fit, 1.0) for e in pool if (fit := qualities.role_fit(target.role, e))]
        exact = [c for c in found if c.score == 1]
        if not exact and target.role == "item":
            return [c for c in found if c.element.role == "row"] or found
        return exact or [c for c in found if c.element.source != "tree" or target.role not in ("link", "tab")]

    def _by_happening(self, target: Target, found: list[Candidate]) -> list[Candidate]:
        assert target.happening
        times = {c.element.id: self.timeline.when(target.happening, c.element) for c in found}
        latest = min(filter(None, times.values()), default=None)

        def recency(element: Element) -> float:
            when = times[element.id]
            if not when or not latest or (target.happening == "used" and not target.role and when.age):
                return 0.0
            return 1.0 if when.age == latest.age and when.smallness <= 0.8 * latest.smallness else _FARTHER

        return _scaled(found, recency)

    def fits(self, relation: Relation, elements: Sequence[Element]) -> dict[str, places.Fit]:
        """How each element stands in the relation: now, or for a past one in the latest moment when any did."""
        count = len(self.timeline.moments)
        for moment in range(min(self.moment % count, count - 2), -1, -1) if relation.past else [self.moment % count]:
            then = {e.id: self.timeline.at(moment, e) if relation.past else e for e in elements}
            groups = replace(self, moment=moment)._anchors(relation, [e for e in then.values() if e])
            fits = {
                key: max(
                    (places.relation(relation.kind, e, group) for group in groups if e),
                    default=places.NO,
                    key=lambda f: (f.degree, -f.distance),
                )
                for key, e in then.items()
            }
            if groups:
                return fits
        return dict.fromkeys((e.id for e in elements), places.NO)

    def _anchors(self, relation: Relation, elements: Sequence[Element]) -> list[list[Element]]:
        first, *second = relation.anchors
        if relation.kind == "in" and first.label.lower() in ("page", "screen", "window") and not self.matches(first):
            return [[e] for e in self.screen.elements if not e.ancestors]
        found = self.matches(first, CONTAINERS if relation.kind == "in" else ())[:_MOST_ANCHORS]
        if not found and first.role == "row" and first.ordinal:
            # Things laid out in a grid have rows that no toolkit names.
            lines = places.rows([c.element for c in self._in_front([Candidate(e, 1, 1) for e in elements])])
            line = _nth(lines, first.ordinal)
            return [[Element("", "row", "", Box.around(e.box for e in line), window=line[0].window)]] if line else []
        if second:
            return [[a, b] for a in found for b in self.matches(second[0])[:_MOST_ANCHORS]]
        return [[anchor] for anchor in found]

    def _counted(self, target: Target, found: list[Candidate], distances: dict[str, float]) -> list[Candidate]:
        best = max((c.score for c in found), default=0)
        peers = {c.element.id: c for c in found if best - c.score < 0.1 and "covered" not in c.element.states}
        order = places.ordered([c.element for c in peers.values()], target.counted_from)
        if not target.counted_from and any(r.kind in ("left of", "above") for r in target.relations):
            order.sort(key=lambda e: distances[e.id])
        chosen = _nth(order, target.ordinal)
        if not chosen:
            return []
        side = target.counted_from
        # In one column of buttons, none is the leftmost.
        level = [e for e in order if side and abs(places.edge(e, side) - places.edge(chosen, side)) < 3]
        return _scaled(list(peers.values()), lambda e: 1.0 if e is chosen or e in level else 0.5)

    def _in_front(self, found: list[Candidate]) -> list[Candidate]:
        """With no label to go by, a description is about the open menu, dialog or page, if it can be."""
        front = max((self._prominence(c.element) for c in found), default=0)
        return [c for c in found if self._prominence(c.element) == front]

    def _front_first(self, found: list[Candidate]) -> list[Candidate]:
        """Among near equals, an open menu goes before a dialog, a dialog before a page, a page before its browser."""
        near = [c for c in found if found[0].score - c.score < 0.075]
        front = max((self._prominence(c.element) for c in near), default=0)
        return _scaled(found, lambda e: _FARTHER if self._prominence(e) < front else 1.0) if near[1:] else found

    def _prominence(self, element: Element) -> int:
        if "covered" in element.states:
            return -1
        if self.screen.window and element.window != self.screen.window.id:
            return 3
        around = [outer for outer in self.screen.surfaces if outer.id in (element.id, *element.ancestors)]
        return max((2 if outer.role == "dialog" else 1 for outer in around), default=0)

    def _preference(self, element: Element, target: Target, wanted: Collection[str]) -> float:
        """Small nudges that settle what would be ties: a control over its caption, or over a disabled twin."""
        if not wanted:
            return _UNPREFERRED if element.role in CONTAINERS | {"row"} and not target.role else 1.0
        against = (element.role not in wanted and not target.role and not target.happening) + (
            "disabled" in element.states
        )
        against += element.role == "text area" and element.source == "tree" and "editable" not in element.states
        against += element.role in CONTAINERS | {"row"} and element.role not in wanted and not target.role
        return float(_UNPREFERRED**against)

    def surface(self, element: Element) -> Box:
        """The page, dialog or window that "top" and "left" are measured in."""
        return next((s.box for s in reversed(self.screen.surfaces) if s.id in element.ancestors), self.screen.box)


def _nth(items: Sequence[_T], ordinal: int) -> _T | None:
    return items[ordinal - (ordinal > 0)] if abs(ordinal) <= len(items) else None


def _scaled(found: Sequence[Candidate], factor: Callable[[Element], float]) -> list[Candidate]:
    scaled = (c._replace(score=c.score * factor(c.element)) for c in found)
    return sorted((c for c in scaled if c.score > 0), key=lambda c: -c.score)


def _nearest_first(found: list[Candidate], distances: dict[str, float], slack: float) -> list[Candidate]:
    if not distances or not found:
        return found
    best = max(c.score for c in found)
    nearest = min(distances[c.element.id] for c in found if best - c.score < 0.1)
    return _scaled(found, lambda e: 1.0 if distances[e.id] <= nearest * slack + 4 else _FARTHER)


def _distinct(found: Sequence[Candidate]) -> list[Candidate]:
    """Of a cell and the button in it, or a row and its cell, keep the better; of equals, the inner control."""
    kept: list[Candidate] = []
    for candidate in found:
        twin = next((n for n, other in enumerate(kept[:40]) if _one_thing(candidate.element, other.element)), None)
        if twin is None:
            kept.append(candidate)
            continue
        outer, inner = kept[twin].element, candidate.element
        wraps = outer.id in inner.ancestors and outer.role in ("cell", "item", "text") and inner.role in CONTROLS
        if wraps and kept[twin].score - candidate.score < TIE:
            kept[twin] = candidate
    return kept


def _one_thing(a: Element, b: Element) -> bool:
    roles = {a.role, b.role}
    if a.window != b.window or roles & CONTAINERS:
        return False
    if "row" in roles and len(roles) > 1:
        return max(a.box.share_in(b.box), b.box.share_in(a.box)) > 0.9
    nested = a.id in b.ancestors or b.id in a.ancestors
    return nested and (a.label == b.label or not a.label or not b.label or "cell" in roles)


def _names_in_part(target: Target, element: Element) -> bool:
    """As in "the terms check box". Not for a button, whose other words may change what it does."""
    fitting = element.role in VALUED | TOGGLES | {"link", "tab", "item"} and element.role != "toggle button"
    if not target.role or not fitting or qualities.role_fit(target.role, element) < 1:
        return False
    return any(labels.fit(target.label, name) >= labels.PARTIAL for name in (element.name, *element.hints))


def _is_under(column: Element, element: Element) -> bool:
    in_table = bool(set(column.ancestors[-2:]) & set(element.ancestors)) and element.role in CONTROLS - {"row"}
    return in_table and places.relation("below", element, [column]).degree == 1


def _without_captions(found: list[Candidate]) -> list[Candidate]:
    """A step acts on an input, not on the text that labels it."""
    inputs = [c.element for c in found if c.element.role in VALUED | TOGGLES and c.label_fit >= labels.PARTIAL]
    captions = {labels.words(name) for e in inputs for name in (e.name, *e.hints)}
    return [c for c in found if c.element.role != "text" or labels.words(c.element.name) not in captions]


def _is_phrase_in(label: str, element: Element) -> bool:
    """Running text is pointed at by any of its words; a control only by its whole label."""
    said, shown = labels.words(label), labels.words(element.name)
    return element.role == "text" and len(shown) > len(said) + 2 and labels.run_in(said, shown) is not None


def _narrowed(label: str, element: Element) -> Element:
    said = set(labels.words(label))
    count = len(label.split())
    for start in range(len(element.words)):
        run = element.words[start : start + count]
        if {part for word, _ in run for part in labels.words(word)} == said:
            return replace(element, box=Box.around(box for _, box in run))
    return element
