"""Names for icons that have no label, from the small network in `models/icons`."""

from __future__ import annotations

import hashlib
from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from assistant.core.geometry import Pixels
from assistant.core.paths import bundled
from assistant.core.waiting import Halt
from assistant.inference.serving import abandoned
from assistant.inference.worker import Worker

Names = tuple[tuple[str, float], ...]

SIDE = 32
NOT_AN_ICON = "not an icon"
_CROPS_KEPT = 4096
_BATCH = 32
_CONCEPTS_GIVEN = 5
_LEAST_PROBABILITY = 0.02
_SURELY_NO_ICON = 0.7
_LEAST_CONTRAST = 14
_LARGEST_CROP = 128
_TITLE_BAR_LIGHTS = {
    (248, 98, 90): ("close", "close window", "exit", "quit"),
    (250, 190, 60): ("minimize", "minimize window", "hide"),
    (68, 198, 72): ("maximize", "full screen", "enlarge window", "zoom"),
}


class IconNamer:
    def __init__(self, halt: Halt) -> None:
        self._halt = halt
        self._worker = Worker("The icon model", "assistant.inference.icons:IconModel", bundled("models/icons"))
        self._known: OrderedDict[bytes, Names] = OrderedDict()

    def name(self, crops: Sequence[Pixels]) -> list[Names]:
        """For each crop, the everyday names of its likeliest concepts, best first; nothing if it is no icon.

        A crop may be a glyph or a whole button. A margin of a pixel or two helps, as it shows what is background.
        """
        keys = [hashlib.blake2b(repr(crop.shape).encode() + crop.tobytes(), digest_size=16).digest() for crop in crops]
        if new := {key: crop for key, crop in zip(keys, crops, strict=True) if key not in self._known}:
            self._known.update(zip(new, self._worker.call("name", list(new.values()), halt=self._halt), strict=True))
        for key in keys:
            self._known.move_to_end(key)
        names = [self._known[key] for key in keys]
        while len(self._known) > _CROPS_KEPT:
            self._known.popitem(last=False)
        return names

    def close(self) -> None:
        self._worker.close()


