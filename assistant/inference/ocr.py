"""Reads the text in an image."""

from typing import Literal

import numpy as np

from assistant.core.geometry import Pixels
from assistant.core.screen import TextLine
from assistant.core.waiting import Halt
from assistant.inference.worker import Worker

_SMALLEST_LEGIBLE = 5


class TextReader:
    def __init__(self, engine: Literal["rapidocr", "tesseract"], languages: str, halt: Halt) -> None:
        self._halt = halt
        if engine == "tesseract":
            self._worker = Worker("Tesseract", "assistant.inference.ocr_tesseract:Tesseract", languages)
        else:
            self._worker = Worker("The text reader", "assistant.inference.ocr_rapid:Rapid")

    def read(self, image: Pixels) -> list[TextLine]:
        """One line for each label, in reading order."""
        if min(image.shape[:2]) < _SMALLEST_LEGIBLE:
            return []
        image = np.ascontiguousarray(image)
        if image[0, 0].tobytes() * (image.size // 3) == image.tobytes():
            return []
        lines: list[TextLine] = self._worker.call("read", image, halt=self._halt)
        return _in_reading_order(lines)

    def close(self) -> None:
        self._worker.close()


def _in_reading_order(lines: list[TextLine]) -> list[TextLine]:
    rows: list[list[TextLine]] = []
    for line in sorted(lines, key=lambda line: line.box.centre.y):
        if rows and rows[-1][0].box.level_with(line.box):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [line for row in rows for line in sorted(row, key=lambda line: line.box.x)]
