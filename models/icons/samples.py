"""Turns rendered icons into crops like those cut from a screen, and makes crops that are no icon."""

import collections
import itertools
import math
import random
import string
from pathlib import Path

import cv2
import numpy as np
from icon_sets import BADGES, COMPOUNDS, INDEX, MASTER, PLAIN, SET_WEIGHTS, Icon
from PIL import Image, ImageDraw, ImageFont

from assistant.inference.icons import SIDE, silhouette

SIZES = (12, 14, 16, 16, 16, 18, 20, 20, 22, 24, 24, 24, 28, 32, 32, 40, 48)
NO_ICON_SHARE = 0.07
# Toolbars draw these with a font rather than with a picture.
LETTERED = {
    "B": "bold", "I": "italic", "U": "underline", "S": "strikethrough", "ab": "strikethrough", "A": "font-color",
    "Aa": "change-case", "T": "text", "¶": "paragraph", "Σ": "sum", "Ω": "symbol", "%": "percent", "$": "currency",
    "?": "help", "×": "close", "+": "plus", "@": "at-sign", "fx": "function", "»": "double-chevron-right",
    "«": "double-chevron-left", "=": "equals",
}  # fmt: skip


def font_files(modules: Path) -> list[Path]:
    files = sorted(modules.glob("@fontsource/*/files/*-latin-[47]00-*.woff"))
    return files + sorted(modules.glob("dejavu-fonts-ttf/ttf/DejaVuS*.ttf"))[::3]


