"""From recognised characters to words with tight boxes, and from words to the labels that a person sees."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.core.geometry import Box, Pixels
from assistant.core.screen import TextLine

Ink = NDArray[np.bool_]


class Glyph(NamedTuple):
    text: str
    x: float
    """Somewhere near its middle."""
    confidence: float


class Word(NamedTuple):
    text: str
    box: Box
    confidence: float


class _Gap(NamedTuple):
    left: int
    right: int

    @property
    def width(self) -> int:
        return self.right - self.left


def labels_of(words: Sequence[Word]) -> list[TextLine]:
    """Split one line's words wherever the gap is clearly wider than a space."""
    if not words:
        return []
    pitch = sum(word.box.w for word in words) / sum(len(word.text) for word in words)
    height = max(word.box.h for word in words)
    widest_space = min(max(1.55 * pitch, 0.7 * height), 1.3 * height)
    groups = [[words[0]]]
    for before, word in pairwise(words):
        # In a fixed-width font, punctuation leaves most of its own cell blank too.
        slack = 1.3 if before.text[-1] in ".,:;!)" or word.text[0] in "(|" else 1.0
        if word.box.x - before.box.right > slack * widest_space:
            groups.append([])
        groups[-1].append(word)
    return [
        TextLine(
            " ".join(word.text for word in group),
            Box.around(word.box for word in group),
            fmean(word.confidence for word in group),
            tuple((word.text, word.box) for word in group),
        )
        for group in groups
    ]


def words_of(glyphs: Sequence[Glyph], crop: Pixels) -> list[Word]:
    """The recogniser says roughly where each character is; the pixels say where each word begins and ends."""
    ink = ink_of(crop)
    gaps = _gaps_in(ink)
    height = int(ink.any(axis=1).sum()) or len(ink)
    if (inked := np.flatnonzero(ink.any(axis=0))).size:
        glyphs = [glyph._replace(x=inked[np.abs(inked - glyph.x).argmin()].item() + 0.5) for glyph in glyphs]
    runs = _runs_of(glyphs, gaps, height)
    words = []
    for index, run in enumerate(runs):
        before = runs[index - 1][-1].x if index else -np.inf
        after = runs[index + 1][0].x if index + 1 < len(runs) else np.inf
        opening = _bounding_gap(_between(gaps, before, run[0].x)[::-1], height)
        closing = _bounding_gap(_between(gaps, run[-1].x, after), height)
        left = opening.right if opening else round(max(0, (before + run[0].x) / 2))
        right = closing.left if closing else round(min(ink.shape[1], (run[-1].x + after) / 2))
        text = "".join(glyph.text for glyph in run)
        words.append(Word(text, _tight(ink, left, max(right, left + 1)), fmean(glyph.confidence for glyph in run)))
    return words


def _runs_of(glyphs: Sequence[Glyph], gaps: list[_Gap], height: int) -> list[list[Glyph]]:
    """Words end at a space, and at a wide gap where the recogniser wrote none."""
    runs: list[list[Glyph]] = [[]]
    for glyph in glyphs:
        if glyph.text.isspace():
            runs.append([])
            continue
        if runs[-1] and any(gap.width > 0.9 * height for gap in _between(gaps, runs[-1][-1].x, glyph.x)):
            runs.append([])
        runs[-1].append(glyph)
    return [run for run in runs if run]


def ink_of(crop: Pixels) -> Ink:
    """What differs from the background, without the borders of buttons and fields."""
    background = np.median(crop.reshape(-1, 3), axis=0).astype(np.int16)
    contrast = np.abs(crop - background).max(axis=2)
    ink: Ink = contrast > 0.3 * contrast.max()
    rules, posts = ink.mean(axis=1) > 0.95, ink.mean(axis=0) > 0.95
    bare = ink & ~rules[:, None] & ~posts
    # A sliver at the top or bottom edge belongs to the next line, or to a highlight.
    rows = np.flatnonzero(bare.any(axis=1))
    for band in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1):
        if 0 < len(band) <= len(ink) / 4 and (band[0] == 0 or band[-1] == len(ink) - 1):
            bare[band] = False
    return bare if bare.any() else ink


def _gaps_in(ink: Ink) -> list[_Gap]:
    inked = np.concatenate(([True], ink.any(axis=0), [True]))
    edges = np.flatnonzero(inked[1:] != inked[:-1]).tolist()
    return [_Gap(left, right) for left, right in zip(edges[::2], edges[1::2], strict=True)]


def _between(gaps: list[_Gap], left: float, right: float) -> list[_Gap]:
    return [gap for gap in gaps if left <= (gap.left + gap.right) / 2 < right]


def _bounding_gap(outwards: list[_Gap], height: int) -> _Gap | None:
    """The nearest gap that is as wide as a space, so that an icon beside the word is left out; else the widest."""
    spaces = (gap for gap in outwards if gap.width >= 0.35 * height)
    return next(spaces, None) or max(reversed(outwards), key=lambda gap: gap.width, default=None)


def _tight(ink: Ink, left: int, right: int) -> Box:
    rows = np.flatnonzero(ink[:, left:right].any(axis=1))
    if not rows.size:
        return Box(left, 0, right - left, len(ink))
    return Box.between(left, int(rows[0]), right, int(rows[-1]) + 1)
