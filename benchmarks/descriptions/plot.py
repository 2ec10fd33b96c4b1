"""Draws the ROC curve, and the two distributions of confidence with the KS statistic between them."""

import numpy as np
from matplotlib.figure import Figure

from benchmarks.descriptions.report import auc, roc


def plot(trials, title, path):
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    figure.suptitle(title)
    curve, spread = figure.subplots(1, 2)
    false_rate, true_rate, thresholds = roc(trials)
    right, wrong = ([t for t in trials if t.best_is_right == wanted] for wanted in (True, False))

    curve.plot(false_rate, true_rate, label=f"AUC {auc(trials):.3f}")
    curve.plot([0, 1], [0, 1], ":", color="grey")
    curve.plot(np.mean([t.acts for t in wrong]), np.mean([t.acts for t in right]), "ko", label="Where Deskhand acts")
    curve.set(title="ROC curve", xlabel="False positive rate", ylabel="True positive rate")
    curve.legend(loc="lower right")

    for name, group in (("right", right), ("wrong", wrong)):
        spread.ecdf([t.confidence for t in group], label=f"Best candidate is {name} ({len(group)})")
    widest = np.argmax(true_rate - false_rate)
    gap = f"KS {true_rate[widest] - false_rate[widest]:.3f}"
    spread.vlines(thresholds[widest], 1 - true_rate[widest], 1 - false_rate[widest], "black", "dashed", label=gap)
    spread.set(title="Distributions of confidence", xlabel="Confidence", ylabel="Cumulative share")
    spread.legend(loc="center")
    figure.savefig(path, dpi=110)
