"""What the agent tells a face while it works, and how a request ends. Secrets are already masked here."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from assistant.core.geometry import Box, Pixels

Status = Literal["done", "failed", "needs_answer", "stopped"]


@dataclass(frozen=True, slots=True)
class StepReport:
    action: str
    target: str | None
    within: str | None
    text: str | None
    sentence: str
    verified: bool | None = None
    """Whether its effect was seen; None for a step that has not run."""


@dataclass(frozen=True, slots=True)
class Mark:
    """A number on the overlay."""

    number: int
    box: Box
    label: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    """The answer is the next request: "yes", "no", or a mark's number."""

    kind: Literal["confirm", "approve", "choose"]
    """Confirm a risky step, approve an unsure plan, or choose among marks."""
    text: str
    choices: tuple[Mark, ...] = ()


@dataclass(frozen=True, slots=True)
class Result:
    status: Status
    message: str
    steps: tuple[StepReport, ...] = ()
    seconds: float = 0.0
    question: Question | None = None


@dataclass(frozen=True, slots=True)
class Heard:
    """A request has begun. Not sent for the answer to a question, which continues the request before it."""

    request: str
    secret: bool = False
    """Sent again with this set once the request turns out to hold a secret. Such a request must not be stored."""


@dataclass(frozen=True, slots=True)
class Saw:
    summary: str


@dataclass(frozen=True, slots=True)
class Thought:
    text: str
    progress: float | None = None
    """From 0 to 1, during a download."""


@dataclass(frozen=True, slots=True)
class Planned:
    steps: tuple[StepReport, ...]


@dataclass(frozen=True, slots=True)
class Began:
    index: int


@dataclass(frozen=True, slots=True)
class Aimed:
    """The running step has found its target."""

    box: Box
    thumbnail: Pixels | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Acted:
    index: int
    step: StepReport


@dataclass(frozen=True, slots=True)
class Marked:
    """Replaces the numbers on the overlay; no marks clears them."""

    marks: tuple[Mark, ...] = ()
    grid: bool = False


@dataclass(frozen=True, slots=True)
class Ended:
    """The last event of every request. A step that began and was not acted has failed, unless a question is open."""

    result: Result


Event = Heard | Saw | Thought | Planned | Began | Aimed | Acted | Marked | Ended


@dataclass(frozen=True, slots=True)
class Signal:
    """A message to every running instance on this display."""

    kind: Literal["stop", "listen", "aside"]
    box: Box | None = None
    """For "aside": the part of the screen that Deskhand's own windows must leave clear until the request ends."""
