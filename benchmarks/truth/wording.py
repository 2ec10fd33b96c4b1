"""Puts a fact into one of the ways that a person might say it."""

FORMS = {
    "dialog shows": ["a dialog is open", "there is a dialog", "a dialog is showing"],
    "no dialog": ["there is no dialog", "no dialog is open"],
    "named dialog shows": ["the {title} dialog is open", 'the "{title}" dialog is showing'],
    "shows": ["{subject} is visible", "{subject} is on the screen", "there is a {label} {role}", "I can see {subject}"],
    "does not show": ["{subject} is not visible", "there is no {label} {role}", "{subject} is missing"],
    "is": ["{subject} is {quality}", "{subject} is {quality}", "{subject} is currently {quality}"],
    "is not": ["{subject} is not {quality}", "{subject} isn't {quality}"],
    "lies": [
        "{subject} is {direction} {anchor}",
        "{subject} is {direction} {anchor}",
        "{subject} sits {direction} {anchor}",
    ],
    "does not lie": ["{subject} is not {direction} {anchor}", "{subject} isn't {direction} {anchor}"],
    "neighbour is": [
        "the {role} {direction} {anchor} is {quality}",
        "the {role} just {direction} {anchor} is {quality}",
    ],
    "same row": ["{subject} is in the same row as {anchor}", "{subject} is on the same line as {anchor}"],
    "beside": ["{subject} is next to {anchor}", "{subject} is beside {anchor}"],
    "between": ["{subject} is between {anchor} and {other}"],
    "dialog opened": ["a dialog just opened", "a dialog has appeared", "a dialog popped up"],
    "dialog closed": ["the dialog just closed", "a dialog has closed", "the dialog went away"],
    "named dialog opened": ["the {title} dialog just opened", 'the "{title}" dialog has appeared'],
    "appeared": ["{subject} just appeared", "{subject} has appeared", "{subject} showed up"],
    "disappeared": ["{subject} has disappeared", "{subject} just vanished", "{subject} went away"],
    "moved": ["{subject} has moved", "{subject} just moved", "{subject} moved"],
    "did not move": ["{subject} has not moved", "{subject} didn't move"],
    "renamed": ["{subject} has just been renamed"],
    "changed": ["{subject} has changed", "{subject} just changed"],
    "was": ["{subject} was {quality}", "{subject} was {quality} before", "{subject} was {quality} a moment ago"],
    "was before": ["{subject} was {quality} before", "{subject} was previously {quality}"],
    "became": ["{subject} became {quality}", "{subject} has just become {quality}", "{subject} just got {quality}"],
    "still is": ["{subject} is still {quality}"],
    "no longer is": ["{subject} is no longer {quality}", "{subject} isn't {quality} any more"],
    "lay": [
        "{subject} was {direction} {anchor}",
        "{subject} was {direction} {anchor} before",
        "{subject} was previously {direction} {anchor}",
    ],
    "was beside": ["{subject} was next to {anchor}", "{subject} was beside {anchor} a moment ago"],
    "still lies": ["{subject} is still {direction} {anchor}"],
    "no longer lies": ["{subject} is no longer {direction} {anchor}"],
    "mover lies": [
        "the {role} that moved is {direction} {anchor}",
        "the {role} that just moved is now {direction} {anchor}",
    ],
    "newcomer lies": [
        "the {role} that just appeared is {direction} {anchor}",
        "a {role} appeared {direction} {anchor}",
    ],
    "old neighbour went": [
        "the {role} that was {direction} {anchor} has disappeared",
        "the {role} that was {direction} {anchor} is gone",
    ],
    "old neighbour moved": ["the {role} that was {direction} {anchor} has moved"],
    "old neighbour is": [
        "the {role} that was {direction} {anchor} is {quality}",
        "the {role} which was {direction} {anchor} is now {quality}",
    ],
}
_WORDS = {
    "": [""],
    "button": ["button"],
    "checkbox": ["checkbox", "check box"],
    "enabled": ["enabled"],
    "disabled": ["disabled", "disabled", "greyed out"],
    "checked": ["checked", "ticked"],
    "unchecked": ["unchecked", "unticked"],
    "left": ["left of", "to the left of"],
    "right": ["right of", "to the right of"],
    "above": ["above"],
    "below": ["below", "under", "beneath"],
}
_NAMES = ["{label}", "{label}", '"{label}"', "the {label} {role}"]


def sentence(fact, random):
    def word(meaning):
        return random.choice(_WORDS[meaning])

    def name(control):
        return control and random.choice(_NAMES).format(label=control.label, role=word(control.role))

    return random.choice(FORMS[fact.form]).format(
        subject=name(fact.subject),
        anchor=name(fact.anchor),
        other=name(fact.other),
        label=fact.subject and fact.subject.label,
        role=fact.subject and word(fact.subject.role),
        quality=word(fact.quality),
        direction=word(fact.direction),
        title=fact.title,
    )
