"""The status panel: the request, what Deskhand sees, and how each step stands."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton

from assistant.core.events import Acted, Aimed, Began, Ended, Event, Heard, Planned, Result, Saw, StepReport, Thought
from assistant.ui.floating import CONTENT_WIDTH, Card
from assistant.ui.step_row import Standing, StepRow
from assistant.ui.text import Scroller, Text

_NO_WORDS_YET = "Getting ready…"
_OUTCOMES = {None: Standing.WAITING, True: Standing.DONE, False: Standing.UNVERIFIED}
_CUT_SHORT = {
    "needs_answer": Standing.ASKING,
    "stopped": Standing.STOPPED,
    "failed": Standing.FAILED,
    "done": Standing.FAILED,
}


class Panel(Card):
    def __init__(self) -> None:
        super().__init__("deskhand-panel", "Deskhand status")
        self.rows: list[StepRow] = []
        self._current: StepRow | None = None
        self.request = Text(CONTENT_WIDTH - 84, most_lines=3, bold=True)
        self.sight = Text(CONTENT_WIDTH, most_lines=2, size=0.88, quiet=True)
        self.remark = Text(CONTENT_WIDTH, most_lines=6, size=0.92)
        self.stop_button = _button("■ Stop", "stop", "Stop")
        self.close_button = _button("✕", "close", "Close")
        self.progress = QProgressBar(maximum=1000, textVisible=False)
        self.progress.setAccessibleName("Download")
        self._steps = Scroller(tallest=220)
        heading = QHBoxLayout()
        heading.setSpacing(0)
        heading.addWidget(self.request)
        heading.addStretch()
        heading.addWidget(self.stop_button, alignment=Qt.AlignmentFlag.AlignTop)
        heading.addWidget(self.close_button, alignment=Qt.AlignmentFlag.AlignTop)
        self.column.addLayout(heading)
        for part in (self.sight, self._steps, self.remark, self.progress):
            self.column.addWidget(part)
        self.progress.hide()

    def begin(self, continuing: bool) -> None:
        """Work has been asked for. Its words show only once the agent has masked them."""
        if not continuing:
            self._reset(_NO_WORDS_YET)
        self._offer_stop(True)
        self.remark.say("")
        self.wanted = True
        self._refresh()

    def follow(self, event: Event) -> None:
        match event:
            case Heard(request, secret=True):
                self.request.say(request)
            case Heard(request):
                self._reset(request)
            case Saw(summary):
                self.sight.say(f"Sees {summary}")
            case Thought(text, progress):
                self.remark.say(text if progress is None else f"{text}  {progress:.0%}")
                self.progress.setVisible(progress is not None)
                self.progress.setValue(round(1000 * (progress or 0)))
            case Planned(steps):
                self._clear_remark()
                self._plan(steps)
            case Began(index) if index < len(self.rows):
                self._current = self.rows[index]
                self._current.stand(Standing.RUNNING)
            case Aimed(_, thumbnail) if self._current:
                self._current.illustrate(thumbnail)
            case Acted(index, step) if index < len(self.rows):
                self._clear_remark()
                self.rows[index].reword(step.sentence)
                self.rows[index].stand(_OUTCOMES[bool(step.verified)])
            case Ended(result):
                self._end(result)
        self._refresh()

    def conclude(self, message: str) -> None:
        """Show how the request ended, or go if there is nothing at all to show."""
        if self.request.words == _NO_WORDS_YET:
            self.request.say("Deskhand")
            self.wanted = bool(message)
        self.remark.say(message)
        self._refresh()

    def _reset(self, request: str) -> None:
        self.request.say(request)
        self.sight.say("")
        self._clear_remark()
        self._plan(())

    def _clear_remark(self) -> None:
        self.remark.say("")
        self.progress.hide()

    def _plan(self, steps: tuple[StepReport, ...]) -> None:
        """Rows that the new plan shares with the old keep their thumbnails."""
        kept = 0
        while kept < min(len(steps), len(self.rows)) and self.rows[kept].sentence.words == steps[kept].sentence:
            kept += 1
        for row in self.rows[kept:]:
            self._steps.column.removeWidget(row)
            row.hide()
            row.deleteLater()
        del self.rows[kept:]
        for step in steps[kept:]:
            row = StepRow(step.sentence)
            self._steps.column.addWidget(row)
            row.show()
            self.rows.append(row)
        for row, step in zip(self.rows, steps, strict=True):
            row.stand(_OUTCOMES[step.verified])
        if self._current not in self.rows:
            self._current = None

    def _end(self, result: Result) -> None:
        self._clear_remark()
        self._offer_stop(result.question is not None)
        for row in self.rows:
            if row.standing == Standing.RUNNING:
                row.stand(_CUT_SHORT[result.status])
            elif row.standing == Standing.ASKING and not result.question:
                row.stand(Standing.STOPPED)

    def _offer_stop(self, offered: bool) -> None:
        self.stop_button.setVisible(offered)
        self.close_button.setVisible(not offered)

    def _refresh(self) -> None:
        self.sight.setVisible(bool(self.sight.words))
        self.remark.setVisible(bool(self.remark.words))
        self._steps.setVisible(bool(self.rows))
        self._steps.fit()
        if self._current:
            self._steps.ensureWidgetVisible(self._current, 0, 30)
        self.changed.emit()


def _button(label: str, style: str, name: str) -> QPushButton:
    button = QPushButton(label)
    button.setObjectName(style)
    button.setAccessibleName(name)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button
