"""The meaning of short texts, as vectors whose dot product is their likeness."""

import json
from collections import OrderedDict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from assistant.core.waiting import Halt
from assistant.inference.store import ModelStore
from assistant.inference.worker import Worker

Vectors = NDArray[np.float32]
DIMENSIONS = 384
_TEXTS_KEPT = 4096
_CHARACTERS_READ = 400


class Embedder:
    def __init__(self, store: ModelStore, halt: Halt) -> None:
        self._store = store
        self._halt = halt
        self._worker: Worker | None = None
        self._known: OrderedDict[str, Vectors] = OrderedDict()

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row of unit length for each text."""
        texts = [text[:_CHARACTERS_READ] for text in texts]
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            self._known.update(zip(new, self._started().call("embed", new, halt=self._halt), strict=True))
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        for row, text in enumerate(texts):
            vectors[row] = self._known[text]
            self._known.move_to_end(text)
        while len(self._known) > _TEXTS_KEPT:
            self._known.popitem(last=False)
        return vectors

    def likeness(self, text: str, others: Sequence[str]) -> list[float]:
        """The cosine between the text and each of the others."""
        vectors = self.embed([text, *others])
        return [float(score) for score in vectors[1:] @ vectors[0]]

    def is_word(self, word: str) -> bool:
        """Whether the model knows it whole, which makes its vocabulary a dictionary of common words."""
        return word in self._vocabulary

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        tokenizer = json.loads((self._store.ensure("minilm") / "tokenizer.json").read_text(encoding="utf-8"))
        return frozenset(tokenizer["model"]["vocab"])

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def _started(self) -> Worker:
        if self._worker is None:
            folder = self._store.ensure("minilm")
            self._worker = Worker("The meaning model", "assistant.inference.minilm:MiniLM", folder)
        return self._worker
