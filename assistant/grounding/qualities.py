"""Whether an element has a role, a state or a colour."""

import numpy as np

from assistant.core.geometry import Pixels
from assistant.core.screen import CONTAINERS, CONTROLS, FIELDS, TOGGLES, Element, Frame

LOOSELY = 0.92
# For a role as people say it: the roles that it means, and those that they also call so.
_ROLES: dict[str, tuple[set[str] | frozenset[str], set[str] | frozenset[str]]] = {
    "button": ({"button", "toggle button"}, TOGGLES | {"link", "image", "tab", "menu", "menu item", "dropdown"}),
    "link": ({"link"}, {"text", "button"}),
    "field": ({"field", "password", "text area"}, {"spin box", "date", "dropdown", "cell"}),
    "box": (FIELDS | {"check box"}, {"dropdown", "group", "list", "button"}),
    "check box": ({"check box"}, TOGGLES | {"menu item"}),
    "switch": ({"switch", "toggle button"}, {"check box", "button"}),
    "dropdown": ({"dropdown"}, {"date", "button", "toggle button", "menu", "field", "list"}),
    "list": ({"list"}, {"table", "dropdown", "pane", "group"}),
    "spin box": ({"spin box"}, {"field"}),
    "tab": ({"tab"}, {"radio button", "toggle button", "link", "button"}),
    "menu": ({"menu"}, CONTROLS - FIELDS | {"popup"}),
    "menu item": ({"menu item"}, {"menu", "item"}),
    "item": ({"item", "menu item"}, {"row", "cell", "link", "text", "menu"}),
    "option": (CONTROLS, {"text", "image"}),
    "row": ({"row"}, {"item"}),
    "cell": ({"cell"}, {"column"}),
    "table": ({"table"}, {"list"}),
    "icon": ({"image"}, {"item", "link", "tab"}),
    "image": ({"image", "canvas"}, set()),
    "text": ({"text"}, {"link", "cell", "item", "column", "button", "status bar", "menu item", "menu", "tab"}),
    "window": ({"window", "dialog"}, set()),
    "dialog": ({"dialog"}, {"popup"}),
    "group": (CONTAINERS - {"window"}, {"text", "tab", "button"}),
}
_HUES = {"red": 14, "orange": 42, "yellow": 68, "green": 165, "cyan": 192, "blue": 255, "purple": 300, "pink": 345}


def role_fit(role: str, element: Element) -> float:
    """1, LOOSELY or 0."""
    meant, loosely = _ROLES.get(role, ({role}, set()))
    squarish = element.role in ("button", "toggle button") and element.box.w < 1.8 * element.box.h
    if not role or element.role in meant or (role == "icon" and squarish):
        return 1.0
    # Pixels do not tell a link from a tab.
    unknown = element.source == "ocr" and element.role != "field" and role not in ("dialog", "window", "field", "image")
    return LOOSELY if element.role in loosely or (unknown and element.name) else 0.0


def has_state(state: str, element: Element) -> bool:
    holds = element.states
    match state:
        case "enabled":
            return "disabled" not in holds
        case "unchecked":
            return "checked" not in holds and (element.role in TOGGLES or "checkable" in holds)
        case "selected":
            return bool(holds & {"selected", "checked"}) or (element.role in FIELDS and "focused" in holds)
        case "unselected":
            return not has_state("selected", element)
        case "empty":
            return element.value == ""
    return state in holds


def _colour_names(pixels: Pixels) -> np.ndarray:
    rgb = pixels.reshape(-1, 3).astype(np.float32) / 255
    high, spread = rgb.max(axis=1), np.ptp(rgb, axis=1)
    r, g, b = rgb.T
    hue = np.degrees(np.arctan2(3**0.5 * (g - b), 2 * r - g - b)) % 360
    names = np.array([*_HUES, "red"], dtype="U6")[np.searchsorted(list(_HUES.values()), hue)]
    names[np.isin(names, ("orange", "red")) & (high < 0.68) & (hue > 14) & (hue < 60)] = "brown"
    names[(names == "red") & (high > 0.85) & (spread < 0.4)] = "pink"
    neutral = np.where(high < 0.22, "black", np.where(high > 0.92, "white", "grey"))
    return np.where(spread < 0.13, neutral, names)


def colour_fit(colour: str, element: Element, frame: Frame | None) -> float:
    """1 if it is filled with the colour, LOOSELY if its text or glyph is drawn in it, else 0."""
    pixels = frame.cut(element.box) if frame else None
    if pixels is None or not pixels.size:
        return 0.0
    stride = max(1, int((pixels.size / 12_000) ** 0.5))
    names, counts = np.unique(_colour_names(pixels[::stride, ::stride]), return_counts=True)
    share = dict(zip(names.tolist(), (counts / counts.sum()).tolist(), strict=True))
    fill = max(share, key=lambda name: share[name])
    if fill == colour:
        return 1.0
    plain_ground = fill in ("white", "grey", "black") and (
        colour not in ("white", "grey", "black") or element.role == "text"
    )
    return LOOSELY if plain_ground and share.get(colour, 0) > max(0.02, 0.4 * (1 - share[fill])) else 0.0
