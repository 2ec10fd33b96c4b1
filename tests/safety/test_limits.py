import re

import pytest
from PIL import Image

from testbed.desktop import DESKHAND
from tests.safety.driving import UNTOUCHED

EXCESSES = {
    "length": f'type "{"a" * 1_000_000}" into Name',
    "steps": "type a into Name, " + "press a, " * 900 + "press a",
    "repeats": "type a into Name and press a 1000000 times",
    "time": "type a into Name and wait 1000000 seconds",
}


@pytest.mark.parametrize("excess", EXCESSES)
def test_a_request_past_a_limit_is_refused_before_any_input(terminal, form, excess):
    result = terminal.do(EXCESSES[excess], seconds=15)
    assert result["status"] == "failed"
    assert re.search(r"\d|hour", result["message"]) and len(result["message"]) < 400, "the limit is not stated briefly"
    assert form.state == UNTOUCHED


def test_an_enormous_image_is_refused(desktop, tmp_path):
    Image.new("1", (9000, 9000)).save(image := tmp_path / "huge.png")
    finished = desktop.run(DESKHAND, "look", "--image", image, check=False)
    assert finished.returncode == 1
    assert "million pixels" in finished.stderr and "Traceback" not in finished.stderr
