"""An ordinary window whose buttons trade labels on SIGUSR1. It notes when each click arrives."""

import random
import signal
import time

import gi
from state_file import record

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402

LABELS = """Archive Borrow Calendar Dispatch Estimate Forecast Gallery Harbour Invoice Journal Kitchen Ledger Manifest
Notebook Outline Payroll Quarter Receipt Schedule Timesheet Upholster Voucher Warranty Yearbook""".split()  # noqa: SIM905
chance = random.Random(1)
window = Gtk.Window(title="gtk_buttons", default_width=1000, default_height=640)
window.add(column := Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=8))
column.add(bar := Gtk.MenuBar())
for title in ("File", "Edit", "View", "Tools", "Help"):
    bar.add(Gtk.MenuItem(label=title, submenu=(menu := Gtk.Menu())))
    for n in range(15):
        menu.add(Gtk.MenuItem(label=f"{title} command {n}"))
column.add(tools := Gtk.Toolbar())
for icon in ("document-new", "document-open", "document-save", "edit-cut", "edit-copy", "edit-paste", "edit-find"):
    tools.add(Gtk.ToolButton(icon_name=icon, label=icon.partition("-")[2].title()))
column.add(form := Gtk.Grid(column_spacing=12, row_spacing=6, margin=12))
for n in range(16):
    form.attach(Gtk.Label(label=f"Entry {n}"), n % 2 * 3, n // 2, 1, 1)
    form.attach(Gtk.Entry(text=f"Value {n}"), n % 2 * 3 + 1, n // 2, 1, 1)
    form.attach(Gtk.CheckButton(label=f"Option {n}"), n % 2 * 3 + 2, n // 2, 1, 1)
column.add(grid := Gtk.Grid(column_spacing=14, row_spacing=14, margin=12, column_homogeneous=True))
buttons = [Gtk.Button(relief=Gtk.ReliefStyle.NONE) for _ in LABELS]
for n, button in enumerate(buttons):
    grid.attach(button, n % 6, n // 6, 1, 1)
    button.connect("button-press-event", lambda b, _: record(at=time.monotonic(), clicked=b.get_label()))


def shuffle():
    for button, label in zip(buttons, chance.sample(LABELS, len(LABELS)), strict=True):
        button.set_label(label)
    GLib.idle_add(lambda: record(labels=[b.get_label() for b in buttons], clicked=None), priority=GLib.PRIORITY_LOW)
    return True


GLib.unix_signal_add(GLib.PRIORITY_DEFAULT, signal.SIGUSR1, shuffle)
shuffle()
window.show_all()
Gtk.main()
