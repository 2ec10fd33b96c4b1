"""Keeps a copy of what shows in an application's tree, reading again only what events or pixels say has changed."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from assistant.core.geometry import Box
from assistant.core.screen import CONTROLS, VALUED
from assistant.desktop.atspi import crowds, nodes
from assistant.desktop.atspi.bus import Bus, Call, Ref, attribute, method
from assistant.desktop.atspi.nodes import NOWHERE, Node

LONGEST_TEXT = 2000
_MOST_NODES = 6000
_TALLEST_TITLE = 56
_LAZY_SECONDS = 0.3
_MOST_RUNS = 20
_RUN = re.compile(r"[^\s\ufffc·|•](?:[^\ufffc]*[^\s\ufffc·|•])?")
_LABELLED_BY = 2
_WORDLESS = {"scroll bar", "separator"}

Request = tuple[Call, Callable[[Any], object]]


class Walker:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._nodes: dict[Ref, Node] = {}
        self._measured: set[str] = set()

    def node(self, ref: Ref) -> Node:
        if ref not in self._nodes:
            self._nodes[ref] = Node(ref)
        return self._nodes[ref]

    def forget_all_but(self, roots: Sequence[Node]) -> None:
        if len(self._nodes) > _MOST_NODES:
            self._nodes, waiting = {}, list(roots)
            while waiting:
                node = waiting.pop()
                if node.ref not in self._nodes:
                    self._nodes[node.ref] = node
                    waiting += node.children

    def refresh(self, roots: Sequence[Node], stale: Callable[[Node], bool], afresh: bool) -> None:
        """Level by level, so that each level is a few round trips."""
        # Each entry: the node, the part of its window that it can show in, and whether its place may have changed.
        level = [(root, root.extents, True) for root in roots]
        seen = set(roots)
        redrawn: set[Node] = set()
        while level and len(seen) < _MOST_NODES:
            outdated = {node for node, _, _ in level if not node.read or stale(node)}
            moved = self.locate([node for node, _, unsure in level if unsure or node in outdated])
            level = [entry for entry in level if shows(entry[0])]
            views = {node: view if node.extents.touches(view) else node.extents for node, view, _ in level}
            changed = [node for node, _, _ in level if node in outdated or not node.read]
            self.read(changed, afresh)
            self._list_children({n: views[n] for n in views if n in moved or n in outdated or not n.read})
            unsure = moved.union(changed)
            redrawn |= unsure
            level = [
                (child, views[node], node in unsure)
                for node in views
                if not is_closed_menu(node)
                for child in node.children
                if child not in seen
            ]
            seen.update(child for child, _, _ in level)
        self._place_runs([node for node in redrawn if shows(node)])

    def _place_runs(self, batch: list[Node]) -> None:
        found = []
        for node in batch:
            node.runs = ()
            own_text = not node.name and all(child.role_number != nodes.STATIC_TEXT for child in node.children)
            if own_text and node.role in ("text", "group", "item") and not node.bits & nodes.EDITABLE:
                found += [(node, run) for run in _RUN.finditer(node.value or "")][:_MOST_RUNS]
        calls = [method(node.ref, "Text.GetRangeExtents", "iiu", *run.span(), crowds.SCREEN) for node, run in found]
        asked = {node.ref[0] for node, _ in found}
        # Firefox starts measuring text only once it has been asked to.
        for _ in self._bus.halt.attempts(0 if asked <= self._measured else _LAZY_SECONDS):
            boxes = [Box(*extents) if extents and extents[2] > 0 else None for extents in self._bus.ask_all(calls)]
            if any(boxes):
                break
        self._measured |= asked
        for (node, run), box in zip(found, boxes, strict=True):
            if box or not node.children:
                node.runs += ((run[0], box or node.extents),)

    def locate(self, batch: Sequence[Node]) -> set[Node]:
        """Read states and extents. Returns the nodes that moved, appeared or went."""
        before = [(node.extents, shows(node)) for node in batch]
        showed = [node for node in batch if node.bits & nodes.SHOWING]
        answers = self._bus.ask_all([method(node.ref, "Accessible.GetState") for node in batch] + _extents(showed))
        for node, words in zip(batch, answers, strict=False):
            node.bits = words[0] | words[1] << 32 if words else 0
            # GTK 4 never sets SHOWING, and lists only widgets that are mapped.
            if node.bits & nodes.VISIBLE and is_gtk4(node):
                node.bits |= nodes.SHOWING
        fresh = [node for node in set(batch).difference(showed) if node.bits & nodes.SHOWING]
        for node, box in zip(showed + fresh, answers[len(batch) :] + self._bus.ask_all(_extents(fresh)), strict=True):
            node.extents = Box(*box) if box else NOWHERE
        for node in batch:
            node.read &= bool(node.bits & nodes.SHOWING)
        return {node for node, was in zip(batch, before, strict=True) if (node.extents, shows(node)) != was}

    def read(self, batch: Sequence[Node], afresh: bool) -> None:
        """Names and values, and on first sight what never changes."""
        new = [node for node in batch if node.role_number < 0]
        self._run(
            [(method(n.ref, "Accessible.GetRole"), _setter(n, "role_number", 0)) for n in new]
            + [(method(n.ref, "Accessible.GetInterfaces"), _interfaces(n)) for n in new]
            + [(attribute(n.ref, "Accessible.Name"), _setter(n, "name", "")) for n in batch]
            + [(attribute(n.ref, "Accessible.ChildCount"), _setter(n, "child_count", 0)) for n in batch]
        )
        for node in new:
            node.role = nodes.ROLES.get(node.role_number, "group")
        # A control that had no tooltip or label seldom gains one.
        described = batch if afresh else [node for node in batch if node.hints or not node.read]
        for node in batch:
            node.value, node.hints = None, ()
        self._describe([node for node in described if node.role in CONTROLS | {"image"}])
        self._read_values([node for node in batch if node.role not in _WORDLESS])

    def _describe(self, batch: list[Node]) -> None:
        labels: list[tuple[Node, Ref]] = []

        def hint(node: Node) -> Callable[[Any], None]:
            return lambda text: setattr(node, "hints", (*node.hints, text.strip())) if text else None

        def attributes(node: Node) -> Callable[[Any], None]:
            def take(found: dict[str, str] | None) -> None:
                found = found or {}
                hint(node)(found.get("placeholder") or found.get("placeholder-text"))
                if found.get("text-input-type") == "date":
                    node.role = "date"
                elif found.get("xml-roles") == "switch":
                    node.role = "switch"

            return take

        def relations(node: Node) -> Callable[[Any], None]:
            return lambda found: labels.extend(
                (node, ref) for kind, others in found or () if kind == _LABELLED_BY for ref in crowds.refs(others[:1])
            )

        inputs = [node for node in batch if node.role in VALUED or node.role == "toggle button"]
        self._run([(method(n.ref, "Accessible.GetRelationSet"), relations(n)) for n in inputs])
        self._run(
            [(attribute(label, "Accessible.Name"), hint(node)) for node, label in labels]
            + [(method(n.ref, "Accessible.GetAttributes"), attributes(n)) for n in inputs]
            + [(attribute(n.ref, "Accessible.Description"), hint(n)) for n in batch if n.role != "cell"]
        )

    def _read_values(self, batch: list[Node]) -> None:
        worded = [
            n
            for n in batch
            if "Text" in n.interfaces
            and n.role != "password"
            and (n.role in VALUED or not n.name or n.role in ("cell", "button"))
        ]
        lengths = self._bus.ask_all([attribute(node.ref, "Text.CharacterCount") for node in worded])
        requests: list[Request] = []
        for node, length in zip(worded, lengths, strict=True):
            node.value = ""
            if length:
                call = method(node.ref, "Text.GetText", "ii", 0, min(length, LONGEST_TEXT))
                requests.append((call, _setter(node, "value", "")))
        empty = {node for node, length in zip(worded, lengths, strict=True) if not length}
        for node in batch:
            unworded = node.role == "spin box" and (
                node not in worded or (node in empty and not node.bits & nodes.EDITABLE)
            )
            if "Value" in node.interfaces and (unworded or node.role in ("slider", "progress bar")):
                requests.append((attribute(node.ref, "Value.CurrentValue"), _number(node)))
        self._run(requests)
        for node in batch:
            if node.role == "dropdown" and not (node.value or "").strip("\ufffc"):
                node.value = self._chosen(node.ref)

    def _chosen(self, dropdown: Ref) -> str | None:
        """Browsers keep the selection in the dropdown's list; toolkits keep it in the dropdown."""
        for owner in [dropdown, *crowds.refs([self._bus.ask(method(dropdown, "Accessible.GetChildAtIndex", "i", 0))])]:
            if "org.a11y.atspi.Selection" in (self._bus.ask(method(owner, "Accessible.GetInterfaces")) or ()):
                for option in crowds.refs([self._bus.ask(method(owner, "Selection.GetSelectedChild", "i", 0))]):
                    return str(self._bus.ask(attribute(option, "Accessible.Name")) or "")
        return None

    def _list_children(self, views: dict[Node, Box]) -> None:
        requests: list[Request] = []

        def adopt(node: Node) -> Callable[[Any], None]:
            return lambda found: setattr(node, "children", [self.node(ref) for ref in crowds.refs(found or ())])

        for node, view in views.items():
            node.read = True
            if not node.child_count or node.role in _WORDLESS:
                node.children = []
            elif crowds.is_sheet(node):
                node.sheet = crowds.read_sheet(self._bus, node)
            elif node.child_count > crowds.CROWD:
                adopt(node)(crowds.visible_children(self._bus, node, node.extents.clipped(view)))
            elif not is_closed_menu(node):
                requests.append((method(node.ref, "Accessible.GetChildren"), adopt(node)))
        self._run(requests)

    def _run(self, requests: list[Request]) -> None:
        for (_, take), answer in zip(requests, self._bus.ask_all([call for call, _ in requests]), strict=True):
            take(answer)


