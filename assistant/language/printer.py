"""Steps as sentences that the parser reads back to the same steps."""

from typing import assert_never

from assistant.core import steps as s
from assistant.core.events import StepReport
from assistant.core.target import IT, Claim, Relation, Target
from assistant.language.keys import spell
from assistant.language.quoting import quote
from assistant.language.words import ORDINALS

MASK = "••••"
_ACTIONS = {s.Arrange: "window", s.OpenFile: "open", s.SaveAs: "save", s.Pause: "wait", s.ForEach: "for each"}
_HAPPENED = {"clicked": "that I clicked", "typed": "that I typed in", "used": "that I used"}


def _ordinal(n: int) -> str:
    if n < 0:
        return "last" if n == -1 else f"{_ordinal(-n)} last"
    suffix = "th" if n % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    return next((word for word, value in ORDINALS.items() if value == n), f"{n}{suffix}")


def _relation(relation: Relation) -> str:
    words = f"in the {relation.kind}" if relation.kind in ("row of", "column of") else relation.kind
    return f"{'that was ' * relation.past}{words} {' and '.join(map(phrase, relation.anchors))}"


def _whereabouts(target: Target) -> list[str]:
    relations = ""
    for relation in target.relations:
        relations += (" " if relation.past else " and ") * bool(relations) + _relation(relation)
    return [relations, target.place and f"at the {target.place}"]


def phrase(target: Target) -> str:
    if target == IT:
        return "it"
    adjectives = [_ordinal(target.ordinal) if target.ordinal else "", *target.states, target.colour]
    noun = [target.label and quote(target.label), target.role or ("" if target.label else "one")]
    relations, place = _whereabouts(target)
    words = [
        "the" if any(adjectives) or noun[1] else "",
        *adjectives,
        *noun,
        f"from the {target.counted_from}" if target.counted_from else "",
        place,
        _HAPPENED.get(target.happening, f"that {target.happening}") if target.happening else "",
        relations,
    ]
    return " ".join(filter(None, words))


def statement(claim: Claim) -> str:
    subject, quality, no = phrase(claim.subject), claim.quality, " not" * claim.negated
    if quality.happening in _HAPPENED:
        return f"{subject} was{no} {quality.happening}"
    if quality.happening:
        what = f"become {quality.states[0]}" if quality.states else quality.happening
        return " ".join(filter(None, [f"{subject} has{no} {what}", *_whereabouts(quality)]))
    if claim.text is not None and claim.partly:
        verb = f"{'did' if claim.past else 'does'} not contain" if no else "contained" if claim.past else "contains"
        return f"{subject} {verb} {quote(claim.text)}"
    said = [*quality.states, quality.colour, *_whereabouts(quality), "" if claim.text is None else quote(claim.text)]
    return f"{subject} {'was' if claim.past else 'is'}{no} {' '.join(filter(None, said)) or 'visible'}"


def _scrolling(step: s.Scroll) -> str:
    where = f" in {phrase(step.target)}" if step.target else ""
    if step.until:
        return f"scroll {step.direction}{where} until {phrase(step.until)} shows"
    if step.unit == "end":
        return f"scroll to the {({'up': 'top', 'down': 'bottom'}).get(step.direction, step.direction)}{where}"
    unit = step.unit if step.amount != 1 else {"notches": "notch", "pages": "page"}[step.unit]
    return f"scroll {step.direction} {step.amount} {unit}{where}"


def sentence(step: s.Step) -> str:
    """Secrets come out masked."""
    match step:
        case s.Click(target, button, count, modifiers):
            how = [*modifiers, *([button] if button != "left" else []), *{2: ["double"], 3: ["triple"]}.get(count, [])]
            return f"{'-'.join([*how, 'click'])} {phrase(target)}"
        case s.Hover(target):
            return f"hover over {phrase(target)}"
        case s.Drag(target, onto):
            return f"drag {phrase(target)} onto {phrase(onto)}"
        case s.Scroll():
            return _scrolling(step)
        case s.Type(text, field, secret):
            return f"type {quote(MASK if secret else text)}" + (f" into {phrase(field)}" if field else "")
        case s.Press(chord, times):
            return f"press {spell(chord)}" + (f" {times} times" if times != 1 else "")
        case s.Set(target, text, secret):
            return f"set {phrase(target)} to {quote(MASK if secret else text)}"
        case s.Select(text):
            return f"select the text {quote(text)}"
        case s.Open(name):
            return f"open {quote(name)}"
        case s.OpenFile(name):
            return f"open the file {quote(name)}"
        case s.SaveAs(name):
            return f"save as {quote(name)}"
        case s.Switch(name):
            return f"switch to {quote(name)}"
        case s.Arrange(verb, name):
            action, *side = verb.split()
            return " ".join([action, quote(name) if name else "the window", *side])
        case s.Wait(until):
            return f"wait until {statement(until)}"
        case s.Pause(seconds):
            return f"wait {seconds:g} second{'s' * (seconds != 1)}"
        case s.Check(claim):
            return f"check that {statement(claim)}"
        case s.Read(target, variable):
            return f"read {phrase(target)}" + (f" as {{{variable}}}" if variable else "")
        case s.ForEach(target, body):
            return f"for each {phrase(target).removeprefix('the ')}: {', then '.join(map(sentence, body))}"
        case s.Show(what):
            return "hide numbers" if what == "nothing" else f"show {what}"
        case s.Describe():
            return "describe the screen"
        case s.Undo():
            return "undo that"
        case _:
            assert_never(step)


def report(step: s.Step, verified: bool | None = None) -> StepReport:
    """A step as every face shows it."""
    about = step.until if isinstance(step, s.Wait) else step.claim if isinstance(step, s.Check) else None
    target: Target | None = about.subject if about else getattr(step, "target", None)
    text = spell(step.chord) if isinstance(step, s.Press) else getattr(step, "text", None)
    name = getattr(step, "name", None)
    if isinstance(step, s.SaveAs | s.OpenFile):
        name, text = None, step.name
    return StepReport(
        action=_ACTIONS.get(type(step), type(step).__name__.lower()),
        target=(target.label if target else name) or None,
        within=(target.within.label if target and target.within else None) or None,
        text=MASK if getattr(step, "secret", False) else text,
        sentence=sentence(step),
        verified=verified,
    )
