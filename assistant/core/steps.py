"""The steps that Deskhand can take. `assistant.language` turns them into sentences and back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from assistant.core.target import Claim, Target

Button = Literal["left", "middle", "right"]
Direction = Literal["up", "down", "left", "right"]
WindowVerb = Literal["close", "minimize", "maximize", "restore", "snap left", "snap right"]
Chord = tuple[str, ...]
"""Modifiers and then a key, such as ("ctrl", "s")."""


@dataclass(frozen=True, slots=True)
class Click:
    target: Target
    button: Button = "left"
    count: int = 1
    modifiers: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Hover:
    target: Target


@dataclass(frozen=True, slots=True)
class Drag:
    target: Target
    onto: Target


@dataclass(frozen=True, slots=True)
class Scroll:
    direction: Direction
    amount: int = 5
    unit: Literal["notches", "pages", "end"] = "notches"
    until: Target | None = None
    target: Target | None = None


@dataclass(frozen=True, slots=True)
class Type:
    text: str
    target: Target | None = None
    secret: bool = False


@dataclass(frozen=True, slots=True)
class Press:
    chord: Chord
    times: int = 1


@dataclass(frozen=True, slots=True)
class Set:
    target: Target
    text: str
    secret: bool = False


@dataclass(frozen=True, slots=True)
class Select:
    text: str


@dataclass(frozen=True, slots=True)
class Open:
    """An application, an address, a folder, or something on the screen."""

    name: str


@dataclass(frozen=True, slots=True)
class OpenFile:
    name: str


@dataclass(frozen=True, slots=True)
class SaveAs:
    name: str


@dataclass(frozen=True, slots=True)
class Switch:
    name: str


@dataclass(frozen=True, slots=True)
class Arrange:
    verb: WindowVerb
    name: str = ""
    """Empty for the working window."""


@dataclass(frozen=True, slots=True)
class Wait:
    until: Claim


@dataclass(frozen=True, slots=True)
class Pause:
    seconds: float


@dataclass(frozen=True, slots=True)
class Check:
    claim: Claim


@dataclass(frozen=True, slots=True)
class Read:
    target: Target
    variable: str = ""


@dataclass(frozen=True, slots=True)
class ForEach:
    target: Target
    steps: tuple[Step, ...]
    """In these, "it" is the element whose turn it is."""


@dataclass(frozen=True, slots=True)
class Show:
    what: Literal["numbers", "grid", "nothing"]


@dataclass(frozen=True, slots=True)
class Describe:
    """Say what is on the screen."""


@dataclass(frozen=True, slots=True)
class Undo:
    """Put back what the last request changed."""


Step = (
    Click
    | Hover
    | Drag
    | Scroll
    | Type
    | Press
    | Set
    | Select
    | Open
    | OpenFile
    | SaveAs
    | Switch
    | Arrange
    | Wait
    | Pause
    | Check
    | Read
    | ForEach
    | Show
    | Describe
    | Undo
)
