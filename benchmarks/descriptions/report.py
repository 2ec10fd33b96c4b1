"""Prints the figures for a list of trials."""

from collections import Counter

from sklearn.metrics import precision_recall_fscore_support, roc_auc_score, roc_curve


def roc(trials):
    """False and true positive rates, and their thresholds, for "the best candidate is right"."""
    return roc_curve([t.best_is_right for t in trials], [t.confidence for t in trials])


def auc(trials):
    return roc_auc_score([t.best_is_right for t in trials], [t.confidence for t in trials])


def _share(flags):
    flags = list(flags)
    return f"{sum(flags) / max(len(flags), 1):6.1%}  ({sum(flags)} of {len(flags)})"


def _print_groups(trials, heading, key):
    print(f"\nRight, by {heading}")
    for group, _ in Counter(map(key, trials)).most_common():
        members = [t for t in trials if key(t) == group]
        print(f"  {group:18}{_share(t.right for t in members):24}wrong clicks {sum(t.wrong_click for t in members)}")


def print_figures(trials):
    print(f"Right               {_share(t.right for t in trials)}")
    print(f"  with an answer    {_share(t.right for t in trials if t.case.answers)}")
    print(f"  with none         {_share(t.right for t in trials if not t.case.answers)}")
    print(f"Top-1               {_share(t.best_is_right for t in trials if t.case.answers)}")
    print(f"Wrong clicks        {_share(t.wrong_click for t in trials)}")
    _print_groups(trials, "kind", lambda trial: trial.case.kind)
    _print_groups(trials, "scene", lambda trial: trial.case.scene)

    counts = Counter((t.acts, t.best_is_right) for t in trials)
    print("\n      best is right  best is wrong")
    for name, acts in (("act", True), ("ask", False)):
        print(f"{name}   {counts[acts, True]:13}  {counts[acts, False]:13}")
    precision, recall, f1, _ = precision_recall_fscore_support(
        [t.best_is_right for t in trials], [t.acts for t in trials], average="binary", zero_division=0
    )
    false_rate, true_rate, _ = roc(trials)
    print(f"\nPrecision {precision:.3f}  recall {recall:.3f}  F1 {f1:.3f}")
    print(f"ROC AUC {auc(trials):.3f}  KS {max(true_rate - false_rate):.3f}")


def print_failures(trials):
    for trial in (t for t in trials if not t.right):
        case = trial.case
        wanted = " or ".join(str(tuple(box)) for box in case.answers) or "nothing"
        verdict = "WRONG CLICK" if trial.acts else "asked, best is right" if trial.best_is_right else "asked"
        print(f"{case.scene}, {case.kind}: {case.description!r}: {trial.error or verdict}; wanted {wanted}")
        for candidate in trial.ranking.candidates[:3]:
            box = tuple(candidate.element.box.moved(-trial.window.x, -trial.window.y))
            print(f"    score {candidate.score:.2f}  confidence {candidate.confidence:.2f}  {candidate.element} {box}")
    print()
