"""`deskhand models`: list, fetch, remove and verify."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from rich.progress import Progress

    from assistant.inference.store import ModelStore, OnProgress

app = typer.Typer(help="List, fetch, remove and verify the models.")


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """A callback that draws a bar on standard error, from a download's first report until its last."""
    bar: Progress | None = None

    def show(text: str, share: float) -> None:
        nonlocal bar
        bar = bar or _started_bar(text)
        bar.update(bar.task_ids[0], description=text, completed=share)
        if share >= 1:
            bar.stop()
            bar = None

    try:
        yield show
    finally:
        if bar:
            bar.stop()


@app.callback(invoke_without_command=True)
def list_models(
    context: typer.Context, as_json: Annotated[bool, typer.Option("--json", help="One JSON object.")] = False
) -> None:
    if context.invoked_subcommand:
        return
    store = _store()
    rows = [
        {
            "name": name,
            "purpose": model.purpose,
            "state": store.state(name),
            "default": model.default,
            "download_bytes": model.download_bytes,
            "licence": model.licence,
            "repo": model.repo,
        }
        for name, model in store.models.items()
    ]
    if as_json:
        typer.echo(json.dumps({"folder": str(store.folder), "models": rows}))
        return
    from rich.console import Console
    from rich.table import Table

    table = Table("Name", "Purpose", "State", "Default", "Download", "Licence", box=None, pad_edge=False)
    for name, model in store.models.items():
        size = f"{model.download_bytes / 1e6:.0f} MB"
        table.add_row(name, model.purpose, store.state(name), "yes" if model.default else "no", size, model.licence)
    Console().print(table)
    typer.echo(f"\nFolder: {store.folder}")


@app.command()
def fetch(names: Annotated[list[str] | None, typer.Argument(help="All default models if left out.")] = None) -> None:
    """Download models, or replace damaged ones."""
    with progress_bar() as on_progress:
        store = _store(on_progress)
        for name in names or [name for name, model in store.models.items() if model.default]:
            typer.echo(f"{name} is ready in {store.fetch(name)}")


@app.command()
def remove(names: list[str]) -> None:
    """Delete models, and any partial download of them."""
    store = _store()
    for name in names:
        typer.echo(f"Removed {name}." if store.remove(name) else f"{name} is not installed.")


@app.command()
def verify(names: Annotated[list[str] | None, typer.Argument(help="All models if left out.")] = None) -> None:
    """Check the installed files against their hashes."""
    from assistant.core.errors import DeskhandError

    store = _store()
    states = {name: store.verify(name) for name in names or store.models}
    for name, state in states.items():
        typer.echo(f"{name}: {'intact' if state == 'installed' else state}")
    if faulty := [name for name, state in states.items() if state == "damaged" or (names and state == "absent")]:
        raise DeskhandError(f'Run "deskhand models fetch {" ".join(faulty)}" to put that right.')


def _store(on_progress: OnProgress | None = None) -> ModelStore:
    from assistant.core.waiting import Halt
    from assistant.inference.store import ModelStore

    return ModelStore(on_progress, Halt())


def _started_bar(text: str) -> Progress:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    if not console.is_terminal:
        console.print(f"{text}…")  # Without a terminal, Rich draws the bar only at its end.
    bar = Progress(console=console, redirect_stdout=False)
    bar.add_task(text, total=1)
    bar.start()
    return bar
