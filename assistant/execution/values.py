"""Setting a check box, list, slider, spin box or date to a value."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date, time

from assistant.core.errors import DeskhandError
from assistant.core.screen import ITEMS, TOGGLES, VALUED, Element
from assistant.core.steps import Click, Set
from assistant.core.target import Relation, Target
from assistant.execution import pointing, scrolling, typing
from assistant.execution.hands import Hands, Outcome
from assistant.execution.locator import Missing
from assistant.grounding import labels
from assistant.language.dates import parse_date, parse_time
from assistant.language.words import NUMBERS, SWITCHED
from assistant.perception.shapes import tick_box

_DATE = re.compile(r"(\d{1,4})[./-](\d{1,2})[./-](\d{1,4})")
_OPTIONS = ITEMS | {"menu item"}


def set_value(hands: Hands, step: Set) -> Outcome:
    switched = SWITCHED.get(step.text.lower())
    element = hands.aim(
        step.target, TOGGLES | {"menu item", "dropdown"} if switched else VALUED | {"list", "table", "cell"}
    )
    if switched and element.role == "menu item" and "checkable" not in element.states and hands.screen.frame:
        # Some menus draw a tick that the tree does not report.
        drawn = tick_box(hands.screen.frame, element.box._replace(w=int(1.2 * element.box.h)).grown(-1))
        element = replace(element, states=frozenset({"checkable", *["checked"] * drawn[1]})) if drawn else element
    if switched and element.source != "icon" and (element.role in TOGGLES or "checkable" in element.states):
        return _switch(hands, element, switched == "on")
    if element.role in ("date", "group", "field") and "hours" in (parts := _parts(hands, element)):
        return _set_time(hands, parts, parse_time(step.text))
    if element.role == "date" or (element.role == "spin box" and _DATE.fullmatch(element.value or "")):
        return _set_date(hands, element, parse_date(step.text))
    if element.role == "slider":
        return _slide(hands, element, step.text)
    if element.role == "spin box":
        return _spin(hands, element, step.text)
    if element.role in typing.WRITABLE:
        outcome = typing.fill(hands, element, step.text, step.secret)
        if any(e.role == "toolbar" and e.id in element.ancestors for e in hands.screen.elements):
            typing.keys(hands, ("enter",))  # A toolbar's field takes effect only then.
        return outcome
    if (
        element.role in ("dropdown", "menu", "menu item", "button", "toggle button") and not switched
    ) or element.role == "dropdown":
        return _choose(hands, element, step.text)
    if switched and element.role not in ("list", "table", "group") and step.text.lower() not in ("yes", "no"):
        raise DeskhandError(f'Deskhand cannot tell whether {element} is on or off. Say "click" to change it.')
    return _pick(hands, Target(step.text, relations=(Relation("in", (step.target,)),)), element)


def _switch(hands: Hands, element: Element, on: bool) -> Outcome:
    if ("checked" in element.states) == on:
        if element.role == "menu item" and element.window != hands.focus.working().id:
            typing.keys(hands, ("escape",))
        return Outcome(True, f"{element.title} was already {'on' if on else 'off'}.")
    if element.role == "radio button" and not on:
        raise DeskhandError(f"{element.title} goes off only when another is chosen. Name that one.")
    hands.guard.click(element, hands.locator.named)
    pressed = pointing.press(hands, element)
    if element.role == "menu item":
        return pressed
    if not hands.becomes(element, lambda now: ("checked" in now.states) == on) and hands.screen.get(element.id):
        raise DeskhandError(f"{element.title} was clicked, but is still {'off' if on else 'on'}.")
    return Outcome(True)


def _pick(hands: Hands, option: Target, within: Element) -> Outcome:
    if within.role in ("list", "table") and not hands.finder.find(option, _OPTIONS, thorough=False).sure:
        scrolling.seek(hands, within, option)
    return pointing.click(hands, Click(option))


def _choose(hands: Hands, dropdown: Element, value: str) -> Outcome:
    def chosen(now: Element) -> bool:
        return labels.fit(value, now.value or now.name) >= labels.MISSPELT

    if dropdown.role == "dropdown" and labels.fit(value, dropdown.value or "") == labels.EXACT:
        return Outcome(True, f'{dropdown.title} was already "{dropdown.value}".')
    if dropdown.role != "dropdown":
        hands.guard.click(dropdown, hands.locator.named)
    pointing.press(hands, dropdown)
    hands.watcher.settle()
    option = Target(value, "item")
    popup = next((w for w in hands.observer.look().windows if w.kind == "popup"), None)
    try:
        if popup and not hands.finder.find(option, _OPTIONS, thorough=False).sure:
            scrolling.seek(hands, Element("", "popup", "", popup.box, window=popup.id), option)
        hands.locator.patience = min(hands.locator.patience, 1.0)
        outcome = pointing.click(hands, Click(option))
    except Missing:
        typing.keys(hands, ("escape",))
        raise DeskhandError(f'{dropdown.title} has no "{value}". Click it to see what it offers.') from None
    return Outcome(hands.becomes(dropdown, chosen)) if dropdown.role == "dropdown" else outcome


def _number(text: str, element: Element) -> float:
    words = text.lower().removesuffix("%").removesuffix("percent").strip()
    if words not in NUMBERS and not re.fullmatch(r"[-+]?(?:\d+\.?\d*|\.\d+)", words):
        raise DeskhandError(f'{element.title} takes a number, such as 40 or 2.5, and not "{text}".')
    return float(NUMBERS.get(words, words))


def _in_range(hands: Hands, element: Element, text: str) -> float:
    low, high = hands.desktop.tree.range(element) or (0.0, 0.0)
    ends = {"min": low, "minimum": low, "max": high, "maximum": high}
    if low < high and (end := text.lower().removeprefix("the ")) in ends:
        return ends[end]
    value = _number(text, element)
    if element.role == "slider" and text.endswith(("%", "percent")) and low < high:
        value = low + (high - low) * value / 100
    if low < high and not low <= value <= high and abs(high) > 1e-300:
        raise DeskhandError(f"{element.title} goes from {low:g} to {high:g}, so it cannot be {value:g}.")
    return value


def _shows(value: float) -> Callable[[Element], object]:
    return lambda now: (found := re.search(r"-?\d+(?:\.\d+)?", now.value or "")) and abs(float(found[0]) - value) < 1e-4


def _slide(hands: Hands, slider: Element, text: str) -> Outcome:
    value = _in_range(hands, slider, text)
    with hands.watcher.expect_change():
        hands.desktop.tree.set_number(slider, value)
    hands.used("used", slider)
    if not hands.becomes(slider, _shows(value)):
        now = hands.screen.get(slider.id) or slider
        raise DeskhandError(f"{slider.title} does not stop at {value:g}; it is now at {now.value}.")
    return Outcome(True)


def _spin(hands: Hands, box: Element, text: str) -> Outcome:
    if not re.fullmatch(r"[-+.\d]+|[a-z ]+", text.lower()):
        typing.fill(hands, box, text)  # A number with its unit, such as "2 cm", is for the application to read.
        typing.keys(hands, ("tab",))
        return Outcome(hands.becomes(box, lambda now: now.value != box.value))
    value = _in_range(hands, box, text)
    typing.fill(hands, box, f"{value:.10g}")
    typing.keys(hands, ("tab",))
    return Outcome(hands.becomes(box, _shows(value)))


def _parts(hands: Hands, field: Element) -> dict[str, Element]:
    """A browser's date or time field is a row of small spin boxes, each named for its part."""
    return {labels.words(e.name)[0]: e for e in hands.screen.inside(field) if e.role == "spin box" and e.name}


