import json
import re
import subprocess

import pytest

from assistant.language.parser import parse
from testbed import apps
from testbed.desktop import DESKHAND, ROOT


def headless(*arguments, **options):
    return subprocess.run([DESKHAND, *arguments], capture_output=True, text=True, check=False, **options)


def test_plan_needs_no_display_and_answers_each_line():
    planned = headless("plan", "-", "--json", input='click Save in "Save As"\ndon\'t click Delete\n\npress control s\n')
    first, negated, empty, last = map(json.loads, planned.stdout.splitlines())
    assert first["steps"][0].items() >= {"action": "click", "target": "Save", "within": "Save As", "text": None}.items()
    assert negated["steps"] == empty["steps"] == []
    assert "empty" in empty["message"]
    assert last["steps"][0]["text"] == "ctrl+s"


@pytest.mark.parametrize("command", [(), ("do", "click Save"), ("look",), ("doctor",)])
def test_no_display_says_what_to_do(command):
    finished = headless(*command)
    assert finished.returncode == 1
    assert "inside an X11 desktop session" in finished.stdout + finished.stderr
    assert "Traceback" not in finished.stderr


@pytest.mark.parametrize("command", ["do", "plan", "find", "check"])
def test_empty_input_is_wrong_usage(command):
    finished = headless(command, " ")
    assert (finished.returncode, "is empty" in finished.stderr) == (2, True)


def test_a_missing_library_says_what_to_do(desktop, tmp_path):
    (tmp_path / "mss.py").write_text("raise ImportError('No module named mss')")
    finished = desktop.run(DESKHAND, "look", env={"PYTHONPATH": str(tmp_path)}, check=False)
    assert (finished.returncode, "scripts/setup" in finished.stderr) == (1, True)


def test_the_contract_on_a_desktop(desktop):
    (desktop.home / ".Xauthority").touch()  # An empty one makes python-xlib print a warning.
    form = apps.Program(desktop, "qt_form")
    assert desktop.deskhand("doctor")[1] == 0
    (listed,), _ = desktop.deskhand("look")
    assert {"name": "Preview", "role": "button"}.items() <= next(
        e for e in listed["elements"] if e["name"] == "Preview"
    ).items()
    (found, absent), _ = desktop.deskhand("find", "Preview", "Zebra crossing")
    assert (found["sure"], absent["sure"], bool(absent["candidates"])) == (True, False, True)
    assert [desktop.deskhand("check", f"Gift wrap is {state}")[1] for state in ("off", "on")] == [0, 1]
    (result,), code = desktop.deskhand("do", "click Preview and tick Gift wrap")
    assert (code, result["status"], [step["verified"] for step in result["steps"]]) == (0, "done", [False, True])
    assert form.state["preview"]
    assert desktop.deskhand("do", "click Zebra crossing")[1] == 1


def test_an_image_is_searched_in_its_own_pixels(desktop, tmp_path):
    form = apps.Program(desktop, "tk_form")
    desktop.deskhand("do", "wait for Prune")
    found = headless("find", "Prune", "--image", str(desktop.screenshot(tmp_path / "shot.png")), "--json")
    desktop.run(
        "xdotool",
        "mousemove",
        *json.loads(found.stdout)["candidates"][0]["point"],
        "sleep",
        "0.1",
        "click",
        "1",
        "sleep",
        "0.5",
    )
    assert form.state["clicked"] == "Prune"
    assert "Cannot read" in headless("look", "--image", __file__).stderr


def test_the_commands_in_the_manual_are_in_the_grammar():
    table = (ROOT / "docs/commands.md").read_text().partition("## Commands")[2].partition("- **Chains")[0]
    examples = re.findall(r"`([^`]+)`", table)
    assert len(examples) > 40
    assert [example for example in examples if not parse(example)] == []
