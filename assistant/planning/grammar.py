"""The plans that the model may write for one request, as GBNF."""

import re
from collections.abc import Iterable

from assistant.inference.llm import gbnf_literal

SPAN = "\0"
"""In a form, the place for any run of the request's own words. No label or request can hold this character."""
_PIECE = re.compile(r"\w+(?:[-'’.@/:+]+\w+)*|[^\w\s\"“”]")


def grammar_for(request: str, forms: Iterable[str]) -> str:
    """Admits exactly these forms. The request must hold a word."""
    choices = (" span ".join(gbnf_literal(part) for part in form.split(SPAN)) for form in forms)
    return "\n".join([f"root ::= {' | '.join(choices)}", *_span_rules(request), ""])


def _span_rules(request: str) -> list[str]:
    """Each word leads on to the next, so the size is linear. A span never holds a quotation mark."""
    pieces = list(_PIECE.finditer(request))
    rules = ["span ::= " + " | ".join(f"from{index}" for index in range(len(pieces)))]
    for index, piece in enumerate(pieces):
        rule = f"from{index} ::= {gbnf_literal(piece[0])}"
        if index + 1 < len(pieces) and not (between := request[piece.end() : pieces[index + 1].start()]).strip():
            rule += f" ({gbnf_literal(between)} from{index + 1})?"
        rules.append(rule)
    return rules
