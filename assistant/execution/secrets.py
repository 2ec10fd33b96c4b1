"""Which text is a secret."""

from dataclasses import replace

from assistant.core.screen import VALUED, Depth, Element
from assistant.core.steps import ForEach, Set, Step, Type
from assistant.grounding.finder import Finder
from assistant.language.words import SECRET


def is_secret(element: Element) -> bool:
    labelled = element.role in VALUED | {"text"} and any(map(SECRET.search, (element.name, *element.hints)))
    dotted = element.source == "ocr" and bool(element.value) and not (element.value or "").strip("*•●·. ")
    return element.role == "password" or labelled or dotted


def carries_text(step: Step) -> bool:
    return (
        any(map(carries_text, step.steps))
        if isinstance(step, ForEach)
        else isinstance(step, Type) or (isinstance(step, Set) and step.text not in ("on", "off"))
    )


def may_be_secret(step: Step, position: int, finder: Finder | None) -> bool:
    """Judged before a plan is shown. Beside a password field, text is held back unless it surely goes elsewhere."""
    if getattr(step, "secret", False):
        return True
    if not finder or not carries_text(step):
        return False
    screen = finder.look(Depth.TREE)
    if not any(e.role in VALUED and is_secret(e) for e in screen.elements):
        return False
    target = getattr(step, "target", None)
    if target and not isinstance(step, ForEach):
        ranking = finder.ranker().rank(target, VALUED)
        return not ranking.sure or is_secret(ranking.best.element)
    return bool(position) or not screen.focus or is_secret(screen.focus)


def masked(step: Step) -> Step:
    if isinstance(step, ForEach):
        return replace(step, steps=tuple(map(masked, step.steps)))
    return replace(step, secret=True) if isinstance(step, Type | Set) else step
