"""`Assistant` wires the parts together. Every face goes through it."""

import contextlib
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self

from assistant.agent import Agent
from assistant.core import recall
from assistant.core.errors import DeskhandError, NeedsAnswer, Stopped
from assistant.core.events import Ended, Event, Result, Signal, Status, StepReport, Thought
from assistant.core.screen import Depth, Screen
from assistant.core.settings import Settings
from assistant.core.target import Target
from assistant.core.waiting import Halt
from assistant.desktop import control
from assistant.desktop.system import DISPLAY_LOST, Desktop, has_display
from assistant.execution.effects import Watcher
from assistant.execution.focus import Focus
from assistant.execution.guard import Guard
from assistant.execution.hands import Hands
from assistant.execution.locator import Locator
from assistant.execution.secrets import masked, may_be_secret
from assistant.grounding import labels
from assistant.grounding.confidence import Ranking
from assistant.grounding.finder import Finder
from assistant.inference.embedder import Embedder
from assistant.inference.icons import IconNamer
from assistant.inference.ocr import TextReader
from assistant.inference.store import ModelStore
from assistant.inference.vision import Vision
from assistant.language.parser import parse_claim, parse_target
from assistant.language.printer import report
from assistant.perception.history import History
from assistant.perception.images import read_image
from assistant.perception.observer import Observer
from assistant.perception.pixels import PixelReader
from assistant.planning.interpreter import Interpreter
from assistant.planning.planner import ModelPlanner


