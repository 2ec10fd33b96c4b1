"""Reads the model-labelled cases: one text file for each scene.

A line `[left top right bottom]` gives the right answer for the `kind: description` lines below it, in the window's
pixels. Boxes that are equally right are joined by commas. Under `[none]` there is no right answer.
"""

from pathlib import Path
from typing import NamedTuple

from assistant.core.geometry import Box

FOLDER = Path(__file__).parent / "cases"
SETS = ("tuning", "held-out")


class Case(NamedTuple):
    scene: str
    kind: str
    description: str
    answers: tuple[Box, ...]


def _boxes(text):
    return () if text == "none" else tuple(Box.between(*map(int, box.split())) for box in text.split(","))


def _read(path):
    answers = ()
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            answers = _boxes(line.strip("[]"))
        elif line:
            yield Case(path.stem, *line.split(": ", 1), answers)


def cases_by_scene(set_name):
    return {path.stem: list(_read(path)) for path in sorted((FOLDER / set_name).glob("*.txt"))}
