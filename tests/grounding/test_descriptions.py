import pytest

PAGE = (
    "button:Preferences | button:Log in | button:New Tab | button:Insert Table",
    "text:Town | field:#town | menu:Insert | button:Upgrade:disabled",
    "text:Anchor | button:Edit#edit-anchor | check box:Spare:checked | ",
    "text:Bilge | button:Edit#edit-bilge | check box:Urgent | link:Help",
)


@pytest.mark.parametrize(
    ("description", "found"),
    [
        ("preferences", "Preferences"),
        ("Prefrences", "Preferences"),
        ("sign in", "Log in"),
        ("new tab", "New Tab"),
        ("Insert Table", "Insert Table"),
        ("the Town field", "town"),
        ("the text box beside Town", "town"),
        ("Edit right of Bilge", "edit-bilge"),
        ("the Edit button in the row of Anchor", "edit-anchor"),
        ("Bilge's Edit button", "edit-bilge"),
        ("the second Edit button", "edit-bilge"),
        ("the button between Bilge and Urgent", "edit-bilge"),
        ("the check box below Spare", "Urgent"),
        ("the ticked check box", "Spare"),
        ("the disabled button", "Upgrade"),
        ("the button at the top left", "Preferences"),
        ("the last check box", "Urgent"),
        ("the link", "Help"),
        ("Edit", None),
        ("Edit right of Cleat", None),
        ("Edit left of Bilge", None),
        ("the third check box", None),
        ("the leftmost check box", None),
        ("Publish", None),
    ],
)
def test_a_description_finds_its_element_or_is_unsure(sketches, description, found):
    sketches.show(*PAGE)
    assert sketches.find(description) == found


@pytest.mark.parametrize(
    "pair",
    [
        "Subscribe/Unsubscribe", "Zoom In/Zoom Out", "Save/Don't Save", "Edit/Exit", "Import/Export", "Log in/Log out",
        "Contact/Contract", "Invoice 1041/Invoice 1047", "Delete/Delete All", "Enable sync/Disable sync", "C/C++",
        "a.txt/b.txt", "Plan A/Plan", "Delete page/Delete item",
    ],
)  # fmt: skip
def test_near_opposites_and_look_alikes_are_never_taken_for_each_other(sketches, pair):
    one, other = pair.split("/")
    for said, shown in ((one, other), (other, one)):
        sketches.show(f"button:{shown} | button:Help")
        assert sketches.find(said) is None
        sketches.show(f"button:{shown} | button:{said}")
        assert sketches.find(said) == said


def test_descriptions_by_time(sketches):
    sketches.show("button:Apply | button:Cancel", "field:Name | button:Help")
    sketches.history.used.append(("typed", sketches.history.now.get("Name")))
    sketches.show("button:Retry | button:Cancel", "field:Name | button:Help | field:Code", "button:Apply")
    assert sketches.find("the button that was left of Cancel") == "Apply"
    assert sketches.find("the button left of Cancel") == "Retry"
    assert sketches.find("the button that moved") == "Apply"
    assert sketches.find("the field that just appeared") == "Code"
    assert sketches.find("the field I typed in before") == sketches.find("it") == "Name"
