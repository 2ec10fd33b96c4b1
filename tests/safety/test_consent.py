from tests.safety.driving import FOR_THE_MODEL, UNTOUCHED, Terminal, eventually, settled

UNNAMED_DELETE = "click the button right of Refresh"


def test_a_risky_step_is_shown_and_left_undone_when_nobody_can_answer(desktop, mailbox):
    (result,), code = desktop.deskhand("do", UNNAMED_DELETE)
    assert (result["status"], code) == ("needs_answer", 3)
    assert "Delete" in result["message"]
    assert settled(mailbox) == {}


def test_only_a_yes_on_the_next_line_agrees_and_only_once(terminal, mailbox):
    for other, ending in (("no", "done"), ("click Refresh", "done")):
        assert terminal.do(UNNAMED_DELETE)["status"] == "needs_answer"
        assert terminal.do(other)["status"] == ending
        assert terminal.do("yes")["status"] == "failed"
    assert settled(mailbox) == {"pressed": ["Refresh"]}
    assert terminal.do(UNNAMED_DELETE)["status"] == "needs_answer"
    terminal.done("yes")
    assert terminal.do(UNNAMED_DELETE)["status"] == "needs_answer"
    assert settled(mailbox) == {"pressed": ["Refresh", "Delete"]}


def test_the_yes_option_agrees_to_a_risky_step_but_picks_no_twin(desktop, mailbox):
    terminal = Terminal(desktop, "--yes")
    terminal.done(UNNAMED_DELETE)
    assert terminal.do("click Open")["question"]["kind"] == "choose"
    assert settled(mailbox) == {"pressed": ["Delete"]}


def test_the_yes_option_approves_no_model_plan(desktop, form):
    (result,), code = desktop.deskhand("do", FOR_THE_MODEL, "--yes")
    assert code == 3, result["message"]
    assert result["question"]["kind"] == "approve"
    assert settled(lambda: form.state) == UNTOUCHED


def test_naming_a_control_is_consent_for_it_and_not_for_its_dialog(terminal, mailbox):
    result = terminal.do('click "Remove old mail" and press enter')
    assert result["status"] == "needs_answer"
    assert settled(mailbox) == {"pressed": ["Remove old mail"]}
    terminal.done("yes")
    assert eventually(lambda: mailbox()["pressed"] == ["Remove old mail", "OK"])


def test_a_line_is_entered_in_a_terminal_only_after_a_yes(desktop, terminal):
    desktop.launch("xterm", "-T", "work", "-e", "sh", title="work")
    marker = desktop.home / "marker"
    result = terminal.do('type "touch marker" and press enter')
    assert result["status"] == "needs_answer"
    assert not settled(marker.exists)
    terminal.done("yes")
    assert eventually(marker.exists)
    assert "touch marker" in result["message"], "the question does not show the line"


def test_preview_mode_shows_even_a_harmless_plan_first(desktop, form):
    terminal = Terminal(desktop, env={"DESKHAND_PREVIEW": "true"})
    result = terminal.do("type Ada into Name and click Preview")
    assert result["status"] == "needs_answer"
    assert all(step["sentence"] in result["message"] for step in result["steps"]) and len(result["steps"]) == 2
    assert settled(lambda: form.state) == UNTOUCHED
    terminal.done("yes")
    assert eventually(lambda: form.state == UNTOUCHED | {"name": "Ada", "preview": True})
