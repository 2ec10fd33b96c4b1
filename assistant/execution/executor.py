"""Hands each step to the code for its kind."""

import re
from dataclasses import replace
from typing import assert_never

from assistant.core import steps as s
from assistant.core.errors import DeskhandError
from assistant.core.screen import CONTROLS, VALUED, Depth, Element
from assistant.core.settings import Settings
from assistant.core.target import Claim
from assistant.execution import files, pointing, scrolling, typing, values, windows
from assistant.execution.hands import Hands, Outcome
from assistant.execution.locator import Missing
from assistant.execution.secrets import is_secret
from assistant.grounding import places, truth
from assistant.language.printer import phrase, statement

_MOST_ROUNDS = 100


def perform(hands: Hands, step: s.Step, settings: Settings) -> Outcome:
    match step := _filled_in(step, hands.variables):
        case s.Click():
            return pointing.click(hands, step)
        case s.Hover():
            return pointing.hover(hands, step)
        case s.Drag():
            return pointing.drag(hands, step)
        case s.Scroll():
            return scrolling.scroll(hands, step)
        case s.Type():
            return typing.type_text(hands, step)
        case s.Press():
            return typing.press(hands, step)
        case s.Select():
            return typing.select_text(hands, step)
        case s.Set():
            return values.set_value(hands, step)
        case s.Open():
            return windows.open_thing(hands, step)
        case s.Switch():
            return windows.switch(hands, step)
        case s.Arrange():
            return windows.arrange(hands, step)
        case s.OpenFile():
            return files.open_file(hands, step)
        case s.SaveAs():
            return files.save_as(hands, step)
        case s.Wait():
            return _wait(hands, step, settings.wait_seconds)
        case s.Pause():
            return _pause(hands, step)
        case s.Check():
            return _check(hands, step)
        case s.Read():
            return _read(hands, step)
        case s.Describe():
            return Outcome(True, hands.finder.describe())
        case s.ForEach() | s.Show() | s.Undo():
            raise DeskhandError("That step cannot stand inside another.")
        case _:
            assert_never(step)


def each(hands: Hands, step: s.ForEach) -> list[Element]:
    hands.watcher.settle()
    hands.finder.find(step.target)
    found = places.ordered(hands.finder.ranker().matches(step.target, CONTROLS), None)
    if not found:
        raise Missing(f"Nothing in {hands.screen.window or 'the desktop'} fits {phrase(step.target)}.")
    if len(found) > _MOST_ROUNDS:
        raise DeskhandError(f"More than {_MOST_ROUNDS} things fit {phrase(step.target)}. Describe fewer.")
    return found


def _filled_in(step: s.Step, variables: dict[str, str]) -> s.Step:
    """A variable's value goes in after parsing and in one pass, so it stays text."""

    def filled(text: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda name: variables.get(name[1], name[0]), text)

    if not variables:
        return step
    if isinstance(step, s.Type | s.Set | s.Select):
        return replace(step, text=filled(step.text))
    if isinstance(step, s.SaveAs | s.OpenFile):
        return replace(step, name=filled(step.name))
    if isinstance(step, s.Click) and filled(step.target.label) != step.target.label:
        return replace(step, target=replace(step.target, label=filled(step.target.label), literal=()))
    return step


def _wait(hands: Hands, step: s.Wait, seconds: float) -> Outcome:
    if not any(hands.finder.holds(step.until) for _ in hands.halt.attempts(seconds, 0.08)):
        raise DeskhandError(f"After {seconds:g} seconds it is still not true that {statement(step.until)}.")
    hands.focus.adopt()
    _mention(hands, step.until)
    return Outcome(True)


def _mention(hands: Hands, claim: Claim) -> None:
    """After "wait for Send", "it" is Send. After a sentence about several things, "it" is none of them."""
    found = truth.subjects(claim, hands.finder.ranker())
    hands.used("used", found[0] if len(found) == 1 else Element("", "", "", hands.screen.box))


def _pause(hands: Hands, step: s.Pause) -> Outcome:
    hands.halt.sleep(step.seconds)
    return Outcome(True)


def _check(hands: Hands, step: s.Check) -> Outcome:
    hands.watcher.settle()
    if not hands.finder.holds(step.claim):
        found = [e for e in truth.subjects(step.claim, hands.finder.ranker()) if not is_secret(e)]
        instead = f' It says "{(found[0].value or found[0].name)[:200]}".' if found and step.claim.text else ""
        raise DeskhandError(f"It is not true that {statement(step.claim)}.{instead}")
    _mention(hands, step.claim)
    return Outcome(True, f"It is true that {statement(step.claim)}.")


def _read(hands: Hands, step: s.Read) -> Outcome:
    element = hands.aim(step.target, VALUED | {"cell", "text"}, enabled=False)
    if is_secret(element):
        raise DeskhandError("Deskhand does not read passwords.")
    if element.source == "tree" and (element.role in VALUED - {"dropdown", "slider"} or "#" in element.id):
        text = hands.desktop.tree.texts([element])[0] or element.value or ""
    else:
        text = element.value or _beyond_label(hands, element, step.target.label)
    hands.used("used", element)
    if step.variable:
        hands.variables[step.variable] = text
    return Outcome(True, f'It says "{text[:500]}".')


def _beyond_label(hands: Hands, element: Element, label: str) -> str:
    """Reading "Total" means the value that the label stands for: the rest of its line, or the text beside it."""
    if not label or not element.name.lower().startswith(label.lower()):
        return element.name
    if rest := element.name[len(label) :].lstrip(" :="):
        return rest
    beside = [e for e in hands.observer.look(Depth.TEXT).elements if (e.name or e.value) and not is_secret(e)]
    after = [e for e in beside if places.relation("right of", e, [element]).degree == 1 and e.box.h < 3 * element.box.h]
    nearest = min(after, key=lambda e: e.box.x, default=element)
    return nearest.value or nearest.name
