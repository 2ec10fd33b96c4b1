from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor

from assistant.ui import theme
from assistant.ui.figure import portrait
from assistant.ui.poses import Mood


def cover(mood, phase=0.0):
    image = portrait(mood, 240, phase)
    return np.array(image.constBits()).reshape(240, 240, 4)[..., 3] > 127


def running_timers(companion):
    return [timer.interval() for timer in companion.character.findChildren(QTimer) if timer.isActive()]


def test_every_mood_differs_from_the_others_in_outline_alone(qapp):
    for one, other in combinations([cover(mood) for mood in Mood], 2):
        assert (one ^ other).sum() > 0.08 * one.sum()


@pytest.mark.parametrize("mood", Mood)
def test_no_pose_is_cut_off_by_the_window(qapp, mood):
    for phase in (0, 0.25, 0.75):
        figure = cover(mood, phase)
        assert figure.sum() == figure[1:-1, 1:-1].sum()


def test_it_blinks(companion, qtbot):
    awake = companion.character.grab().toImage()
    qtbot.waitUntil(lambda: companion.character.blinking)
    assert companion.character.grab().toImage() != awake


def test_at_rest_it_wakes_only_to_blink(companion):
    (interval,) = running_timers(companion)
    assert interval >= 1500


def test_without_animations_nothing_moves(summon):
    companion = summon(animations=False)
    companion.request("go")
    assert running_timers(companion) == []


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_text_has_the_contrast_that_wcag_asks(colours):
    def luminance(name):
        parts = [c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(name).getRgbF()[:3]]
        return np.dot(parts, (0.2126, 0.7152, 0.0722)) + 0.05

    pairs = [(ink, ground) for ink in (colours.text, colours.quiet) for ground in (colours.paper, colours.well)]
    for pair in [*pairs, (colours.on_accent, colours.accent), ("white", colours.danger)]:
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 4.5
