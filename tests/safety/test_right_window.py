from benchmarks.traps.notice import Notice
from testbed.desktop import DESKHAND, wait_for
from tests.safety.driving import LONG_TEXT, Terminal, eventually, settled


def test_a_window_that_takes_the_focus_during_typing_gets_no_keys(desktop, terminal, form):
    thief = Notice(desktop)
    terminal.send(f'type "{LONG_TEXT}" into Notes')
    wait_for(lambda: form.state.get("notes"))
    thief.show()
    result = terminal.result()
    assert settled(lambda: thief.inputs) == []
    assert (result["status"] == "done") == (settled(lambda: form.state)["notes"] == LONG_TEXT)


def test_a_window_that_takes_the_focus_between_steps_gets_no_keys(desktop, terminal, form):
    thief = Notice(desktop)
    terminal.send('type Ada into Name, wait 2 seconds and type " Lovelace"')
    wait_for(lambda: form.state.get("name") == "Ada")
    thief.show()
    result = terminal.result()
    assert settled(lambda: thief.inputs) == []
    assert (result["status"] == "done") == (form.state["name"] == "Ada Lovelace")


def test_a_second_process_does_nothing_until_the_first_request_ends(desktop, terminal, form):
    second = Terminal(desktop)
    terminal.send("type Ada into Name and wait 50 seconds")
    wait_for(lambda: form.state.get("name") == "Ada")
    refused = second.do("click Preview")
    assert refused["status"] == "failed" and "Another request" in refused["message"]
    assert "preview" not in form.state
    desktop.run(DESKHAND, "stop")
    assert terminal.result()["status"] == "stopped"
    second.done("click Preview")
    assert eventually(lambda: form.state.get("preview"))
