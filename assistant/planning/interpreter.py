"""A request's steps: from the grammar if it can, else from the model."""

from collections.abc import Callable

from assistant.core.errors import DeskhandError
from assistant.core.screen import Screen
from assistant.core.steps import Step
from assistant.language.answers import yes_or_no
from assistant.language.parser import parse
from assistant.planning.planner import ModelPlanner

_HELP = (
    'Name what to do and to what: "click Save", "type Leith into Town", "press control s", "set Size to Large", '
    '"scroll down", "open the calculator", "show numbers". Join them with "and" or "then".'
)


class Interpreter:
    def __init__(self, planner: ModelPlanner, on_screen: Callable[[str], bool]) -> None:
        self._planner = planner
        self._on_screen = on_screen

    def direct(self, request: str) -> list[Step] | None:
        if request.lower().strip(" ?!.") in ("help", "what can i say", "what can you do"):
            raise DeskhandError(_HELP)
        if yes_or_no(request) is False:
            return []
        if yes_or_no(request) or request.strip().isdigit():
            raise DeskhandError('No question is open. To press a button with that label, say "click" and the label.')
        return parse(request, self._on_screen)

    def by_model(self, request: str, screen: Screen | None) -> list[Step]:
        if steps := self._planner.plan(request, screen):
            return steps
        raise DeskhandError('Deskhand found nothing to do for that. Name the control, as in: click "Save".')
