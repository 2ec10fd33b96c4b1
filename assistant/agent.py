"""The loop: look, decide, guard, act, check."""

from collections.abc import Callable

from assistant.core import events
from assistant.core.errors import DeskhandError, NeedsAnswer
from assistant.core.events import Question
from assistant.core.screen import Depth
from assistant.core.settings import Settings
from assistant.core.steps import Arrange, ForEach, Open, Show, Undo
from assistant.execution import executor
from assistant.execution.hands import Hands, Outcome
from assistant.execution.job import Job, Task
from assistant.execution.picking import Picker, numbers_said
from assistant.execution.secrets import may_be_secret
from assistant.execution.undo import Trail, undo
from assistant.grounding.finder import summary
from assistant.language.answers import yes_or_no
from assistant.language.words import SECRET
from assistant.planning.interpreter import Interpreter

_FIRST_STEP_SECONDS = 0.3


class Agent:
    def __init__(self, hands: Hands, interpreter: Interpreter, settings: Callable[[], Settings]) -> None:
        self._hands = hands
        self._emit = hands.emit
        self._interpreter = interpreter
        self._settings = settings
        self._picker: Picker | None = None
        self._trail: Trail | None = None
        self._left = hands.screen
        self.job = Job("")
        hands.on_secret = self._withhold

    def handle(self, text: str, yes: bool) -> str:
        """Carry out a request or take an answer, and say what was done. Any other ending is an exception."""
        self._hands.guard.always = yes
        if self.job.question and yes_or_no(text) is False:
            half_way = self._hands.resume
            self.forget()
            return "Left undone, as you said." + " The application's own question is still open." * bool(half_way)
        if self._answers(text):
            self._hands.focus.resume()
        else:
            picker = self._picker
            self.forget()
            self._begin(self.job)
            self.job = Job(text)
            if picker and (zoomed := picker.moved_on(text)):
                return self._show(zoomed)
            self._decide(picker)
        try:
            return self._carry_out()
        except NeedsAnswer as asked:
            self.job.question = asked.question
            self._emit(events.Marked(asked.question.choices))
            raise
        finally:
            self._left = self._hands.screen

    def _begin(self, last: Job) -> None:
        hands = self._hands
        hands.focus.begin()
        if before := hands.watcher.untouched:
            self._trail = Trail(before, self._left, hands.retyped)
        elif any(isinstance(task.step, Open | Arrange) and task.outcome for task in last.tasks):
            self._trail = None
        hands.watcher.untouched, hands.retyped = None, {}

    def forget(self) -> None:
        """Drop the open question, and the numbers on the screen."""
        if self._picker or self.job.question:
            self._emit(events.Marked())
        self.job.question = self._picker = self._hands.resume = None

    def _answers(self, text: str) -> bool:
        job, question = self.job, self.job.question
        if not question:
            return False
        agreed, task = yes_or_no(text), job.tasks[job.position]
        if question.kind == "choose":
            target, offered = self._hands.locator.offered
            picks = [1] if agreed and len(offered) == 1 else numbers_said(text)
            if agreed or picks:
                if len(picks) != 1 or not 1 <= picks[0] <= len(offered):
                    raise NeedsAnswer(Question("choose", f"Say a number from 1 to {len(offered)}.", question.choices))
                task.pins[target] = offered[picks[0] - 1]
                self._emit(events.Marked())
                agreed = True
        elif agreed:
            job.approved = True
            task.granted.add(question.text)
        if agreed:
            job.question = None
        return bool(agreed)

    def _decide(self, picker: Picker | None) -> None:
        job, hands = self.job, self._hands
        steps, pins = (picker and picker.steps(job.request)) or (self._interpreter.direct(job.request), {})
        if steps is None:
            job.called_secret = bool(SECRET.search(job.request))
            self._emit(events.Heard(job.wording, job.secret))
            self._emit(events.Saw(summary(screen := hands.observer.look(Depth.TEXT))))
            self._emit(events.Thought("Working out the steps"))
            steps, job.own_words = self._interpreter.by_model(job.request, screen), False
        job.tasks = [
            Task(step, dict(pins), withheld=may_be_secret(step, n, hands.finder)) for n, step in enumerate(steps)
        ]
        job.approved = job.own_words and not self._settings().preview
        if job.own_words:
            self._emit(events.Heard(job.wording, job.secret))
            self._emit(events.Saw(str(hands.desktop.windows.working() or "The desktop")))
        self._emit(events.Planned(job.reports))

    def _carry_out(self) -> str:
        job, hands = self.job, self._hands
        if not job.tasks:
            return "Nothing was done, as you said."
        if not job.approved:
            plan = "; ".join(step.sentence for step in job.reports)
            raise NeedsAnswer(
                Question("approve", f"{'The plan' if job.own_words else 'My best guess'}: {plan}. Go ahead?")
            )
        while (index := job.position) < len(job.tasks):
            task = job.tasks[index]
            hands.halt.check()
            self._emit(events.Began(index))
            if isinstance(task.step, ForEach):
                job.unroll(executor.each(hands, task.step))
                self._emit(events.Planned(job.reports))
                continue
            task.outcome = self._take(task, first=not index)
            task.withheld = task.outcome.secret
            self._emit(events.Acted(index, task.report))
        return job.account()

    def _take(self, task: Task, first: bool) -> Outcome:
        hands, settings = self._hands, self._settings()
        if isinstance(task.step, Show):
            return Outcome(True, self._show(self._picker_for(task.step)))
        hands.locator.patience = min(_FIRST_STEP_SECONDS, settings.target_seconds) if first else settings.target_seconds
        hands.locator.pinned, hands.guard.granted, hands.guard.own_words = task.pins, task.granted, self.job.own_words
        if isinstance(task.step, Undo):
            trail, self._trail = self._trail, None
            try:
                return undo(hands, trail)
            finally:
                hands.watcher.untouched = None
        resume, hands.resume = hands.resume, None
        outcome = resume() if resume else executor.perform(hands, task.step, settings)
        hands.resume = None
        return outcome

    def _picker_for(self, step: Show) -> Picker | None:
        if step.what == "numbers":
            picker = Picker.numbers(self._hands.observer.look(Depth.ICONS))
            if not picker.elements:
                raise DeskhandError('There is nothing to number here. Say "show grid" to reach any point.')
            return picker
        return Picker.grid(self._hands.desktop.windows.screen()) if step.what == "grid" else None

    def _show(self, picker: Picker | None) -> str:
        self._picker = picker
        self._emit(events.Marked(picker.marks, bool(picker.zoomed)) if picker else events.Marked())
        return picker.prompt if picker else "The numbers are hidden."

    def _withhold(self) -> None:
        self.job.tasks[self.job.position].withheld = True
        self._emit(events.Heard(self.job.wording, secret=True))
        self._emit(events.Planned(self.job.reports))
        self._emit(events.Began(self.job.position))
