"""A request, turned into steps: politeness, negation and chains."""

import re
from dataclasses import replace

from assistant.core.errors import DeskhandError
from assistant.core.steps import Click, ForEach, Pause, Press, Step, Type
from assistant.core.target import Claim, Target
from assistant.language import keys
from assistant.language.claims import claim
from assistant.language.commands import OnScreen, command
from assistant.language.descriptions import describe
from assistant.language.quoting import QUOTED, Quotes
from assistant.language.words import pattern

LONGEST_REQUEST = 20_000
MOST_STEPS = 200
MOST_REPEATS = 1000
LONGEST_PAUSE = 3600
_MOST_INNER_JOINTS = 6
_LONGEST_UNQUOTED = 4_000

_POLITE = pattern(
    r"(?:(?:please|kindly|just|now|also|first|next|finally|lastly|then|and|so|ok|okay|hey|hi|hello|deskhand"
    r"|after that|afterwards|go ahead and|let['’]?s|try to|(?:can|could|would|will) you"
    r"|I(?: want| need| would like|['’]d like)(?: you)? to)[,!:]? )*"
)
_NEGATION = pattern(
    r"(?:(?:no|but|actually|whatever you do),? )?(?:I |you )?(?:please )?"
    r"(?:do not|don['’]?t|never|not|no need to|avoid|without|stop"
    r"|(?:must|should|shall)(?: not|n['’]t)|(?:would|['’]d) rather (?:you )?(?:not|did not|didn['’]t))\b"
)
_HALF_BETWEEN = pattern(r"\bbetween (?!.* and )")
_JOINT = pattern(
    r"((?:\s*[,;]|(?<=\S)[.!])?(?: (?:and then|and|then|or|but|after that,?))+ |\s*[,;] |(?<=\S)[.!] |\s*\n\s*"
    rf"|(?<={QUOTED})[,;]|[,;](?=(?:click|press|type)\b))"
)


def parse(request: str, on_screen: OnScreen = lambda label: False) -> list[Step] | None:
    """The request's steps; none at all when it is negated; None when it is not in the grammar.

    `on_screen` settles whether "Save and Close" is one label or two commands.
    """
    quotes = _quotes(request)
    pieces = _JOINT.split(quotes.masked)
    clause, steps = _impolite(pieces[0]), []
    rest = list(zip(pieces[1::2], pieces[2::2], strict=True))
    while rest:
        joint, piece = rest.pop(0)
        before = command(clause, quotes, on_screen)
        piece = _completed(piece, rest, quotes, on_screen) if before else piece
        if _NEGATION.match(clause):
            # "Don't save and close" may forbid both, so only a comma, "but" or "then" ends a negation.
            if not pattern(r"\s*[,;.!]\s*|.*\b(?:but|then)\b.*").fullmatch(joint):
                continue
        elif not clause or _POLITE.fullmatch(clause + " "):
            pass
        elif before and not _HALF_BETWEEN.search(clause) and _starts_anew(before[-1], joint, piece, quotes, on_screen):
            steps += before
        elif (
            before
            and not _HALF_BETWEEN.search(clause)
            and (verb := _carried_verb(before[-1], clause, joint, piece, quotes, on_screen))
        ):
            steps += before
            piece = f"{verb} {piece}"
        elif before and pattern(r"\bthen\b").search(joint) and not _is_open_text(before[-1], clause):
            if not isinstance(before[-1], Click) or len(piece.split()) > 3:
                return None
            steps += before
            piece = f"click {piece}"
        else:
            clause += joint + piece
            continue
        clause = _impolite(piece)
    last = [] if _NEGATION.match(clause) else command(clause, quotes, on_screen)
    if last is None:
        return None
    if len(steps + last) > MOST_STEPS:
        raise DeskhandError(f"That is more than {MOST_STEPS} steps. Split it into several requests.")
    for step in steps + last:
        if max(getattr(step, "times", 0), getattr(step, "amount", 0)) > MOST_REPEATS:
            raise DeskhandError(f"That is more than {MOST_REPEATS:,} repeats. Ask for fewer.")
        if isinstance(step, Pause) and step.seconds > LONGEST_PAUSE:
            raise DeskhandError("That is longer than an hour, the most that Deskhand waits. Ask for less.")
    return _nested(steps + last)


