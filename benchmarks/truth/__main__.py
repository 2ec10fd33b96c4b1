"""The truth function on recorded histories, with truth from the application itself.

A Qt program and a page in Chromium go through a seeded series of changes, and report their own state and geometry.
After each change, `check` is asked ten sentences. One that it cannot read counts as answered wrongly.
"""

import argparse
import time
from itertools import islice
from random import Random
from typing import NamedTuple

from assistant.api import Assistant
from assistant.core.errors import DeskhandError
from benchmarks.truth.boards import BOARDS
from benchmarks.truth.changes import Changes
from benchmarks.truth.facts import KINDS
from benchmarks.truth.questions import Question, Questions
from testbed.desktop import Desktop

CHANGES = 34
PAINT_SECONDS = 0.25


class Answer(NamedTuple):
    question: Question
    said: bool
    context: str


def _difference(before, now):
    if before.dialog or now.dialog:
        return f"{before.dialog or now.dialog} {'opened' if now.dialog else 'closed'}"
    notes = []
    for key, control in (before.controls | now.controls).items():
        old, new = before.controls.get(key), now.controls.get(key)
        if old and new:
            fields = zip(old._fields, old, new, strict=True)
            notes += [f"{control.label}: {field} {was} -> {value}" for field, was, value in fields if was != value]
        else:
            notes.append(f"{control.label} {'appeared' if new else 'disappeared'}")
    return "; ".join(notes)


def _ask(assistant, question, context):
    try:
        return Answer(question, assistant.check(question.sentence), context)
    except DeskhandError as refusal:
        return Answer(question, not question.true, f"{context}; {refusal}")


def answers_on(name, seed):
    boards, questions = Changes(Random(f"{name} changes {seed}")).boards(), Questions(Random(f"{name} words {seed}"))
    with Desktop() as desktop, desktop.entered(), BOARDS[name](desktop) as show, Assistant() as assistant:
        now = show(next(boards))
        time.sleep(1)
        assistant.look()
        for board in islice(boards, CHANGES):
            before, now = now, show(board)
            time.sleep(PAINT_SECONDS)
            context = f"{name}, change {board['step']}: {_difference(before, now)}"
            for question in questions.about(before, now):
                yield _ask(assistant, question, context)


def print_figures(answers):
    print(f"{'':16}{'sentences':>10}{'true':>6}{'precision':>11}{'recall':>8}{'F1':>7}")
    for kind in KINDS:
        pairs = [(answer.question.true, answer.said) for answer in answers if answer.question.kind == kind]
        hits, true, said = pairs.count((True, True)), sum(t for t, _ in pairs), sum(s for _, s in pairs)
        precision, recall, f1 = hits / max(said, 1), hits / true, 2 * hits / (true + said)
        print(f"{kind:16}{len(pairs):10}{true:6}{precision:11.3f}{recall:8.3f}{f1:7.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--failures", action="store_true", help="list each wrong answer with the change before it")
    parser.add_argument("--seed", type=int, default=0, help="another series of changes and sentences")
    options = parser.parse_args()
    answers = [answer for name in BOARDS for answer in answers_on(name, options.seed)]
    for question, said, context in answers if options.failures else ():
        if said != question.true:
            print(f"{question.kind}, is {str(question.true).lower()}: {question.sentence}\n    {context}")
    print_figures(answers)


if __name__ == "__main__":
    main()
