"""Puts each description to the assistant on its live scene."""

import sys
import time
from dataclasses import dataclass

from assistant.api import Assistant
from assistant.core.errors import DeskhandError
from assistant.core.geometry import Box
from assistant.grounding.confidence import Ranking
from benchmarks.descriptions.cases import Case, cases_by_scene
from benchmarks.descriptions.scenes import staged, window_box


@dataclass(frozen=True)
class Trial:
    case: Case
    ranking: Ranking
    window: Box
    error: str = ""

    @property
    def best_is_right(self):
        if not self.ranking.candidates:
            return False
        point = self.ranking.best.element.point
        return any(box.moved(self.window.x, self.window.y).holds(point) for box in self.case.answers)

    @property
    def acts(self):
        return self.ranking.sure

    @property
    def right(self):
        return self.acts and self.best_is_right if self.case.answers else not self.acts

    @property
    def wrong_click(self):
        return self.acts and not self.best_is_right

    @property
    def confidence(self):
        return self.ranking.best.confidence if self.ranking.candidates else 0.0


def _attempt(assistant, case, window):
    try:
        return Trial(case, assistant.find(case.description), window)
    except DeskhandError as refusal:
        return Trial(case, Ranking(), window, str(refusal))


def run(set_name, only=()):
    """The trials of a set, or of only some of its scenes."""
    trials = []
    for scene, cases in cases_by_scene(set_name).items():
        if only and scene not in only:
            continue
        start = time.perf_counter()
        with staged(scene) as desktop, Assistant() as assistant:
            window = window_box(desktop)
            trials += [_attempt(assistant, case, window) for case in cases]
        print(f"{scene}: {len(cases)} descriptions in {time.perf_counter() - start:.0f} s", file=sys.stderr)
    return trials
