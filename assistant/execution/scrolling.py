"""Scrolling with the wheel."""

from assistant.core.errors import DeskhandError
from assistant.core.geometry import Point
from assistant.core.screen import Element
from assistant.core.steps import Direction, Scroll
from assistant.core.target import Target
from assistant.execution.hands import Hands, Outcome
from assistant.language.printer import phrase

_SCROLLING = {"document", "pane", "list", "table", "text area", "terminal", "popup"}
_TURNED_BY_THE_WHEEL = {"slider", "spin box", "dropdown", "tab", "date"}
_NOTCH = 120  # Pixels in browsers, which scroll furthest.
_LONG_THROW = 40
_SEEKING_SECONDS = 30.0


def scroll(hands: Hands, step: Scroll) -> Outcome:
    area = _area(hands, step.target)
    if step.until:
        if not (
            _shows(hands, step.until)
            or (hands.locator.scrolled_to(step.until) and _shows(hands, step.until))
            or _sweep(hands, area, step.direction, step.until)
        ):
            raise DeskhandError(f"Scrolled {step.direction} as far as it goes, and {phrase(step.until)} did not show.")
        hands.used("used", hands.finder.ranker().matches(step.until)[0])
        return Outcome(True)
    if step.unit == "end":
        for throw in hands.halt.attempts(_SEEKING_SECONDS, 0):
            if not _wheel(hands, area, step.direction, _LONG_THROW * min(2**throw, 8)):
                return Outcome(bool(throw), "" if throw else "It may already be at that end.")
        raise DeskhandError(f"Scrolled {step.direction} for {_SEEKING_SECONDS:g} seconds, and there is still more.")
    per_page = max(1, round(area.box.h / _NOTCH)) if step.unit == "pages" else 1
    return Outcome(_wheel(hands, area, step.direction, min(step.amount * per_page, 1000)))


def seek(hands: Hands, area: Element, target: Target) -> bool:
    """Look through a whole list, one way and then the other."""
    return hands.locator.scrolled_to(target) or _sweep(hands, area, "down", target) or _sweep(hands, area, "up", target)


def _sweep(hands: Hands, area: Element, direction: Direction, target: Target) -> bool:
    for _ in hands.halt.attempts(_SEEKING_SECONDS, 0):
        moved = _wheel(hands, area, direction, max(1, int(area.box.h * 0.8) // _NOTCH))
        if _shows(hands, target):
            return True
        if not moved:
            break
    return False


def _shows(hands: Hands, target: Target) -> bool:
    hands.finder.find(target, thorough=False)
    return bool(hands.finder.ranker().matches(target))


def _wheel(hands: Hands, area: Element, direction: Direction, notches: int) -> bool:
    hands.focus.working()
    hands.observer.look()
    point = _safe_point(hands, area)
    hands.focus.clear(area.box._replace(x=point.x, y=point.y, w=1, h=1))
    if (top := hands.desktop.windows.at(point)) and top.id != area.window:
        raise DeskhandError(f"Nothing was scrolled: {top} lies over {area}. Close it first.")
    hands.hands_off()
    with hands.watcher.expect_change() as change:
        hands.desktop.pointer.scroll(point, direction, notches)
    hands.watcher.settle()
    return change.seen


def _area(hands: Hands, target: Target | None) -> Element:
    """Unless one is named: an open list, else the largest thing that scrolls, else the window."""
    if target and target.label.lower() not in ("page", "screen") and target != Target(role="window"):
        return hands.aim(target, _SCROLLING, enabled=False)
    hands.watcher.settle()
    window = hands.focus.working()
    elements = [e for e in hands.observer.look().elements if "covered" not in e.states]
    return max(
        elements,
        key=lambda e: (e.window != window.id, e.role in _SCROLLING, e.box.area),
        default=hands.screen.elements[0],
    )


def _safe_point(hands: Hands, area: Element) -> Point:
    """Over a slider the wheel changes a value, and over an inner list it scrolls that instead."""
    box = area.box
    inner = [
        e for e in hands.screen.elements if e.window == area.window and e.id != area.id and e.box.share_in(box) > 0.9
    ]
    perilous = [
        e.box for e in inner if e.role in _TURNED_BY_THE_WHEEL or (e.role in _SCROLLING and e.box.area < 0.6 * box.area)
    ]
    points = [
        Point(box.x + box.w * across // 20, box.y + box.h * down // 4)
        for across in (10, 17, 3, 19, 1)
        for down in (2, 1, 3)
    ]
    clear_column = (p for p in points if not any(b.x <= p.x < b.right for b in perilous))
    return next(clear_column, None) or next((p for p in points if not any(b.holds(p) for b in perilous)), box.centre)
