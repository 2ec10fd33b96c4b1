"""The labels on the screen that a plan may name. What a field holds is never among them."""

from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import fuzz

from assistant.core.screen import CONTAINERS, CONTROLS, FIELDS, Element, Screen

_LONGEST_LABEL = 48
"""Longer text is prose rather than a control's name, and prose is where a page would plant an instruction."""
_MOST_LABELS = 200


class Control(NamedTuple):
    role: str
    label: str


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def described(controls: Iterable[Control]) -> str:
    return ", ".join(f"{control.role} {quoted(control.label)}" for control in controls)


def controls_for(request: str, screen: Screen) -> list[Control]:
    """On a crowded screen, controls and what is spelt like the request are kept first."""

    def promise(control: Control) -> float:
        return (control.role in CONTROLS) + fuzz.token_set_ratio(request, control.label, processor=str.lower) / 50

    return sorted(_controls_of(screen), key=promise, reverse=True)[:_MOST_LABELS]


def _controls_of(screen: Screen) -> list[Control]:
    passwords = [element.box for element in screen.elements if element.role == "password"]
    found: dict[str, Control] = {}
    for element in sorted(screen.elements, key=lambda element: element.role not in CONTROLS):
        # A password that is being shown can be read from the pixels as text of its own.
        revealed = element.role not in CONTROLS and any(box.holds(element.point) for box in passwords)
        if not revealed and (label := _label_of(element)):
            found.setdefault(label, Control("field" if element.role in FIELDS else element.role, label))
    return list(found.values())


def _label_of(element: Element) -> str:
    label = " ".join(element.label.split())
    usable = element.role not in CONTAINERS and not element.states & {"disabled", "covered"}
    return label if usable and len(label) <= _LONGEST_LABEL and label.isprintable() else ""
