"""Clicks, hovering and drags."""

import time

from assistant.core.errors import DeskhandError
from assistant.core.screen import CONTAINERS, CONTROLS, Element
from assistant.core.steps import Click, Drag, Hover
from assistant.execution.hands import Hands, Outcome

_STALE_SECONDS = 0.1
_DROP_SECONDS = 0.15


def click(hands: Hands, step: Click) -> Outcome:
    element = hands.aim(step.target)
    if _is_open_menu(hands, element) and step == Click(step.target):
        return Outcome(True)
    if step.button == "left":
        asked_at = time.monotonic()
        hands.guard.click(element, hands.locator.named)
        if time.monotonic() - asked_at > _STALE_SECONDS:
            # Judging took so long that the screen may have moved on.
            element = hands.aim(step.target)
            hands.guard.click(element, hands.locator.named)
    return press(hands, element, step)


def press(hands: Hands, element: Element, how: Click | None = None) -> Outcome:
    """Click an element that has been found and approved."""
    hands.hands_off()
    details = (how.button, how.count, hands.desktop.keyboard.codes(how.modifiers)) if how else ()

    def aimed() -> None:
        top = hands.desktop.windows.at(element.point)
        if element.window and (not top or top.id != element.window):
            raise DeskhandError(f"Nothing was clicked: {top or 'the desktop'} came in front of {element}.")

    with hands.watcher.expect_change(element) as change:
        hands.desktop.pointer.click(element.point, aimed, *details)
    hands.used("clicked", element)
    return Outcome(change.seen)


def _is_open_menu(hands: Hands, element: Element) -> bool:
    """Clicking an open menu's title would close it again."""
    return any(e.window != element.window for e in hands.screen.inside(element) if e.role in ("menu item", "menu"))


def hover(hands: Hands, step: Hover) -> Outcome:
    element = hands.aim(step.target, enabled=False)
    with hands.watcher.expect_change() as change:
        hands.desktop.pointer.move(element.point)
    hands.used("used", element)
    return Outcome(change.seen)


def drag(hands: Hands, step: Drag) -> Outcome:
    onto = hands.locator.actionable(step.onto, CONTROLS | CONTAINERS | {"text"}, enabled=False)
    named = hands.locator.named
    element = hands.aim(step.target)
    if onto.source != "user" and (now := hands.screen.get(onto.id)) is None and onto.source == "tree":
        raise DeskhandError(f"{element} and {onto} do not show at once. Scroll or enlarge the window until they do.")
    if onto.source == "tree" and now and not now.box.holds(onto.point):
        onto = now
    hands.guard.drop(element, onto, named)
    hands.hands_off()
    with hands.watcher.expect_change(element) as change, hands.desktop.pointer.dragging(element.point, onto.point):
        hands.watcher.catch_up()
        hands.halt.sleep(_DROP_SECONDS)  # The drop site has to answer the source, and neither tells us.
    hands.used("used", element)
    return Outcome(change.seen)
