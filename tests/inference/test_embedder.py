import numpy as np
import pytest

from assistant.core.waiting import Halt
from assistant.inference.embedder import Embedder
from assistant.inference.store import ModelStore


@pytest.fixture(scope="module")
def embedder():
    embedder = Embedder(ModelStore(None, Halt()), Halt())
    yield embedder
    embedder.close()


def test_like_meanings_lie_close(embedder):
    login, prices = embedder.likeness("sign in", ["Log in", "Prices"])
    assert login > 0.7 > 0.4 > prices


@pytest.mark.parametrize("texts", [[], ["", "word " * 5000, "你好\0\ud800", "Save", "Save"]])
def test_gives_a_unit_row_for_any_text(embedder, texts):
    vectors = embedder.embed(texts)
    assert (vectors.shape, vectors.dtype) == ((len(texts), 384), np.float32)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)


def test_a_vector_does_not_depend_on_its_batch(embedder):
    other = Embedder(ModelStore(None, Halt()), Halt())
    in_company = other.embed(["a much longer sentence about boats and tides", "Zoom in"])[1]
    other.close()
    assert np.array_equal(embedder.embed(["Zoom in"])[0], in_company)
