"""`deskhand look`, `find` and `check`."""

from pathlib import Path

from assistant.cli.session import say, say_json, session
from assistant.core.screen import Element
from assistant.execution.secrets import is_secret


def _described(element: Element) -> dict[str, object]:
    return {
        "name": element.label,
        "role": element.role,
        "point": element.point,
        "box": element.box,
        "value": None if is_secret(element) else element.value,
        "states": sorted(element.states),
        "source": element.source,
    }


def _line(element: Element) -> str:
    value = f" = {element.value[:60]!r}" if element.value and not is_secret(element) else ""
    states = f" ({', '.join(sorted(element.states))})" if element.states else ""
    return f"{element.point.x:5},{element.point.y:<5} {element.role:13} {element.label[:80]}{value}{states}"


def look(image: Path | None, as_json: bool) -> None:
    with session() as assistant:
        screen = assistant.look(image)
    listed = [
        e for e in screen.elements if (e.label or e.role not in ("group", "pane")) and ("#" not in e.id or e.value)
    ]
    if as_json:
        say_json({"window": screen.window and screen.window.title, "elements": list(map(_described, listed))})
    else:
        say("\n".join(map(_line, listed)) or "Nothing shows.")


def find(descriptions: list[str], image: Path | None, as_json: bool) -> None:
    with session() as assistant:
        for description in descriptions:
            ranking = assistant.find(description, image)
            if as_json:
                candidates = [
                    _described(c.element) | {"confidence": round(c.confidence, 4)} for c in ranking.candidates
                ]
                say_json({"sure": ranking.sure, "candidates": candidates})
            else:
                lines = (f"  {c.confidence:4.0%} {_line(c.element)}" for c in ranking.candidates[:5])
                say("\n".join([f"{description}: {'sure' if ranking.sure else 'not sure'}", *lines]))


def check(sentence: str, as_json: bool) -> bool:
    with session() as assistant:
        true = assistant.check(sentence)
    if as_json:
        say_json({"true": true})
    else:
        say(f"{true}.")
    return true
