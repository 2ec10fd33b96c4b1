from hypothesis import given
from hypothesis import strategies as st

from assistant.core.geometry import Box, Point
from assistant.core.screen import Window
from assistant.desktop.atspi.layout import fitted
from assistant.execution.picking import Picker

places = st.integers(-3000, 3000)
boxes = st.builds(Box, places, places, st.integers(1, 3000), st.integers(1, 3000))


@given(boxes, boxes)
def test_a_box_is_its_overlap_and_the_rest(a, b):
    rest = a.without(b)
    assert sum(part.area for part in rest) + a.clipped(b).area == a.area
    assert not any(part.touches(b) for part in rest)


@given(boxes, boxes)
def test_measures_of_two_boxes_agree(a, b):
    assert a.touches(b) == b.touches(a) == (a.overlap(b) > 0)
    assert a.gap(b) == b.gap(a)
    assert a.holds(a.centre)
    assert a.share_in(Box.around([a, b])) == 1


@given(places, places, st.integers(300, 1500), st.integers(200, 900), st.sampled_from([1, 1.25, 1.5, 2]), st.booleans())
def test_logical_extents_map_onto_their_window(x, y, w, h, scale, relative):
    box = Box(x, y, round(w * scale), round(h * scale))
    extents = Box(0, 0, w, h) if relative else Box(round(x / scale), round(y / scale), w, h)
    mapped = fitted(extents, Window(1, "", "", 0, box, box, content=box.grown(-7))).box(extents)
    assert max(abs(a - b) for a, b in zip(mapped, box, strict=True)) <= 2


@given(st.integers(0, 7679), st.integers(0, 2159))
def test_the_grid_reaches_any_pixel(x, y):
    picker = Picker.grid(Box(0, 0, 7680, 2160))
    for _ in range(12):
        picker = picker.moved_on(str(next(mark.number for mark in picker.marks if mark.box.holds(Point(x, y)))))
    assert picker.zoomed[-1].centre == (x, y)