class Assistant:
    """For one thread, but `stop` may be called from any. The display and the models are opened on first use."""

    def __init__(
        self,
        settings: Settings | None = None,
        on_event: Callable[[Event], None] = lambda event: None,
        on_signal: Callable[[Signal], None] = lambda signal: None,
    ) -> None:
        self._emit = on_event
        self._on_signal = on_signal
        self._halt = halt = Halt()
        store = ModelStore(lambda text, share: on_event(Thought(text, share)), halt)
        self._embedder, self._vision, self._icons = Embedder(store, halt), Vision(store, halt), IconNamer(halt)
        self._planner = ModelPlanner(store, halt, self._embedder)
        self._interpreter = Interpreter(self._planner, self._on_screen)
        self._settings = settings or Settings.load()
        self._text = TextReader(self._settings.ocr_engine, self._settings.ocr_languages, halt)
        self._session: tuple[Agent, Hands] | None = None
        self._receiver = control.Receiver(self._receive) if has_display() else None
        self._image: tuple[object, Finder, Screen] | None = None
        self._dismissed = False

    @property
    def settings(self) -> Settings:
        return self._settings

    @settings.setter
    def settings(self, new: Settings) -> None:
        old, self._settings = self._settings, new
        if (old.ocr_engine, old.ocr_languages) != (new.ocr_engine, new.ocr_languages):
            self._text.close()
            self._text, self._image = TextReader(new.ocr_engine, new.ocr_languages, self._halt), None
            self._disconnect()

    def do(self, text: str, *, yes: bool = False) -> Result:
        """Carry out a request, or answer the open question. `yes` agrees to risky steps, and to nothing else."""
        start, question, agent = time.perf_counter(), None, None
        status: Status = "failed"
        try:
            with self._working(), control.turn(self._halt):
                agent, hands = self._connected()
                if self._dismissed:
                    self._dismissed = False
                    agent.forget()
                try:
                    with hands.desktop.pointer.yielding(hands.focus.is_on_own_window):
                        status, message = "done", agent.handle(text, yes)
                finally:
                    hands.focus.end()
        except NeedsAnswer as asked:
            status, message, question = "needs_answer", asked.question.text, asked.question
        except Stopped as stop:
            status, message = "stopped", f"{stop}."
        except DeskhandError as fault:
            message = str(fault)
        if agent and status in ("failed", "stopped"):
            message = agent.job.cut_short(message)
        try:
            if agent and agent.job.tasks and agent.job.storable:
                recall.remember(agent.job.request)
        except OSError as fault:
            message += f" It could not be added to the history ({fault.strerror}). Check the disk."
        result = Result(status, message, agent.job.reports if agent else (), time.perf_counter() - start, question)
        self._emit(Ended(result))
        return result

    def plan(self, text: str) -> list[StepReport]:
        """The steps for a request. Touches nothing, and needs no display."""
        with self._working():
            steps = self._interpreter.direct(text)
            finder = self._connected()[1].finder if has_display() else None
            if steps is None:
                screen = self._connected()[1].observer.look(Depth.TEXT) if finder else None
                steps = self._interpreter.by_model(text, screen)
            return [report(masked(step) if may_be_secret(step, n, finder) else step) for n, step in enumerate(steps)]

    def look(self, image: Path | None = None, depth: Depth = Depth.ICONS) -> Screen:
        with self._working():
            return self._read(image)[1] if image else self._connected()[1].observer.look(depth)

    def find(self, description: str, image: Path | None = None) -> Ranking:
        with self._working():
            finder, target = self._read(image)[0] if image else self._connected()[1].finder, parse_target(description)
            ranking = finder.find(target)
            return ranking if ranking.sure else finder.glimpse(target, ranking)

    def check(self, sentence: str) -> bool:
        with self._working():
            return self._connected()[1].finder.holds(parse_claim(sentence))

    def warm(self) -> None:
        """Take a first look, so that the next request starts sooner."""
        with contextlib.suppress(DeskhandError, Stopped), self._working():
            self._connected()[1].observer.look()

    def stop(self) -> None:
        """Stop this instance and every other on the display."""
        self.interrupt()
        if self._receiver:
            control.broadcast(Signal("stop"), skip=self._receiver.address)

    def interrupt(self) -> None:
        """Stop this instance alone, and drop its open question."""
        self._dismissed = True
        self._halt.throw()

    def history(self) -> list[str]:
        return recall.past_requests()

    def clear_history(self) -> None:
        recall.forget_all()

    def close(self) -> None:
        for part in (self._receiver, self._planner, self._embedder, self._vision, self._icons, self._text):
            if part:
                part.close()
        self._disconnect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextlib.contextmanager
    def _working(self) -> Iterator[None]:
        self._halt.reset()
        try:
            yield
        except DISPLAY_LOST as fault:
            self._disconnect()
            raise DeskhandError(
                "The connection to the display was lost. Check that the session is still open."
            ) from fault
        except OSError as fault:
            raise DeskhandError(
                f"The system refused something that Deskhand needs ({fault}). Check the disk."
            ) from fault
        finally:
            if self._session:
                self._session[1].observer.history.keep()

    def _connected(self) -> tuple[Agent, Hands]:
        if not self._session:
            halt, history, desktop = self._halt, History(), Desktop(self._halt)
            focus = Focus(desktop, halt)
            observer = Observer(desktop, PixelReader(self._text, self._icons), history, focus.clear)
            finder = Finder(
                lambda depth: observer.look(depth, window=focus.panel), history, self._embedder, self._vision
            )
            watcher = Watcher(desktop, observer, halt)
            locator = Locator(desktop, observer, finder, watcher, focus, halt)
            hands = Hands(
                desktop, observer, finder, watcher, focus, locator, Guard(observer, self._embedder), halt, self._emit
            )
            self._session = Agent(hands, self._interpreter, lambda: self._settings), hands
        return self._session

    def _disconnect(self) -> None:
        session, self._session = self._session, None
        if session:
            session[1].desktop.close()

    def _read(self, image: Path) -> tuple[Finder, Screen]:
        """An image is read once, however many descriptions are sought in it."""
        version = image, image.is_file() and image.stat().st_mtime_ns
        if not self._image or self._image[0] != version:
            history = History()
            screen = read_image(image, PixelReader(self._text, self._icons), history)
            self._image = version, Finder(lambda depth: screen, history, self._embedder, self._vision), screen
        return self._image[1:]

    def _on_screen(self, label: str) -> bool:
        if not label or not has_display():
            return False
        ranking = self._connected()[1].finder.find(Target(label), thorough=False)
        return bool(ranking.candidates) and ranking.best.label_fit >= labels.SAME_WORDS

    def _receive(self, signal: Signal) -> None:
        if signal.kind == "stop":
            self.interrupt()
        self._on_signal(signal)
