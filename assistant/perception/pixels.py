"""Elements from pixels alone: text, outlines and icons. Text is read again only where the picture changed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from assistant.core.geometry import Box
from assistant.core.screen import Element, Frame
from assistant.inference.icons import IconNamer
from assistant.inference.ocr import TextReader
from assistant.perception.changes import damage, merged
from assistant.perception.icon_regions import icon_regions
from assistant.perception.shapes import with_roles

_MARGIN = 10
_REMEMBERED = 6
_LARGEST_ICON = 160


class PixelReader:
    def __init__(self, text: TextReader, icons: IconNamer) -> None:
        self._text = text
        self._icons = icons
        self._read: dict[Box, tuple[Frame, list[Element]]] = {}

    def elements(self, frame: Frame, area: Box, hidden: Sequence[Box]) -> list[Element]:
        """`hidden` is where something else lies over the area; that is not read, and what was there is kept."""
        before, texts = self._read.pop(area, (None, []))
        seen = _patched(frame, area, hidden, before)
        regions = [box.grown(_MARGIN) for box in damage(before, seen) if box.w > 2]  # A caret is not worth a pass.
        # A line that a change touches is read again whole.
        regions += [t.box.grown(_MARGIN // 2) for t in texts if any(map(t.box.touches, regions))]
        regions = [region.clipped(area) for region in merged(regions)]
        texts = [text for text in texts if not any(text.box.share_in(region) > 0.9 for region in regions)]
        for region in regions:
            fresh = self._lines(seen, region)
            texts += [line for line in fresh if not any(line.box.share_in(text.box) > 0.5 for text in texts)]
        self._read[area] = seen, texts
        if len(self._read) > _REMEMBERED:
            del self._read[next(iter(self._read))]
        return with_roles(seen, area, texts)

    def icons(self, frame: Frame, area: Box, known: Sequence[Element]) -> list[Element]:
        """Icon-like regions that no known element accounts for. OCR takes many icons for a letter or two."""
        words = [box.moved(-area.x, -area.y) for e in known if len(e.name) > 2 for _, box in e.words]
        boxes = [box.moved(area.x, area.y) for box in icon_regions(frame.cut(area), words)]
        controls = [e.box for e in known if e.role == "check box"]
        fresh = [box for box in boxes if not any(box.share_in(other) > 0.7 for other in controls)]
        named = self.named(frame, [Element("", "image", "", box, source="icon") for box in fresh])
        return [replace(e, role="switch", looks_like=()) if _is_switch(e) else e for e in named]

    def named(self, frame: Frame, elements: Sequence[Element]) -> list[Element]:
        small = [n for n, e in enumerate(elements) if 4 < max(e.box.w, e.box.h) <= _LARGEST_ICON]
        crops = [np.ascontiguousarray(frame.cut(elements[n].box.grown(2))) for n in small]
        names = dict(zip(small, self._icons.name(crops) if crops else (), strict=True))
        return [replace(e, looks_like=names[n]) if n in names else e for n, e in enumerate(elements)]

    def _lines(self, frame: Frame, region: Box) -> list[Element]:
        pixels = np.ascontiguousarray(frame.cut(region))
        if min(region.w, region.h) < 6 or (pixels == pixels[0, 0]).all():
            return []
        return [
            Element(
                "", "text", line.text, line.box.moved(region.x, region.y), source="ocr",
                words=tuple((word, box.moved(region.x, region.y)) for word, box in line.words),
            )
            for line in self._text.read(pixels)
        ]  # fmt: skip


def _is_switch(icon: Element) -> bool:
    return icon.box.w > 1.4 * icon.box.h and any(name == "toggle" and chance > 0.6 for name, chance in icon.looks_like)


def _patched(frame: Frame, area: Box, hidden: Sequence[Box], before: Frame | None) -> Frame:
    """A copy of the area in which hidden parts are as they last were, or else blank."""
    packed = np.zeros((area.h, area.w, 4), np.uint8)
    packed[..., :3] = frame.cut(area)
    copy = Frame(area, packed[..., :3], packed.view(np.uint32)[..., 0])
    for box in (box.clipped(area) for box in hidden if box.touches(area)):
        copy.cut(box)[:] = before.cut(box) if before else np.median(copy.pixels[::16, ::16], axis=(0, 1))
    return copy
