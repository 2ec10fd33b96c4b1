"""The plans that the model may write for one request, as GBNF."""

import re
from collections.abc import Iterable, Sequence

from assistant.core.screen import TOGGLES
from assistant.inference.llm import gbnf_literal
from assistant.planning.view import Control, quoted

NOTHING = "nothing"
MOST_STEPS = 4
_PIECE = re.compile(r"\w+(?:[-'’.@/:+]+\w+)*|[^\w\s\"“”]")
_FILE_NAME = re.compile(r"[\w~/][\w~/.-]*\.[^\W\d]\w{0,4}\b")
_CHOOSERS = {"dropdown", "slider"}


def grammar_for(request: str, controls: Sequence[Control] | None, stock: Iterable[str]) -> str:
    """Targets come from `controls`, and all other quoted text from the request. With no screen, targets do too.

    `stock` holds whole sentences that are allowed as they stand.
    """
    steps = [gbnf_literal(sentence) for sentence in dict.fromkeys(stock)]
    rules = _span_rules(request)
    if rules:
        files = _FILE_NAME.findall(request)
        steps += ['("type " | "open " | "switch to ") span']
        steps += [f'("save as " | "open the file ") {_any_of(files) if files else "span"}']
    if controls is None and rules:
        steps += ['"click " span', '"type " span " into " span', f'"set " span " to " {_any_of(["on", "off"])}']
    steps += _steps_on(controls or (), has_spans=bool(rules))
    plan = f'step ("\\n" step){{0,{MOST_STEPS - 1}}}'
    if not steps:
        return f'root ::= "{NOTHING}"\n'
    return "\n".join([f'root ::= "{NOTHING}" | {plan}', f"step ::= {' | '.join(steps)}", *rules, ""])


def _steps_on(controls: Sequence[Control], *, has_spans: bool) -> list[str]:
    steps = []
    for role, label in controls:
        target = gbnf_literal(quoted(label))
        if role in TOGGLES - {"radio button"}:
            steps.append(f'"set " {target} " to " {_any_of(["on", "off"])}')
        elif role != "field":
            steps.append(f'("click " | "double-click " | "right-click ") {target}')
        if has_spans and role in ("field", "text"):  # Without a tree, a field is known only by the text beside it.
            steps.append(f'"type " span " into " {target}')
        if has_spans and role in _CHOOSERS:
            steps.append(f'"set " {target} " to " span')
    return steps


def _span_rules(request: str) -> list[str]:
    """`span` is any run of the request's words, in quotes. Each word leads on to the next, so the size is linear."""
    pieces = list(_PIECE.finditer(request))
    rules = []
    for index, piece in enumerate(pieces):
        rule = f"from{index} ::= {gbnf_literal(piece[0])}"
        if index + 1 < len(pieces) and not (between := request[piece.end() : pieces[index + 1].start()]).strip():
            rule += f" ({gbnf_literal(between)} from{index + 1})?"
        rules.append(rule)
    starts = " | ".join(f"from{index}" for index in range(len(pieces)))
    return [f'span ::= "\\"" ({starts}) "\\""', *rules] if pieces else []


def _any_of(texts: Iterable[str]) -> str:
    return "(" + " | ".join(gbnf_literal(quoted(text)) for text in texts) + ")"
