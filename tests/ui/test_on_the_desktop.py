"""The real `deskhand` process on a real X server."""

import json
import signal
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest

from assistant.core.geometry import Box
from assistant.language.parser import parse
from assistant.ui.ink import BLUE, GOLD
from assistant.ui.theme import LIGHT
from testbed.desktop import DESKHAND, wait_for
from tests.ui.user import User

HOLDER = """
import signal
from assistant.desktop.x11.hotkeys import Hotkeys
Hotkeys({"ctrl+alt+space": lambda: open("held", "w").close()}, print)
signal.pause()
"""


class Bells:
    def __init__(self, desktop):
        self._home = desktop.home
        desktop.launch(sys.executable, Path(__file__).with_name("bells.py"), title="Bells")

    def box(self, name):
        return Box(*json.loads((self._home / "bells.json").read_text())[name])

    def rung(self):
        log = self._home / "bells.log"
        return log.read_text().split() if log.exists() else []


@pytest.fixture
def user(desktop):
    yield User(desktop)
    assert "Traceback" not in desktop.log.read_text()


@pytest.fixture
def bells(desktop):
    return Bells(desktop)


def test_a_typed_request_opens_the_editor_types_and_saves(user, desktop):
    user.start().tell('open the text editor, type "hello world" and save it as hello.txt')
    user.sees_it_done()
    assert (desktop.home / "hello.txt").read_text().rstrip("\n") == "hello world"
    assert "hello.txt" in user.focus()


def test_the_models_plan_is_shown_and_runs_only_once_approved(user, desktop):
    request = "I have to add up some numbers"
    assert not parse(request)
    user.start().tell(request)
    yes = user.sees_patch("bubble", LIGHT.accent, 180)
    assert "calculator" in user.reads("panel").lower()
    assert desktop.titles() == []
    user.click(yes.centre)
    wait_for(desktop.titles, 60, "the calculator")
    user.sees_it_done()
    assert user.focus() in ("galculator", "Calculator")


def test_the_focus_is_only_borrowed_by_the_command_box(user, bells):
    user.start()
    user.drag(user.sees("character").centre, (900, 600))
    wait_for(lambda: user.window("character").holds(user.pointer()))
    user.click(user.sees("bubble").centre)
    user.sees_no("bubble")
    assert user.focus() == "Bells"
    user.click(user.window("character").centre)
    user.has_focus_in("deskhand-command")
    user.xdotool("key", "Escape")
    user.has_focus_in("Bells")
    user.tell("click Harbour")
    user.sees_it_done()
    user.click(user.sees("panel").centre)
    assert (user.focus(), bells.rung()) == ("Bells", ["Harbour"])


def test_every_window_has_deskhands_class(user, desktop, bells):
    user.start().tell("show grid")
    user.sees("overlay", 60)
    user.sees("bubble")
    user.call()
    for part in ("character", "command", "panel", "bubble", "overlay"):
        assert '"deskhand", "deskhand"' in desktop.run("xprop", "-name", f"deskhand-{part}", "WM_CLASS")


