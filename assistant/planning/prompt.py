"""What the model reads: instructions, a few examples of the options before it, the labels in question, the request."""

from collections.abc import Sequence

from assistant.inference.embedder import Embedder
from assistant.inference.llm import Turn
from assistant.planning.examples import Example, all_examples
from assistant.planning.options import Option
from assistant.planning.view import described

_INSTRUCTIONS = "You operate a computer for the user. Answer each request with the step that carries it out."
_EXAMPLES_SHOWN = 6


def conversation(request: str, options: Sequence[Option], embedder: Embedder) -> list[Turn]:
    # The instructions never change and come first, where the model has read them already.
    turns = [Turn("system", _INSTRUCTIONS)]
    for example in _examples_for(request, options, embedder):
        turns += [_question(example.request, example.screen), Turn("assistant", example.plan)]
    controls = dict.fromkeys(option.control for option in options if option.control)
    return [*turns, _question(request, described(controls))]


def _question(request: str, screen: str) -> Turn:
    return Turn("user", (f"Screen: {screen}\n" if screen else "") + f"Request: {request}")


def _examples_for(request: str, options: Sequence[Option], embedder: Embedder) -> list[Example]:
    """Each option gets its share. A small model copies what it saw last, so the best option's example ends the list."""
    examples = all_examples()
    likeness = dict(zip(examples, embedder.likeness(request, [example.frame for example in examples]), strict=True))
    closest = sorted(examples, key=lambda example: -likeness[example])
    queues = [
        [e for e in [option.example, *closest] if e and _shape(e.plan) == _shape(option.form)] for option in options
    ]
    in_turn = [queue[rank] for rank in range(_EXAMPLES_SHOWN) for queue in queues if rank < len(queue)]
    return list(dict.fromkeys(in_turn))[:_EXAMPLES_SHOWN][::-1]


def _shape(plan: str) -> list[str]:
    """Its words outside quotes, and which way it sets a switch."""
    parts = plan.replace('""', "").split('"')
    return [*parts[::2], *(part for part in parts[1::2] if part in ("on", "off"))]
