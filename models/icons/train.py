"""Trains the icon network on one CPU thread and writes icons.onnx. Run again, it goes on from where it was."""

import argparse
import copy
import math
import pickle
import time
import warnings
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from icon_sets import CALIBRATION_SET, CONCEPTS, HERE, INDEX, TEST_SET, VOCABULARY, fetch, labelled_icons
from samples import Sampler, font_files, lettered_icons, window_buttons
from torch import nn
from torch.nn import functional

from assistant.inference.icons import SIDE, IconModel, silhouette

BATCH = 192
ADAM_RATE, MUON_RATE = 3e-3, 0.025
BADGE_SHARE = 0.25
CROPS_PER_HELD_OUT_ICON = 4


def network():
    def convolution(inputs, outputs, stride=1, size=3):
        return nn.Conv2d(inputs, outputs, size, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)

    # Flattened, not pooled: where a stroke lies is what tells "align left" from "align right".
    return nn.Sequential(
        *convolution(1, 32, stride=2, size=4),
        *convolution(32, 64, stride=2),
        *convolution(64, 64),
        *convolution(64, 128, stride=2),
        *convolution(128, 128),
        nn.Flatten(),
        nn.Linear(128 * 4 * 4, 384, bias=False),
        nn.BatchNorm1d(384),
        nn.ReLU(inplace=True),
        nn.Dropout(0.1),
        nn.Linear(384, len(CONCEPTS)),
    ).to(memory_format=torch.channels_last)


def as_input(shapes):
    return torch.from_numpy(shapes)[:, None].float() / 255


def jittered(images):
    """Another designer's proportions: a little stretch, shift and bend. Never a mirror, as direction is meaning."""
    count = len(images)
    spread = torch.tensor([[0.06, 0.015, 0.025], [0.015, 0.06, 0.025]])
    coarse = functional.affine_grid(torch.eye(2, 3) + spread * torch.randn(count, 2, 3), [count, 1, 4, 4], True)
    coarse = coarse + 0.04 * torch.randn(count, 1, 4, 2) * torch.tensor([1, 0])
    coarse = coarse + 0.04 * torch.randn(count, 4, 1, 2) * torch.tensor([0, 1])
    grid = functional.interpolate(coarse.permute(0, 3, 1, 2), SIDE, mode="bilinear", align_corners=True)
    bent = functional.grid_sample(images, grid.permute(0, 2, 3, 1), align_corners=True)
    images = torch.where(torch.rand(count, 1, 1, 1) < 0.7, bent, images)
    return (images * torch.empty(count, 1, 1, 1).uniform_(0.9, 1.3)).clamp_(max=1)


class Muon(torch.optim.Optimizer):
    """Momentum, made orthogonal by Newton-Schulz steps (Jordan et al.). Torch's own takes no convolutions."""

    def __init__(self, parameters):
        super().__init__(parameters, {"lr": MUON_RATE})

    @torch.no_grad()
    def step(self):
        (group,) = self.param_groups
        for weights in group["params"]:
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights)).lerp_(weights.grad, 0.1)
            update = weights.grad.lerp(momentum, 0.9).flatten(1)
            update /= update.norm() + 1e-7
            for _ in range(4):
                gram = update @ update.T
                update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
            weights.mul_(1 - 0.02 * group["lr"]).sub_(update.view(weights.shape), alpha=group["lr"])


def trained(shapes, labels, steps, checkpoint):
    torch.manual_seed(0)
    model, first = network(), 0
    stem, *filters = (p for p in model.parameters() if p.ndim == 4)
    groups = [
        {"params": [p for p in model.parameters() if p.ndim == 2], "weight_decay": 0.1},
        {"params": [stem, *(p for p in model.parameters() if p.ndim == 1)], "weight_decay": 0},
    ]
    adam, muon = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True), Muon(filters)
    if checkpoint.exists():
        first, *states = torch.load(checkpoint)
        for part, state in zip((model, adam, muon), states, strict=True):
            part.load_state_dict(state)
    batches = len(shapes) // BATCH
    for step in range(first, steps):
        torch.manual_seed(step)
        epoch, batch = divmod(step, batches)
        if step == first or not batch:
            order = np.random.default_rng(epoch).permutation(len(shapes))
        rows = order[batch * BATCH : (batch + 1) * BATCH]
        for optimiser, peak in ((adam, ADAM_RATE), (muon, MUON_RATE)):
            for group in optimiser.param_groups:
                group["lr"] = peak * min((step + 1) / 50, 1, (steps - step) / (0.8 * steps))
        images = jittered(as_input(shapes[rows])).contiguous(memory_format=torch.channels_last)
        logits = model(images)
        concept, badge = (
            functional.cross_entropy(logits, column, label_smoothing=0.05)
            for column in torch.from_numpy(labels[rows]).T
        )
        loss = (1 - BADGE_SHARE) * concept + BADGE_SHARE * badge
        model.zero_grad()
        loss.backward()
        adam.step()
        muon.step()
        if (step + 1) % 200 == 0 or step + 1 == steps:
            torch.save((step + 1, model.state_dict(), adam.state_dict(), muon.state_dict()), checkpoint)
            print(f"step {step + 1}: loss {loss.item():.2f} after {time.process_time():.0f} CPU seconds", flush=True)
    return model.eval()


