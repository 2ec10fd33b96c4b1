"""Descriptions of elements, and statements about them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

Side = Literal["left", "right", "top", "bottom"]
RelationKind = Literal["left of", "right of", "above", "below", "next to", "between", "in", "row of", "column of"]
Happening = Literal["appeared", "disappeared", "moved", "changed", "clicked", "typed", "used"]


@dataclass(frozen=True, slots=True)
class Relation:
    kind: RelationKind
    anchors: tuple[Target, ...]
    """Two for "between", else one."""
    past: bool = False


@dataclass(frozen=True, slots=True)
class Target:
    """A description of an element, never a point. Every part that is given must hold."""

    label: str = ""
    role: str = ""
    states: tuple[str, ...] = ()
    colour: str = ""
    ordinal: int = 0
    """Counted from 1 in reading order, or from -1 backwards."""
    counted_from: Side | None = None
    place: str = ""
    """A part of the window, such as "top right"."""
    relations: tuple[Relation, ...] = ()
    happening: Happening | None = None
    """What it did or had done to it; "used" alone is "it"."""
    literal: tuple[Target, ...] = field(default=(), compare=False, repr=False)
    """Readings that take more of the same words as the label: "New Tab" may be a label, or a tab called "New"."""

    @property
    def within(self) -> Target | None:
        return next((r.anchors[0] for r in self.relations if r.kind == "in"), None)


IT = Target(happening="used")


@dataclass(frozen=True, slots=True)
class Claim:
    """A sentence that is true or false of the screen. With only a subject, it says that the subject shows."""

    subject: Target
    quality: Target = Target()
    """What is said of the subject: its state, colour, place, relations or what happened to it."""
    text: str | None = None
    """What the subject holds."""
    partly: bool = False
    """Whether it may hold more than that text."""
    negated: bool = False
    past: bool = False
