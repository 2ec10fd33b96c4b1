import pytest

from assistant.core.errors import DeskhandError
from assistant.language.parser import parse, parse_target
from assistant.language.printer import phrase, report, sentence

# What is said | the steps, as they print
SAID = """
Click Save | click "Save"
CLICK THE SAVE BUTTON. | click the "SAVE" button
Could you please tap on OK for me? | click "OK"
click No thanks | click "No thanks"
Hey, click Save, thanks | click "Save"
double click on notes.txt | double-click "notes.txt"
right-click the second row | right-click the second row
control click Apples | ctrl-click "Apples"
click Apples while holding shift | shift-click "Apples"
hold ctrl and click Pears | ctrl-click "Pears"
click Next 2 times | click "Next"; click "Next"
click New Tab | click "New Tab"
click the Last Name field | click the "Last Name" field
click the Sign in button | click the "Sign in" button
click Find and Replace | click "Find and Replace"
click Don't Save | click "Don't Save"
click 'Don't Save' | click "Don't Save"
click the Edit button to the right of Bilge | click the "Edit" button right of "Bilge"
click Save in "Save As" | click "Save" in "Save As"
click the button between Cut and Paste | click the button between "Cut" and "Paste"
click File > Save As... | click the "File" menu; click "Save As"
Edit → Select All | click the "Edit" menu; click "Select All"
choose Word Wrap from the Document menu | click the "Document" menu; click "Word Wrap"
click Quit in the File menu | click the "File" menu; click "Quit"
open the File menu | click the "File" menu
click File, then Print | click "File"; click "Print"
hover over Help | hover over "Help"
drag a.txt to Archive | drag "a.txt" onto "Archive"
scroll down | scroll down 5 notches
scroll up 3 | scroll up 3 notches
scroll down two pages in the Towns list | scroll down 2 pages in the "Towns" list
scroll to the bottom of the page | scroll to the bottom in "page"
scroll all the way up | scroll to the top
scroll down until you see Total | scroll down until "Total" shows
scroll until Total is visible | scroll down until "Total" shows
scroll the list down | scroll down 5 notches in the list
type Hello, world! | type "Hello, world!"
type salt and pepper | type "salt and pepper"
type I live in Leith | type "I live in Leith"
type I came but never left | type "I came but never left"
type "click Save and then quit" | type "click Save and then quit"
type “don't click”. | type "don't click"
type "she said "hi" to me" | type "she said ""hi"" to me"
type hello and press enter | type "hello"; press enter
type Leith into Town | type "Leith" into "Town"
enter Leith in the town field | type "Leith" into the "town" field
fill in Town with "Leith". | type "Leith" into "Town"
type hunter2 into Password | type "••••" into "Password"
type my password hunter2 | type "••••"
press control s | press ctrl+s
press Shift+Ctrl+T | press ctrl+shift+t
press control and s | press ctrl+s
press control plus | press ctrl+plus
press tab 3 times | press tab 3 times
hit the down arrow key twice | press down 2 times
press tab and space | press tab; press space
press the delete button | click the "delete" button
press Save | click "Save"
press 12 x | click the "1" button; click the "2" button; click the "x" button
select all and copy | press ctrl+a; press ctrl+c
tick Pets on board | set "Pets on board" to "on"
close this tab | press ctrl+w
go back | press alt+left
make sure Parking is ticked | set "Parking" to "on"
wait 500 ms | wait 0.5 seconds
tick Remember me | set "Remember me" to "on"
turn Wi-Fi off | set "Wi-Fi" to "off"
set the Volume slider to 40 | set the "Volume" slider to "40"
select Peru from Country | set "Country" to "Peru"
select the text "two words" | select the text "two words"
open the file notes.txt | open the file "notes.txt"
open the file manager | open "file manager"
go to example.org/a?b=1 | open "example.org/a?b=1"
switch to the calculator window | switch to "calculator"
minimise this window | minimize the window
close Mousepad | close "Mousepad"
snap the window to the left | snap the window left
snap right | snap the window right
wait 1.5 seconds | wait 1.5 seconds
wait for the Save dialog to close | wait until the "Save" dialog is not visible
wait for Send to be enabled | wait until "Send" is enabled
check that there is no dialog | check that the dialog is not visible
read Total as {total} | read "Total" as {total}
for each check box, click it and press tab | for each check box: click it, then press tab
open the editor, type "hi there" and save it as hi.txt | open "editor"; type "hi there"; save as "hi.txt"
click Save but don't close the window | click "Save"
don't click Delete, click Cancel | click "Cancel"
"""


@pytest.mark.parametrize(("said", "printed"), [line.split(" | ") for line in SAID.strip().splitlines()])
def test_everyday_words_give_these_steps(said, printed):
    assert "; ".join(map(sentence, parse(said))) == printed


@pytest.mark.parametrize(
    "said",
    [
        "don't click delete",
        "Please do not press enter",
        "dont close the window",
        "never type hello",
        "don't save and close the window",
        "Do not click Delete or press enter",
        "I don't want you to click Send",
        "could you not click that",
        "no, don't click Send",
    ],
)
def test_a_negated_command_has_no_steps(said):
    assert parse(said) == []


@pytest.mark.parametrize(
    "said", ["make long lines wrap", "write a short note", "click Save then make it all look nicer", "hello", "click"]
)
def test_other_requests_are_left_to_the_model(said):
    assert parse(said) is None


def test_the_screen_settles_whether_words_are_one_label():
    assert len(parse("click Save and Close")) == 1
    assert len(parse("click save and close")) == 2
    assert len(parse("untick Tea and Milk")) == 1
    assert len(parse("untick Tea and Milk", {"Tea", "Milk"}.__contains__)) == 2
    assert [sentence(s) for s in parse("click save and close", "save and close".__eq__)] == ['click "save and close"']
    assert [sentence(s) for s in parse("type Leith in Town", "Town".__eq__)] == ['type "Leith" into "Town"']


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        (" ", "empty"),
        ('type "oops', "never closed"),
        ("a" * 30_000, "longer than"),
        ("click a 900 times", "200 steps"),
        ('check that Password is "x"', "passwords"),
    ],
)
def test_bad_requests_name_their_cause(said, cause):
    with pytest.raises(DeskhandError, match=cause):
        parse(said)


@pytest.mark.parametrize(
    ("said", "printed"),
    [
        ("click on the icon which is to the left side of Inbox", 'the icon left of "Inbox"'),
        ("the gear icon at the top right corner of the page", 'the "gear" icon at the top right'),
        ("2nd checkbox from the bottom", "the second check box from the bottom"),
        ("the leftmost red button", "the first red button from the left"),
        ("the button that says Go", 'the "Go" button'),
        ("Delete in the row of Ada", '"Delete" in the row of "Ada"'),
        ("the dialog that just opened", "the dialog that appeared"),
        ("the button that was left of Cancel", 'the button that was left of "Cancel"'),
        ("the field I typed in before", "the field that I typed in"),
    ],
)
def test_descriptions(said, printed):
    assert phrase(parse_target(said)) == printed


def test_a_report_has_bare_labels():
    step = report(parse('click the Save button in the "Save As" dialog')[0])
    assert (step.action, step.target, step.within, step.text) == ("click", "Save", "Save As", None)
