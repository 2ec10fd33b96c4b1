import pytest

from assistant.core.geometry import Box
from assistant.core.screen import Element, Screen
from assistant.core.waiting import Halt
from assistant.grounding.ranking import Ranker
from assistant.grounding.timeline import Timeline
from assistant.grounding.truth import holds
from assistant.inference.embedder import Embedder
from assistant.inference.store import ModelStore
from assistant.language.parser import parse_claim, parse_target
from assistant.perception.fusion import tidied
from assistant.perception.history import History


class Sketches:
    """Screens drawn as text: a line a row, and cells such as `role:Name:state#id` between bars."""

    def __init__(self, embedder):
        self.history, self._embedder = History(), embedder

    def show(self, *lines):
        elements = []
        for row, line in enumerate(lines):
            for column, cell in enumerate(line.split("|")):
                spec, _, key = cell.strip().partition("#")
                if spec:
                    role, name, *states = spec.split(":")
                    box = Box(20 + 130 * column, 20 + 40 * row, 110, 26)
                    elements.append(Element(key or name, role, name, box, frozenset(states)))
        self.history.see(Screen(tuple(tidied(elements)), Box(0, 0, 560, 40 * len(lines) + 30)))
        self.history.keep()

    def find(self, description):
        """The id of the element, if Deskhand is sure of it."""
        ranking = Ranker(Timeline(self.history), self._embedder).rank(parse_target(description))
        return ranking.best.element.id if ranking.sure else None

    def true(self, sentence):
        return holds(parse_claim(sentence), Ranker(Timeline(self.history)))


@pytest.fixture(scope="package")
def embedder():
    model = Embedder(ModelStore(None, Halt()), Halt())
    yield model
    model.close()


@pytest.fixture
def sketches(embedder):
    return Sketches(embedder)
