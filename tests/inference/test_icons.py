import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from assistant.core.errors import Stopped
from assistant.core.paths import bundled
from assistant.core.waiting import Halt
from assistant.inference import icons
from assistant.inference.icons import NOT_AN_ICON, IconModel, IconNamer, read_vocabulary, silhouette

LIGHT, DARK, VIVID = ("#f6f5f4", "#2e3436"), ("#202124", "#e8eaed"), ("#1a5fd0", "#ffffff")


def ring(x, y, radius):
    return [(x + radius * np.cos(turn), y + radius * np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 40)]


# Strokes on a grid of 24. The network has seen none of these drawings.
STROKES = {
    "close": [[(5, 5), (19, 19)], [(19, 5), (5, 19)]],
    "minimize": [[(5, 12), (19, 12)]],
    "menu": [[(3, y), (21, y)] for y in (6, 12, 18)],
    "arrow left": [[(20, 12), (4, 12)], [(11, 5), (4, 12), (11, 19)]],
    "arrow right": [[(4, 12), (20, 12)], [(13, 5), (20, 12), (13, 19)]],
    "search": [ring(10, 10, 7), [(15, 15), (22, 22)]],
    "zoom in": [ring(10, 10, 8), [(16, 16), (22, 22)], [(6, 10), (14, 10)], [(10, 6), (10, 14)]],
    "zoom out": [ring(10, 10, 8), [(16, 16), (22, 22)], [(6, 10), (14, 10)]],
    "trash": [[(3, 6), (21, 6)], [(5, 6), (6, 22), (18, 22), (19, 6)], [(9, 6), (9, 2), (15, 2), (15, 6)]],
    "mail": [[(2, 5), (22, 5), (22, 19), (2, 19), (2, 5), (12, 13), (22, 5)]],
}


def drawn(name, size=24, theme=LIGHT, margin=2):
    large = Image.new("RGB", (192, 192), theme[0])
    for stroke in STROKES[name]:
        ImageDraw.Draw(large).line([(8 * x, 8 * y) for x, y in stroke], theme[1], 14, "curve")
    crop = Image.new("RGB", (size + 2 * margin,) * 2, theme[0])
    crop.paste(large.resize((size, size), Image.Resampling.BOX), (margin, margin))
    return np.array(crop)


@pytest.fixture(scope="module")
def namer():
    namer = IconNamer(Halt())
    yield namer
    namer.close()


def best(namer, crops):
    return [names[0][0] if names else None for names in namer.name(crops)]


@pytest.mark.parametrize("size", [16, 24, 48])
@pytest.mark.parametrize("theme", [LIGHT, DARK, VIVID])
def test_icons_are_named_at_any_size_and_in_any_colours(namer, theme, size):
    assert best(namer, [drawn(name, size, theme) for name in STROKES]) == list(STROKES)


@pytest.mark.parametrize("inset", [0, 2])
def test_a_whole_button_is_named_by_its_glyph(namer, inset):
    buttons = [Image.fromarray(drawn(name, 16, margin=9)) for name in STROKES]
    for button in buttons:
        ImageDraw.Draw(button).rounded_rectangle((inset, inset, 33 - inset, 33 - inset), 4, outline="#909090")
    assert best(namer, [np.array(button) for button in buttons]) == list(STROKES)


def test_a_glyph_with_no_margin_is_named(namer):
    crops = [
        drawn("close", margin=0)[5:19, 5:19],
        drawn("search", margin=0)[2:23, 2:23],
        np.zeros((1, 10, 3), np.uint8),
    ]
    assert best(namer, crops) == ["close", "search", "minimize"]


def test_the_discs_of_a_mac_title_bar_are_named_by_colour(namer):
    discs = []
    for colour in ("#ff5f57", "#febc2e", "#28c840", "#1a5fd0"):
        disc = Image.new("RGB", (128, 128), "#ececec")
        ImageDraw.Draw(disc).ellipse((16, 16, 111, 111), colour)
        discs.append(np.array(disc.reduce(8)))
    assert best(namer, discs) == ["close", "minimize", "maximize", "circle"]


def test_a_toothed_frame_is_part_of_its_icon(namer):
    gear = Image.new("RGB", (224, 224), "white")
    turns = np.linspace(0, 2 * np.pi, 33)
    radii = np.resize([92, 92, 68, 68], 33)
    teeth = list(zip(112 + radii * np.cos(turns - 0.1), 112 + radii * np.sin(turns - 0.1), strict=True))
    for stroke in (teeth, ring(112, 112, 30)):
        ImageDraw.Draw(gear).line(stroke, "black", 10, "curve")
    assert best(namer, [np.array(gear.reduce(factor)) for factor in (4, 8)]) == ["settings"] * 2


def test_a_neighbour_at_the_edge_of_a_crop_is_ignored():
    crop = drawn("trash", margin=6)
    cluttered = crop.copy()
    cluttered[8:20, :2] = 0
    assert np.array_equal(silhouette(cluttered), silhouette(crop))


def test_everyday_names_share_the_probability_of_their_concept(namer):
    (names,) = namer.name([drawn("trash")])
    probability = dict(names)
    assert 1 >= probability["trash"] == probability["delete"] == probability["bin"] > 0.5
    assert list(probability.values()) == sorted(probability.values(), reverse=True)
    assert len(probability) == len(names)


def test_words_noise_and_blanks_get_no_name(namer):
    word = Image.new("RGB", (44, 20), "white")
    ImageDraw.Draw(word).text((3, 2), "Page", "black", ImageFont.load_default(14))
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 255, (8, 8, 3), np.uint8)).resize((32, 32))
    blanks = [np.full((*shape, 3), 200, np.uint8) for shape in ((24, 24), (1, 1), (0, 5), (2, 900))]
    assert namer.name([np.array(word), np.array(noise), *blanks]) == [()] * 6


def test_only_recent_crops_are_answered_without_the_model(monkeypatch):
    monkeypatch.setattr(icons, "_CROPS_KEPT", 2)
    halt = Halt()
    namer = IconNamer(halt)
    assert best(namer, [drawn(name) for name in ("close", "menu", "mail")]) == ["close", "menu", "mail"]
    namer.close()
    halt.throw()
    assert best(namer, [drawn("mail"), drawn("menu")]) == ["mail", "menu"]
    with pytest.raises(Stopped):
        namer.name([drawn("close")])


def test_the_vocabulary_and_the_weights_agree():
    folder = bundled("models/icons")
    main_names = [names[0] for names, _ in read_vocabulary(folder / "vocabulary.txt")]
    assert IconModel(folder).concepts == [*main_names, NOT_AN_ICON]
    assert (folder / "icons.onnx").stat().st_size < 10_000_000


def test_importing_loads_no_native_runtime():
    script = "import sys, assistant.inference.icons; print({'cv2', 'onnxruntime'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
