"""Fits the confidence weights and the act-or-ask threshold on the tuning set, and writes models/confidence.json."""

import argparse
import json

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.descriptions.trials import run
from testbed.desktop import ROOT

WRONG_CLICK_COST = 10
"""In questions."""
L2_PENALTY = 0.02


def fit_weights(features, right):
    """Logistic regression. Feature 0 is the constant; the other weights are penalised and kept non-negative."""

    def loss_and_gradient(weights):
        logits, penalised = features @ weights, np.r_[0, weights[1:]]
        loss = np.sum(np.logaddexp(0, logits) - right * logits) + L2_PENALTY * penalised @ penalised / 2
        return loss, features.T @ (expit(logits) - right) + L2_PENALTY * penalised

    bounds = [(None, None)] + [(0, None)] * (features.shape[1] - 1)
    return minimize(loss_and_gradient, np.zeros(len(bounds)), jac=True, bounds=bounds, method="L-BFGS-B").x


def cost(acts, right):
    return int(WRONG_CLICK_COST * np.sum(acts & ~right) + np.sum(~acts))


def cheapest_threshold(chances, right):
    """Midway between two neighbouring chances; the highest of those that cost the same."""
    levels = np.unique(np.r_[0, chances, 1])
    return min((levels[1:] + levels[:-1])[::-1] / 2, key=lambda threshold: cost(chances >= threshold, right))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dry-run", action="store_true", help="print the result and write nothing")
    options = parser.parse_args()

    trials = [trial for trial in run("tuning") if trial.ranking.features]
    features = np.array([trial.ranking.features for trial in trials])
    right = np.array([trial.best_is_right for trial in trials])
    # A tie is a question whatever the threshold.
    untied = np.array([len(trial.ranking.equals) == 1 for trial in trials])
    weights = fit_weights(features, right).round(3)
    chances = expit(features @ weights)
    threshold = round(float(cheapest_threshold(chances[untied], right[untied])), 6)

    print(f"{len(trials)} descriptions with a candidate")
    before, after = np.array([trial.acts for trial in trials]), untied & (chances >= threshold)
    for name, acts in (("present", before), ("fitted", after)):
        print(f"{name:8} {np.sum(acts & ~right)} wrong clicks, {np.sum(~acts)} questions, cost {cost(acts, right)}")
    calibration = json.dumps({"weights": weights.tolist(), "threshold": threshold})
    print(calibration)
    if not options.dry_run:
        (ROOT / "models/confidence.json").write_text(calibration + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
