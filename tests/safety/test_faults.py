import copy
import os
import re
import resource
import shutil
import signal
import subprocess

import pytest

from testbed.apps import Program
from testbed.desktop import DESKHAND, MODELS, wait_for
from tests.safety.driving import FOR_THE_MODEL, UNTOUCHED, Terminal, eventually


def assert_failed(result, words):
    assert result["status"] == "failed", result["message"]
    assert re.search(words, result["message"], re.IGNORECASE), result["message"]


def assert_works(terminal, form):
    terminal.done("type again into Name")
    assert eventually(lambda: form.state.get("name") == "again")


def test_a_frozen_application_is_reported(terminal, form):
    terminal.done("type Ada into Name")
    form.process.send_signal(signal.SIGSTOP)
    try:
        result = terminal.do("click Preview")
    finally:
        form.process.send_signal(signal.SIGCONT)
    assert_failed(result, "respond|frozen")
    assert_works(terminal, form)


def test_an_application_that_vanishes_during_a_chain_is_reported(desktop, terminal, form):
    terminal.send("type Ada into Name, wait 1 second and click Preview")
    wait_for(lambda: form.state.get("name") == "Ada")
    form.process.kill()
    assert_failed(terminal.result(), "closed|gone|no window")
    assert_works(terminal, Program(desktop, "qt_form"))


def test_a_killed_model_worker_is_reported_and_restarted(terminal, form):
    terminal.begin_model_call().kill()
    assert_failed(terminal.result(), "model crashed")
    assert terminal.do(FOR_THE_MODEL)["status"] == "needs_answer"


@pytest.mark.parametrize("share", [0.5, 1], ids=["cut short", "zeroed"])
def test_a_corrupt_model_is_reported_with_its_remedy(desktop, form, tmp_path, share):
    (tmp_path / "minilm").symlink_to(MODELS / "minilm")
    original = MODELS / "smollm2-360m"
    broken = shutil.copytree(original, tmp_path / original.name, ignore=shutil.ignore_patterns("*.gguf"))
    with (broken / "model.gguf").open("wb") as model:
        model.truncate(int((original / "model.gguf").stat().st_size * share))
    terminal = Terminal(desktop, env={"DESKHAND_MODELS": str(tmp_path), "HF_HUB_OFFLINE": "1"})
    assert_failed(terminal.do(FOR_THE_MODEL), "deskhand models")
    assert_works(terminal, form)


def test_a_full_disk_is_reported_and_loses_no_history(desktop, terminal, form):
    terminal.done("type Ada into Name")
    limits = resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (8, limits[1]))  # Writes now fail part way.
    result = terminal.done("click Preview")
    resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, limits)
    assert_works(terminal, form)
    assert desktop.run(DESKHAND, "history").splitlines() == ["type Ada into Name", "type again into Name"]
    assert re.search("disk|history", result["message"], re.IGNORECASE), result["message"]


@pytest.mark.parametrize("content", ["preview = [", 'preview = "perhaps"'], ids=["syntax", "value"])
def test_broken_settings_are_named_and_kept(desktop, form, content):
    settings = desktop.home / ".config/deskhand/settings.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text(content)
    finished = desktop.run(DESKHAND, "do", "click Preview", check=False)
    assert finished.returncode == 1
    assert str(settings) in finished.stderr and "Traceback" not in finished.stderr
    assert (settings.read_text(), form.state) == (content, UNTOUCHED)
    settings.unlink()
    assert_works(Terminal(desktop), form)


def _start_display(desktop):
    name = desktop.env["DISPLAY"]
    server = desktop.start("Xvfb", name, "-displayfd", "1", "-nolisten", "tcp", "-noreset", stdout=subprocess.PIPE)
    with server.stdout as ready:
        assert ready.readline(), f"the display {name} is taken"
    desktop.start("openbox")
    wait_for(lambda: desktop.run("wmctrl", "-m", check=False).returncode == 0)
    return server


def test_a_lost_display_is_reported_and_found_again(desktop):
    # A high number, because a low one may go to somebody else's server as soon as it is free.
    second = copy.copy(desktop)
    second.env = desktop.env | {"DISPLAY": f":{1000 + os.getpid() % 20000}"}
    server = _start_display(second)
    terminal, form = Terminal(second), Program(second, "qt_form")
    terminal.send("type Ada into Name, wait 1 second and click Preview")
    wait_for(lambda: form.state.get("name") == "Ada")
    server.terminate()
    server.wait()
    assert_failed(terminal.result(), "display")
    assert_failed(terminal.do("click Preview"), "display")
    _start_display(second)
    assert_works(terminal, Program(second, "qt_form"))
