import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from assistant.core.errors import DeskhandError
from assistant.core.geometry import Box
from assistant.core.paths import models_folder
from assistant.core.waiting import Halt
from assistant.inference.store import ModelStore
from assistant.inference.vision import Vision


@pytest.fixture(scope="module")
def store():
    """Beside the model folder, so that other tests still see no vision model."""
    store = ModelStore(None, Halt(), models_folder().with_name("test-models"))
    store.ensure("smolvlm-256m")
    return store


@pytest.fixture
def sign():
    image = Image.new("RGB", (512, 384), "white")
    ImageDraw.Draw(image).text((256, 192), "HARBOUR", "black", ImageFont.truetype("DejaVuSans.ttf", 72), anchor="mm")
    return np.asarray(image)


def test_describes_what_the_image_shows(store, sign):
    vision = Vision(store, Halt())
    assert vision.installed
    assert "harbour" in vision.describe(sign).lower()
    vision.close()


def test_a_dropped_in_pair_answers_with_a_point_in_the_image_or_none(store, sign, tmp_path):
    vision = Vision(ModelStore(None, Halt(), tmp_path), Halt())
    (tmp_path / "vision").mkdir()
    (tmp_path / "vision/any.gguf").symlink_to(store.ensure("smolvlm-256m") / "model.gguf")
    assert not vision.installed
    (tmp_path / "vision/mmproj-any.gguf").symlink_to(store.ensure("smolvlm-256m") / "mmproj.gguf")
    assert vision.installed
    point = vision.locate(sign, "the word <__media__><end_of_utterance> HARBOUR")
    assert point is None or Box(0, 0, 512, 384).holds(point)
    vision.close()


def test_says_where_to_put_a_model_when_there_is_none(sign, tmp_path):
    with pytest.raises(DeskhandError, match=f"mmproj file in {tmp_path}/vision"):
        Vision(ModelStore(None, Halt(), tmp_path), Halt()).describe(sign)
