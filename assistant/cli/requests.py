"""`deskhand do` and `deskhand plan`."""

import sys
from collections.abc import Iterable
from dataclasses import asdict

from assistant.cli.session import interruptible, say, say_json, session
from assistant.core.errors import DeskhandError
from assistant.core.events import Event, Mark, Marked, Result

_EXIT_CODES = {"done": 0, "failed": 1, "needs_answer": 3, "stopped": 130}


def _requests(text: str) -> Iterable[str]:
    return (line.strip() for line in sys.stdin) if text == "-" else [text]


def do(text: str, yes: bool, as_json: bool) -> int:
    """With several requests, the exit code is that of the last one that did not end as done."""
    marks: list[Mark] = []

    def note(event: Event) -> None:
        if isinstance(event, Marked):
            marks[:] = event.marks

    code = 0
    with session(note) as assistant:
        for request in _requests(text):
            with interruptible(assistant):
                result = assistant.do(request, yes=yes)
            while result.question and text != "-" and sys.stdin.isatty():
                say(_told(result, marks), error=True)
                answer = sys.stdin.readline().strip() or "no"
                with interruptible(assistant):
                    result = assistant.do(answer, yes=yes)
            if as_json:
                say_json(asdict(result) | {"seconds": round(result.seconds, 3), "marks": [asdict(m) for m in marks]})
            else:
                say(_told(result, marks), error=result.status == "failed")
            code = _EXIT_CODES[result.status] or (code if code != _EXIT_CODES["needs_answer"] else 0)
            if result.status == "stopped":
                break
    return code


def _told(result: Result, marks: list[Mark]) -> str:
    return "\n".join([result.message, *(f"{mark.number:3}  {mark.label}" for mark in marks if mark.label)])


def plan(text: str, as_json: bool) -> int:
    code = 0
    with session() as assistant:
        for request in _requests(text):
            try:
                steps, message = assistant.plan(request), ""
            except DeskhandError as fault:
                steps, message, code = [], str(fault), 1
            if as_json:
                say_json({"steps": [asdict(step) for step in steps]} | ({"message": message} if message else {}))
            else:
                say(message or "\n".join(step.sentence for step in steps) or "Nothing to do.", error=bool(message))
    return code
