"""Answers to a question."""

from assistant.language.words import pattern

_YES = pattern(r"(?:(?:yes|y|yeah|yep|ok|okay|sure|go ahead|go on|do it|confirm|approve|please)[,.!]*(?: |$))+")
_NO = pattern(r"(?:(?:no|n|nope|cancel|never mind|don['’]?t|do not|stop|leave it|none|neither|thanks)[,.!]*(?: |$))+")


def yes_or_no(text: str) -> bool | None:
    """None for anything that is not plainly one or the other."""
    words = text.strip()
    return True if _YES.fullmatch(words) and words.lower() != "please" else False if _NO.fullmatch(words) else None
