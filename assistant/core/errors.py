"""The ways in which a request ends early."""

from assistant.core.events import Question


class DeskhandError(Exception):
    """Its message is for the user: what was sought, what was there, and what to do."""


class NotResponding(DeskhandError):
    def __init__(self, message: str = "The application is not responding. Wait for it, then try again.") -> None:
        super().__init__(message)


class Stopped(Exception):
    """The user stopped the request."""


class NeedsAnswer(Exception):
    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question
