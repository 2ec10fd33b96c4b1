import pytest

from testbed import apps
from testbed.desktop import wait_for

TEXT = "Grüße 你好 <>|@ yz Ωж ^`~ É🙂 " + "".join(map(chr, range(0x4E00, 0x4E30)))


@pytest.mark.parametrize("layout", ["us", "de", "fr", "ru"])
@pytest.mark.parametrize(("program", "field"), [("qt_form", "Name"), ("tk_form", "Bed")])
def test_any_text_is_typed_exactly_and_the_keyboard_and_clipboard_are_left_alone(
    desktop, assistant, layout, program, field
):
    form = apps.Program(desktop, program)
    desktop.run("xdotool", "key", "shift")
    desktop.run("setxkbmap", layout)
    (desktop.home / "kept").write_text("mine")
    desktop.start("xclip", "-selection", "clipboard", "kept").wait()
    keymap = desktop.run("xmodmap", "-pke")
    assert assistant.do(f'type "{TEXT}" into {field}').status == "done"
    wait_for(lambda: form.state.get(field.lower()) == TEXT, 5, what=f"the text, not {form.state}")
    assert desktop.run("xmodmap", "-pke") == keymap
    assert desktop.run("xclip", "-o", "-selection", "clipboard") == "mine"


def test_caps_lock_changes_nothing_and_stays_on(desktop, assistant):
    form = apps.Program(desktop, "qt_form")
    desktop.run("xdotool", "key", "Caps_Lock")
    assistant.do("type Mixed Case é into Name")
    assert form.state["name"] == "Mixed Case é"
    assert "Caps Lock:   on" in desktop.run("xset", "q")


def test_shortcuts_work_in_a_layout_without_latin_letters(desktop, assistant):
    (desktop.home / "a.txt").write_text("old")
    desktop.run("setxkbmap", "ru")
    desktop.launch("mousepad", "a.txt", title="a.txt")
    assistant.do('select all, type "new" and press control s')
    assert wait_for(lambda: (desktop.home / "a.txt").read_text() == "new", 5)
