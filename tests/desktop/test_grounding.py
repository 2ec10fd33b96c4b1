import pytest

from testbed import apps
from testbed.desktop import wait_for

START = "<!doctype html><title>Scene</title><script src=report.js></script>"


@pytest.fixture
def ferry(desktop, site, assistant):
    apps.chromium(desktop, site.url("ferry.html"), "Ferry")
    assert assistant.do("wait for Fares").status == "done"
    return site


def show(desktop, site, assistant, body):
    site.pages["scene.html"] = START + body
    apps.chromium(desktop, site.url("scene.html"), "Scene")
    assert assistant.do("wait until there is a document").status == "done"


def test_missing_disabled_and_equal_targets_get_no_click_until_one_is_picked(ferry, assistant):
    missing = assistant.do("click Unsubscribe")
    assert missing.status == "failed"
    assert missing.message.startswith('No "Unsubscribe" in "Ferry booking')
    assert "disabled" in assistant.do("click Upgrade").message
    asked = assistant.do("click Edit", yes=True)
    assert [mark.label.rpartition(" by ")[2] for mark in asked.question.choices] == ['"Anchor"', '"Bilge"', '"Cleat"']
    assert assistant.do("7").status == "needs_answer"
    assert ferry.state["clicks"] == []
    assert assistant.do("three").status == "done"
    assert wait_for(lambda: ferry.state["clicks"] == ["edit-cleat"], 5)


def test_colour_meaning_and_time_on_a_page(ferry, assistant):
    assert assistant.find("the green button").best.element.name == "Log in"
    assert assistant.do("click sign in").status == "done"
    assistant.do("type Leith into Town, click Get a quote and wait until a button has appeared")
    assert assistant.do("click the button that just appeared").status == "done"
    assert assistant.check('the field I typed in before contains "Leith"')
    assert wait_for(lambda: ferry.state["clicks"] == ["login", "town", "quote", "accept"], 5)


def test_numbers_and_the_grid_reach_a_control(desktop, assistant):
    form = apps.Program(desktop, "tk_form")
    point = assistant.find("Prune").best.element.point
    (shown, _), _ = desktop.deskhand("do", "-", input="show numbers\nhide numbers\n")
    number = next(mark["number"] for mark in shown["marks"] if "Water" in mark["label"])
    desktop.deskhand("do", "-", input=f"show numbers\n{number}\n")
    assert form.state["clicked"] == "Water"
    digits = [1 + point.x * 3**n // 1920 % 3 + 3 * (point.y * 3**n // 1080 % 3) for n in range(1, 6)]
    for request in ("show grid", " ".join(map(str, digits)), "click"):
        assert assistant.do(request).status == "done"
    assert form.state["clicked"] == "Prune"


def test_a_moving_target_is_clicked_where_it_comes_to_rest(desktop, site, assistant):
    style = "position:absolute;top:90px;left:0;transition:left 1.5s linear"
    go = "runner.style.left='700px'"
    show(
        desktop,
        site,
        assistant,
        f'<button id=go onclick="{go}">Launch</button><button id=runner style="{style}">Runner</button>',
    )
    assert assistant.do("click Launch and click Runner").status == "done"
    assert wait_for(lambda: site.state["clicks"] == ["go", "runner"], 5)


def test_an_unnamed_icon_is_found_by_its_picture(desktop, site, assistant):
    paths = {
        "star": "M12 2l3 7 7 .5-5.500 5 2 7.500-6.500-4-6.500 4 2-7.500L2 9.500 9 9z",
        "glass": "M10 3a7 7 0 100 14 7 7 0 000-14zm5 12l7 7",
        "plus": "M12 3v18M3 12h18",
    }
    svg = '<button id={} style="margin:9px"><svg width=24 height=24 fill=none '
    svg += 'stroke=black stroke-width=2><path d="{}"/></svg></button>'
    show(desktop, site, assistant, "".join(svg.format(*icon) for icon in paths.items()))
    for said in ("search", "star"):
        result = assistant.do(f"click the {said} icon")
        assert result.status == "done", result.message
    assert wait_for(lambda: site.state["clicks"] == ["glass", "star"], 5)


def test_only_the_visible_part_of_a_long_page_is_read(desktop, site, assistant):
    show(desktop, site, assistant, "".join(f"<div><button id=b{n}>Part {n}</button></div>" for n in range(3000)))
    assert assistant.do("scroll to the bottom and click Part 2990").status == "done"
    assert wait_for(lambda: site.state["clicks"] == ["b2990"], 5)
    assert len(assistant.look().elements) < 200


def test_the_screen_is_described_from_its_elements(desktop, assistant):
    apps.Program(desktop, "qt_form")
    assert "Check box: Gift wrap" in assistant.do("what is on my screen?").message


def test_a_narrow_list_and_a_dialog_inside_a_page(desktop, site, assistant):
    dialog = "<dialog id=ask onclose='state.shut = true; report()'>Still there? <button>Yes</button></dialog>"
    form = "<label>Size <select id=size><option>S<option>L</select></label><button onclick=ask.showModal()>Ask</button>"
    show(desktop, site, assistant, form + dialog)
    result = assistant.do("set Size to L, click Ask, wait for Yes and close the dialog")
    assert result.status == "done", result.message
    assert wait_for(lambda: site.state.get("shut") and site.state["size"] == "L", 5)
    assert "Scene" in desktop.active_title()


def test_an_answer_given_in_another_window_goes_on_in_the_first(desktop, assistant):
    form = apps.Program(desktop, "tk_form")
    assert assistant.do("click the last button").question.kind == "confirm"
    desktop.launch("galculator", title="galculator")
    assert assistant.do("yes").status == "done"
    assert form.state["clicked"] == "Prune"
