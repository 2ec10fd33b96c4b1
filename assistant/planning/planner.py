"""Asks the small model for a plan when the command grammar cannot read a request."""

from assistant.core.errors import DeskhandError
from assistant.core.screen import Screen
from assistant.core.steps import Step
from assistant.core.waiting import Halt
from assistant.inference.embedder import Embedder
from assistant.inference.llm import LanguageModel, Turn
from assistant.inference.store import ModelStore
from assistant.language.parser import parse
from assistant.planning.examples import Example, all_examples, closest
from assistant.planning.grammar import MOST_STEPS, NOTHING, grammar_for
from assistant.planning.view import described, shortlist

_LONGEST_REQUEST = 400
_EXAMPLES_PICKED = 5
_INSTRUCTIONS = (
    "You operate a computer for the user. Answer each request with the fewest steps that carry it out, one a line. "
    f"If it asks for no action, answer: {NOTHING}"
)


class ModelPlanner:
    def __init__(self, store: ModelStore, halt: Halt, embedder: Embedder | None = None) -> None:
        """Pass an `embedder` that is in use already to spare a process."""
        self._model = LanguageModel(store, halt)
        self._embedder = embedder or Embedder(store, halt)

    def plan(self, request: str, screen: Screen | None) -> list[Step]:
        """Empty when the model sees nothing to do. Any other plan is a guess, for the user to approve."""
        request = " ".join("".join(c if c.isprintable() else " " for c in request).split())
        if len(request) > _LONGEST_REQUEST:
            raise DeskhandError(
                f"That is not a direct command, and is too long for the model (over {_LONGEST_REQUEST} characters). "
                "Ask for one thing at a time."
            )
        if not any(character.isalnum() for character in request):
            return []
        controls = shortlist(request, screen, self._embedder) if screen else None
        picked = closest(request, self._embedder, _EXAMPLES_PICKED)
        turns = _conversation(picked, Example(request, "", described(controls or ())))
        # A token is at least a byte, so this cuts no plan short.
        most_tokens = min(MOST_STEPS * (len(request.encode()) + 80), 1000)
        reply = self._model.reply(turns, grammar_for(request, controls, _stock_sentences(picked)), most_tokens)
        if reply == NOTHING:
            return []
        return [step for line in dict.fromkeys(reply.splitlines()) for step in parse(line) or ()]

    def close(self) -> None:
        self._model.close()
        self._embedder.close()


def _conversation(picked: list[Example], asked: Example) -> list[Turn]:
    """What never changes comes first, where the model has read it already."""
    turns = [Turn("system", _INSTRUCTIONS)]
    for example in [*(example for example in all_examples() if example.always), *picked]:
        turns += [_question(example), Turn("assistant", example.plan)]
    return [*turns, _question(asked)]


def _question(example: Example) -> Turn:
    return Turn("user", (f"Screen: {example.screen}\n" if example.screen else "") + f"Request: {example.request}")


def _stock_sentences(picked: list[Example]) -> list[str]:
    """Shortcuts and other fixed steps are allowed only where a like request used them, so none is invented."""
    lines = [line for example in picked for line in example.plan.splitlines() if _is_stock(line, example)]
    return [*lines, "press enter"]


def _is_stock(line: str, example: Example) -> bool:
    if line.startswith('open "'):  # An application's everyday name, which the request only implied.
        return line.split('"')[1] not in example.request
    return '"' not in line and line != NOTHING
