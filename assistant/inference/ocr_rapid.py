"""RapidOCR's detector and recogniser, tuned for screens. Runs in a worker."""

import hashlib
from collections import OrderedDict
from typing import Any

import cv2
import numpy as np
from rapidocr import RapidOCR

from assistant.core.geometry import Box, Pixels
from assistant.core.screen import TextLine
from assistant.inference.ocr_keypad import completed
from assistant.inference.ocr_layout import Glyph, Word, labels_of, words_of
from assistant.inference.serving import abandoned

_TUNING = {
    "Global.use_cls": False,
    "Global.log_level": "critical",
    "EngineConfig.onnxruntime.intra_op_num_threads": 1,
    "EngineConfig.onnxruntime.inter_op_num_threads": 1,
    "Det.limit_type": "max",
    "Det.limit_side_len": 2560,
    "Rec.rec_img_shape": [3, 48, 48],
}
_STRIDE = 32
_MARGIN = 4
_CROPS_KEPT = 4096
_LEAST_CONFIDENCE = 0.5


class Rapid:
    def __init__(self) -> None:
        cv2.setNumThreads(1)
        engine: Any = RapidOCR(params=_TUNING)
        # Its two stages are used apart, for the cache between them and for each character's place.
        self._detector = engine._load_det_model()
        self._recogniser = engine._load_rec_model()
        self._known: OrderedDict[bytes, list[Word]] = OrderedDict()

    def read(self, image: Pixels) -> list[TextLine]:
        image = np.ascontiguousarray(image[:, :, ::-1])
        lines: list[TextLine] = []
        for box in self._detect(image):
            if abandoned():
                break
            lines += self._labels(image, box)
        return completed(lines, image, lambda box: self._labels(image, box))

    def _labels(self, image: Pixels, box: Box) -> list[TextLine]:
        words = [word._replace(box=word.box.moved(box.x, box.y)) for word in self._words(box.cut(image))]
        return [label for label in labels_of(words) if label.confidence >= _LEAST_CONFIDENCE]

    def _detect(self, image: Pixels) -> list[Box]:
        """Padded to the network's stride, because the detector would otherwise stretch the image to it."""
        height, width = image.shape[:2]
        below, beside = (_MARGIN + -(side + 2 * _MARGIN) % _STRIDE for side in (height, width))
        background = np.median(image[::4, ::4].reshape(-1, 3), axis=0).tolist()
        padded = cv2.copyMakeBorder(image, _MARGIN, below, _MARGIN, beside, cv2.BORDER_CONSTANT, value=background)
        found = self._detector(padded).boxes
        corners = [] if found is None else found - _MARGIN
        whole = Box(0, 0, width, height)
        boxes = [Box.between(*c.min(axis=0).tolist(), *(c.max(axis=0) + 1).tolist()).clipped(whole) for c in corners]
        return [box for box in boxes if min(box.w, box.h) >= 3]

    def _words(self, crop: Pixels) -> list[Word]:
        key = hashlib.blake2b(crop.tobytes(), digest_size=16, salt=len(crop).to_bytes(4)).digest()
        if key not in self._known:
            self._known[key] = words_of(self._recognise(crop), crop)
            if len(self._known) > _CROPS_KEPT:
                self._known.popitem(last=False)
        self._known.move_to_end(key)
        return self._known[key]

    def _recognise(self, crop: Pixels) -> list[Glyph]:
        height, width = crop.shape[:2]
        aspect = max(1.0, width / height)
        scores = self._recogniser.session(self._recogniser.resize_norm_img(crop, aspect)[None])[0]
        best = scores.argmax(axis=1)
        step = aspect * height / len(best)
        alphabet = self._recogniser.postprocess_op.character
        # CTC: a character is a run of equal columns, and class 0 is the blank.
        starts = np.flatnonzero(np.diff(best, prepend=-1)).tolist()
        return [
            Glyph(alphabet[best[start]], min(width - 1, (start + end) / 2 * step), float(scores[start:end].max()))
            for start, end in zip(starts, [*starts[1:], len(best)], strict=True)
            if best[start]
        ]
