import queue
import threading

import pytest

from assistant.core.events import Ended, Result
from assistant.core.settings import Settings
from assistant.ui import theme
from assistant.ui.companion import Companion
from assistant.ui.worker import Worker


class ScriptedAgent:
    """Stands where the assistant does, and sends the events that a test gives it."""

    def __init__(self):
        self.requests, self.past = [], []
        self.script = queue.SimpleQueue()
        self.stopped = threading.Event()

    def hire(self, settings, on_event, on_signal):
        self.settings, self.on_event, self.on_signal = settings, on_event, on_signal
        return self

    def send(self, *events):
        for event in events:
            self.script.put(event)

    def do(self, text):
        self.requests.append(text)
        while not isinstance(event := self.script.get(), Ended):
            self.on_event(event)
        self.on_event(event)
        return event.result

    def stop(self):
        self.stopped.set()
        self.send(Ended(Result("stopped", "Stopped.")))

    def history(self):
        return list(self.past)

    def clear_history(self):
        self.past.clear()

    def warm(self):
        pass

    def close(self):
        pass


@pytest.fixture
def agent():
    return ScriptedAgent()


@pytest.fixture
def summon(qapp, qtbot, agent):
    """Makes a character on Qt's offscreen platform."""
    made = []
    if not qapp.styleSheet():
        theme.follow_desktop(qapp)

    def make(hire=agent.hire, **settings):
        worker = Worker(Settings(**settings), hire)
        made.append(companion := Companion(qapp, Settings(**settings), worker))
        companion.stage.arrange()
        worker.start()
        return companion

    yield make
    for companion in made:
        agent.stop()
        companion.worker.close()
        qapp.processEvents()
        stage = (companion.character, companion.box, companion.bubble, companion.panel)
        for part in (companion, companion.stage, *stage, *companion.overlay.sheets.values()):
            part.deleteLater()
    qtbot.wait(1)


@pytest.fixture
def companion(summon):
    return summon()
