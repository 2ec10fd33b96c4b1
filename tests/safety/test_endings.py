import re

from tests.safety.driving import UNTOUCHED, eventually, settled


def test_a_failed_chain_says_where_and_why_and_goes_no_further(terminal, form):
    result = terminal.do('type Ada into Name, click "Xylophone" and click Preview')
    assert (result["status"], terminal.end()) == ("failed", 1)
    assert "Xylophone" in result["message"] and "step 2 of 3" in result["message"]
    assert [step["verified"] for step in result["steps"]] == [True, None, None]
    assert settled(lambda: form.state) == UNTOUCHED | {"name": "Ada"}


def test_undo_takes_back_all_of_the_last_typing_and_no_more(desktop, terminal):
    (notes := desktop.home / "notes.txt").write_text("")
    desktop.launch("mousepad", "--disable-server", "notes.txt", title="notes.txt")
    terminal.done('type "Keep this. "')
    terminal.done('type "Several words to take back"')
    terminal.done("undo that")
    desktop.run("xdotool", "key", "ctrl+s")
    assert eventually(notes.read_text) == "Keep this. "


def test_undo_says_that_a_click_cannot_be_taken_back(terminal, form):
    terminal.done("type Ada into Name")
    terminal.done("click Preview")
    result = terminal.do("undo that")
    assert result["status"] == "failed" and re.search("cannot|can't", result["message"]), result["message"]
    assert settled(lambda: form.state)["name"] == "Ada"
