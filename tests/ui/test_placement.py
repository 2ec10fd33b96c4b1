from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QRect

from assistant.core.events import Ended, Mark, Marked, Result, Signal
from assistant.core.geometry import Box
from assistant.core.paths import state_folder, write_private
from assistant.ui import place
from assistant.ui.history_dialog import HistoryDialog
from assistant.ui.screens import on_screen, physical_area

MONITORS = [QRect(0, 0, 1920, 1080), QRect(-1280, 200, 1280, 720)]
EVERYTHING = Box(0, 0, 5000, 5000)


def box_of(window):
    return Box(*window.geometry().getRect())


@given(st.integers(-4000, 4000), st.integers(-4000, 4000), st.lists(st.integers(40, 230), max_size=3))
def test_the_windows_share_a_screen_and_never_overlap(x, y, heights):
    rects = place.arrange(QPoint(x, y), heights, MONITORS)
    assert any(all(map(monitor.contains, rects)) for monitor in MONITORS)
    assert not any(one.intersects(other) for one, other in combinations(rects, 2))


def test_a_second_screen_is_scaled_about_its_own_corner():
    class Screen:
        def geometry(self):
            return QRect(1920, 0, 1280, 720)

        def devicePixelRatio(self):
            return 2.0

    assert physical_area(Screen()) == Box(1920, 0, 2560, 1440)
    assert on_screen(Box(2120, 101, 50, 20), Screen()) == QRect(2020, 50, 25, 11)


@pytest.mark.parametrize("stored", ['{"x": 9000, "y": -300}', '{"x": 1e99, "y": 0}', '{"x": null}', "[", "[1]"])
def test_a_lost_or_broken_place_still_puts_it_on_screen(summon, qapp, stored):
    write_private(state_folder() / "place.json", stored)
    assert qapp.primaryScreen().geometry().contains(summon().character.geometry())


def test_it_moves_off_each_target_and_comes_back_without_forgetting_its_place(companion):
    companion.greet()
    companion.request("go")
    home, avoided = companion.character.pos(), []
    for _ in range(2):
        avoided.append(Box(*box_of(companion.character).centre, 10, 10))
        companion.heed(Signal("aside", avoided[-1]))
        for window in (companion.character, companion.panel):
            assert window.isVisible() and not any(map(box_of(window).touches, avoided))
    companion.follow(Ended(Result("done", "Done.")))
    assert companion.character.pos() == place.recall() == home


def test_with_nowhere_to_go_all_its_windows_hide_until_the_request_ends(companion, qtbot):
    qtbot.addWidget(dialog := HistoryDialog([]))
    dialog.show()
    companion.notify("Hello")
    windows = (companion.character, companion.bubble, dialog)
    companion.heed(Signal("aside", EVERYTHING))
    assert not any(window.isVisible() for window in windows)
    companion.heed(Signal("aside", None))
    assert all(window.isVisible() for window in windows)


def test_it_can_be_called_back_if_the_request_that_hid_it_never_ends(companion):
    companion.heed(Signal("aside", EVERYTHING))
    companion.listen()
    assert companion.character.isVisible() and companion.box.isVisible()


def test_it_leaves_numbered_things_in_view_but_does_not_hide_for_them(companion):
    covered = box_of(companion.character)
    companion.follow(Marked((Mark(1, covered),)))
    assert not box_of(companion.character).touches(covered)
    companion.follow(Marked((Mark(1, EVERYTHING),), grid=True))
    assert companion.character.isVisible()


def test_a_hidden_character_stays_hidden_until_it_is_called(companion):
    companion.hide()
    companion.heed(Signal("aside", None))
    assert not companion.character.isVisible()
    companion.heed(Signal("listen"))
    assert companion.character.isVisible() and companion.box.isVisible()
