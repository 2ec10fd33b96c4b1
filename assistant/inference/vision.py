"""An optional model that looks at the pixels themselves: slow, and so the last resort."""

import re
from pathlib import Path

from assistant.core.errors import DeskhandError
from assistant.core.geometry import Pixels, Point
from assistant.core.waiting import Halt
from assistant.inference.store import ModelStore
from assistant.inference.worker import Worker

_SCALE = 1000
_POINT_OR_NONE = """
root ::= " "? ("(" number ", " number ")" | "none")
number ::= "0" | [1-9] [0-9]? [0-9]?
"""
_LONGEST_DESCRIPTION = 200


class Vision:
    def __init__(self, store: ModelStore, halt: Halt) -> None:
        self._store = store
        self._halt = halt
        self._worker: Worker | None = None

    @property
    def installed(self) -> bool:
        return bool(self._dropped_in() or self._fetched())

    def describe(self, image: Pixels) -> str:
        return self._ask(image, "What does this screenshot show, and what text is in it?", None, 80)

    def locate(self, image: Pixels, description: str) -> Point | None:
        """Where the model believes the thing is. Nothing checks that, so treat it as a guess."""
        # The image handler reads control tokens anywhere in its prompt, and they are all written in brackets.
        words = " ".join(re.sub(r"[<>\[\]\0\ud800-\udfff]", " ", description).split())[:_LONGEST_DESCRIPTION]
        question = (
            f"Where in this screenshot is: {words}? Answer with its centre as (x, y), each from 0 to {_SCALE} "
            "counted from the top left, or with none if it is not there."
        )
        if not (numbers := re.findall(r"\d+", self._ask(image, question, _POINT_OR_NONE, 16))):
            return None
        height, width = image.shape[:2]
        return Point(int(numbers[0]) * width // _SCALE, int(numbers[1]) * height // _SCALE)

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def _ask(self, image: Pixels, question: str, grammar: str | None, most_tokens: int) -> str:
        if self._worker is None:
            self._worker = Worker("The vision model", "assistant.inference.llama:Sight", *self._files())
        return str(self._worker.call("answer", image, question, grammar, most_tokens, halt=self._halt))

    def _files(self) -> tuple[Path, Path]:
        name = self._fetched()
        if pair := self._dropped_in() or (name and _pair_in(self._store.ensure(name))):
            return pair
        raise DeskhandError(
            f"No vision model is installed. Put a GGUF model and its mmproj file in {self._store.folder / 'vision'}."
        )

    def _dropped_in(self) -> tuple[Path, Path] | None:
        return _pair_in(self._store.folder / "vision")

    def _fetched(self) -> str | None:
        names = (name for name, model in self._store.models.items() if model.purpose == "vision")
        return next((name for name in names if self._store.state(name) != "absent"), None)


def _pair_in(folder: Path) -> tuple[Path, Path] | None:
    files = sorted(folder.glob("*.gguf"))
    projectors = [file for file in files if "mmproj" in file.name.lower()]
    models = [file for file in files if file not in projectors]
    return (models[0], projectors[0]) if models and projectors else None
