import contextlib

from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.core import steps as s
from assistant.core.errors import DeskhandError
from assistant.core.target import Claim, Relation, Target
from assistant.language.parser import parse
from assistant.language.printer import sentence
from assistant.language.words import COLOURS, ROLES, SECRET, STATES

WORDS = "click type and then , . don't into in the to \" ' press > of is until for each : button 3 times scroll drag"
soup = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=10).map(" ".join)
texts = (st.text(min_size=1, max_size=12) | soup).filter(lambda text: not SECRET.search(text))
roles = st.sampled_from(["", *sorted(set(ROLES.values()) - {"menu"})])
states = st.sampled_from([(), *((state,) for state in sorted(set(STATES.values())))])
anchors = st.builds(Target, texts, roles)
kinds = st.sampled_from(["left of", "right of", "above", "below", "next to", "in", "row of", "column of"])
relations = st.builds(Relation, kinds, st.tuples(anchors), st.booleans()) | st.builds(
    Relation, st.just("between"), st.tuples(anchors, anchors)
)
targets = st.builds(
    Target,
    label=texts,
    role=roles,
    states=states,
    colour=st.sampled_from(["", *sorted(set(COLOURS.values()))]),
    ordinal=st.integers(-3, 30),
    counted_from=st.sampled_from([None, "left", "bottom"]),
    place=st.sampled_from(["", "top", "bottom right", "centre"]),
    relations=st.lists(relations, max_size=2).map(tuple),
    happening=st.sampled_from([None, "appeared", "moved", "typed", "clicked"]),
)
claims = st.builds(Claim, anchors, st.builds(Target, states=states), negated=st.booleans(), past=st.booleans()) | (
    st.builds(Claim, anchors, text=texts, partly=st.booleans(), negated=st.booleans(), past=st.booleans())
)
held = st.sampled_from([(), ("ctrl",), ("ctrl", "shift"), ("alt",)])
chords = st.builds(lambda mods, key: (*mods, key), held, st.sampled_from([*"as5+-,./;\"'", "enter", "f5", "pageup"]))
ways = st.sampled_from(["up", "down", "left", "right"])
steps = st.one_of(
    st.builds(s.Click, targets, st.sampled_from(["left", "right", "middle"]), st.integers(1, 3), held),
    st.builds(s.Hover, targets),
    st.builds(s.Drag, targets, targets),
    st.builds(s.Scroll, ways, st.integers(1, 50), st.sampled_from(["notches", "pages"]), target=st.none() | anchors),
    st.builds(s.Scroll, ways, st.just(1), st.just("end"), target=st.none() | anchors),
    st.builds(s.Scroll, ways, until=anchors),
    st.builds(s.Type, texts, st.none() | targets),
    st.builds(s.Press, chords, st.integers(1, 9)),
    st.builds(s.Set, targets, texts),
    *(st.builds(kind, texts) for kind in (s.Select, s.Open, s.OpenFile, s.SaveAs, s.Switch)),
    st.builds(s.Arrange, st.sampled_from(["close", "maximize", "snap left"]), st.just("") | texts),
    st.builds(s.Wait, claims),
    st.builds(s.Check, claims),
    st.builds(s.Pause, st.sampled_from([0.5, 1.0, 90.0])),
    st.builds(s.Read, targets, st.sampled_from(["", "total"])),
    st.builds(s.Show, st.sampled_from(["numbers", "grid", "nothing"])),
)


@settings(max_examples=400)
@given(st.lists(steps, min_size=1, max_size=3))
def test_printed_steps_parse_back(chain):
    assert parse(", then ".join(map(sentence, chain))) == chain


@settings(max_examples=400)
@given(soup | st.text())
def test_any_words_give_printable_steps_or_a_message(words):
    with contextlib.suppress(DeskhandError):
        assert all(sentence(step) for step in parse(words) or [])
