"""How often the model's plan is right for a freely worded request: `python -m benchmarks.planner [--show]`.

The cases are model-written and model-labelled. TUNING was used to shape the prompt; HELD_OUT was not.
A plan is right when all of its steps equal those of one accepted plan, ignoring case.
"""

import argparse
import statistics
import time

from assistant.core.geometry import Box
from assistant.core.screen import Element, Screen, Window
from assistant.core.waiting import Halt
from assistant.inference.store import ModelStore
from assistant.language.parser import parse
from assistant.language.printer import sentence
from assistant.planning.planner import ModelPlanner


def screen(title, **labels_by_role):
    box = Box(0, 0, 800, 600)
    pairs = [(role.replace("_", " "), label) for role, labels in labels_by_role.items() for label in labels.split("|")]
    elements = [Element(str(i), role, label, Box(0, 20 * i, 90, 18)) for i, (role, label) in enumerate(pairs)]
    window = Window(1, title, title.split(" - ")[-1], 1, box, box)
    return Screen(tuple(elements), box, window, (window,))


EDITOR = screen("Untitled 1 - Mousepad", menu="File|Edit|Search|View|Document|Help", text_area="")
SHOP = screen(
    "Harbour Stores - Chromium",
    button="Back|Forward|Reload|Add to basket|Checkout|Search",
    link="Home|Offers|My orders|Returns|Contact us|Log in|Store finder|Gift cards",
    field="Search products|Voucher code",
)
FORM = screen(
    "Crew register - Firefox",
    field="First name|Surname|Town|Phone|Email",
    check_box="Send me the newsletter|I accept the terms",
    button="Submit|Clear form|Cancel",
)
OPTIONS = screen(
    "Preferences",
    tab="General|Appearance|Privacy|Shortcuts",
    check_box="Show line numbers|Word wrap|Check spelling|Autosave",
    button="Restore defaults|Apply|Close",
)
MAIL = screen(
    "Inbox - Mail",
    button="Compose|Reply|Reply all|Forward|Archive|Delete|Mark as unread|Print",
    item="Inbox|Drafts|Sent|Junk|Trash",
    field="Search mail",
)
FILES = screen(
    "Home - Files",
    item="Documents|Downloads|Music|Pictures|Videos|budget.ods|holiday.jpg",
    button="Back|Up|New folder|List view|Grid view",
)

