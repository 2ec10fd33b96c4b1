"""Plans a request that the command grammar cannot read: code narrows the choice, the model picks and fills in."""

import re

from assistant.core.errors import DeskhandError
from assistant.core.screen import Screen
from assistant.core.steps import Step
from assistant.core.waiting import Halt
from assistant.inference.embedder import Embedder
from assistant.inference.llm import LanguageModel
from assistant.inference.store import ModelStore
from assistant.language.parser import parse
from assistant.planning.grammar import SPAN, grammar_for
from assistant.planning.options import NOTHING, Option, options_for
from assistant.planning.prompt import conversation
from assistant.planning.view import Control, controls_for

_LONGEST_REQUEST = 400
_MOST_CLAUSES = 4
_JOINT = re.compile(r",? (?:and then|then|and) (?=\S+ \S)|[.;] (?=\S+ \S)", re.IGNORECASE)
_CLEAR_CLAUSE = 0.5


class ModelPlanner:
    def __init__(self, store: ModelStore, halt: Halt, embedder: Embedder | None = None) -> None:
        """Pass an `embedder` that is in use already to spare a process."""
        self._model = LanguageModel(store, halt)
        self._embedder = embedder or Embedder(store, halt)

    def plan(self, request: str, screen: Screen | None) -> list[Step]:
        """Empty when there seems nothing to do. Any other plan is a guess, for the user to approve."""
        request = " ".join("".join(c if c.isprintable() else " " for c in request).split())
        if len(request) > _LONGEST_REQUEST:
            raise DeskhandError(
                f"That is not a direct command, and is too long for the model (over {_LONGEST_REQUEST} characters). "
                "Ask for one thing at a time."
            )
        controls = controls_for(request, screen) if screen else []
        plans = [self._written(clause, controls) for clause in self._clauses(request, controls)]
        return [step for plan in plans if plan != NOTHING for line in plan.split("\n") for step in parse(line) or ()]

    def close(self) -> None:
        self._model.close()
        self._embedder.close()

    def _clauses(self, request: str, controls: list[Control]) -> list[str]:
        """An "and" parts the request only outside quotes, and where what follows is clearly a request of its own."""
        later: list[str] = []
        for joint in reversed(list(_JOINT.finditer(request))):
            head, tail = request[: joint.start()], request[joint.end() :]
            if len(later) + 1 < _MOST_CLAUSES and sum(map(head.count, '"“”')) % 2 == 0:
                best = self._options(tail, controls)[:1]
                if best and best[0].score >= _CLEAR_CLAUSE and best[0].form != NOTHING:
                    request, later = head, [tail, *later]
        return [request, *later]

    def _options(self, clause: str, controls: list[Control]) -> list[Option]:
        return options_for(clause, controls, self._embedder) if any(map(str.isalnum, clause)) else []

    def _written(self, clause: str, controls: list[Control]) -> str:
        if not (options := self._options(clause, controls)):
            return NOTHING
        forms = [option.form for option in options]
        if len(forms) == 1 and SPAN not in forms[0]:
            return forms[0]
        # A token is at least a byte, so this cuts no plan short.
        most_tokens = len(clause.encode()) + max(len(form.encode()) for form in forms)
        return self._model.reply(conversation(clause, options, self._embedder), grammar_for(clause, forms), most_tokens)
