"""Finds described targets in labelled screenshots, with no tree and no vision model.

python -m benchmarks.screenshots FOLDER   a folder of images, and a cases.jsonl with image, instruction, box and kind
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

from assistant.api import Assistant
from assistant.core.geometry import Box


def main(folder):
    cases = sorted(map(json.loads, (folder / "cases.jsonl").read_text().splitlines()), key=lambda case: case["image"])
    hits, sure = defaultdict(list), []
    with Assistant() as assistant:
        for case in cases:
            ranking = assistant.find(case["instruction"], folder / case["image"])
            hit = bool(ranking.candidates) and Box(*case["box"]).holds(ranking.best.element.point)
            hits[case["kind"]].append(hit)
            sure += [hit] * ranking.sure
    for kind, found in sorted(hits.items(), reverse=True):
        print(f"{kind}: {sum(found)} of {len(found)}, {sum(found) / len(found):.1%}")
    print(f"sure of {len(sure)}, wrongly so of {sure.count(False)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