def is_gtk4(node: Node) -> bool:
    """It keeps its objects under the application's own path."""
    return "/a11y/" in node.ref[1] and not node.ref[1].startswith("/org/a11y/")


def is_closed_menu(node: Node) -> bool:
    """A menu's title, as opposed to its list. Some toolkits say that the items of closed menus are showing."""
    is_open = node.bits & (nodes.SELECTED | nodes.EXPANDED | nodes.FOCUSED)
    return node.role == "menu" and bool(node.name) and not is_open and node.extents.h < _TALLEST_TITLE


def shows(node: Node) -> bool:
    # LibreOffice keeps a second, undrawn menu bar of no height, whose menus claim to show.
    return bool(node.bits & nodes.SHOWING) and (node.role != "menu bar" or node.extents.h > 2 or not node.read)


def _extents(batch: Sequence[Node]) -> list[Call]:
    return [method(node.ref, "Component.GetExtents", "u", crowds.SCREEN) for node in batch]


def _setter(node: Node, name: str, default: object) -> Callable[[Any], None]:
    return lambda answer: setattr(node, name, default if answer is None else answer)


def _number(node: Node) -> Callable[[Any], None]:
    return lambda answer: setattr(node, "value", None if answer is None else f"{answer:.10g}")


def _interfaces(node: Node) -> Callable[[Any], None]:
    return lambda names: setattr(node, "interfaces", frozenset(name.rpartition(".")[2] for name in names or ()))
