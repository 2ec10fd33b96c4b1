import json
import sys
from pathlib import Path

_state = {}


def record(**changes):
    _state.update(changes)
    draft = Path(sys.argv[1] + ".draft")
    draft.write_text(json.dumps(_state))
    draft.replace(sys.argv[1])