def held_out(sampler, icons, icon_set):
    chosen = [icon for icon in icons if icon.set == icon_set and not icon.badge] * CROPS_PER_HELD_OUT_ICON
    shapes = np.stack([silhouette(sampler.on_screen(icon.pixels)) for icon in chosen])
    return shapes, np.array([INDEX[icon.concept] for icon in chosen])


@torch.no_grad()
def temperature(model, shapes, labels):
    logits, labels = torch.cat([model(part) for part in as_input(shapes).split(BATCH)]), torch.from_numpy(labels)
    return float(min(np.arange(0.5, 2, 0.02), key=lambda t: functional.cross_entropy(logits / t, labels)))


@torch.no_grad()
def export(model, temperature, path):
    model = copy.deepcopy(model)
    model[-1].weight /= temperature
    model[-1].bias /= temperature
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            nn.Sequential(model, nn.Softmax(1)).eval(),
            (torch.zeros(1, 1, SIDE, SIDE),),
            path,
            input_names=["silhouettes"],
            dynamic_axes={"silhouettes": {0: "count"}},
            dynamo=False,
        )
    saved = onnx.load(path)
    # Stored at half the size; the runtime widens the weights once, on loading.
    for tensor in saved.graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT and math.prod(tensor.dims) > 1000:
            name, half = tensor.name, onnx.numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(onnx.numpy_helper.from_array(half, f"{name}.half"))
            saved.graph.node.insert(0, onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.helper.set_model_props(saved, {"concepts": "\n".join(CONCEPTS)})
    onnx.save(saved, path)


def report(sampler, icons):
    model = IconModel(HERE)
    shapes, labels = held_out(sampler, icons, TEST_SET)
    probabilities = model.probabilities(shapes)
    ranked, confidence = np.argsort(-probabilities), probabilities.max(axis=1)
    right = ranked[:, 0] == labels
    bins = np.minimum(confidence * 10, 9).astype(int)
    error = sum(abs((right - confidence)[bins == each].sum()) for each in range(10)) / len(right)
    print(f"{len(VOCABULARY)} concepts. {TEST_SET}: {len(labels)} crops of {len(set(labels))} concepts")
    print(f"first right {right.mean():.1%}, in the first five {(ranked[:, :5] == labels[:, None]).any(1).mean():.1%}")
    print(f"calibration error {error:.1%}")
    print(f"0.8 or more: {(confidence >= 0.8).mean():.1%} of crops, {right[confidence >= 0.8].mean():.1%} right")
    unnamed = [not names for names in model.name([sampler.no_icon() for _ in range(1000)])]
    print(f"text, lines and noise left unnamed: {np.mean(unnamed):.1%}")


def kept(path, make):
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the icon sets, samples and checkpoint")
    parser.add_argument("--samples", type=int, default=480_000)
    parser.add_argument("--steps", type=int, default=8_400)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    modules = fetch(options.work)
    fonts = font_files(modules)
    icons = kept(options.work / "icons.pickle", lambda: labelled_icons(modules))
    seen = [icon for icon in icons if icon.set not in (CALIBRATION_SET, TEST_SET)]
    seen += lettered_icons(fonts) + window_buttons()
    print(f"{len(seen)} icons to train on", flush=True)
    samples = kept(options.work / "samples.pickle", lambda: Sampler(seen, fonts, 0).training_set(options.samples))
    model = trained(*samples, options.steps, options.work / "checkpoint.pt")
    sampler = Sampler(seen, fonts, 1)
    export(model, temperature(model, *held_out(sampler, icons, CALIBRATION_SET)), HERE / "icons.onnx")
    report(sampler, icons)


if __name__ == "__main__":
    main()
