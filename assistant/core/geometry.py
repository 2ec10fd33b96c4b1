"""Points and boxes, in physical pixels of the whole virtual screen (or of an image)."""

from __future__ import annotations

from collections.abc import Iterable
from math import hypot
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
"""An image as height x width x 3, in RGB order."""
_Scalar = TypeVar("_Scalar", bound=np.generic)


class Point(NamedTuple):
    x: int
    y: int


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> Box:
        x, y = round(left), round(top)
        return cls(x, y, max(0, round(right) - x), max(0, round(bottom) - y))

    @classmethod
    def around(cls, boxes: Iterable[Box]) -> Box:
        lefts, tops, rights, bottoms = zip(*((b.x, b.y, b.right, b.bottom) for b in boxes), strict=True)
        return cls.between(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def area(self) -> int:
        return max(0, self.w) * max(0, self.h)

    @property
    def centre(self) -> Point:
        return Point(self.x + self.w // 2, self.y + self.h // 2)

    def holds(self, point: Point) -> bool:
        return self.x <= point.x < self.x + self.w and self.y <= point.y < self.y + self.h

    def touches(self, other: Box) -> bool:
        x, y, w, h = self
        ox, oy, ow, oh = other
        return x < ox + ow and ox < x + w and y < oy + oh and oy < y + h and min(w, h, ow, oh) > 0

    def clipped(self, other: Box) -> Box:
        x, y, w, h = self
        ox, oy, ow, oh = other
        left, top = max(x, ox), max(y, oy)
        return Box(left, top, max(0, min(x + w, ox + ow) - left), max(0, min(y + h, oy + oh) - top))

    def share_in(self, other: Box) -> float:
        """How much of this box lies in the other, from 0 to 1."""
        return self.clipped(other).area / self.area if self.area else 0.0

    def overlap(self, other: Box) -> float:
        """Intersection over union."""
        shared = self.clipped(other).area
        return shared / (self.area + other.area - shared) if shared else 0.0

    def gap(self, other: Box) -> float:
        """The distance between the nearest edges."""
        across = max(0, other.x - self.right, self.x - other.right)
        down = max(0, other.y - self.bottom, self.y - other.bottom)
        return hypot(across, down)

    def level_with(self, other: Box) -> bool:
        """Whether the two read as being on one line."""
        return min(self.bottom, other.bottom) - max(self.y, other.y) >= 0.5 * min(self.h, other.h)

    def transposed(self) -> Box:
        return Box(self.y, self.x, self.h, self.w)

    def grown(self, margin: int) -> Box:
        return Box(self.x - margin, self.y - margin, self.w + 2 * margin, self.h + 2 * margin)

    def moved(self, across: int, down: int) -> Box:
        return Box(self.x + across, self.y + down, self.w, self.h)

    def without(self, other: Box) -> list[Box]:
        """The strips of this box above, below and beside the other."""
        hole = self.clipped(other)
        if not hole.area:
            return [self]
        strips = [
            Box.between(self.x, self.y, self.right, hole.y),
            Box.between(self.x, hole.bottom, self.right, self.bottom),
            Box.between(self.x, hole.y, hole.x, hole.bottom),
            Box.between(hole.right, hole.y, self.right, hole.bottom),
        ]
        return [strip for strip in strips if strip.area]

    def cut(self, image: NDArray[_Scalar]) -> NDArray[_Scalar]:
        """The part of the image under this box, as a view."""
        return image[max(0, self.y) : max(0, self.bottom), max(0, self.x) : max(0, self.right)]
