"""How well words fit by what they mean, for when spelling finds nothing."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from assistant.core.screen import Element
from assistant.grounding import labels
from assistant.inference.embedder import Embedder

CEILING = 0.8
_SPELLING_SHARE = 0.25
_LONGEST = 120


def names(element: Element) -> list[tuple[str, float]]:
    """All that an element may be called, each with how far it is to be trusted."""
    found = [(element.name, 1.0), *((hint, 0.98) for hint in element.hints)]
    if element.value and element.role != "terminal" and len(element.value) < _LONGEST:
        found.append((element.value, 0.98 if element.role in ("cell", "dropdown") else 0.88))
    # A look at the picture counts for less where the application has given a name.
    trust = 0.8 if element.name and element.source == "tree" else 0.95
    found += [(name, trust * (0.55 + 0.45 * chance**0.5)) for name, chance in element.looks_like]
    return [(name, weight) for name, weight in found if name]


def closeness(said: str, elements: Sequence[Element], embedder: Embedder) -> list[float]:
    """For each element, from 0 to CEILING."""
    spoken = labels.words(said)
    shown = sorted({name for element in elements for name, _ in names(element)})
    if not shown:
        return [0.0] * len(elements)
    vectors = embedder.embed([said.lower(), *(name[:_LONGEST].lower() for name in shown)])
    scores = {}
    for name, cosine in zip(shown, (vectors[1:] @ vectors[0]).tolist(), strict=True):
        written = labels.words(name)
        spelling = fuzz.token_set_ratio(" ".join(spoken), " ".join(written)) / 100
        blend = (1 - _SPELLING_SHARE) * max(0.0, cosine) + _SPELLING_SHARE * spelling
        scores[name] = CEILING * blend * (0.5 if labels.opposed(spoken, written) else 1)
    return [max((scores[name] * weight for name, weight in names(e)), default=0.0) for e in elements]