TUNING = [
    ("I'd like to jot something down", None, 'open "text editor"'),
    ("I have some sums to do", None, 'open "calculator"'),
    ("get me onto the internet", None, 'open "web browser"'),
    ("could we have gimp up", None, 'open "gimp"'),
    ("jot down buy more rope", EDITOR, 'type "buy more rope"'),
    ("the page should say good morning", EDITOR, 'type "good morning"'),
    ("keep this under the name tides.txt", EDITOR, 'save as "tides.txt"'),
    ("oops, take that back", EDITOR, "press ctrl+z"),
    ("get this window out of my way", EDITOR, "minimize the window"),
    ("I want this to fill the whole screen", EDITOR, "maximize the window"),
    ("note down call the bank and keep it as todo.txt", EDITOR, 'type "call the bank"\nsave as "todo.txt"'),
    ("let me see what is in log.txt", EDITOR, 'open the file "log.txt"'),
    ("I want to buy this", SHOP, 'click "Add to basket"', 'click "Checkout"'),
    ("where is the stuff I ordered", SHOP, 'click "My orders"'),
    ("I need to get into my account", SHOP, 'click "Log in"'),
    (
        "look for rubber boots",
        SHOP,
        'type "rubber boots" into "Search products"\npress enter',
        'type "rubber boots" into "Search products"\nclick "Search"',
    ),
    ("what's further down", SHOP, "scroll down"),
    ("my last name is Okafor", FORM, 'type "Okafor" into "Surname"'),
    ("I live in Leith", FORM, 'type "Leith" into "Town"'),
    ("no newsletter for me", FORM, 'set "Send me the newsletter" to "off"'),
    ("send the form off", FORM, 'click "Submit"'),
    ("I want to see line numbers", OPTIONS, 'set "Show line numbers" to "on"'),
    ("stop checking my spelling", OPTIONS, 'set "Check spelling" to "off"'),
    ("put everything back how it was originally", OPTIONS, 'click "Restore defaults"'),
    ("answer this message", MAIL, 'click "Reply"'),
    ("show me the spam", MAIL, 'click "Junk"'),
    ("whatever you do, leave this message alone", MAIL, ""),
    ("let me see my photos", FILES, 'click "Pictures"', 'double-click "Pictures"'),
    ("what a lovely day", FILES, ""),
    ("who won the cup in 1966", EDITOR, ""),
]
HELD_OUT = [
    ("I need somewhere to write a quick note", None, 'open "text editor"'),
    ("help me work out a percentage", None, 'open "calculator"'),
    ("I want to look through my folders", None, 'open "file manager"'),
    ("time for some inkscape", None, 'open "inkscape"'),
    ("scribble the ferry leaves at nine", EDITOR, 'type "the ferry leaves at nine"'),
    ("add the words kind regards", EDITOR, 'type "kind regards"'),
    ("this should be stored as letter.txt", EDITOR, 'save as "letter.txt"'),
    ("I didn't mean to do that", EDITOR, "press ctrl+z"),
    ("tuck this away for now", EDITOR, "minimize the window"),
    ("I'm finished with this program", EDITOR, "close the window"),
    ("put down eggs and milk, then file it as list.txt", EDITOR, 'type "eggs and milk"\nsave as "list.txt"'),
    ("I want to carry on with draft.md", EDITOR, 'open the file "draft.md"'),
    ("I'm ready to pay", SHOP, 'click "Checkout"'),
    ("how do I send something back", SHOP, 'click "Returns"'),
    ("is there a branch near me", SHOP, 'click "Store finder"'),
    ("my coupon is SPRING20", SHOP, 'type "SPRING20" into "Voucher code"'),
    ("anything on sale", SHOP, 'click "Offers"'),
    ("you can reach me on 0131 496 0000", FORM, 'type "0131 496 0000" into "Phone"'),
    ("people call me Ines", FORM, 'type "Ines" into "First name"'),
    ("yes I agree to the conditions", FORM, 'set "I accept the terms" to "on"', 'click "I accept the terms"'),
    ("wipe what I entered", FORM, 'click "Clear form"'),
    ("long lines should wrap", OPTIONS, 'set "Word wrap" to "on"'),
    ("I don't want it saving by itself", OPTIONS, 'set "Autosave" to "off"'),
    ("I'd like to change how it looks", OPTIONS, 'click "Appearance"'),
    ("write a new email", MAIL, 'click "Compose"'),
    ("pass this on to someone else", MAIL, 'click "Forward"'),
    ("I need this on paper", MAIL, 'click "Print"', "press ctrl+p"),
    ("make a directory here", FILES, 'click "New folder"'),
    ("thanks, that was all", FILES, ""),
    ("order me a taxi", OPTIONS, ""),
]


def written(steps):
    return "; ".join(sentence(step) for step in steps)


def measure(planner, title, cases, show):
    right, seconds = 0, []
    for request, scene, *accepted in cases:
        began = time.perf_counter()
        plan = written(planner.plan(request, scene))
        seconds.append(time.perf_counter() - began)
        wanted = [written(step for line in text.splitlines() for step in parse(line)) for text in accepted]
        if plan.lower() in map(str.lower, wanted):
            right += 1
        elif show:
            print(f"  {request!r} gave {plan or 'nothing'}")
    print(
        f"{title}: {right} of {len(cases)} right; first {seconds[0]:.1f} s, median {statistics.median(seconds):.1f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="list the wrong plans")
    parser.add_argument("--tuning-only", action="store_true", help="leave the held-out cases unseen")
    options = parser.parse_args()
    halt = Halt()
    planner = ModelPlanner(ModelStore(None, halt), halt)
    measure(planner, "Tuning", TUNING, options.show)
    if not options.tuning_only:
        measure(planner, "Held out", HELD_OUT, options.show)
    planner.close()


if __name__ == "__main__":
    main()
