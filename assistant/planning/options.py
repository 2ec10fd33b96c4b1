"""Narrows a request to the few plans worth considering. Left to choose among many, the small model picks at random."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.core.screen import TOGGLES
from assistant.inference.embedder import Embedder
from assistant.planning.examples import Example, all_examples
from assistant.planning.grammar import SPAN
from assistant.planning.view import Control, quoted

NOTHING = "nothing"
_MARGIN = 0.06
"""How far behind the best an option may score and still go to the model."""
_MOST_OPTIONS = 4
_LEAST_SCORE = 0.3
_LEAST_SCORE_TO_CLICK = 0.43
"""Any request is somewhat like some label, and a wrong click costs more than no plan."""
_LONGEST_OPENING = 6
_OPENING_HANDICAP = 0.2
"""A few opening words resemble a frame more easily than a whole request resembles an example."""
_FILE_BONUS = 0.35
_SAME_FIELD = 0.5
_FILE_NAME = re.compile(r"[\w~/][\w~/.-]*\.[^\W\d]\w{0,4}\b")
_REFUSAL = re.compile(r"\b(don['’]?t|do not|never|leave\b.*\balone)\b", re.IGNORECASE)


class Option(NamedTuple):
    score: float
    form: str
    """A plan, perhaps with a SPAN to fill."""
    control: Control | None = None
    example: Example | None = None


def options_for(request: str, controls: Sequence[Control], embedder: Embedder) -> list[Option]:
    """Best first, and empty when nothing resembles the request."""
    found = [*_from_controls(request, controls, embedder), *_from_examples(request, controls, embedder)]
    if _REFUSAL.search(request):  # Embeddings are deaf to "not".
        found = [option for option in found if option.form == NOTHING or option.form.endswith(' to "off"')]
    found.sort(key=lambda option: -option.score)
    bar = max([_LEAST_SCORE, *(option.score - _MARGIN for option in found)])
    kept: dict[str, Option] = {}
    for option in found:
        if option.score >= bar:
            kept.setdefault(option.form, option)
    return list(kept.values())[:_MOST_OPTIONS]


def _from_controls(request: str, controls: Sequence[Control], embedder: Embedder) -> Iterator[Option]:
    scores = embedder.likeness(request, [control.label for control in controls])
    for control, score in zip(controls, scores, strict=True):
        if score >= _LEAST_SCORE_TO_CLICK or control.role == "field":
            yield from (Option(score, form, control) for form in _forms_on(control))


def _forms_on(control: Control) -> list[str]:
    target = quoted(control.label)
    if control.role in TOGGLES - {"radio button"}:
        return [f'set {target} to "on"', f'set {target} to "off"']
    if control.role in ("dropdown", "slider"):
        return [f'set {target} to "{SPAN}"']
    if control.role == "field":
        return [f'type "{SPAN}" into {target}']
    return [f"{'double-click' if _FILE_NAME.fullmatch(control.label) else 'click'} {target}"]


def _from_examples(request: str, controls: Sequence[Control], embedder: Embedder) -> Iterator[Option]:
    examples = all_examples()
    files = _FILE_NAME.findall(request)
    words = request.split()
    frames = embedder.embed([example.frame for example in examples])
    whole, bare, *openings = embedder.embed(
        [request, _FILE_NAME.sub("", request), *(" ".join(words[:n]) for n in range(1, len(words))[:_LONGEST_OPENING])]
    )
    for example, frame in zip(examples, frames, strict=True):
        if _FILE_NAME.fullmatch(example.slot):
            score = float(frame @ bare) + _FILE_BONUS
            yield from (Option(score, example.plan.replace(example.slot, file), None, example) for file in files)
        elif example.slot:
            score = max([float(frame @ whole), *(float(frame @ opening) - _OPENING_HANDICAP for opening in openings)])
            option = Option(score, example.plan.replace(example.slot, SPAN), None, example)
            yield from _on_like_field(option, controls, embedder) if example.screen else [option]
        elif not example.screen:
            yield Option(float(frame @ whole), example.plan, None, example)


def _on_like_field(option: Option, controls: Sequence[Control], embedder: Embedder) -> Iterator[Option]:
    """An example that types into "Search" also serves a screen whose field is "Search the catalogue"."""
    if into := re.search(r' into ("(.+)")', option.form):
        fields = [control for control in controls if control.role == "field"]
        scores = embedder.likeness(into[2], [field.label for field in fields])
        for field, score in zip(fields, scores, strict=True):
            if score == max(scores) >= _SAME_FIELD:
                yield option._replace(form=option.form.replace(into[1], quoted(field.label)), control=field)
