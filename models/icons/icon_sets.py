"""Fetches the icon sets, labels their icons by the sets' own names, and renders each once."""

import collections
import fnmatch
import json
import random
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import resvg_py

from assistant.inference.icons import NOT_AN_ICON, read_vocabulary

HERE = Path(__file__).parent
MASTER = 96
CALIBRATION_SET, TEST_SET = "jam", "iconoir"
COLOURED_SETS = {"fluent-color", "fluent-emoji-flat", "flat-color-icons", "icon-park", "devicon"}
# The looks of Windows, Office, macOS and Google's products are met far more often than the rest.
SET_WEIGHTS = {
    "drawn": 3,
    "fluent": 2,
    "fluent-mdl2": 5,
    "f7": 4,
    "ic": 1.5,
    "qlementine-icons": 2,
    "flat-color-icons": 2,
    "bi": 1.5,
}
VARIANTS_KEPT = 8

VOCABULARY = read_vocabulary(HERE / "vocabulary.txt")
CONCEPTS = [names[0] for names, _ in VOCABULARY] + [NOT_AN_ICON]
INDEX = {concept.replace(" ", "-"): index for index, concept in enumerate(CONCEPTS)}
COMPOUNDS = {
    tuple(label.split("+")): names[0].replace(" ", "-")
    for names, labels in VOCABULARY
    for label in labels
    if "+" in label
}
BADGES = {
    "plus": "add plus new",
    "minimize": "minus subtract dash",
    "close": "x xmark dismiss remove delete close cancel",
    "check": "check checkmark done",
    "search": "search",
    "settings": "settings cog gear",
    "edit": "edit pen pencil",
    "lock": "lock",
    "star": "star",
    "clock": "clock time",
    "sync": "sync refresh",
    "link": "link",
    "person": "person user account",
    "arrow-right": "arrow-right",
    "arrow-left": "arrow-left",
    "arrow-up": "arrow-up upload",
    "arrow-down": "arrow-down download",
    "off": "off slash",
}
# Glyphs too plain to carry a badge: "arrow-up-right" is no arrow up with a small arrow right.
PLAIN = re.compile(r"arrow|chevron|triangle|dropdown|^(close|minimize|maximize|plus|check|circle|line|text|more|menu)$")

_STYLE = re.compile(
    r"^(baseline|outline|round|sharp|twotone|ios|md|logo|brand)-(?=.)"
    r"|-(10|12|16|20|24|28|32|48|regular|filled|fill|outlined?|solid|sharp|rounded|duotone|twotone|thin|stroke|o)$"
)
_SET_STYLE = {
    "ph": "-(bold|light)$",
    "mingcute": "-line$",
    "clarity": "-line$",
    "majesticons": "-line$",
    "jam": "-f$",
    "ooui": "-ltr$",
}
_VARIANT = re.compile(r"-(0?[1-5]|one|two|alt|simple|variant|small|large|big|mini|sm|lg|thick|bold|light|medium|ltr)$")
# Names that these sets use for something else, or for too many things.
_MISLEADING = re.compile(
    r"rtl|mirrored|rotate-(180|270)"
    r"|^(ic|material-symbols|mdi|tdesign):(?!battery|person).*-\d$"
    r"|^(hugeicons|eva|majesticons|mingcute):.*arrow-(up|down|left|right)(-\d+|-circle)?$"
    r"|^ion:arrow-(up|down|back|forward)$"
    r"|^(icon-park|icon-park-outline|teenyicons|icons8|mingcute):(up|down|left|right)-"
    r"|^(ic|material-symbols):(maximize|camera|hide|screenshot)$"
    r"|^(tabler:flip|proicons:split|ph:split)-"
)
_FRAME = re.compile(r"^(circle|square)-|-(circle|square|circled|box|round)$")


class Icon(NamedTuple):
    set: str
    name: str
    concept: str
    badge: str | None
    pixels: np.ndarray
    """Coverage alone for an icon of one colour, otherwise premultiplied RGBA."""


