"""Takes the pictures in docs/images: `python -m tests.ui.pictures`."""

from PIL import ImageQt
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter
from Xlib import X, Xatom
from Xlib.display import Display

from assistant.ui.figure import portrait
from assistant.ui.ink import BLUE, INK
from assistant.ui.overlay import RING
from assistant.ui.poses import Mood
from testbed import apps
from testbed.desktop import ROOT, Desktop, wait_for
from tests.ui.user import User

IMAGES = ROOT / "docs/images"
REQUEST = 'type "Ada" into Passenger, tick Bicycle, click Return, then click Edit right of Mallaig'
PAGE = """<!doctype html><title>Island ferries</title>
<style>
body { font: 15px sans-serif; margin: 0; color: #223 } main { padding: 6px 32px } p { margin: 18px 0 }
h1 { margin: 0; padding: 20px 32px; background: #0f4c5c; color: white; font-size: 22px }
input, button { font: inherit; padding: 5px 12px } table { border-collapse: collapse }
td, th { padding: 9px 34px 9px 0; text-align: left; border-bottom: 1px solid #dde }
</style>
<h1>Island ferries</h1><main>
<p><label>Passenger &nbsp;<input size=16></label>
<p><label><input type=checkbox> Bicycle</label>
<p><label><input type=radio name=way checked> Single</label> &nbsp; <label><input type=radio name=way> Return</label>
<table><tr><th>From<th>Leaves<th>Fare<th>
<tr><td>Oban<td>08:15<td>£14<td><button>Edit</button>
<tr><td>Mallaig<td>10:40<td>£11<td><button>Edit</button>
<tr><td>Ullapool<td>17:30<td>£22<td><button>Edit</button></table></main>
"""


def moods():
    sheet = QImage(170 * len(Mood), 210, QImage.Format.Format_RGB32)
    sheet.fill(QColor("#eef2f9"))
    with QPainter(sheet) as painter:
        font = painter.font()
        font.setPixelSize(16)
        painter.setFont(font)
        painter.setPen(INK)
        for index, mood in enumerate(Mood):
            painter.drawImage(170 * index + 10, 14, portrait(mood, 150))
            painter.drawText(QRect(170 * index, 170, 170, 30), Qt.AlignmentFlag.AlignCenter, mood.value)
    ImageQt.fromqimage(sheet).save(IMAGES / "character-moods.png", optimize=True)


def set_wallpaper(desktop, colour):
    """A compositor ignores the root window's colour, and reads this property instead."""
    display = Display(desktop.env["DISPLAY"])
    display.set_close_down_mode(X.RetainPermanent)
    root = display.screen().root
    tile = root.create_pixmap(64, 64, 24)
    tile.fill_rectangle(tile.create_gc(foreground=colour), 0, 0, 64, 64)
    root.change_property(display.get_atom("_XROOTPMAP_ID"), Xatom.PIXMAP, 32, [tile.id])
    display.sync()
    display.close()


def at_work():
    """The last frame of the request that shows both the ring and a running step."""
    with Desktop((1200, 640)) as desktop, apps.Site(**{"ferries.html": PAGE}) as site:
        set_wallpaper(desktop, 0x4B6584)
        desktop.start("xcompmgr")
        apps.chromium(desktop, site.url("ferries.html"), "Island ferries")
        desktop.run("wmctrl", "-r", ":ACTIVE:", "-b", "remove,maximized_vert,maximized_horz")
        desktop.run("wmctrl", "-r", ":ACTIVE:", "-e", "0,24,24,760,590")
        user = User(desktop).start()
        user.tell(REQUEST)
        frames = []

        def ended():
            for _ in range(10):
                frame = user.picture()
                counts = {colour: count for count, colour in frame.getcolors(frame.width * frame.height)}
                if all(counts.get(colour.getRgb()[:3], 0) > 100 for colour in (RING, BLUE)):
                    frames.append(frame)
            return user.window("bubble")

        wait_for(ended, 60)
        user.sees_it_done()
        frames[-1].save(IMAGES / "deskhand.png", optimize=True)


if __name__ == "__main__":
    application = QGuiApplication(["pictures", "-platform", "offscreen"])
    moods()
    at_work()