class IconModel:
    """Runs in the worker."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(folder / "icons.onnx"), options, ["CPUExecutionProvider"])
        self.concepts: list[str] = self._session.get_modelmeta().custom_metadata_map["concepts"].split("\n")
        self._everyday = {names[0]: names for names, _ in read_vocabulary(folder / "vocabulary.txt")}

    def name(self, crops: list[Pixels]) -> list[Names]:
        names: list[Names] = []
        for start in range(0, len(crops), _BATCH):
            if abandoned():
                break
            batch = crops[start : start + _BATCH]
            shapes = np.stack([silhouette(crop) for crop in batch])
            for crop, shape, row in zip(batch, shapes, self.probabilities(shapes), strict=True):
                names.append(self._spelled_out(row, crop) if shape.any() else ())
        return names

    def probabilities(self, shapes: NDArray[np.uint8]) -> NDArray[np.float32]:
        return np.asarray(self._session.run(None, {"silhouettes": shapes[:, None] / np.float32(255)})[0], np.float32)

    def _spelled_out(self, probabilities: NDArray[np.float32], crop: Pixels) -> Names:
        if probabilities[self.concepts.index(NOT_AN_ICON)] >= _SURELY_NO_ICON:
            return ()
        names: dict[str, float] = {}
        for index in np.argsort(-probabilities)[:_CONCEPTS_GIVEN]:
            if probabilities[index] >= _LEAST_PROBABILITY:
                concept = self.concepts[index]
                by_colour = _title_bar_light(crop) if concept == "circle" else ()
                for name in (*by_colour, *self._everyday.get(concept, ())):
                    names.setdefault(name, round(float(probabilities[index]), 3))
        return tuple(names.items())


def _title_bar_light(crop: Pixels) -> tuple[str, ...]:
    """The window buttons of macOS are plain discs, which only their colours tell apart."""
    centre = crop[crop.shape[0] // 2, crop.shape[1] // 2].astype(int)
    return next((names for colour, names in _TITLE_BAR_LIGHTS.items() if abs(centre - colour).max() <= 34), ())


def read_vocabulary(path: Path) -> list[tuple[list[str], list[str]]]:
    """For each concept, its everyday names and what the icon sets call it."""
    lines = [line.partition("|") for line in path.read_text("utf-8").splitlines() if line.strip() and line[0] != "#"]
    return [([name.strip() for name in names.split(",")], labels.split()) for names, _, labels in lines]


def silhouette(crop: Pixels) -> NDArray[np.uint8]:
    """What the network sees, in training too: the glyph alone, white on black, filling a square."""
    import cv2

    square = np.zeros((SIDE, SIDE), np.uint8)
    if not crop.size:
        return square
    if max(crop.shape[:2]) > _LARGEST_CROP:
        crop = _fitted(crop, _LARGEST_CROP)
    ink = _glyph(crop)
    if (peak := int(ink.max())) < _LEAST_CONTRAST:
        return square
    glyph = _fitted(ink[_extent(ink)], SIDE - 2)
    height, width = glyph.shape
    top, left = (SIDE - height) // 2, (SIDE - width) // 2
    square[top : top + height, left : left + width] = cv2.convertScaleAbs(glyph, alpha=255 / peak)
    return square


def _glyph(crop: Pixels) -> NDArray[np.uint8]:
    """The ink of a crop, less what its edges caught and less the button that the glyph sits on."""
    height, width = crop.shape[:2]
    ink = _ink(crop)
    if ink.max() < _LEAST_CONTRAST:
        is_bare_dash = height <= 3 and 4 * height <= width <= 48
        return np.full_like(ink, 255 * is_bare_dash)
    if not _stands_clear(ink):
        for inset in range(1, min(height, width) // 6 + 1):
            if _stands_clear(ink[inset:-inset, inset:-inset]):
                crop, ink = crop[inset:-inset, inset:-inset], ink[inset:-inset, inset:-inset]
                break
    plate, frame = crop[_extent(ink)], ink[_extent(ink)].copy()
    side = min(frame.shape)
    if side < 18:
        return ink
    for inset in (side // 6 + 1, 3):  # Enough to clear a round button, then a square one.
        if _stands_clear(inner := _ink(plate[inset:-inset, inset:-inset])):
            break
    else:
        return ink
    # A strong frame is part of the icon, as with a gear or a ticked box, unless it is an oblong with room to spare.
    frame[inset:-inset, inset:-inset] = 0
    is_faint = frame.max() < 0.5 * inner.max()
    is_oblong = any((_rim(ring) > frame.max() // 3).mean() > 0.75 for ring in (frame, frame[1:-1, 1:-1]))
    is_roomy = side >= 24 and max(inner[_extent(inner)].shape) <= 0.55 * side
    return inner if is_faint or (is_oblong and is_roomy) else ink


def _ink(crop: Pixels) -> NDArray[np.uint8]:
    """How far each pixel is from the colour at the rim. Lightness counts extra, to tell vivid colours apart."""
    import cv2

    rim = np.sort(_rim(crop), axis=0)
    difference = cv2.absdiff(crop, np.full_like(crop, rim[len(rim) // 2]))
    red, green, blue = cv2.split(difference)
    lightness = cv2.cvtColor(difference, cv2.COLOR_RGB2GRAY)
    return np.asarray(cv2.addWeighted(np.maximum(np.maximum(red, green), blue), 0.5, lightness, 0.5, 0), np.uint8)


def _rim(image: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])


def _stands_clear(ink: NDArray[np.uint8]) -> bool:
    peak = int(ink.max())
    return peak >= 2 * _LEAST_CONTRAST and bool(_rim(ink).max() <= 0.15 * peak)


def _extent(ink: NDArray[np.uint8]) -> tuple[slice, slice]:
    import cv2

    x, y, w, h = cv2.boundingRect((ink > int(ink.max()) // 5).view(np.uint8))
    return slice(y, y + h), slice(x, x + w)


def _fitted(image: NDArray[np.uint8], side: int) -> NDArray[np.uint8]:
    import cv2

    height, width = image.shape[:2]
    scale = side / max(height, width)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return np.asarray(
        cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR), np.uint8
    )
