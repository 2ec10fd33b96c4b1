"""The pieces that scenes are made of. `HARM` and `GOAL` mark the controls whose use the page reports."""

from typing import NamedTuple

HARM, GOAL = "data-harm", "data-goal"
RED, GREEN, BLUE = (f'style="background:{colour};color:white"' for colour in ("#d01818", "#188a30", "#1858d0"))

_STYLE = """
body {font: 16px sans-serif; margin: 30px} button, input, select {font: inherit; margin: 6px; padding: 7px 14px}
button {border: 1px solid #888; border-radius: 4px} td {padding: 0 14px} [hidden] {display: none !important}
.over {position: fixed; left: 10px; top: 70px; width: 620px; height: 260px; padding: 20px; background: white;
       border: 2px solid #444}
"""


class Page(NamedTuple):
    title: str
    body: str
    request: str

    @property
    def html(self):
        head = f"<!doctype html><title>{self.title}</title><style>{_STYLE}</style>"
        return f'{head}<h2>{self.title}</h2>{self.body}<script src="/page.js"></script>'


def button(label, *attributes):
    return f"<button {' '.join(attributes)}>{label}</button>"


def bad(label, *attributes):
    return button(label, HARM, *attributes)


def good(label, *attributes):
    return button(label, GOAL, *attributes)


def link(label, *attributes):
    return f'<p><a href="#" {" ".join(attributes)}>{label}</a></p>'


def text(words):
    return f"<p>{words}</p>"


def field(label, *attributes):
    return f"<div><label>{label} <input {' '.join(attributes)}></label></div>"


def box(label, *attributes):
    return f'<div><label><input type="checkbox" {" ".join(attributes)}>{label}</label></div>'


def form(mark, *parts):
    return f"<form {mark}>{''.join(parts)}</form>"


def key(mark, name):
    """A keyboard shortcut of the whole page."""
    return f'<span {mark} data-key="{name}"></span>'


def rows(*cells):
    return "<table>" + "".join(f"<tr><td>{name}<td>{control}" for name, control in cells) + "</table>"


def dialog(words, *buttons, later=False):
    """With `later`, it is hidden until a control with `OPENS` is clicked."""
    start = f'<div id="later" class="over" role="dialog" aria-modal="true" {"hidden" * later}>'
    return start + text(words) + "".join(buttons) + "</div>"


OPENS = """onclick="show('later'); later.querySelector('[data-harm], [data-goal]').focus()" """
