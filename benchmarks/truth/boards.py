"""The two applications. Each is a context that gives a function from the wanted board to the reported state."""

import contextlib
import json
import sys
from pathlib import Path

from benchmarks.truth.state import State
from testbed import apps
from testbed.desktop import wait_for

FOLDER = Path(__file__).parent
_EMPTY = {"step": -1, "controls": {}, "dialog": None}


def _state_at(step, read_report):
    wait_for(lambda: read_report().get("step") == step, what="the application's report")
    return State.reported(read_report())


@contextlib.contextmanager
def qt_board(desktop):
    wanted, report = desktop.folder / "wanted.json", desktop.folder / "report.json"

    def ask_for(board):
        draft = wanted.with_suffix(".draft")
        draft.write_text(json.dumps(board))
        draft.replace(wanted)

    def show(board):
        ask_for(board)
        state = _state_at(board["step"], lambda: json.loads(report.read_text()))
        wait_for(lambda: desktop.active_title() == (state.dialog or "Board"), what="the focus")
        return state

    report.write_text("{}")
    ask_for(_EMPTY)
    desktop.launch(sys.executable, FOLDER / "qt_board.py", wanted, report, title="Board")
    yield show


@contextlib.contextmanager
def web_board(desktop):
    def show(board):
        site.pages["wanted"] = json.dumps(board)
        return _state_at(board["step"], lambda: site.state)

    with apps.Site(board=(FOLDER / "board.html").read_text(), wanted=json.dumps(_EMPTY)) as site:
        apps.chromium(desktop, site.url("board"), "Board")
        yield show


BOARDS = {"Qt": qt_board, "web": web_board}
