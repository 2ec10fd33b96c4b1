import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from assistant.core.errors import DeskhandError
from assistant.core.geometry import Box
from assistant.core.waiting import Halt
from assistant.inference.ocr import TextReader

THEMES = {"light": ("#f6f5f4", "#2e3436", "#cdc7c2"), "dark": ("#2d2d2d", "#eeeeec", "#5b5b5b")}
KEYS = ["789÷", "456×", "123-", "0.=+", "(/%)"]


class Sketch:
    def __init__(self, width, height, theme="light", scale=1.0, font="DejaVuSans.ttf"):
        self.paper, self.ink, self.border = THEMES[theme]
        self.scale = scale
        self.image = Image.new("RGB", (round(width * scale), round(height * scale)), self.paper)
        self.draw = ImageDraw.Draw(self.image)
        self.font = ImageFont.truetype(font, round(13 * scale))
        self.boxes = {}

    def row(self, y, *labels, gap=14, x=8):
        x *= self.scale
        for label in labels:
            self.draw.text((x, y * self.scale), label, self.ink, self.font)
            self.boxes[label] = Box.between(*self.draw.textbbox((x, y * self.scale), label, self.font))
            x = self.boxes[label].right + gap * self.scale
        return self

    def key(self, x, y, label):
        left, top, right, bottom = (round(value * self.scale) for value in (x, y, x + 44, y + 30))
        self.draw.rounded_rectangle((left, top, right, bottom), 3, outline=self.border)
        self.draw.text(((left + right) // 2, (top + bottom) // 2), label, self.ink, self.font, anchor="mm")
        self.boxes[label] = Box.between(left, top, right, bottom)

    @property
    def pixels(self):
        return np.asarray(self.image)


@pytest.fixture(scope="module")
def readers():
    readers = {engine: TextReader(engine, "eng", Halt()) for engine in ("rapidocr", "tesseract")}
    yield readers
    for reader in readers.values():
        reader.close()


@pytest.mark.parametrize("engine", ["rapidocr", "tesseract"])
@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("scale", [1, 1.25, 1.5, 2])
def test_reads_one_line_a_label_with_tight_boxes(readers, engine, theme, scale):
    sketch = Sketch(360, 100, theme, scale).row(6, "File", "Edit", "Search", "View", "Help")
    beside = "Ctrl+S" if engine == "rapidocr" else "Recent"  # Tesseract misreads or drops shortcuts.
    sketch.row(36, "Save a copy", beside, gap=30).row(66, "Order 007 was sent to the harbour")
    lines = readers[engine].read(sketch.pixels)
    assert [line.text for line in lines] == list(sketch.boxes)
    for line in lines:
        assert line.box.overlap(sketch.boxes[line.text]) > 0.6, line
        assert [text for text, _ in line.words] == line.text.split()
        assert Box.around(box for _, box in line.words) == line.box


def test_a_highlight_joins_no_labels_and_a_submenu_arrow_is_no_text(readers):
    sketch = Sketch(240, 70).row(6, "File", "Edit", gap=17).row(40, "Open Recent")
    sketch.draw.rectangle((0, 24, 40, 27), "#3584e4")
    sketch.draw.polygon([(220, 42), (226, 48), (220, 54)], sketch.ink)
    assert [line.text for line in readers["rapidocr"].read(sketch.pixels)] == list(sketch.boxes)


def test_fixed_width_prose_stays_whole(readers):
    sketch = Sketch(420, 30, font="DejaVuSansMono.ttf").row(6, "Dear Bill, it is late. I will call: soon")
    assert [line.text for line in readers["rapidocr"].read(sketch.pixels)] == list(sketch.boxes)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_reads_each_key_of_a_calculator(readers, theme, scale):
    sketch = Sketch(200, 178, theme, scale)
    for row, keys in enumerate(KEYS):
        for column, key in enumerate(keys):
            sketch.key(4 + 48 * column, 4 + 34 * row, key)
    lines = readers["rapidocr"].read(sketch.pixels)
    read = {key: [line.text for line in lines if box.holds(line.box.centre)] for key, box in sketch.boxes.items()}
    assert read == {key: [key] for key in sketch.boxes}


@pytest.mark.parametrize(("width", "label"), [(1900, "Ready"), (26, "OK"), (14, "7")])
def test_reads_thin_and_tiny_regions(readers, width, label):
    sketch = Sketch(width, 16).row(0, label, x=3)
    assert [line.text for line in readers["rapidocr"].read(sketch.pixels)] == [label]


@pytest.mark.parametrize("engine", ["rapidocr", "tesseract"])
@pytest.mark.parametrize("shape", [(0, 0), (1, 900), (900, 6), (40, 40)])
def test_finds_nothing_in_a_region_without_text(readers, engine, shape):
    image = np.full((*shape, 3), 240, np.uint8)
    image[: shape[0] // 2] = 225
    assert readers[engine].read(image) == []


def test_says_how_to_get_a_missing_language():
    with pytest.raises(DeskhandError, match="apt install tesseract-ocr-xyz"):
        TextReader("tesseract", "eng+xyz", Halt()).read(Sketch(60, 20).row(2, "Save").pixels)


def test_says_how_to_get_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DeskhandError, match="Tesseract is not installed"):
        TextReader("tesseract", "eng", Halt()).read(Sketch(60, 20).row(2, "Save").pixels)
