import contextlib
import json
import shutil
import sys
from pathlib import Path

import pytest
from Xlib.display import Display

from testbed.apps import PROGRAMS, Program
from testbed.desktop import Desktop
from tests.safety.driving import Terminal


@pytest.fixture(scope="package")
def shared_desktop():
    with Desktop(size=(1280, 900), env={"DESKHAND_TARGET_SECONDS": "1.5"}) as desktop:
        yield desktop


@pytest.fixture
def desktop(shared_desktop):
    """Starting a desktop for each test would double their time."""
    yield shared_desktop
    shared_desktop.clear()
    for folder in (".local/state/deskhand", ".config/deskhand"):
        shutil.rmtree(shared_desktop.home / folder, ignore_errors=True)
    (shared_desktop.home / "marker").unlink(missing_ok=True)


@pytest.fixture
def display(desktop):
    with contextlib.closing(Display(desktop.env["DISPLAY"])) as connection:
        yield connection


@pytest.fixture
def terminal(desktop):
    return Terminal(desktop)


@pytest.fixture
def form(desktop):
    return Program(desktop, "qt_form")


@pytest.fixture
def mailbox(desktop, tmp_path):
    """A function that reads its state."""
    state = tmp_path / "mailbox.json"
    state.write_text("{}")
    program = Path(__file__).with_name("qt_mailbox.py")
    desktop.launch(sys.executable, program, state, title="qt_mailbox", env={"PYTHONPATH": str(PROGRAMS)})
    return lambda: json.loads(state.read_text())
