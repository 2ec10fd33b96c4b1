"""A quantized language model that answers under a grammar."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from assistant.core.waiting import Halt
from assistant.inference.store import ModelStore
from assistant.inference.worker import Worker


class Turn(NamedTuple):
    role: Literal["system", "user", "assistant"]
    text: str


def gbnf_literal(text: str) -> str:
    """Text as a GBNF string. Anything that goes into a grammar from outside must pass through here."""
    plain = text.replace("\0", "").encode(errors="replace").decode()
    return '"' + "".join(c if c.isascii() and (c.isalnum() or c == " ") else f"\\U{ord(c):08X}" for c in plain) + '"'


class LanguageModel:
    def __init__(self, store: ModelStore, halt: Halt) -> None:
        self._store = store
        self._halt = halt
        self._worker: Worker | None = None

    def reply(self, turns: Sequence[Turn], grammar: str, most_tokens: int) -> str:
        """The likeliest next turn that the grammar admits. Turns shared with the last call cost nothing again."""
        if self._worker is None:
            path = self._store.ensure("smollm2-360m") / "model.gguf"
            self._worker = Worker("The language model", "assistant.inference.llama:Chat", path)
        plain = [tuple(turn) for turn in turns]
        return str(self._worker.call("reply", plain, grammar, most_tokens, halt=self._halt))

    def close(self) -> None:
        if self._worker:
            self._worker.close()
