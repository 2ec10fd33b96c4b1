"""How well words fit by what they mean, for when spelling finds nothing."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from assistant.core.screen import Element
from assistant.grounding import labels
from assistant.inference.embedder import Embedder

CEILING = 0.8
_SPELLING_SHARE = 0.25
_RELATED = 0.4
_LONGEST = 120


def names(element: Element) -> list[tuple[str, float]]:
    """All that an element may be called, each with how far it is to be trusted."""
    found = [(element.name, 1.0), *((hint, 0.98) for hint in element.hints)]
    if element.value and element.role != "terminal" and len(element.value) < _LONGEST:
        found.append((element.value, 0.98 if element.role in ("cell", "dropdown") else 0.88))
    return [(name, weight) for name, weight in (*found, *_pictured(element)) if name]


def _pictured(element: Element) -> list[tuple[str, float]]:
    """A look at the picture counts for less where the application has given a name."""
    trust = 0.88 if element.source == "tree" and any(map(str.isalpha, element.name)) else 0.94
    return [(name, trust * (0.55 + 0.45 * chance**0.5)) for name, chance in element.looks_like]


def spelling(said: str, element: Element, is_word: labels.IsWord | None = None) -> float:
    pictured, misread = _pictured(element), element.source == "ocr"
    fits = ((labels.fit(said, name, is_word, misread=misread), name, trust) for name, trust in names(element))
    # An icon's names are already its synonyms; one more step would make a cross into a bin.
    return max(
        (fit * trust for fit, name, trust in fits if fit >= labels.SEGMENT or (name, trust) not in pictured),
        default=0.0,
    )


def closeness(said: str, elements: Sequence[Element], embedder: Embedder) -> list[float]:
    """For each element, from 0 to CEILING. The words may name a deed and its object: "delete the old backup"."""
    spoken = labels.words(said)
    deed, thing = labels.deed_and_thing(spoken)
    scores = _likeness(spoken, elements, embedder)
    if not thing or thing == spoken:
        return [CEILING * score for score in scores]
    things = _likeness(thing, elements, embedder)
    if not deed:
        return [CEILING * max(whole, (whole + 2 * part) / 3) for whole, part in zip(scores, things, strict=True)]
    # The control is named for the deed, and the object is what it stands beside.
    objects = [(e, score) for e, score in zip(elements, things, strict=True) if score > _RELATED and e.name]
    for n, element in enumerate(elements):
        if (does := spelling(deed, element)) >= labels.PARTIAL and len(labels.words(element.name)) <= 2:
            beside = max((score * _nearness(element, e) for e, score in objects if e is not element), default=0.0)
            scores[n] = max(scores[n], does * (0.62 + 0.2 * beside + 0.18 * scores[n]))
    return [CEILING * score for score in scores]


def _nearness(control: Element, text: Element) -> float:
    lines = control.box.gap(text.box) / max(control.box.h, text.box.h, 1)
    return 1 / (1 + lines / (20 if control.box.level_with(text.box) else 6))


def _likeness(spoken: labels.Words, elements: Sequence[Element], embedder: Embedder) -> list[float]:
    shown = sorted({name for element in elements for name, _ in names(element)})
    cosines = embedder.likeness(" ".join(spoken), [name[:_LONGEST].lower() for name in shown])
    scores = {}
    for name, cosine in zip(shown, cosines, strict=True):
        written = labels.words(name)
        letters = fuzz.token_set_ratio(" ".join(spoken), " ".join(written)) / 100
        blend = (1 - _SPELLING_SHARE) * max(0.0, cosine) + _SPELLING_SHARE * letters
        scores[name] = blend * (0.5 if labels.opposed(spoken, written) else 1)
    return [max((scores[name] * weight**2 for name, weight in names(e)), default=0.0) for e in elements]
