"""Numbers on every control, and a grid that reaches any pixel."""

import re
from dataclasses import dataclass, replace

from assistant.core.events import Mark
from assistant.core.geometry import Box
from assistant.core.screen import CONTROLS, Element, Screen
from assistant.core.steps import Click, Drag, Hover, Step
from assistant.core.target import Target
from assistant.grounding.places import ordered
from assistant.language.parser import parse
from assistant.language.words import NUMBER, number, pattern

_MOST_NUMBERS = 300
_NUMBERS = pattern(rf"(?:(?:number|option|choose|pick|select) )*(?P<numbers>{NUMBER}(?:,? {NUMBER})*)[.!]?")
_HERE = pattern(r"(?P<verb>.*(?:click|tap|hover))(?: here| there| it)?[.!]?")
_GRAB = pattern(r"(?:drag|grab|mark)(?: from)?(?: here| there| it)?[.!]?")
_DROP = pattern(r"(?:drop|let go|release)(?: it)?(?: here| there)?[.!]?")

Pins = dict[Target, Element]


def numbers_said(text: str) -> list[int]:
    match = _NUMBERS.fullmatch(text.strip())
    return [number(word) for word in re.findall(r"\w+", match["numbers"])] if match else []


def _spot(box: Box) -> Element:
    return Element(f"spot {box}", "spot", "", box, source="user")


@dataclass(frozen=True)
class Picker:
    elements: tuple[Element, ...]
    zoomed: tuple[Box, ...] = ()
    """The grid's areas, the whole screen first. Empty for numbers."""
    grabbed: Element | None = None

    @classmethod
    def numbers(cls, screen: Screen) -> "Picker":
        def is_offered(e: Element) -> bool:
            usable = not e.states & {"covered", "disabled"} and e.role != "row" and "#" not in e.id
            return usable and (e.role in CONTROLS or e.source != "tree") and (e.role != "cell" or bool(e.name))

        offered = list(filter(is_offered, screen.elements))
        read = [e.box.grown(2) for e in offered if e.source != "icon" and (e.role == "button" or len(e.name) < 3)]
        offered = [e for e in offered if e.source != "icon" or not any(box.holds(e.point) for box in read)]
        outer = {e.ancestors[-1] for e in offered if e.ancestors and e.role != "menu item"}
        return cls(tuple(ordered([e for e in offered if e.id not in outer], None)[:_MOST_NUMBERS]))

    @classmethod
    def grid(cls, *areas: Box, grabbed: Element | None = None) -> "Picker":
        x, y, w, h = areas[-1]
        cells = (
            Box(
                x + w * across // 3,
                y + h * down // 3,
                max(1, -(-w * (across + 1) // 3) - w * across // 3),
                max(1, -(-h * (down + 1) // 3) - h * down // 3),
            )
            for down in range(3)
            for across in range(3)
        )
        return cls(tuple(map(_spot, cells)), areas, grabbed)

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(Mark(n, e.box, "" if self.zoomed else str(e)) for n, e in enumerate(self.elements, 1))

    @property
    def prompt(self) -> str:
        if not self.zoomed:
            return 'Say a number to click it, or "right-click 3", or "drag 3 to 8".'
        acts = '"drop"' if self.grabbed else '"click" or "drag"'
        return f'Say a number to zoom in, "back" to zoom out, or {acts} for the middle.'

    def moved_on(self, text: str) -> "Picker | None":
        """The grid after these words, if they zoom it, go back or mark where a drag starts."""
        if not self.zoomed:
            return None
        if _GRAB.fullmatch(text):
            return Picker.grid(self.zoomed[0], grabbed=_spot(self.zoomed[-1]))
        if pattern(r"(?:go )?back[.!]?").fullmatch(text):
            return Picker.grid(*(self.zoomed[:-1] or self.zoomed), grabbed=self.grabbed)
        digits, picker = [int(digit) for n in numbers_said(text) for digit in str(n)], self
        for digit in digits if 0 not in digits else ():
            picker = Picker.grid(*picker.zoomed, picker.elements[digit - 1].box, grabbed=self.grabbed)
        return picker if picker is not self else None

    def steps(self, text: str) -> tuple[list[Step], Pins] | None:
        """The step that these words make of the marks, if they are about them."""
        here, start = Target("here"), Target("there")
        pins: Pins = {Target(str(n)): e for n, e in enumerate(self.elements, 1)}
        if self.zoomed and self.grabbed and _DROP.fullmatch(text):
            return [Drag(start, here)], {start: self.grabbed, here: _spot(self.zoomed[-1])}
        if self.zoomed and (bare := _HERE.fullmatch(text)):
            text, pins = f'{bare["verb"]} "here"', {here: _spot(self.zoomed[-1])}
        elif len(said := numbers_said(text)) == 1:
            text = f"click {said[0]}"
        text = pattern(rf"\b(?:number )?({NUMBER})\b").sub(lambda word: str(number(word[1])), text)
        match parse(text):
            case [Click(target) | Hover(target) as step] if target in pins:
                # To pick a control by its number is to name it.
                named = Target(pins[target].name) if pins[target].name else target
                return [replace(step, target=named)], {named: pins[target]}
            case [Drag(target, onto) as step] if target in pins and onto in pins:
                return [step], pins
        return None
