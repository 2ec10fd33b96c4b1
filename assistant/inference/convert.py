"""Turns the SmolLM2 family's safetensors into GGUF with numpy alone."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf.utility import SafetensorsLocal
from numpy.typing import NDArray

Weights = NDArray[np.float32]
_Q8 = gguf.GGMLQuantizationType.Q8_0


def smollm(source: Path, target: Path) -> None:
    _write_language_model(source, target / "model.gguf", _json(source / "config.json"))


def smolvlm(source: Path, target: Path) -> None:
    config = _json(source / "config.json")
    _write_language_model(source, target / "model.gguf", config["text_config"])
    _write_projector(source, target / "mmproj.gguf", config)


CONVERTERS: dict[str, Callable[[Path, Path], None]] = {"smollm": smollm, "smolvlm": smolvlm}


def _write_language_model(source: Path, target: Path, config: dict[str, Any]) -> None:
    heads, shared_heads = config["num_attention_heads"], config["num_key_value_heads"]
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(shared_heads)
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // heads)
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    _add_vocabulary(writer, source)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in _tensors(source, vision=False):
        if "q_proj" in name or "k_proj" in name:
            weights = _interleaved(weights, heads if "q_proj" in name else shared_heads)
        _add_tensor(writer, names, name.replace("text_model.", ""), weights)
    _finish(writer)


def _write_projector(source: Path, target: Path, config: dict[str, Any]) -> None:
    vision = config["vision_config"]
    writer = gguf.GGUFWriter(target, "clip")
    writer.add_type("mmproj")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type(gguf.VisionProjectorType.IDEFICS3)
    writer.add_vision_projection_dim(config["text_config"]["hidden_size"])
    writer.add_vision_projector_scale_factor(config["scale_factor"])
    writer.add_vision_image_size(vision["image_size"])
    writer.add_vision_preproc_image_size(vision["image_size"])  # One tile: the model's own 2048 costs many.
    writer.add_vision_patch_size(vision["patch_size"])
    writer.add_vision_embedding_length(vision["hidden_size"])
    writer.add_vision_feed_forward_length(vision["intermediate_size"])
    writer.add_vision_block_count(vision["num_hidden_layers"])
    writer.add_vision_head_count(vision["num_attention_heads"])
    writer.add_vision_attention_layernorm_eps(vision["layer_norm_eps"])
    writer.add_vision_image_mean([0.5] * 3)
    writer.add_vision_image_std([0.5] * 3)
    writer.add_vision_use_gelu(True)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.MMPROJ, vision["num_hidden_layers"])
    for name, weights in _tensors(source, vision=True):
        _add_tensor(writer, names, name, weights)
    _finish(writer)


def _add_vocabulary(writer: gguf.GGUFWriter, source: Path) -> None:
    tokenizer, settings = _json(source / "tokenizer.json"), _json(source / "tokenizer_config.json")
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | added
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in added else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(ids[settings["bos_token"]])
    writer.add_eos_token_id(ids[settings["eos_token"]])
    writer.add_add_bos_token(False)
    writer.add_chat_template(settings["chat_template"])


def _tensors(source: Path, *, vision: bool) -> Iterator[tuple[str, Weights]]:
    for name, tensor in SafetensorsLocal(source / "model.safetensors").tensors.items():
        if name.startswith(("model.vision_model.", "model.connector.")) == vision:
            # These weights are bfloat16, which is the upper half of a float32.
            halves = tensor.mmap_bytes().view(np.uint16).astype(np.uint32)
            yield name, np.asarray(halves << 16).view(np.float32).reshape(tensor.shape)


def _interleaved(weights: Weights, heads: int) -> Weights:
    """The hub's layout rotates the two halves of a head against each other; llama.cpp rotates neighbouring rows."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _add_tensor(writer: gguf.GGUFWriter, names: gguf.TensorNameMap, name: str, weights: Weights) -> None:
    stem, _, suffix = name.rpartition(".")
    if weights.ndim == 2 and "position_embedding" not in name:
        writer.add_tensor(f"{names[stem]}.{suffix}", gguf.quantize(weights, _Q8), raw_dtype=_Q8)
    else:
        writer.add_tensor(f"{names[stem]}.{suffix}", weights)


def _finish(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes())
