"""The commands. Each imports what it needs only when it runs, so that `--help` is quick."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from assistant.cli import entry, models
from assistant.core.errors import DeskhandError, Stopped
from assistant.desktop.sockets import send

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.add_typer(models.app, name="models")

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line, and nothing else.")]
Request = Annotated[
    list[str], typer.Argument(metavar="TEXT", help="The request, or - for one a line from standard input.")
]
Image = Annotated[
    Path | None, typer.Option("--image", metavar="PNG", help="Read this screenshot instead of the screen.")
]


@app.callback(invoke_without_command=True)
def character(context: typer.Context) -> None:
    """An offline desktop assistant. With no command, starts the character."""
    if not context.invoked_subcommand:
        from assistant.cli.doctor import require_qt
        from assistant.core.settings import Settings

        require_qt()
        from assistant.ui import app as ui

        raise typer.Exit(ui.run(Settings.load()))


@app.command()
def do(
    text: Request,
    yes: Annotated[bool, typer.Option("--yes", help="Agree to risky steps.")] = False,
    as_json: Json = False,
) -> None:
    """Carry out a command on this desktop."""
    from assistant.cli import requests

    raise typer.Exit(requests.do(_words(text), yes, as_json))


@app.command()
def plan(text: Request, as_json: Json = False) -> None:
    """Print the steps for a request, and touch nothing."""
    from assistant.cli import requests

    raise typer.Exit(requests.plan(_words(text), as_json))


@app.command()
def look(image: Image = None, as_json: Json = False) -> None:
    """List the elements of the working window."""
    from assistant.cli import queries

    queries.look(image, as_json)


@app.command()
def find(
    descriptions: Annotated[list[str], typer.Argument(metavar="DESCRIPTION...")],
    image: Image = None,
    as_json: Json = False,
) -> None:
    """Rank the elements for each description."""
    from assistant.cli import queries

    queries.find([_words([description]) for description in descriptions], image, as_json)


@app.command()
def check(sentence: Annotated[list[str], typer.Argument(metavar="SENTENCE")], as_json: Json = False) -> None:
    """Say whether a sentence is true of the screen (exit code 0 or 1)."""
    from assistant.cli import queries

    raise typer.Exit(0 if queries.check(_words(sentence), as_json) else 1)


app.command()(entry.stop)


@app.command()
def listen() -> None:
    """Open the running character's command box."""
    if not send("listen"):
        raise DeskhandError('The character is not running. Start it with "deskhand".')


@app.command()
def history(clear: Annotated[bool, typer.Option("--clear", help="Delete it.")] = False) -> None:
    """List past requests."""
    from assistant.core import recall

    if clear:
        recall.forget_all()
    for request in recall.past_requests():
        typer.echo(request)


@app.command()
def doctor(as_json: Json = False) -> None:
    """Check what Deskhand needs, and say how to mend what is missing."""
    from assistant.cli.doctor import examine

    raise typer.Exit(0 if examine(as_json) else 1)


def _words(parts: list[str]) -> str:
    if not (text := " ".join(parts)).strip():
        raise typer.BadParameter("it is empty. Say what to do or find, such as: 'click Save'.")
    return text


def run() -> None:
    try:
        app()
    except DeskhandError as fault:
        typer.echo(fault, err=True)
        sys.exit(1)
    except Stopped:
        sys.exit(130)
    except ImportError as fault:
        typer.echo(
            f'A library is missing: {fault}. Run "scripts/setup" in the checkout, or reinstall Deskhand.', err=True
        )
        sys.exit(1)
