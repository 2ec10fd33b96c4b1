"""Turns what the user does into requests, and the agent's events into what the windows show."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from assistant.core import events
from assistant.core.events import Acted, Aimed, Began, Ended, Event, Heard, Marked, Question, Result, Thought
from assistant.core.settings import Settings
from assistant.ui.bubble import Bubble
from assistant.ui.character import Character
from assistant.ui.command_box import CommandBox
from assistant.ui.overlay import Overlay
from assistant.ui.panel import Panel
from assistant.ui.poses import Mood
from assistant.ui.stage import Stage
from assistant.ui.worker import Worker

_ENDINGS = {"done": Mood.DONE, "failed": Mood.FAILED, "needs_answer": Mood.ASKING, "stopped": Mood.IDLE}
_LINGER_MS = 5000
_LINGER_AFTER_FAULT_MS = 15000
_READING_MS_PER_LETTER = 50


class Companion(QObject):
    def __init__(self, app: QGuiApplication, settings: Settings, worker: Worker) -> None:
        super().__init__()
        self.settings = settings
        self.worker = worker
        self.working = False
        self.question: Question | None = None
        self.character = Character()
        self.box = CommandBox()
        self.bubble = Bubble()
        self.panel = Panel()
        self.overlay = Overlay()
        self.stage = Stage(app, self.character, [self.box, self.bubble, self.panel])
        self._mood = Mood.IDLE
        self._linger = QTimer(self, singleShot=True)
        self._linger.timeout.connect(self._rest_unless_read)
        self.character.animate(settings.animations)
        self.stage.raised.connect(self.overlay.raise_)
        self.character.clicked.connect(self._toggle_box)
        self.box.submitted.connect(self.request)
        self.box.changed.connect(self._show_mood)
        self.bubble.answered.connect(self.request)
        self.bubble.cancelled.connect(self.stop)
        self.panel.stop_button.clicked.connect(self.stop)
        self.panel.close_button.clicked.connect(self._rest)
        queued = Qt.ConnectionType.QueuedConnection
        worker.happened.connect(self.follow, queued)
        worker.signalled.connect(self.heed, queued)
        worker.recalled.connect(self._keep_history, queued)
        worker.troubled.connect(self.notify, queued)

    def greet(self) -> None:
        """Say how to begin, the first time only."""
        if self.stage.settle_in():
            self.notify(f"Ahoy! Click me or press {_spelled(self.settings.hotkey)}, and tell me what to do.")

    def listen(self) -> None:
        self.stage.set_hidden(False)
        if self.working:
            # With the focus in the box, the agent's keys would land there.
            self.notify(f"I am still working. Press {_spelled(self.settings.stop_hotkey)} to stop me.")
            return
        # A process that asked for room may have been killed before it could give it back.
        self.stage.come_back()
        if not self.box.wanted:
            self.worker.warm()
        self.box.open("Your answer, or a new request" if self.question else "What shall I do?")

    def request(self, text: str) -> None:
        if self.working:
            return
        continuing, self.question, self.working = self.question is not None, None, True
        self._linger.stop()
        self._feel(Mood.THINKING)
        self.box.shut()
        self.bubble.want(False)
        self.panel.begin(continuing)
        self.worker.do(text)

    def stop(self) -> None:
        self.worker.stop()
        self._drop_question()

    def hide(self) -> None:
        self.box.shut()
        self.stage.set_hidden(True)

    def configure(self, settings: Settings) -> None:
        self.settings = settings
        self.character.animate(settings.animations)
        self.worker.configure(settings)

    def notify(self, message: str) -> None:
        """Shown with or without subtitles, but never in place of a question."""
        if not self.question:
            self.bubble.say(message)
            self._linger.start(_LINGER_AFTER_FAULT_MS)

    def follow(self, event: Event) -> None:
        self.panel.follow(event)
        match event:
            case Heard(secret=False) | Thought():
                self._feel(Mood.THINKING)
            case Began():
                self._feel(Mood.ACTING)
            case Aimed(box):
                self._feel(Mood.ACTING)
                self.overlay.ring(box)
            case Acted():
                self.overlay.ring(None)
            case Marked():
                self._mark(event)
            case Ended(result):
                self._end(result)

    def heed(self, signal: events.Signal) -> None:
        if signal.kind == "listen":
            self.listen()
        elif signal.kind == "stop":
            self._drop_question()
        elif signal.box is None:
            self.stage.come_back()
        else:
            self.stage.step_aside(signal.box)

    def _end(self, result: Result) -> None:
        self.working, self.question = False, result.question
        self.overlay.ring(None)
        self._feel(_ENDINGS[result.status])
        self._linger.stop()
        if result.question:
            if result.question.choices:
                self._mark(Marked(result.question.choices, self.overlay.marked.grid))
            self.bubble.ask(result.question, _spelled(self.settings.hotkey))
            self.stage.set_hidden(False)
        else:
            self._reply(result.message)
            least = _LINGER_AFTER_FAULT_MS if result.status == "failed" else _LINGER_MS
            self._linger.start(least + _READING_MS_PER_LETTER * len(result.message))
        self.stage.come_back()

    def _reply(self, message: str) -> None:
        if self.settings.subtitles and message:
            self.panel.conclude("")
            self.bubble.say(message)
        else:
            self.bubble.want(False)
            self.panel.conclude(message)

    def _mark(self, marked: Marked) -> None:
        self.overlay.mark(marked)
        self.stage.leave_in_view(mark.box for mark in marked.marks)

    def _drop_question(self) -> None:
        self._mark(Marked())
        if self.question:
            self.follow(Ended(Result("stopped", "Stopped.")))

    def _toggle_box(self) -> None:
        if self.box.wanted:
            self.box.shut()
        else:
            self.listen()

    def _keep_history(self, history: list[str]) -> None:
        self.box.history = history

    def _rest_unless_read(self) -> None:
        if self.bubble.underMouse() or self.panel.underMouse():
            self._linger.start(_LINGER_MS)
        else:
            self._rest()

    def _rest(self) -> None:
        self._linger.stop()
        self.bubble.want(False)
        if not self.working:
            self.panel.want(False)
            self._feel(Mood.IDLE)

    def _feel(self, mood: Mood) -> None:
        self._mood = mood
        self._show_mood()

    def _show_mood(self) -> None:
        self.character.feel(Mood.LISTENING if self.box.wanted else self._mood)


def _spelled(hotkey: str) -> str:
    return hotkey.title()