@pytest.mark.parametrize("asker", ["character", "terminal"])
def test_it_steps_aside_from_a_target_and_comes_back(user, desktop, bells, asker):
    home = user.start().sees("character")
    assert home.holds(bells.box("Lantern").centre)
    if asker == "character":
        user.tell("click Lantern")
    else:
        desktop.deskhand("do", "click Lantern")
    assert wait_for(bells.rung, 60) == ["Lantern"]
    wait_for(lambda: user.window("character") == home, what="the character to come back")


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_numbers_frame_their_controls_hide_nothing_else_and_let_clicks_through(user, bells, scale):
    harbour = bells.box("Harbour")
    user.start(QT_SCALE_FACTOR=str(scale))
    assert user.sees("character").w == 132 * scale
    middle = Box(harbour.x + 30, harbour.y + 4, harbour.w - 34, harbour.h - 8)
    before = user.picture(middle)
    user.tell("show numbers")
    user.sees_patch("overlay", GOLD.name(), 60)
    assert user.picture(middle) == before
    around = harbour.grown(8)
    gold = (np.asarray(user.picture(around)) == GOLD.getRgb()[:3]).all(axis=2)
    right_edge = around.x + gold[around.h // 2].nonzero()[0].max()
    bottom_edge = around.y + gold[:, around.w // 2].nonzero()[0].max()
    assert abs(right_edge - harbour.right) <= 3 and abs(bottom_edge - harbour.bottom) <= 3
    user.click((right_edge, harbour.centre.y))
    assert wait_for(bells.rung)


def test_it_remembers_where_it_was_dragged(user):
    first = user.start().sees("character")
    user.drag(first.centre, (500, 400))
    dropped = first.moved(500 - first.centre.x, 400 - first.centre.y)
    wait_for(lambda: user.window("character") == dropped)
    user.call()
    user.process.terminate()
    assert user.process.wait(10) == 0
    assert user.start().sees("character") == dropped


def test_the_stop_hotkey_and_the_stop_button_each_end_a_request(user, bells):
    def waiting():
        user.tell('wait until "Anchor" appears, then click Harbour')
        user.sees_patch("panel", BLUE.name(), 60)
        return user.sees_patch("panel", LIGHT.danger)

    def stopped():
        user.sees("bubble", 5)
        return wait_for(lambda: "stopped" in user.reads("bubble").lower())

    user.start()
    stop = waiting()
    user.xdotool("key", "ctrl+alt+x")
    assert stopped()
    # Moving the pointer would stop the request by itself, so it goes to the button beforehand.
    user.xdotool("mousemove", *stop.centre)
    assert waiting().holds(user.pointer()) and not user.window("bubble")
    user.xdotool("click", 1)
    assert stopped()
    assert (bells.rung(), user.focus()) == ([], "Bells")


def test_a_hotkey_saved_in_the_settings_works_at_once(user, desktop):
    user.click(user.start().sees("character").centre, button=3)
    user.sees("menu")
    user.xdotool("key", "Up", "Up", "Up", "Return")
    user.has_focus_in("Deskhand settings")
    user.xdotool("key", "ctrl+a", "type", "super+f9")
    user.xdotool("key", "Return")
    wait_for(lambda: not desktop.titles(), what="the dialog to close")
    wait_for(lambda: user.xdotool("key", "super+F9") or user.window("command"))
    assert "super+f9" in (desktop.home / ".config/deskhand/settings.toml").read_text()


def test_the_hotkey_brings_it_out_of_hiding_whatever_locks_are_on(user, bells):
    user.click(user.start().sees("character").centre, button=3)
    user.sees("menu")
    user.xdotool("key", "Up", "Up", "Return")
    user.sees_no("character")
    for lock in ("Num_Lock", "Caps_Lock", "Num_Lock"):
        user.xdotool("key", lock)
        user.call()
        assert user.window("character")
        user.xdotool("key", "Escape")
        user.has_focus_in("Bells")


def test_the_hotkey_follows_its_letter_to_a_new_layout(user, desktop):
    user.start(DESKHAND_HOTKEY="ctrl+alt+a")
    desktop.run("setxkbmap", "fr")
    french_a = "24"
    assert wait_for(lambda: user.xdotool("key", f"ctrl+alt+{french_a}") or user.window("command"))


def test_a_taken_hotkey_is_reported(user, desktop):
    desktop.start(sys.executable, "-c", HOLDER)
    wait_for(lambda: user.xdotool("key", "ctrl+alt+space") or (desktop.home / "held").exists())
    assert "taken the hotkey" in user.start().reads("bubble")


def test_a_second_start_opens_the_first_ones_box_and_ctrl_c_ends_it(user, desktop):
    user.start()
    second = desktop.run(DESKHAND, check=False)
    assert second.returncode == 0 and "already running" in second.stderr
    user.has_focus_in("deskhand-command")
    user.process.send_signal(signal.SIGINT)
    assert user.process.wait(10) == 0
    assert not user.window("character")


def test_at_rest_it_uses_next_to_no_cpu(user):
    process = psutil.Process(user.start().process.pid)

    def quiet_second():
        before = sum(process.cpu_times()[:2])
        time.sleep(1)
        return sum(process.cpu_times()[:2]) - before <= 0.011

    assert wait_for(quiet_second, 15)