def _fill_parts(hands: Hands, parts: dict[str, Element], texts: dict[str, str]) -> Outcome:
    for name, text in texts.items():
        pointing.press(hands, parts[name])
        typing.write(hands, text)
    return Outcome(all(hands.becomes(parts[name], _shows(int(t))) for name, t in texts.items() if t.isdigit()))


def _set_time(hands: Hands, parts: dict[str, Element], clock: time) -> Outcome:
    texts = {"hours": f"{clock:%I}", "minutes": f"{clock:%M}", "seconds": "00", "am": "AP"[clock.hour >= 12]}
    if "am" not in parts:
        texts["hours"] = f"{clock:%H}"
    return _fill_parts(hands, parts, {name: text for name, text in texts.items() if name in parts})


def _set_date(hands: Hands, field: Element, day: date) -> Outcome:
    numbers = {"day": f"{day.day:02}", "month": f"{day.month:02}", "year": f"{day.year:04}"}
    if numbers.keys() <= (parts := _parts(hands, field)).keys():
        return _fill_parts(hands, parts, numbers)
    shown = _DATE.fullmatch(field.value or "")
    if not shown:
        return typing.fill(hands, field, day.isoformat())
    pointing.press(hands, field)
    order = ("year", "month", "day") if len(shown[1]) == 4 else _day_order(hands, field)
    if len(shown[1]) < 4 and len(shown[3]) < 4:
        numbers["year"] = numbers["year"][2:]
    # The day goes last, since it may not fit the old month.
    for name in ("year", "month", "day"):
        _type_part(hands, field, order.index(name), numbers[name])
    typing.keys(hands, ("tab",))
    wanted = [int(numbers[name]) for name in order]
    if not hands.becomes(field, lambda now: [int(n) for n in re.findall(r"\d+", now.value or "")] == wanted):
        raise DeskhandError(f"{field.title} would not take {day.isoformat()}. Check what it shows now.")
    return Outcome(True)


def _type_part(hands: Hands, field: Element, index: int, digits: str) -> None:
    start, end = list(re.finditer(r"\d+", hands.desktop.tree.texts([field])[0] or ""))[index].span()
    typing.keys(hands, ("home",))
    typing.keys(hands, ("right",), times=start)
    typing.keys(hands, ("shift", "right"), times=end - start)
    typing.write(hands, digits)


def _day_order(hands: Hands, field: Element) -> tuple[str, ...]:
    """01/01/2026 does not show which part is the day; only the day takes 28."""
    _type_part(hands, field, 0, "28")
    day_first = hands.becomes(field, lambda now: (now.value or "").startswith("28"), 0.3)
    return ("day", "month", "year") if day_first else ("month", "day", "year")
