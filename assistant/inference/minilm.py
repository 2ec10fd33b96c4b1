"""all-MiniLM-L6-v2 on onnxruntime. Runs in a worker."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from assistant.inference.serving import abandoned

_TOKENS_READ = 64


class MiniLM:
    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(_TOKENS_READ)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        model = str(folder / "onnx" / "model_quantized.onnx")
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    def embed(self, texts: list[str]) -> list[NDArray[np.float32]]:
        # One at a time: the int8 model scales its activations over the whole batch, so neighbours would leak in.
        return [self._vector(text) for text in texts if not abandoned()]

    def _vector(self, text: str) -> NDArray[np.float32]:
        ids = np.array([self._tokenizer.encode(text.encode(errors="replace").decode()).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)
