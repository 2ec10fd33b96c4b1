"""Worked examples for the prompt. A small model copies what it has just seen, so it is shown the closest ones."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from assistant.inference.embedder import Embedder


class Example(NamedTuple):
    request: str
    plan: str
    screen: str = ""
    always: bool = False


@cache
def all_examples() -> list[Example]:
    entries = tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))
    return [Example(**entry) for entry in entries["examples"]]


def closest(request: str, embedder: Embedder, count: int) -> list[Example]:
    """The closest comes last, next to the request."""
    pool = [example for example in all_examples() if not example.always]
    vectors = embedder.embed([request, *(example.request for example in pool)])
    return [pool[index] for index in np.argsort(vectors[1:] @ vectors[0], kind="stable")[-count:]]