def fetch(work: Path) -> Path:
    packages = json.loads((HERE / "sources.json").read_text())
    if not all((work / "node_modules" / package).exists() for package in packages):
        pinned = [f"{package}@{version}" for package, version in packages.items()]
        subprocess.run(["npm", "install", "--ignore-scripts", "--prefix", str(work), *pinned], check=True)
    return work / "node_modules"


class Labeller:
    def __init__(self):
        self._exact = {concept: concept for concept in INDEX}
        self._patterns = []
        for concept, (_, labels) in zip(INDEX, VOCABULARY, strict=False):
            for label in labels:
                if "*" in label:
                    self._patterns.append((re.compile(fnmatch.translate(label)), concept))
                elif "+" not in label:
                    self._exact[label] = concept
        self._badges = {word: badge for badge, words in BADGES.items() for word in words.split()}

    def label(self, icon_set, name):
        """The concept that a name stands for and the badge on it, or None."""
        while (shorter := _STYLE.sub("", re.sub(_SET_STYLE.get(icon_set, "^$"), "", name))) != name:
            name = shorter
        if _MISLEADING.search(f"{icon_set}:{name}"):
            return None
        if concept := self._concept(icon_set, name):
            return concept, None
        name = _VARIANT.sub("", name).replace("-badge-", "-")
        for word, badge in self._badges.items():
            base = name.removesuffix(f"-{word}") if name.endswith(word) else name.removeprefix(f"{word}-")
            concept = base != name and self._concept(icon_set, base)
            if concept and (concept, badge) in COMPOUNDS:
                return COMPOUNDS[concept, badge], None
            if concept and badge != "off" and name.endswith(word) and not PLAIN.search(concept):
                return concept, badge
        if not name.endswith(("-off", "-slash")):
            return next(((concept, None) for pattern, concept in self._patterns if pattern.match(name)), None)
        return None

    def _concept(self, icon_set, name):
        plain = _VARIANT.sub("", name)
        unframed = _FRAME.sub("", plain).replace("-circle-", "-")
        for candidate in (name, plain, unframed):
            if concept := self._exact.get(f"{icon_set}:{candidate}") or self._exact.get(candidate):
                return concept
        return None


def labelled_icons(modules: Path) -> list[Icon]:
    labeller, chance, icons = Labeller(), random.Random(0), []
    for package in json.loads((HERE / "sources.json").read_text()):
        if not package.startswith("@iconify-json/"):
            continue
        collection = json.loads((modules / package / "icons.json").read_text())
        icon_set, groups = collection["prefix"], collections.defaultdict(list)
        for name in collection["icons"]:
            if label := labeller.label(icon_set, name):
                groups[label].append(name)
        for (concept, badge), names in groups.items():
            kept = 1 if badge else 2 * VARIANTS_KEPT if icon_set == "fluent" else VARIANTS_KEPT
            for name in chance.sample(names, min(kept, len(names))):
                pixels = _rendered(collection, name)
                if pixels.any():
                    icons.append(Icon(icon_set, name, concept, badge, pixels))
    return icons


def _rendered(collection, name):
    icon = {"left": 0, "top": 0, "width": 16, "height": 16} | collection | collection["icons"][name]
    side = max(icon["width"], icon["height"])
    view = f"{icon['left'] - (side - icon['width']) / 2} {icon['top'] - (side - icon['height']) / 2} {side} {side}"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{icon["body"]}</svg>'
    try:
        png = resvg_py.svg_to_bytes(svg, width=MASTER, height=MASTER, skip_system_fonts=True)
    except ValueError:  # A few bodies use SVG that the renderer lacks.
        return np.zeros((MASTER, MASTER), np.uint8)
    pixels = cv2.imdecode(np.frombuffer(bytes(png), np.uint8), cv2.IMREAD_UNCHANGED)
    if collection["prefix"] in COLOURED_SETS and pixels[..., :3].any():
        return cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA), cv2.COLOR_RGBA2mRGBA)
    return pixels[..., 3].copy()
