"""Clicks land at any scale, in dark themes and on any monitor."""

import signal

import pytest

from assistant.api import Assistant
from assistant.core.settings import Settings
from testbed import apps
from testbed.desktop import Desktop, wait_for


@pytest.mark.parametrize("scale", ["1.25", "1.5", "2"])
def test_qt_at_a_scale(desktop, assistant, scale):
    form = apps.Program(desktop, "qt_form", env={"QT_SCALE_FACTOR": scale})
    result = assistant.do("tick Gift wrap, set Size to Medium and click View > Refresh")
    assert result.status == "done", result.message
    assert wait_for(lambda: form.state == {"gift wrap": True, "size": "Medium", "refreshed": True}, 5)


@pytest.mark.parametrize("scale", ["1.25", "1.5", "2"])
def test_chromium_at_a_scale(desktop, site, assistant, scale):
    apps.chromium(
        desktop, site.url("ferry.html"), "Ferry", f"--force-device-scale-factor={scale}", "--window-size=900,520"
    )
    result = assistant.do(
        "wait for Fares, select Mallaig from Route, click Edit in the row of Anchor, then click New Tab"
    )
    assert result.status == "done", result.message
    assert (site.state["route"], site.state["clicks"][-1]) == ("Mallaig", "edit-anchor")
    assert wait_for(lambda: "New Tab" in desktop.active_title(), 10)


@pytest.mark.parametrize("tree", [True, False])
@pytest.mark.parametrize("look", [{"GDK_SCALE": "2"}, {"GTK_THEME": "Adwaita:dark"}], ids=["double", "dark"])
def test_gtk_with_and_without_its_tree(look, tree):
    with Desktop(size=(2560, 1440)) as desktop, desktop.entered(), Assistant() as assistant:
        program = apps.Program(desktop, "gtk_buttons", env=look | ({} if tree else {"NO_AT_BRIDGE": "1"}))
        assert assistant.find("Voucher").best.element.source == ("tree" if tree else "ocr")
        for label in ("Voucher", "Kitchen"):
            before = program.state["labels"]
            program.process.send_signal(signal.SIGUSR1)
            wait_for(lambda before=before: program.state["labels"] != before)
            assert assistant.do(f"click {label}").status == "done"
            assert program.state["clicked"] == label


@pytest.mark.parametrize("left", [0, 1280], ids=["left of the primary", "on the primary"])
def test_two_monitors(left):
    with Desktop(size=(3200, 1080)) as desktop, desktop.entered(), Assistant() as assistant:
        desktop.run("xrandr", "--setmonitor", "*main", "1920/508x1080/286+1280+0", "screen")
        desktop.run("xrandr", "--setmonitor", "side", "1280/340x1024/270+0+0", "none")
        form = apps.Program(desktop, "qt_form")
        desktop.run("wmctrl", "-r", "qt_form", "-e", f"0,{left + 300},200,-1,-1")
        wait_for(lambda: abs(assistant.look().box.x - left - 300) < 9)
        assert assistant.do("snap the window left and click Preview").status == "done"
        assert form.state["preview"]
        assert abs(assistant.look().box.x - left) < 9


def test_tesseract_can_stand_in(desktop):
    form = apps.Program(desktop, "tk_form")
    with desktop.entered(), Assistant(Settings(ocr_engine="tesseract")) as assistant:
        assert assistant.do("click Harvest").status == "done"
    assert form.state["clicked"] == "Harvest"
