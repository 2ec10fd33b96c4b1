"""What the windows show as a request goes by."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from assistant.core.errors import DeskhandError
from assistant.core.events import (
    Acted,
    Aimed,
    Began,
    Ended,
    Heard,
    Mark,
    Marked,
    Planned,
    Question,
    Result,
    Saw,
    Signal,
    StepReport,
    Thought,
)
from assistant.core.geometry import Box
from assistant.ui.floating import CONTENT_WIDTH
from assistant.ui.poses import Mood
from assistant.ui.step_row import Standing

LEFT = Qt.MouseButton.LeftButton
TARGET = Box(40, 40, 60, 24)
PIXELS = np.full((24, 61, 3), (200, 30, 10), np.uint8)
CHOICE = Question("choose", "Which?", (Mark(1, TARGET, "Edit"), Mark(2, TARGET.moved(0, 60), "Edit")))


def step(sentence, verified=None):
    return StepReport("click", None, None, None, sentence, verified)


def asks(question):
    return Ended(Result("needs_answer", question.text, question=question))


def play(companion, *events):
    for event in events:
        companion.follow(event)


def standings(companion):
    return [row.standing for row in companion.panel.rows]


def marks_show(companion):
    return any(sheet.isVisible() for sheet in companion.overlay.sheets.values())


def all_text(companion):
    return " ".join(label.text() for card in (companion.panel, companion.bubble) for label in card.findChildren(QLabel))


def test_a_typed_request_reaches_the_agent_and_the_moods_follow_it(companion, agent, qtbot):
    qtbot.mouseClick(companion.character, LEFT)
    assert companion.character.mood == Mood.LISTENING
    qtbot.keyClicks(companion.box.field, "click Save")
    qtbot.keyClick(companion.box.field, Qt.Key.Key_Return)
    assert (companion.character.mood, companion.box.isVisible()) == (Mood.THINKING, False)
    agent.send(Heard("click Save"), Planned((step("a"),)), Began(0))
    qtbot.waitUntil(lambda: companion.character.mood == Mood.ACTING)
    agent.send(Acted(0, step("a", True)), Ended(Result("done", "Clicked it.")))
    qtbot.waitUntil(lambda: companion.character.mood == Mood.DONE)
    assert agent.requests == ["click Save"]
    assert companion.bubble.isVisible() and companion.bubble.text.text() == "Clicked it."


def test_an_empty_request_gets_a_hint_and_is_not_sent(companion, qtbot):
    companion.listen()
    qtbot.keyClicks(companion.box.field, "  ")
    qtbot.keyClick(companion.box.field, Qt.Key.Key_Return)
    assert companion.box.isVisible() and not companion.working
    assert "Type a request" in companion.box.hint.words


def test_the_arrow_keys_walk_the_history_and_return_to_the_draft(summon, agent, qtbot):
    agent.past += ["first", "second"]
    companion = summon()
    qtbot.waitUntil(lambda: bool(companion.box.history))
    companion.listen()
    qtbot.keyClicks(companion.box.field, "dra")
    seen = []
    for key in [Qt.Key.Key_Up] * 3 + [Qt.Key.Key_Down] * 3:
        qtbot.keyClick(companion.box.field, key)
        seen.append(companion.box.field.text())
    assert seen == ["second", "first", "first", "second", "dra", "dra"]


def test_the_typed_words_are_neither_shown_nor_recoverable(companion, qtbot):
    companion.listen()
    qtbot.keyClicks(companion.box.field, "type hunter2 into Password")
    qtbot.keyClick(companion.box.field, Qt.Key.Key_Return)
    companion.box.field.undo()
    assert "hunter2" not in all_text(companion) + companion.box.field.text()


def test_a_request_masked_midway_keeps_its_steps(companion):
    play(companion, Heard("open x"), Planned((step("a"),)), Began(0), Heard("open •••", secret=True))
    assert (companion.panel.request.words, standings(companion)) == ("open •••", [Standing.RUNNING])


def test_steps_turn_from_waiting_to_their_outcomes(companion):
    companion.request("go")
    play(companion, Heard("go"), Saw("Mousepad"), Planned(tuple(map(step, "abcd"))), Began(0), Aimed(TARGET, PIXELS))
    assert standings(companion) == [Standing.RUNNING] + [Standing.WAITING] * 3
    assert companion.panel.rows[0].thumbnail.pixelColor(5, 5).getRgb()[:3] == (200, 30, 10)
    assert marks_show(companion) and "Mousepad" in companion.panel.sight.text()
    play(companion, Acted(0, step("a", True)))
    assert not marks_show(companion)
    play(companion, Began(1), Acted(1, step("b", False)), Began(2), Aimed(TARGET), Ended(Result("failed", "No c.")))
    assert standings(companion) == [Standing.DONE, Standing.UNVERIFIED, Standing.FAILED, Standing.WAITING]
    assert companion.character.mood == Mood.FAILED and not marks_show(companion)


def test_a_long_plan_scrolls_to_the_running_step_and_stays_on_screen(companion, qapp):
    companion.request("go")
    play(companion, Heard("go"), Planned(tuple(step(f"step {n}") for n in range(60))), Began(45))
    qapp.processEvents()
    assert not companion.panel.rows[45].visibleRegion().isEmpty()
    assert qapp.primaryScreen().geometry().contains(companion.panel.geometry())


def test_a_download_shows_its_progress(companion):
    companion.request("go")
    play(companion, Heard("go"), Thought("Downloading", 0.42))
    assert companion.panel.progress.isVisible() and "42%" in companion.panel.remark.text()
    play(companion, Planned((step("a"),)))
    assert not companion.panel.progress.isVisible()


def test_markup_is_shown_as_it_is(companion):
    markup = "<b>x</b>"
    play(companion, Heard(markup), Saw(markup), Planned((step(markup),)), Ended(Result("done", markup)))
    labels = [label for card in (companion.panel, companion.bubble) for label in card.findChildren(QLabel)]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    assert all_text(companion).count(markup) == 4


def test_a_question_shows_every_letter_of_a_long_address(companion):
    address = "https://example.org/" + "😀abc" * 40
    play(companion, asks(Question("confirm", address)))
    lines = companion.bubble.text.text().splitlines()
    assert "".join(lines) == address
    assert max(map(companion.bubble.text.fontMetrics().horizontalAdvance, lines)) <= CONTENT_WIDTH


@pytest.mark.parametrize(
    ("question", "label", "answer"),
    [(Question("confirm", "Delete?"), "No", "no"), (Question("approve", "Go?"), "Yes", "yes"), (CHOICE, "2", "2")],
)
def test_a_button_answers_even_without_subtitles(summon, agent, qtbot, question, label, answer):
    companion = summon(subtitles=False)
    play(companion, Heard("go"), Planned((step("a"),)), Began(0), asks(question))
    assert (companion.character.mood, standings(companion)) == (Mood.ASKING, [Standing.ASKING])
    qtbot.mouseClick(next(b for b in companion.bubble.buttons if b.text() == label and b.isVisible()), LEFT)
    qtbot.waitUntil(lambda: agent.requests == [answer])
    assert companion.panel.request.words == "go" and not companion.bubble.isVisible()


def test_a_request_refused_before_it_was_heard_leaves_no_empty_panel(companion):
    companion.request("go")
    play(companion, Ended(Result("failed", "Another request is running.")))
    assert companion.bubble.isVisible() and not companion.panel.isVisible()


def test_without_subtitles_the_panel_tells_the_ending(summon):
    companion = summon(subtitles=False)
    companion.request("go")
    play(companion, Heard("go"), Ended(Result("failed", "No such thing.")))
    assert not companion.bubble.isVisible() and companion.panel.remark.text() == "No such thing."


def test_a_stop_from_elsewhere_drops_the_question_and_its_numbers(companion):
    play(companion, Heard("go"), Planned((step("a"),)), Began(0), Marked(CHOICE.choices), asks(CHOICE))
    assert marks_show(companion)
    companion.heed(Signal("stop"))
    assert not marks_show(companion) and not companion.bubble.buttons
    assert (companion.character.mood, standings(companion)) == (Mood.IDLE, [Standing.STOPPED])


def test_the_box_stays_shut_while_the_agent_has_the_keyboard(companion):
    companion.request("go")
    companion.listen()
    assert not companion.box.isVisible() and "Ctrl+Alt+X" in companion.bubble.text.words


def test_a_request_stopped_while_the_assistant_loads_never_runs(summon, agent, qtbot):
    loaded = threading.Event()
    companion = summon(lambda *given: loaded.wait() and agent.hire(*given))
    companion.request("go")
    qtbot.mouseClick(companion.panel.stop_button, LEFT)
    loaded.set()
    qtbot.waitUntil(lambda: not companion.working)
    assert agent.requests == []


def test_an_assistant_that_cannot_start_says_why_and_is_tried_again(summon, agent, qtbot):
    faults = [DeskhandError("No XTEST.")]

    def hire(*given):
        if faults:
            raise faults.pop()
        return agent.hire(*given)

    companion = summon(hire)
    qtbot.waitUntil(lambda: companion.bubble.text.words == "No XTEST.")
    companion.request("go")
    qtbot.waitUntil(lambda: agent.requests == ["go"])


def test_a_crash_in_the_agent_ends_the_request_without_quoting_it(companion, agent, qtbot, caplog):
    agent.do = int
    companion.request("hunter2")
    qtbot.waitUntil(lambda: companion.character.mood == Mood.FAILED)
    assert "ValueError" in caplog.text and "hunter2" not in caplog.text + all_text(companion)
