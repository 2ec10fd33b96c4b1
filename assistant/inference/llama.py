"""GGUF models on llama-cpp-python. Runs in a worker."""

import base64
import ctypes
import io
import os
from pathlib import Path
from typing import Any

import llama_cpp
from llama_cpp.llama import Llama
from llama_cpp.llama_chat_format import Llava15ChatHandler, Llava16ChatHandler, MTMDChatHandler
from llama_cpp.llama_grammar import LlamaGrammar
from PIL import Image

from assistant.core.errors import DeskhandError
from assistant.core.geometry import Pixels
from assistant.inference.serving import abandoned

_ABORT = llama_cpp.ggml_abort_callback(lambda _: abandoned())
_LONGEST_SIDE = 1344


class Chat:
    """A model that was trained on ChatML."""

    def __init__(self, path: Path) -> None:
        self._llama = _load(path, n_ctx=4096, n_batch=128)

    def reply(self, turns: list[tuple[str, str]], grammar: str, most_tokens: int) -> str:
        prompt = self.tokens(turns)
        if len(prompt) + most_tokens > self._llama.n_ctx():
            raise DeskhandError("That is more text than the language model can read. Say it in fewer words.")
        written: list[int] = []
        for token in self._llama.generate(prompt, temp=0.0, grammar=_checked(self._llama, grammar)):
            if llama_cpp.llama_vocab_is_eog(self._llama._model.vocab, token) or len(written) == most_tokens:
                break
            written.append(token)
        return self._llama.detokenize(written, special=True).decode(errors="replace")

    def tokens(self, turns: list[tuple[str, str]]) -> list[int]:
        """Only the frame is read for control tokens, so "<|im_end|>" inside a turn stays plain text."""
        start, end = self._llama.tokenize(b"<|im_start|><|im_end|>", add_bos=False, special=True)
        tokens = []
        for role, text in turns:
            tokens += [start, *self._plain(f"{role}\n{text}"), end, *self._plain("\n")]
        return [*tokens, start, *self._plain("assistant\n")]

    def _plain(self, text: str) -> list[int]:
        return self._llama.tokenize(text.encode(errors="replace"), add_bos=False, special=False)


class Sight:
    """A model with a projector for images."""

    def __init__(self, model: Path, projector: Path) -> None:
        self._llama = _load(model, n_ctx=4096)
        # LLaVA's files carry no template that has a place for an image.
        name = model.name.lower()
        llava = Llava15ChatHandler if "1.5" in name else Llava16ChatHandler
        self._llama.chat_handler = (llava if "llava" in name else MTMDChatHandler)(str(projector), verbose=False)

    def answer(self, image: Pixels, question: str, grammar: str | None, most_tokens: int) -> str:
        picture = Image.fromarray(image)
        picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        picture.save(png := io.BytesIO(), "PNG", compress_level=1)
        url = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
        content: Any = [{"type": "image_url", "image_url": {"url": url}}, {"type": "text", "text": question}]
        completion: Any = self._llama.create_chat_completion(
            [{"role": "user", "content": content}],
            grammar=_checked(self._llama, grammar) if grammar else None,
            max_tokens=most_tokens,
            temperature=0.0,
            repeat_penalty=1.0 if grammar else 1.1,
        )
        return str(completion["choices"][0]["message"]["content"]).strip()


def _load(path: Path, **options: Any) -> Llama:
    threads = _spare_threads()
    llama = Llama(str(path), n_threads=threads, n_threads_batch=threads, flash_attn=True, verbose=False, **options)
    llama_cpp.llama_set_abort_callback(llama.ctx, _ABORT, ctypes.c_void_p())
    return llama


def _spare_threads() -> int:
    """llama.cpp's threads wait for each other, so one that must share its core slows them all."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    busy = os.getloadavg()[0] if hasattr(os, "getloadavg") else 0.0
    return max(1, min(4, int((cores - busy) / 2)))


def _checked(llama: Llama, grammar: str) -> LlamaGrammar:
    """llama-cpp-python goes on with the null pointer that a malformed grammar gives, and crashes."""
    sampler = llama_cpp.llama_sampler_init_grammar(llama._model.vocab, grammar.encode(), b"root")
    if not sampler:
        raise ValueError("malformed grammar")
    llama_cpp.llama_sampler_free(sampler)
    return LlamaGrammar.from_string(grammar, verbose=False)