def lettered_icons(fonts: list[Path]) -> list[Icon]:
    icons = []
    for path in fonts:
        font, style = ImageFont.truetype(path, 80), path.name.lower()
        bold, slanted = "700" in style or "bold" in style, "italic" in style or "oblique" in style
        for text, concept in LETTERED.items():
            fits = slanted == (text in ("I", "fx")) and bold == (text == "B")
            if not fits or (text in "ΣΩ" and "dejavu" not in style):
                continue
            image = Image.new("L", (MASTER, MASTER))
            pen = ImageDraw.Draw(image)
            pen.text((48, 68), text, 255, font.font_variant(size=80 if len(text) == 1 else 68), "ms")
            left, top, right, bottom = image.getbbox()
            if concept == "underline":
                pen.rectangle((left, 78, right, 83), 255)
            elif concept == "font-color":
                pen.rectangle((6, 76, 90, 94), 200)
            elif concept == "strikethrough":
                pen.rectangle((left - 6, (top + bottom) // 2, right + 6, (top + bottom) // 2 + 5), 255)
            icons.append(Icon("fonts", text, concept, None, np.array(image)))
    return icons


def window_buttons() -> list[Icon]:
    """Every title bar has these, and few icon sets do."""
    icons = []
    for line, offset, closed in itertools.product((6, 9, 13), (17, 26), (False, True)):
        restore, maximize = np.zeros((2, MASTER, MASTER), np.uint8)
        near, far = 8, MASTER - 8
        _square(maximize, near, near, far - near, line)
        _square(restore, near + offset, near, far - near - offset, line)
        cut = 0 if closed else offset - line
        restore[near + offset - cut :, : far - offset + cut] = 0
        _square(restore, near, near + offset, far - near - offset, line)
        icons += [Icon("drawn", "", "restore", None, restore), Icon("drawn", "", "maximize", None, maximize)]
    return icons


def _square(image, left, top, side, line):
    image[top : top + side, left : left + side] = 255
    image[top + line : top + side - line, left + line : left + side - line] = 0


class Sampler:
    def __init__(self, icons: list[Icon], fonts: list[Path], seed: int):
        self.chance = random.Random(seed)
        self.noise = np.random.default_rng(seed)
        self.icons = icons
        self.fonts = [ImageFont.truetype(path, size) for path in fonts for size in (11, 13, 15, 20, 28)]
        self.plain = collections.defaultdict(list)
        for icon in icons:
            if icon.pixels.ndim == 2 and not icon.badge and not any(w in icon.name for w in ("square", "box")):
                self.plain[icon.concept].append(icon.pixels)

    def training_set(self, count):
        """Silhouettes, and for each its concept and its badge's (the same, if it has none)."""
        weights = [SET_WEIGHTS.get(icon.set, 1) * (0.6 if icon.badge else 1) for icon in self.icons]
        totals = collections.Counter()
        for icon, weight in zip(self.icons, weights, strict=True):
            totals[icon.concept] += weight
        # Halfway to equal shares: a concept that many sets draw is also common on screens.
        weights = [weight / math.sqrt(totals[icon.concept]) for icon, weight in zip(self.icons, weights, strict=True)]
        shapes, labels = np.empty((count, SIDE, SIDE), np.uint8), np.empty((count, 2), np.int64)
        for row, icon in enumerate(self.chance.choices(self.icons, weights, k=count)):
            if self.chance.random() < NO_ICON_SHARE:
                crop, concept, badge = self.no_icon(), "not-an-icon", None
            else:
                pixels, concept, badge = self._varied(icon)
                crop = self.on_screen(pixels)
            shapes[row], labels[row] = silhouette(crop), (INDEX[concept], INDEX[badge or concept])
        return shapes, labels

    def on_screen(self, master):
        chance = self.chance
        size = chance.choice(SIZES)
        if chance.random() < 0.5:  # Otherwise its lines stay on the pixel grid that it was drawn for.
            master = cv2.copyMakeBorder(master, *(chance.randint(0, 7) for _ in range(4)), cv2.BORDER_CONSTANT)
        glyph = cv2.resize(master, (size, size), interpolation=cv2.INTER_AREA)
        if glyph.ndim == 2 and chance.random() < 0.25:  # Hinted icons are crisper than scaled ones.
            glyph = cv2.addWeighted(glyph, 1.8, glyph, 0, -chance.uniform(0.1, 0.5) * int(glyph.max()))
        if chance.random() < 0.04:
            glyph = self._with_dropdown(glyph)
        return self._placed(glyph)

    def no_icon(self):
        chance, kind = self.chance, self.chance.random()
        if kind < 0.62:
            length = chance.choice((1, 2, 2, 2, 3, 3, 4, 5, 7))
            letters = chance.choice((string.ascii_lowercase, string.ascii_letters, string.digits + "0123.:,/"))
            text = chance.choice("CDEGJKLMNPRWZacdeghkmnprswyz23456789") if length == 1 else ""
            text = text or "".join(chance.choices(letters, k=length))
            text = text.capitalize() if chance.random() < 0.3 else text
            font = chance.choice(self.fonts)
            image = Image.new("L", (int(font.getlength(text)) + 4, 2 * font.size))
            ImageDraw.Draw(image).text((2, 0), text, 255, font)
            return self._placed(np.array(image))
        height, width = chance.randint(10, 48), chance.randint(10, 48)
        if kind < 0.8:  # Separators, and the corners and ends of frames.
            lines, thick = np.zeros((height, width), np.uint8), chance.randint(1, 2)
            lines[:, :thick] = 255
            for row in chance.choice(([], [], [0], [height - thick], [height // 2], [0, height - thick])):
                lines[row : row + thick] = 255
            return self._placed(lines[:, :: chance.choice((1, -1))].copy())
        photo = np.zeros((height, width, 3), np.float32)
        for grain in (2, chance.randint(3, 8), chance.randint(8, 24)):
            layer = self.noise.normal(size=(grain, grain, 1)) + 0.4 * self.noise.normal(size=(grain, grain, 3))
            photo += cv2.resize(layer.astype(np.float32), (width, height)) * chance.uniform(5, 45)
        return np.clip(photo + self._colour(), 0, 255).astype(np.uint8)

    def _varied(self, icon):
        chance, pixels, concept, badge = self.chance, icon.pixels, icon.concept, icon.badge
        if pixels.ndim == 3:
            return pixels, concept, badge
        if concept in ("highlight", "fill-color") and chance.random() < 0.4:
            pixels = self._over_swatch(pixels)
        roll = chance.random()
        if roll < 0.035:
            (base, mark), concept = chance.choice(list(COMPOUNDS.items()))
            pixels, badge = self._badged(chance.choice(self.plain[base]), mark), None
        elif roll < 0.11 and not badge and not PLAIN.search(concept) and concept not in COMPOUNDS.values():
            mark = chance.choice([name for name in BADGES if name != "off"] + ["plus"] * 4)
            if concept != "search":
                pixels = self._badged(pixels, mark)
                concept, badge = (COMPOUNDS[concept, mark], None) if (concept, mark) in COMPOUNDS else (concept, mark)
        roll = chance.random()
        if roll < 0.3:
            thinner = cv2.erode(pixels, np.ones((chance.randint(2, 4),) * 2, np.uint8))
            pixels = thinner if cv2.sumElems(thinner)[0] > 0.45 * cv2.sumElems(pixels)[0] else pixels
        elif roll < 0.38:
            pixels = cv2.dilate(pixels, np.ones((3, 3), np.uint8))
        roll = chance.random()
        if roll < 0.15:
            pixels = self._two_toned(pixels)
        elif roll < 0.3:
            pixels = self._tinted_inside(pixels)
        elif roll < 0.36 and concept not in ("circle", "maximize", "stop"):
            pixels = self._cut_from_plate(pixels)
        return pixels, concept, badge

    def _badged(self, pixels, mark):
        chance, layer = self.chance, np.zeros_like(pixels)
        if mark == "off":
            start, end = chance.choice((((8, 8), (88, 88)), ((8, 88), (88, 8))))
            cv2.line(layer, start, end, 255, chance.randint(5, 8))
            room = cv2.dilate(layer, np.ones((chance.choice((1, 9)),) * 2, np.uint8))
        else:
            size, room = chance.randint(42, 56), np.zeros_like(pixels)
            far = MASTER - size
            left, top = chance.choice(((far, far),) * 4 + ((far, 0), (0, 0), (0, far)))
            small = cv2.dilate(chance.choice(self.plain[mark]), np.ones((5, 5), np.uint8))
            layer[top : top + size, left : left + size] = cv2.resize(small, (size, size))
            cv2.circle(room, (left + size // 2, top + size // 2), size // 2, 255, -1)
        return cv2.max(cv2.subtract(pixels, room), layer)

    def _two_toned(self, pixels):
        count, parts = cv2.connectedComponents(pixels)
        tones = np.where(self.noise.random(count) < 0.5, 1, self.chance.uniform(0.4, 0.8)).astype(np.float32)
        return (pixels * tones[parts]).astype(np.uint8)

    def _tinted_inside(self, pixels):
        """As on a coloured icon, whose fills may stand out more than its lines do."""
        count, areas = cv2.connectedComponents((pixels < 128).view(np.uint8), connectivity=4)
        line, fill = self.chance.choice((((255, 256), (0, 150)),) * 2 + (((60, 150), (170, 256)),))
        tones = self.noise.integers(*fill, count).astype(np.uint8)
        tones[areas[[0, 0, -1, -1], [0, -1, 0, -1]]] = 0
        tones[0] = self.noise.integers(*line)
        return tones[areas]

    def _over_swatch(self, pixels):
        """As in an office toolbar, which shows the present colour under the tool."""
        stacked = np.zeros_like(pixels)
        stacked[:76, 10:86] = cv2.resize(pixels, (76, 76), interpolation=cv2.INTER_AREA)
        stacked[self.chance.randint(68, 78) :, 2:-2] = self.chance.randint(110, 255)
        return stacked

    def _cut_from_plate(self, pixels):
        """As on an application's icon or a round button."""
        plate, radius = np.zeros_like(pixels), self.chance.choice((6, 20, 20, 47, 47))
        cv2.rectangle(plate, (radius, radius), (MASTER - radius, MASTER - radius), 255, 2 * radius - 2)
        plate[radius:-radius, radius:-radius] = 255
        margin = self.chance.randint(10, 20)
        plate[margin:-margin, margin:-margin] &= ~cv2.resize(pixels, (MASTER - 2 * margin,) * 2)
        return plate

    def _with_dropdown(self, glyph):
        """As on a split button."""
        size = len(glyph)
        arrow = self.chance.choice(self.plain[self.chance.choice(("dropdown", "chevron-down"))])
        x, y, w, h = cv2.boundingRect(arrow)
        width = max(5, size // 3)
        height = max(3, min(width, width * h // w))
        strip = np.zeros((size, width + self.chance.randint(1, size // 3)), np.uint8)
        top = (size - height) // 2
        strip[top : top + height, -width:] = cv2.resize(arrow[y : y + h, x : x + w], (width, height), None, 0, 0, 3)
        return np.hstack([glyph, strip if glyph.ndim == 2 else np.dstack([strip // 3] * 3 + [strip])])

    def _placed(self, glyph):
        """Colour a glyph, put it on a background or a button, cut it out loosely or tightly, and wear it."""
        chance = self.chance
        x, y, w, h = cv2.boundingRect(((glyph if glyph.ndim == 2 else glyph[..., 3]) > 40).view(np.uint8))
        if w:
            glyph = glyph[y : y + h, x : x + w]
        h, w = glyph.shape[:2]
        framing = chance.random()
        least, most = (0, 0) if framing < 0.1 else (1, 4) if framing < 0.75 else (4, 6 + max(h, w) // 2)
        top, bottom, left, right = (chance.randint(least, most) for _ in range(4))
        background = self._colour()
        crop = np.full((top + h + bottom, left + w + right, 3), background, np.float32)
        if framing > 0.85:
            inset, edge = chance.randint(0, 2), np.clip(background + chance.uniform(-90, 90), 0, 255).tolist()
            crop += chance.uniform(-20, 20)
            corners = (inset, inset), (crop.shape[1] - 1 - inset, len(crop) - 1 - inset)
            cv2.rectangle(crop, *corners, background.tolist(), -1)
            cv2.rectangle(crop, *corners, edge, 1)
        if chance.random() < 0.15:
            crop += np.linspace(0, chance.uniform(-16, 16), len(crop), dtype=np.float32)[:, None, None]
        under = crop[top : top + h, left : left + w]
        if glyph.ndim == 2:
            while abs((colour := self._colour()).mean() - background.mean()) < 45:
                pass
            under += glyph[..., None] * ((colour - under) / 255)
        else:
            under += glyph[..., :3] - under * (glyph[..., 3:] / np.float32(255))
        if chance.random() < 0.2:
            crop = cv2.GaussianBlur(crop, (3, 3), chance.uniform(0.35, 0.75))
        if chance.random() < 0.1:
            crop += self.noise.normal(0, chance.uniform(1, 4), crop.shape)
        return np.clip(crop, 0, 255).astype(np.uint8)

    def _colour(self):
        chance, kind = self.chance, self.chance.random()
        if kind < 0.25:
            return np.array([chance.uniform(0, 255) for _ in range(3)], np.float32)
        grey = chance.uniform(215, 255) if kind < 0.62 else chance.uniform(0, 70) if kind < 0.9 else 128
        return np.full(3, grey, np.float32)