def parse_target(description: str) -> Target:
    """A description may come as a whole command: "click on the second image" describes the second image."""
    quotes = _quotes(description)
    words = pattern(r"^(?:(?:click|tap|press)(?: on)?|(?:select|choose)(?= the )) ").sub("", _impolite(quotes.masked))
    target = describe(words.rstrip(".") or words, quotes)
    return replace(target, literal=(Target(description.strip()), *target.literal)) if words != quotes.masked else target


def parse_claim(sentence: str) -> Claim:
    quotes = _quotes(sentence)
    return claim(pattern(r"^(?:check )?that |(?<=\S)[.!?]$").sub("", quotes.masked), quotes)


def _quotes(request: str) -> Quotes:
    if not request.strip():
        raise DeskhandError('The request is empty. Say what to do, such as: click "Save".')
    if len(request) > LONGEST_REQUEST:
        raise DeskhandError(f"The request is longer than {LONGEST_REQUEST:,} characters. Split it into several.")
    quotes = Quotes(request)
    if len(quotes.masked) > _LONGEST_UNQUOTED:
        raise DeskhandError(f"More than {_LONGEST_UNQUOTED:,} characters are outside quotes. Quote the text to type.")
    return quotes


def _impolite(clause: str) -> str:
    return _POLITE.sub("", clause, count=1)


def _completed(piece: str, rest: list[tuple[str, str]], quotes: Quotes, on_screen: OnScreen) -> str:
    """A command may hold joints of its own ("drag and drop …"): take the pieces that it needs from the rest."""
    for count in range(min(len(rest), _MOST_INNER_JOINTS) + 1):
        longer = piece + "".join(joint + more for joint, more in rest[:count])
        if _NEGATION.match(_impolite(longer)) or (count and "then" in rest[count - 1][0].lower()):
            break
        if command(_impolite(longer), quotes, on_screen):
            del rest[:count]
            return longer
    return piece


def _starts_anew(before: Step, joint: str, piece: str, quotes: Quotes, on_screen: OnScreen) -> bool:
    words = _impolite(piece)
    if pattern(r"\bor\b").search(joint):
        return False
    if _NEGATION.match(words):
        if on_screen(quotes.text(words)):
            return False
        # In "type I came but never left", the negation is part of the text.
        rest = _impolite(_NEGATION.sub("", words, count=1).strip())
        return not isinstance(before, Type) or command(rest, quotes, on_screen) is not None
    if isinstance(before, Click) and "then" not in joint.lower() and len(words.split()) < 3:
        label = before.target.label + joint + quotes.text(piece)
        if (words.istitle() and " " not in words and joint == " and ") or on_screen(label.rstrip(".")):
            return False
    return command(words, quotes, on_screen) is not None


def _carried_verb(before: Step, clause: str, joint: str, piece: str, quotes: Quotes, on_screen: OnScreen) -> str:
    """The verb that "press tab and space" or "tick Parking and Breakfast" leaves out the second time."""
    verb = pattern(r"\S+(?: (?:on|off|click))?").match(clause)
    again = command(f"{verb[0]} {piece}", quotes, on_screen) if verb and " or " not in joint else None
    if not verb or not again or type(again[-1]) is not type(before):
        return ""
    first, second = (getattr(step, "target", None) for step in (before, again[-1]))
    if isinstance(before, Press):
        carries = before.chord[-1] not in keys.MODIFIERS  # "Press control and s" is one chord.
    else:
        both_show = first and second and on_screen(second.label) and not on_screen(first.label + joint + second.label)
        carries = bool(
            both_show
            or (first and second and re.search(QUOTED, clause) and re.search(QUOTED, piece) and not first.relations)
        )
    return verb[0] * carries


def _is_open_text(before: Step, clause: str) -> bool:
    return isinstance(before, Type) and before.target is None and not pattern(f"{QUOTED}$").search(clause)


def _nested(steps: list[Step]) -> list[Step]:
    """All that follows "for each" belongs to it."""
    for n, step in enumerate(steps):
        if isinstance(step, ForEach):
            return [*steps[:n], replace(step, steps=(*step.steps, *_nested(steps[n + 1 :])))]
    return steps
