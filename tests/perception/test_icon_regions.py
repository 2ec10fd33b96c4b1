import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from assistant.core.geometry import Box
from assistant.perception.icon_regions import icon_regions

LIGHT, DARK = ("#f4f4f4", "#303030"), ("#202124", "#e0e0e0")
# Filled rectangles on a grid of 16.
GLYPHS = {
    "three dots": [(7, 1, 2, 2), (7, 7, 2, 2), (7, 13, 2, 2)],
    "hamburger": [(0, 2, 16, 1), (0, 7, 16, 1), (0, 12, 16, 1)],
    "pause": [(2, 1, 4, 14), (10, 1, 4, 14)],
    "dash": [(3, 8, 10, 1)],
    "bullets": [(x, y, w, 2) for y in (1, 7, 13) for x, w in ((0, 2), (5, 11))],
    "tiles": [(x, y, 7, 7) for x in (0, 9) for y in (0, 9)],
    "plus": [(7, 0, 2, 16), (0, 7, 16, 2)],
}


class Sheet:
    def __init__(self, theme=LIGHT, scale=1):
        self.scale, self.ink = scale, theme[1]
        self.image = Image.new("RGB", (round(400 * scale), round(160 * scale)), theme[0])
        self.pen = ImageDraw.Draw(self.image)
        self.text = [self.write(word, 10 + 60 * place, 135) for place, word in enumerate(("Help", "Copy", "Style"))]

    def write(self, word, x, y):
        place, font = (x * self.scale, y * self.scale), ImageFont.load_default(13 * self.scale)
        self.pen.text(place, word, self.ink, font)
        return Box.between(*self.pen.textbbox(place, word, font))

    def fill(self, x, y, w, h, colour=None):
        box = Box(*(round(length * self.scale) for length in (x, y, w, h)))
        self.pen.rectangle((box.x, box.y, box.right - 1, box.bottom - 1), colour or self.ink)
        return box

    def glyph(self, name, left, top, colour=None):
        return Box.around([self.fill(left + x, top + y, w, h, colour) for x, y, w, h in GLYPHS[name]])

    def regions(self):
        return icon_regions(np.array(self.image), self.text)


@pytest.mark.parametrize("scale", [1, 1.25, 1.5, 2])
@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_each_glyph_of_a_crowded_toolbar_gets_one_tight_box(theme, scale):
    sheet = Sheet(theme, scale)
    drawn = [sheet.glyph(name, 10 + 22 * place, 20) for place, name in enumerate(GLYPHS)]
    assert sorted(sheet.regions()) == drawn


def test_text_is_left_out_only_where_it_was_read():
    sheet = Sheet()
    unread = sheet.write("B", 50, 50)
    (region,) = sheet.regions()
    assert unread.holds(region.centre)


def test_separators_and_the_outlines_of_fields_and_buttons_are_no_icons():
    sheet = Sheet()
    sheet.fill(0, 60, 400, 1)
    sheet.fill(50, 15, 1, 24)
    sheet.pen.rounded_rectangle((100, 12, 304, 44), 16, outline="#303030")
    sheet.pen.rounded_rectangle((10, 12, 41, 43), 4, "#ffffff", "#b8b8b8")
    sheet.pen.rectangle((10, 80, 80, 106), outline="#303030")
    sheet.text.append(sheet.write("Apply", 28, 85))
    drawn = [sheet.glyph("plus", 18, 20), sheet.glyph("tiles", 276, 20)]
    assert sheet.regions() == drawn


def test_a_disabled_icon_is_found():
    sheet = Sheet()
    drawn = sheet.glyph("plus", 20, 20, "#c4c4c4")
    assert sheet.regions() == [drawn]


def test_an_icon_that_touches_a_rule_is_found():
    sheet = Sheet()
    sheet.fill(0, 36, 400, 1)
    drawn = sheet.glyph("plus", 50, 20)
    (region,) = sheet.regions()
    assert region.overlap(drawn) > 0.9


def test_a_large_icon_is_one_region():
    sheet = Sheet()
    drawn = sheet.fill(20, 20, 48, 48, "#1a5fd0")
    sheet.glyph("tiles", 36, 36, "#ffffff")
    assert sheet.regions() == [drawn]


def test_an_icon_is_found_on_a_grainy_picture():
    sheet = Sheet()
    sheet.image.paste(Image.fromarray(np.random.default_rng(0).integers(40, 90, (120, 400, 3), np.uint8)))
    drawn = sheet.glyph("plus", 200, 50, "#ffffff")
    assert sheet.regions() == [drawn]


def test_without_text_the_scale_is_judged_from_the_glyphs():
    sheet = Sheet(scale=2)
    drawn = [sheet.glyph(name, 10 + 30 * place, 20) for place, name in enumerate(("plus", "hamburger", "plus"))]
    assert sorted(icon_regions(np.array(sheet.image)[:200], [])) == drawn


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (1, 300), (200, 200)])
def test_a_blank_image_has_none(shape):
    assert icon_regions(np.zeros((*shape, 3), np.uint8), [Box(-5, -5, 900, 10)]) == []
