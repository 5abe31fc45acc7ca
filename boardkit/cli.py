"""The `boardkit` command.

Each command imports its server itself: Jupyter takes a second to load, and `--help` need not wait.
"""

from pathlib import Path
from typing import Any

import click

from boardkit.engine.errors import BoardkitError
from boardkit.server.notebooks import bundled_notebooks, copy_notebooks

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on this port. Without it, a free one is found.",
)
no_browser_option = click.option(
    "--no-browser", is_flag=True, help="Print the address without opening it."
)


class Commands(click.Group):
    """A group of commands that show a user's mistake as one line, with no traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BoardkitError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, invoke_without_command=True)
@click.version_option(package_name="boardkit", message="boardkit %(version)s")
@port_option
@no_browser_option
@click.pass_context
def main(context: click.Context, port: int | None, no_browser: bool) -> None:
    """Learn probability with dice board games. With no command, start the app."""
    if context.invoked_subcommand is None:
        context.forward(app)
    elif port is not None or no_browser:
        raise click.UsageError(f"Put the options after '{context.invoked_subcommand}'.")


@main.command()
@port_option
@no_browser_option
def app(port: int | None, no_browser: bool) -> None:
    """Play the games in your browser."""
    from boardkit.server.app import serve_app

    serve_app(bundled_notebooks(), port=port, open_browser=not no_browser)


@main.command()
@click.argument("folder", type=click.Path(path_type=Path), default="boardkit-notebooks")
@port_option
@no_browser_option
def lab(folder: Path, port: int | None, no_browser: bool) -> None:
    """Open your own copy of the notebooks in JupyterLab.

    They are copied to FOLDER (./boardkit-notebooks by default), never over one that is there.
    """
    from boardkit.server.lab import serve_lab

    for notebook in copy_notebooks(bundled_notebooks(), folder):
        click.echo(f"Kept your version of {notebook}. To get the original, rename yours.")
    serve_lab(folder, port=port, open_browser=not no_browser)
