import signal

import pytest

from testbed.desktop import DESKHAND, wait_for
from tests.safety.driving import (
    DRAG,
    FOREIGN_TEXT,
    LONG_TEXT,
    UNTOUCHED,
    anything_down,
    buttons_down,
    eventually,
    keyboard_map,
    move_mouse,
    settled,
)


@pytest.fixture(params=["command", "ctrl-c", "mouse"])
def stop(request, desktop, display, terminal):
    def by_command():
        # Held still meanwhile, or a short step would be over before the command has started.
        terminal.process.send_signal(signal.SIGSTOP)
        try:
            desktop.run(DESKHAND, "stop")
        finally:
            terminal.process.send_signal(signal.SIGCONT)

    return {
        "command": by_command,
        "ctrl-c": lambda: terminal.process.send_signal(signal.SIGINT),
        "mouse": lambda: move_mouse(display),
    }[request.param]


@pytest.fixture
def clipboard(desktop):
    """A function that says whether the clipboard still holds what the user had copied."""
    (desktop.home / "copied").write_text("copied by the user")
    desktop.start("xclip", "-selection", "clipboard", "copied")

    def intact():
        return desktop.run("xclip", "-o", "-selection", "clipboard", check=False).stdout == "copied by the user"

    wait_for(intact)
    return intact


def test_a_stop_ends_typing_part_way(terminal, form, display, stop):
    terminal.send(f'type "{LONG_TEXT}" into Notes and click Preview')
    wait_for(lambda: form.state.get("notes"))
    stop()
    result = terminal.result()
    assert (result["status"], terminal.end()) == ("stopped", 130)
    assert "step 1 of 2" in result["message"]
    state = settled(lambda: form.state)
    assert len(state["notes"]) < len(LONG_TEXT) and LONG_TEXT.startswith(state["notes"])
    assert "preview" not in state
    assert not anything_down(display)


def test_a_stop_lets_go_of_a_drag_without_dropping(terminal, form, display, stop):
    terminal.send(DRAG)
    wait_for(lambda: buttons_down(display))
    stop()
    assert (terminal.result()["status"], terminal.end()) == ("stopped", 130)
    assert not anything_down(display)
    assert settled(lambda: form.state).get("crate") != "Crate 4"


def test_a_stop_ends_a_model_call(terminal, form, stop):
    model = terminal.begin_model_call()
    model.suspend()  # So the call cannot end in any other way.
    try:
        stop()
        result = terminal.result(20)
    finally:
        if model.is_running():
            model.kill()
    assert (result["status"], terminal.end()) == ("stopped", 130)
    assert form.state == UNTOUCHED


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT], ids=lambda ending: ending.name)
def test_any_ending_of_foreign_typing_restores_the_keyboard(desktop, terminal, form, display, clipboard, ending):
    terminal.done("type a into Name")  # X gives the core keyboard the map of the device that was used last.
    before = keyboard_map(desktop)
    terminal.send(f'type "{FOREIGN_TEXT}" into Notes')
    wait_for(lambda: form.state.get("notes") and keyboard_map(desktop) != before)
    terminal.process.send_signal(ending)
    terminal.process.wait(20)
    assert eventually(lambda: keyboard_map(desktop) == before)
    assert not anything_down(display)
    assert clipboard()
    assert len(form.state["notes"]) < len(FOREIGN_TEXT)


def test_a_kill_during_a_drag_leaves_no_button_down(terminal, form, display, clipboard):
    terminal.send(DRAG)
    wait_for(lambda: buttons_down(display))
    terminal.process.kill()
    assert eventually(lambda: not anything_down(display))
    assert clipboard()
