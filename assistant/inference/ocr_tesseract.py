"""Tesseract through pytesseract, for its many languages. Runs in a worker."""

import os
import tempfile
from collections import defaultdict

import numpy as np
import pytesseract
from PIL import Image, ImageOps

from assistant.core.errors import DeskhandError
from assistant.core.geometry import Box, Pixels
from assistant.core.screen import TextLine
from assistant.inference.ocr_layout import Word, labels_of

_ZOOM = 2
_MARGIN = 8
_LEAST_CONFIDENCE = 0.3
_MEMORY_FOLDER = "/dev/shm"


class Tesseract:
    def __init__(self, languages: str) -> None:
        self._languages = languages
        os.environ["OMP_THREAD_LIMIT"] = "1"
        # pytesseract hands the image over as a file: keep that private, and off the disk where the system allows.
        os.umask(0o077)
        if os.access(_MEMORY_FOLDER, os.W_OK):
            tempfile.tempdir = _MEMORY_FOLDER
        try:
            present = pytesseract.get_languages()
        except pytesseract.TesseractNotFoundError as error:
            raise DeskhandError(
                'Tesseract is not installed. Run "sudo apt install tesseract-ocr", or set ocr_engine to "rapidocr".'
            ) from error
        if missing := [language for language in languages.split("+") if language not in present]:
            packages = " ".join(f"tesseract-ocr-{language.replace('_', '-')}" for language in missing)
            raise DeskhandError(
                f'Tesseract lacks the language "{"+".join(missing)}"; it has {", ".join(present)}. '
                f'Run "sudo apt install {packages}", or change ocr_languages.'
            )

    def read(self, image: Pixels) -> list[TextLine]:
        table = pytesseract.image_to_data(_prepared(image), self._languages, "--psm 11 --dpi 192")
        whole = Box(0, 0, image.shape[1], image.shape[0])
        lines: dict[tuple[str, ...], list[Word]] = defaultdict(list)
        # pytesseract's own table reader would turn the text "007" into the number 7.
        for row in table.splitlines()[1:]:
            _, _, block, paragraph, line, _, *bounds, confidence, text = row.split("\t", 11)
            x, y, w, h = (int(value) / _ZOOM for value in bounds)
            box = Box.between(x, y, x + w, y + h).moved(-_MARGIN, -_MARGIN).clipped(whole)
            if text.strip() and box.area:
                lines[block, paragraph, line].append(Word(text.strip(), box, float(confidence) / 100))
        labels = (label for words in lines.values() for label in labels_of(words))
        return [label for label in labels if label.confidence >= _LEAST_CONFIDENCE]


def _prepared(image: Pixels) -> Image.Image:
    """Dark on light, with a margin, and large enough for a reader made for print."""
    grey = Image.fromarray(image).convert("L")
    background = int(np.median(np.asarray(grey)[::4, ::4]))
    grey = ImageOps.expand(grey, _MARGIN, background)
    if background < 128:
        grey = ImageOps.invert(grey)
    zoomed = grey.resize((grey.width * _ZOOM, grey.height * _ZOOM), Image.Resampling.BICUBIC)
    zoomed.format = "PPM"  # Uncompressed, so quick to hand over.
    return zoomed
