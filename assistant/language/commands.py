"""One clause, turned into steps. The first rule that matches and builds something wins."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import cast

from assistant.core import steps as s
from assistant.core.target import IT, Target
from assistant.language import keys
from assistant.language.claims import claim
from assistant.language.descriptions import describe
from assistant.language.quoting import QUOTED, Quotes
from assistant.language.words import NUMBER, ROLES, SECRET, SWITCHED, any_of, meanings, number, pattern, plain

OnScreen = Callable[[str], bool]
Built = s.Step | Sequence[s.Step] | None


@dataclass(frozen=True)
class Clause:
    """What a rule matched."""

    match: re.Match[str]
    quotes: Quotes
    on_screen: OnScreen

    def __getitem__(self, part: str) -> str:
        return self.match.groupdict().get(part) or ""

    def text(self, part: str) -> str:
        return self.quotes.text(self[part])

    def target(self, part: str = "target") -> Target:
        return describe(self[part], self.quotes)

    def name(self, part: str = "name") -> str:
        """The name of an application or window, without the words around it."""
        return self.quotes.text(_AROUND_NAME.sub("", self[part]))

    def times(self) -> int:
        return _TIMES.get(plain(self["times"])) or (number(self["n"]) if self["n"] else 1)


_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_REPEATED = rf"(?:,? (?P<times>once|twice|thrice|(?P<n>{NUMBER}) times?))?"
_AROUND_NAME = pattern(r"^(?:the|my|a|an) (?:new )?|(?<=\S) (?:window|app|application|program)$")
_THIS_WINDOW = pattern(r"|it|this|that|(?:(?:the|this|that|my) )?(?:(?:current|active) )?(?:window|app|application)")
_ARROW = pattern(r"\s*(?:->|=>|→|▸|»)\s*| > |(?<=\w)>(?=\w)")
_HELD = rf"{keys.MODIFIER}(?:(?:\s*[+-]\s*| and | ){keys.MODIFIER})*"
_HOLDING = r"(?:while holding|holding|hold|with)(?: down)?(?: the)?"
_CLICK = r"(?:click|tap)"
_WAY = r"(?P<way>up|down|left|right)(?:wards?)?"
_FIELD = any_of(word for word, role in ROLES.items() if role in ("field", "box", "spin box", "dropdown"))
_SHORTCUTS = meanings(
    {
        "ctrl+c": "copy",
        "ctrl+x": "cut",
        "ctrl+v": "paste",
        "ctrl+z": "undo",
        "ctrl+shift+z": "redo",
        "ctrl+s": "save",
        "ctrl+a": "select all, select everything, select all text, select all of text",
        "ctrl+t": "new tab, open new tab",
        "ctrl+w": "close tab",
        "ctrl+pagedown": "next tab, go to next tab, switch to next tab",
        "ctrl+pageup": "previous tab, go to previous tab, switch to previous tab",
        "alt+left": "go back, go to previous page",
        "alt+right": "go forward",
        "f5": "reload, refresh",
        "ctrl+plus": "zoom in",
        "ctrl+minus": "zoom out",
    }
)
_SECONDS = {"ms": 0.001, "milliseconds": 0.001, "minute": 60.0, "minutes": 60.0}
_SECONDS |= dict.fromkeys(["s", "sec", "secs", "second", "seconds", "moment"], 1.0)
_WINDOW_VERBS = meanings(
    {"close": "quit, exit", "minimize": "minimise", "maximize": "maximise", "restore": "unmaximize, unmaximise"}
)


def _click(c: Clause) -> Built:
    how = plain(c["how"])
    button = cast(s.Button, next((b for b in ("right", "middle") if b in how), "left"))
    count = 2 if "double" in how else 3 if "triple" in how else 1
    *menus, last = (describe(level, c.quotes) for level in _ARROW.split(c["target"]) if level)
    menus = [level if level.role else replace(level, role="menu", literal=_as_menus(level)) for level in menus]
    click = s.Click(last, button, count, keys.modifiers(f"{c['held']} {c['also_held']}"))
    return [*map(s.Click, menus), *[click] * min(c.times(), 1000)]


def _as_menus(level: Target) -> tuple[Target, ...]:
    return tuple(replace(reading, role=reading.role or "menu") for reading in level.literal)


def _path(c: Clause) -> Built:
    return _click(c) if len([level for level in _ARROW.split(c["target"]) if level]) > 1 else None


def _press(c: Clause) -> Built:
    words = c["target"]
    if chord := keys.chord(words):
        return s.Press(chord, c.times())
    if (row := keys.on_screen_row(words)) and not c.on_screen(words):
        return [s.Click(Target(label, "button")) for label in row] * min(c.times(), 1000)
    several = [keys.chord(part) for part in words.split()]
    if all(several):
        return [s.Press(chord) for chord in several if chord] * min(c.times(), 1000)
    return _click(c)


def _bare_chord(c: Clause) -> Built:
    chord = keys.chord(c["target"])
    harmless = {"enter", "tab", "escape", "backspace", "pageup", "pagedown"}
    return s.Press(chord, c.times()) if chord and (len(chord) > 1 or chord[0] in harmless) else None


def _type(c: Clause) -> Built:
    target = c.target() if c["target"] else None
    return s.Type(c.text("text"), target, bool(c["secret"] or SECRET.search(c.text("target"))))


def _type_if_field(c: Clause) -> Built:
    """The words "type I live in Leith" name no field, unless one on the screen has that name."""
    return _type(c) if c.on_screen(c.target().label) else None


def _set(c: Clause) -> Built:
    return s.Set(c.target(), c.text("text"), bool(SECRET.search(c.text("target"))))


def _pick(c: Clause) -> Built:
    role = c.target().role
    if role == "menu":
        return [s.Click(c.target()), s.Click(c.target("text"))]
    return s.Set(c.target(), c.target("text").label or c.text("text")) if role == "dropdown" or c["from"] else None


def _scroll(c: Clause) -> Built:
    end = plain(c["end"])
    way = plain(c["way"]) or {"top": "up", "start": "up", "beginning": "up", "left": "left", "right": "right"}.get(end)
    step = s.Scroll(cast(s.Direction, way or "down"), target=c.target() if c["target"] else None)
    if c["until"]:
        return replace(step, until=claim(c["until"], c.quotes).subject)
    if end or c["all"]:
        return replace(step, amount=1, unit="end")
    count = number(c["n"]) if c["n"] else {"once": 1, "twice": 2}.get(plain(c["vague"]), 1)
    if plain(c["unit"]).startswith(("page", "screen")):
        return replace(step, amount=count, unit="pages")
    return replace(step, amount=count if c["n"] else {"": 5, "a lot": 15}.get(plain(c["vague"]), 2))


def _arrange(c: Clause) -> Built:
    verb = f"snap {plain(c['way'])}" if c["way"] else _WINDOW_VERBS[plain(c["verb"])]
    return s.Arrange(cast(s.WindowVerb, verb), "" if _THIS_WINDOW.fullmatch(c["name"]) else c.name())


def _open(c: Clause) -> Built:
    target = c.target("name")
    if target.role in ("menu", "tab", "dropdown", "link", "group") and target.label.lower() != "new":
        return s.Click(target)
    return s.Open(c.name())


def _switch(c: Clause) -> Built:
    return s.Click(c.target("name")) if c.target("name").role in ("tab", "field") else s.Switch(c.name())


def _drag(c: Clause) -> Built:
    return s.Drag(c.target(), c.target("onto"))


def _wait(c: Clause) -> Built:
    infinitive = pattern(r" to (?=(?:be|become|appear|show|open|load|close|disappear|go|change|move)\b)(be )?")
    return s.Wait(claim(infinitive.sub(lambda verb: " is " if verb[1] else " ", c["claim"]), c.quotes))


def _for_each(c: Clause) -> Built:
    target = describe(f"the {c['target']}", c.quotes)
    body = command(c["body"], c.quotes, c.on_screen)
    return s.ForEach(target, tuple(body)) if body else None


def _every_box(c: Clause) -> Built:
    boxes = describe(f"the check box{c['where']}", c.quotes)
    tick = s.Set(IT, "off" if plain(c["verb"]).startswith("un") else "on")
    return None if boxes.label else s.ForEach(boxes, (tick,))


def _shortcut(c: Clause) -> Built:
    words = pattern(r"\b(?:the|this|a|current) ").sub("", plain(c["verb"]))
    chord = keys.chord(_SHORTCUTS.get(words, ""))
    return s.Press(chord, c.times()) if chord else None


def _save(c: Clause) -> Built:
    placed = pattern(r"(?P<file>.+\.\w+) in (?:the |my )?(?P<folder>\S+)(?: folder)?").fullmatch(c["name"])
    if not placed:
        return s.SaveAs(c.text("name"))
    folder = c.quotes.text(placed["folder"])
    return s.SaveAs(f"{'' if folder[:1] in '/~' else '~/'}{folder}/{c.quotes.text(placed['file'])}")


def _pause(c: Clause) -> Built:
    return s.Pause(float(c["exact"] or c.times()) * _SECONDS[plain(c["unit"])] / (2 if c["half"] else 1))


def _ensure(c: Clause) -> Built:
    value = SWITCHED.get(plain(c["text"]))
    return s.Set(c.target(), value) if value else None


def _clear(c: Clause) -> Built:
    return s.Set(c.target(), "") if c.target().role in ("field", "box") else None


def _select(c: Clause) -> Built:
    return s.Select(c.text("text"))


def _read(c: Clause) -> Built:
    return s.Read(c.target(), c["variable"])


def _check(c: Clause) -> Built:
    return s.Check(claim(c["claim"], c.quotes))


_TYPE = r"(?:type|enter|write|input|put|insert|key)(?: in| out)?"
_CALLED = r"(?: (?:the (?:text|words?)|(?:(?:the|my) )?(?P<secret>pass(?:word|phrase|code)|pin|secret)(?: is)?:?))?"
_IN = r"(?: (?:in|on|inside|within|of) (?P<target>.+?))?"
_UNIT = r"(?P<unit>notch(?:es)?|lines?|steps?|clicks?|times?|pages?|screens?)"
_VAGUELY = r"(?P<vague>a (?:little bit|little|bit|lot)|slightly|some|once|twice|a)"
_HOW_FAR = rf"(?: (?:by )?(?:(?P<n>{NUMBER})|{_VAGUELY}))?(?: {_UNIT})?(?: more)?"
_END = r"to (?:the )?(?:very |far )?(?P<end>top|bottom|start|beginning|end|left|right)"
_THE_FILE = r"(?: (?:it|this|that|(?:the|this|my) (?:file|document|page|text|spreadsheet|sheet|work)))?"
_HALF = r"(?P<way>left|right)(?: (?:half|side))?(?: of the screen)?"
_DRAG = r"drag(?: and drop)?(?: from)? (?P<target>.+?)"
_TARGET, _NAME, _TEXT = "(?P<target>.+)", "(?P<name>.+)", "(?P<text>.+)"
_BOXES = r"(?:(?:check|tick)(?: |-)?)?box(?:es)?"
_CHOOSE = "(?:select|choose|pick)"
_PLEASE = "[.!?]*(?:,? please[.!?]*)?"
_LAST_TARGET = "(?P<target>.+?)[.!?]*"

Rule = tuple[str, Callable[[Clause], Built]]

# Rules for text come first and see the clause with its final punctuation.
_TEXT_RULES: list[Rule] = [
    (rf"{_TYPE}{_CALLED}:? (?P<text>{QUOTED})(?: (?:into|in|to|as|for|on) (?P<target>.+?))?{_PLEASE}", _type),
    (rf"{_TYPE}{_CALLED} {_TEXT} (?:into|in(?= (?:.+ )?{_FIELD}[.!?]*$| {QUOTED}| cell )) {_LAST_TARGET}", _type),
    (rf"{_TYPE}{_CALLED} {_TEXT} (?:in|as|for) {_LAST_TARGET}", _type_if_field),
    (rf"(?:in|into) (?P<target>.+?),? (?:type|enter|write|put){_CALLED} {_TEXT}", _type),
    (rf"fill(?: in| out)? (?P<target>.+?)(?: in)? with (?P<text>{QUOTED}(?=[.!]*$)|.+)[.!]*", _type),
    (rf"(?:type(?: out| in)?|dictate){_CALLED}:? {_TEXT}", _type),
    (r"enter(?: (?:the |my )?(?P<secret>pass(?:word|phrase|code)|pin))? (?P<text>(?(secret).+|\S*[\d@]\S*))", _type),
]
_RULES: list[Rule] = [
    (r"for (?:each|every) (?P<target>.+?)[:,] (?P<body>.+)", _for_each),
    (rf"(?P<verb>(?:un)?(?:tick|check)) (?:all|every|each)(?: of)?(?: the)? {_BOXES}(?P<where> .+)?", _every_box),
    (r"undo (?:that|it|this|what you (?:just )?did|(?:the|my|your) last \w+)|take that back", lambda c: s.Undo()),
    (r"show (?:me )?(?:the )?(?:numbers|labels)", lambda c: s.Show("numbers")),
    (r"show (?:me )?(?:the |a )?(?:mouse )?grid", lambda c: s.Show("grid")),
    (r"hide (?:the )?(?:numbers|labels|grid)", lambda c: s.Show("nothing")),
    (r"(?:what(?: is|['’]?s) on|describe) (?:my|the|this) (?:screen|window)", lambda c: s.Describe()),
    (r"what (?:do|can) you see", lambda c: s.Describe()),
    (
        rf"(?:{_HOLDING} )?(?:(?P<held>{_HELD})(?: keys?)?(?:\s*[+-]\s*| and | ))?"
        rf"(?P<how>(?:(?:left|right|middle|double|triple|single)(?: |-)?)*){_CLICK}(?: on)?:? (?P<target>.+?)"
        rf"(?: {_HOLDING} (?P<also_held>{_HELD})(?: keys?)?(?: held(?: down)?)?)?{_REPEATED}",
        _click,
    ),
    (
        r"(?:hover|mouse over|point|move (?:the |my )?(?:mouse|pointer|cursor))(?: (?:the|my) (?:mouse|pointer))?"
        rf"(?: (?:over|on|at|to|onto))? {_TARGET}",
        lambda c: s.Hover(c.target()),
    ),
    (rf"{_DRAG} (?:onto|on to|into|and drop it (?:on|onto|in|into)) (?P<onto>.+)", _drag),
    (rf"{_DRAG}(?<!\bnext)(?<!\bleft)(?<!\bright) (?:to|over) (?P<onto>.+)", _drag),
    (rf"scroll(?: all the way| right(?= to))?(?: (?:back )?{_WAY})? {_END}{_IN}", _scroll),
    (rf"scroll (?P<all>(?=.*all the way)(?:all the way )?{_WAY}(?: all the way)?){_IN}", _scroll),
    (rf"scroll(?: (?:back )?{_WAY})?{_HOW_FAR}{_IN}(?: (?:until|till|to find|to) (?P<until>.+))?", _scroll),
    (rf"scroll (?:(?P<n>{NUMBER})|an?) {_UNIT} {_WAY}{_IN}", _scroll),
    (rf"scroll (?P<target>.+?)(?: {_WAY}{_HOW_FAR})?(?: {_END}| until (?P<until>.+)|(?(way)|(?!)))", _scroll),
    (r"go to the (?P<end>top|bottom)(?: of the (?:page|list))?", _scroll),
    (rf"(?P<verb>.+?){_THE_FILE}{_REPEATED}", _shortcut),
    (rf"(?:press|hit|push|tap)(?: on)? (?P<target>.+?){_REPEATED}", _press),
    (rf"save{_THE_FILE} (?:as|to|under(?: the name)?|with the name) {_NAME}", _save),
    (
        r"(?:open|load) (?:(?:the|my) )?(?:file|document)(?: called| named)? "
        rf"(?!(?:manager|menu|browser|explorer|viewer)\b){_NAME}",
        lambda c: s.OpenFile(c.text("name")),
    ),
    (rf"(?:(?:open|go to|navigate to|select|choose) )?{_TARGET}", _path),
    (rf"(?:(?:switch|change|go back|return)(?: back| over)? to|focus(?: on)?|activate) {_NAME}", _switch),
    (r"bring (?:up )?(?P<name>.+?) (?:to the front|forward|back)", _switch),
    (rf"(?:open(?: up)?|launch|start(?: up)?|fire up|bring up|go to|visit|navigate to|browse to) {_NAME}", _open),
    (rf"(?P<verb>{any_of(_WINDOW_VERBS)})(?: {_NAME})?", _arrange),
    (rf"(?:snap|tile|dock)(?: (?P<name>.+?))??(?: (?:to|on))?(?: the)? {_HALF}", _arrange),
    (rf"(?:move|put) (?P<name>.*window) (?:to|on) the {_HALF}", _arrange),
    (
        rf"(?:wait|pause|sleep)(?: for)? (?:(?P<exact>\d{{1,9}}\.\d+)|(?P<n>{NUMBER})|(?P<half>half )?an?)"
        rf"\s*(?P<unit>{any_of(_SECONDS)})",
        _pause,
    ),
    (r"wait (?:until|till|for) (?P<claim>.+)", _wait),
    (r"(?:make sure|ensure)(?: that)? (?P<target>.+) is (?:turned |switched )?(?P<text>\w+)", _ensure),
    (r"(?:check|verify|assert|confirm|make sure) (?:that|whether|if) (?P<claim>.+)", _check),
    (rf"(?:turn|switch|toggle) (?P<text>on|off) {_TARGET}", _ensure),
    (r"(?:turn|switch|toggle) (?P<target>.+?)(?: to)? (?P<text>on|off)", _ensure),
    (rf"(?:check|tick|enable) {_TARGET}", lambda c: s.Set(c.target(), "on")),
    (rf"(?:uncheck|untick|disable|deselect) {_TARGET}", lambda c: s.Set(c.target(), "off")),
    (rf"(?:set|change|adjust|slide|move(?= the .*slider)) (?P<target>.+?)(?<!\bnext) to {_TEXT}", _set),
    (rf"(?:clear|empty) {_TARGET}", _clear),
    (rf"(?:select|highlight) (?:the )?(?:text|words?|phrase) (?P<text>{QUOTED}|\w+)", _select),
    (rf"highlight (?P<text>{QUOTED})", _select),
    (rf"{_CHOOSE} (?P<text>.+?) (?:(?P<from>from(?! (?:the )?(?:top|bottom|left|right)))|in|for|as) {_TARGET}", _pick),
    (rf"(?:{_CHOOSE}|toggle) (?P<target>.+?){_REPEATED}", _click),
    (r"read(?: out| me)? (?P<target>.+?)(?: (?:as|into) \{(?P<variable>\w+)\})?", _read),
    (rf"(?P<target>.+?){_REPEATED}", _bare_chord),
]
_ENDING = pattern(r"(?:,? (?:please|for me)|[,.] (?:thanks|thank you)|(?<=[^\s+])[.!?,;…]+| [.!?])+$")


def _via_menu(step: s.Step) -> list[s.Step]:
    """What is "in the File menu" is reached by opening that menu."""
    if (
        not isinstance(step, s.Click | s.Set)
        or not (menu := step.target.within)
        or menu.role != "menu"
        or not menu.label
    ):
        return [step]
    rest = tuple(relation for relation in step.target.relations if relation.kind != "in")
    return [s.Click(menu), replace(step, target=replace(step.target, relations=rest, literal=()))]


def command(masked: str, quotes: Quotes, on_screen: OnScreen) -> list[s.Step] | None:
    for rules, words in ((_TEXT_RULES, pattern(", please[.!]?$").sub("", masked)), (_RULES, _ENDING.sub("", masked))):
        for source, build in rules:
            match = pattern(source).fullmatch(words)
            built = build(Clause(match, quotes, on_screen)) if match else None
            if built is not None:
                return [
                    part for step in (built if isinstance(built, Sequence) else [built]) for part in _via_menu(step)
                ]
    return None
