"""The few labels on the screen that bear on a request. What a field holds is never among them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, utils

from assistant.core.screen import CONTAINERS, CONTROLS, FIELDS, Element, Screen
from assistant.inference.embedder import Embedder

_LONGEST_LABEL = 48
"""Longer text is prose rather than a control's name, and prose is where a page would plant an instruction."""
_LABELS_RANKED = 200
_LABELS_SHOWN = 5
_SPELLING_WEIGHT = 0.3


class Control(NamedTuple):
    role: str
    label: str


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def described(controls: Iterable[Control]) -> str:
    return ", ".join(f"{control.role} {quoted(control.label)}" for control in controls)


def shortlist(request: str, screen: Screen, embedder: Embedder) -> list[Control]:
    """Closest to the request first."""
    controls = _controls_of(screen)
    spelling = {c: fuzz.token_set_ratio(request, c.label, processor=utils.default_process) / 100 for c in controls}
    controls = sorted(controls, key=lambda c: (c.role in CONTROLS) + 2 * spelling[c], reverse=True)[:_LABELS_RANKED]
    vectors = embedder.embed([request, *(control.label for control in controls)])
    scores = vectors[1:] @ vectors[0] + _SPELLING_WEIGHT * np.array([spelling[control] for control in controls])
    return [controls[index] for index in np.argsort(-scores, kind="stable")[:_LABELS_SHOWN]]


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
