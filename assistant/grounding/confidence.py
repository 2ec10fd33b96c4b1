"""Whether the best candidate is sure enough to act on."""

import json
from dataclasses import dataclass
from functools import cache
from math import exp
from typing import Any, NamedTuple

from assistant.core.paths import bundled
from assistant.core.screen import Element
from assistant.core.target import Target

TIE = 0.04
"""Scores this close are equal, and Deskhand never picks between equals."""
_LISTED = 10


class Candidate(NamedTuple):
    element: Element
    score: float
    label_fit: float
    """How well the label alone fits."""
    role_fit: float = 1.0
    spelling: float = 1.0
    confidence: float = 0.0


@dataclass(frozen=True)
class Ranking:
    candidates: tuple[Candidate, ...] = ()
    """Best first."""
    sure: bool = False
    features: tuple[float, ...] = ()
    reading: Target = Target()

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    @property
    def equals(self) -> list[Element]:
        return [c.element for c in self.candidates if self.best.score - c.score < TIE]


@cache
def _calibration() -> dict[str, Any]:
    return dict(json.loads(bundled("models/confidence.json").read_text(encoding="utf-8")))


def _features(candidate: Candidate, rival: float) -> tuple[float, ...]:
    """A constant first. More of any other is never a reason for doubt."""
    lead = candidate.score - rival
    return (
        1.0,
        min(candidate.label_fit * candidate.role_fit, 0.84) * 10,
        min(candidate.score / candidate.label_fit, 0.9) * 10,  # How far the rest of the description holds.
        max(min(lead, 0.07), -0.2) / 0.07,
        max(min(lead, 0.3), 0.0) / 0.3 * (candidate.spelling < 0.8),  # A guess by meaning needs a wide lead.
        float(candidate.spelling >= 0.8),
    )


def probability(features: tuple[float, ...], weights: list[float]) -> float:
    return 1 / (1 + exp(-sum(weight * feature for weight, feature in zip(weights, features, strict=True))))


def judged(found: list[Candidate], reading: Target) -> Ranking:
    if not found:
        return Ranking(reading=reading)
    runner_up = found[1].score if found[1:] else 0.0
    kept = [c for n, c in enumerate(found) if n < _LISTED or found[0].score - c.score < TIE]
    features = [_features(c, found[0].score if n else runner_up) for n, c in enumerate(kept)]
    chances = [probability(f, _calibration()["weights"]) for f in features]
    rated = tuple(c._replace(confidence=min(chances[: n + 1])) for n, c in enumerate(kept))
    sure = chances[0] >= _calibration()["threshold"] and found[0].score - runner_up >= TIE
    return Ranking(rated, sure, features[0], reading)
