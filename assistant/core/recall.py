"""The requests that the user has made, for the command box. One JSON string a line, the oldest first."""

import contextlib
import json
from pathlib import Path

from assistant.core.paths import state_folder, write_private

_KEPT = 200
_LONGEST = 1000


def _file() -> Path:
    return state_folder() / "history.jsonl"


def past_requests() -> list[str]:
    found = []
    with contextlib.suppress(FileNotFoundError):
        for line in _file().read_bytes().splitlines():
            with contextlib.suppress(ValueError):
                found.append(str(json.loads(line)))
    return found


def remember(request: str) -> None:
    past = past_requests()
    if len(request) <= _LONGEST and past[-1:] != [request]:
        kept = [*(old for old in past if old != request), request][-_KEPT:]
        write_private(_file(), "".join(json.dumps(line) + "\n" for line in kept))


def forget_all() -> None:
    _file().unlink(missing_ok=True)
