"""Whether a sentence is true of the screen and its history. Rules only; nothing here is learnt."""

from dataclasses import replace

from assistant.core.screen import CONTROLS, VALUED, Element
from assistant.core.target import Claim, Target
from assistant.grounding import labels, places, qualities
from assistant.grounding.ranking import Ranker


def holds(claim: Claim, ranker: Ranker) -> bool:
    """A claim is true if some element that its subject fits has the quality; a negated one, if none has."""
    moments = len(ranker.timeline.moments)
    if claim.quality.happening == "disappeared":
        before = replace(ranker, moment=-2).matches(claim.subject) if moments > 1 else []
        return any(_just(ranker, claim.quality, e) for e in before) != claim.negated
    if claim.past and moments < 2:
        return False
    # "Was" is about the time before the last change.
    ranker = replace(ranker, moment=-2) if claim.past else ranker
    if not claim.negated:
        return _witnessed(claim, ranker)
    # What is not there is not unticked, either.
    about_presence = claim.text is None and claim.quality in (Target(), Target(happening="appeared"))
    return not _witnessed(claim, ranker) and (about_presence or bool(subjects(claim, ranker)))


def subjects(claim: Claim, ranker: Ranker) -> list[Element]:
    wanted = VALUED if claim.text is not None else CONTROLS if claim.quality != Target() else ()
    found = ranker.matches(claim.subject, wanted)
    whole = claim.text is not None and claim.subject.label.lower() in ("page", "screen", "window", "title")
    return found or [e for e in ranker.screen.elements if whole and not e.ancestors]


def _witnessed(claim: Claim, ranker: Ranker) -> bool:
    found = subjects(claim, ranker)
    quality = claim.quality
    if claim.text is not None and claim.subject.label.lower() == "title" and found and not found[0].ancestors:
        return _reads(claim, found[0].name)
    for relation in quality.relations:
        fits = ranker.fits(relation, found)
        any_distance = relation.kind != "next to"
        found = [e for e in found if fits[e.id].degree and (any_distance or _adjacent(e, fits[e.id], ranker))]
    return any(
        all(qualities.has_state(state, e) for state in quality.states)
        and (not quality.colour or qualities.colour_fit(quality.colour, e, ranker.screen.frame))
        and (not quality.place or places.place(quality.place, e.box, ranker.surface(e)).degree)
        and (not quality.happening or _just(ranker, quality, e))
        and (claim.text is None or any(_reads(claim, text) for text in _texts(e, ranker)))
        for e in found
    )


def _adjacent(element: Element, fit: places.Fit, ranker: Ranker) -> bool:
    """Close by, with no other control in the gap."""
    if fit.degree < 1 and fit.distance > 2 * element.box.h:
        return False
    if fit.anchor is None or fit.distance <= element.box.h:
        return True
    span = [element, fit.anchor]
    between = (e for e in ranker.screen.elements if e.role in CONTROLS and places.relation("between", e, span).degree)
    return fit.distance < 0.2 * ranker.screen.box.w and not any(between)


def _just(ranker: Ranker, quality: Target, element: Element) -> bool:
    assert quality.happening
    when = ranker.timeline.when(quality.happening, element)
    return when is not None and (when.age == 0 or quality.happening in ("clicked", "typed", "used"))


def _texts(element: Element, ranker: Ranker) -> list[str]:
    if element.value is not None:
        return [element.value]
    return [element.name, *(text for e in ranker.screen.inside(element) for text in (e.name, e.value) if text)]


def _reads(claim: Claim, text: str) -> bool:
    said, shown = (" ".join(t.casefold().split()) for t in (claim.text or "", text))
    if said == shown or not claim.partly:
        return said == shown
    # "5" is not in "15".
    return said in shown and (
        not said[-1:].isdigit() or labels.run_in(labels.words(said), labels.words(shown)) is not None
    )
