"""A request under way: its steps, how far it has come, and how it is told to the user."""

from dataclasses import dataclass, field

from assistant.core.events import Question, StepReport
from assistant.core.screen import Element
from assistant.core.steps import ForEach, Step
from assistant.core.target import IT, Target
from assistant.execution.hands import Outcome
from assistant.execution.secrets import carries_text, masked
from assistant.language.printer import MASK, report, sentence


@dataclass
class Task:
    step: Step
    pins: dict[Target, Element] = field(default_factory=dict)
    """Descriptions that are settled: by the user's pick, or by "for each"."""
    granted: set[str] = field(default_factory=set)
    withheld: bool = False
    """Whether its text is, or may turn out to be, a secret."""
    outcome: Outcome | None = None

    @property
    def shown(self) -> Step:
        return masked(self.step) if self.withheld else self.step

    @property
    def report(self) -> StepReport:
        return report(self.shown, self.outcome.verified if self.outcome else None)


@dataclass
class Job:
    request: str
    tasks: list[Task] = field(default_factory=list)
    own_words: bool = True
    approved: bool = True
    question: Question | None = None
    called_secret: bool = False

    @property
    def position(self) -> int:
        return next((n for n, task in enumerate(self.tasks) if not task.outcome), len(self.tasks))

    @property
    def reports(self) -> tuple[StepReport, ...]:
        return tuple(task.report for task in self.tasks)

    @property
    def secret(self) -> bool:
        return self.called_secret or any(task.withheld or getattr(task.step, "secret", False) for task in self.tasks)

    @property
    def storable(self) -> bool:
        """Text that was never typed is not known to be no secret."""
        return not self.secret and not any(carries_text(task.step) and not task.outcome for task in self.tasks)

    @property
    def wording(self) -> str:
        return self.request if not self.secret else ", ".join(sentence(task.shown) for task in self.tasks) or MASK

    def unroll(self, elements: list[Element]) -> None:
        """Replace the present "for each" with its steps, once for each element."""
        task = self.tasks[self.position]
        assert isinstance(task.step, ForEach)
        rounds = [
            Task(step, {IT: e}, withheld=task.withheld and carries_text(step))
            for e in elements
            for step in task.step.steps
        ]
        self.tasks[self.position : self.position + 1] = rounds

    def account(self) -> str:
        """What was done, with no claim beyond what was seen."""
        done = [task for task in self.tasks if task.outcome]
        notes = [task.outcome.note for task in done if task.outcome and task.outcome.note]
        unseen = [sentence(t.shown) for t in done if t.outcome and not t.outcome.verified and not t.outcome.note]
        if len(done) == 1 and notes:
            return notes[0]
        what = sentence(done[0].shown) if len(done) == 1 else f"{len(done)} steps"
        doubt = [f"No effect was seen from {'it' if len(done) == 1 else '; '.join(dict.fromkeys(unseen))}."] * bool(
            unseen
        )
        return " ".join([f"Done: {_short(what)}.", *map(_short, doubt), *notes])

    def cut_short(self, reason: str) -> str:
        if len(self.tasks) < 2 or self.position == len(self.tasks):
            return reason
        at = _short(sentence(self.tasks[self.position].shown))
        return f"{reason} That was at step {self.position + 1} of {len(self.tasks)} ({at}); {self.position} done."


def _short(text: str) -> str:
    return text if len(text) <= 160 else text[:159] + "…"
