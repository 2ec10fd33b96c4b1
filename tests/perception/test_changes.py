import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from assistant.core.geometry import Box
from assistant.core.screen import Frame
from assistant.perception.changes import damage, merged

boxes = st.lists(
    st.builds(Box, st.integers(0, 150), st.integers(0, 90), st.integers(1, 50), st.integers(1, 30)), max_size=6
)


def painted(marks):
    packed = np.zeros((120, 200), np.uint32)
    for mark in marks:
        mark.cut(packed)[:] = 1
    return Frame(Box(300, 40, 200, 120), np.zeros((120, 200, 3), np.uint8), packed)


@given(boxes)
def test_damage_covers_every_changed_pixel_and_each_box_has_one(marks):
    after = painted(marks)
    found = [box.moved(-300, -40) for box in damage(painted([]), after)]
    assert (painted(found).packed >= after.packed).all()
    assert all(box.cut(after.packed).any() for box in found)


@given(boxes)
def test_merged_boxes_cover_the_same_and_do_not_touch(marks):
    joined = merged(marks)
    assert all(any(mark.share_in(box) == 1 for box in joined) for mark in marks)
    assert not any(a.touches(b) for n, a in enumerate(joined) for b in joined[:n])
