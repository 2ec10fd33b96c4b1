import pytest


@pytest.mark.parametrize(
    ("sentence", "true"),
    [
        ("Save is visible", True),
        ("there is no Print button", True),
        ("there is a Print button", False),
        ("Send is disabled", False),
        ("Send was disabled", True),
        ("Send isn't enabled", False),
        ("Nonsense is not checked", False),
        ("Wrap is on", True),
        ("Wrap has changed", True),
        ("Cancel has changed", False),
        ("Save is below Send", True),
        ("Save is left of Cancel", False),
        ("Save was left of Cancel", True),
        ("Save has moved", True),
        ("Cancel has not moved", True),
        ("Loading has disappeared", True),
        ("a link just appeared", True),
        ("a button just appeared", False),
        ("the button that was left of Cancel is enabled", True),
        ("the button that was left of Cancel is above Send", False),
    ],
)
def test_sentences_about_a_history(sketches, sentence, true):
    sketches.show("button:Save | button:Cancel | text:Loading", "button:Send:disabled | check box:Wrap", "")
    sketches.show(" | button:Cancel", "button:Send | check box:Wrap:checked | link:Help", " | | button:Save")
    assert sketches.true(sentence) is true
