"""Worked examples: what people say, and the steps that they mean."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Example(NamedTuple):
    request: str
    plan: str
    screen: str = ""
    slot: str = ""
    """The words of the request that the plan copies."""

    @property
    def frame(self) -> str:
        """The request without those words."""
        return " ".join(self.request.replace(self.slot, "").split())


@cache
def all_examples() -> list[Example]:
    examples = []
    for entry in tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))["examples"]:
        slot = "".join(re.findall(r"\[(.*)\]", entry["request"]))
        examples.append(Example(re.sub(r"[\[\]]", "", entry["request"]), entry["plan"], entry.get("screen", ""), slot))
    return examples
