"""The `boardkit` command.

Each command imports its server itself: Jupyter takes a second to load, and `--help` need not wait.
"""

import ast
from pathlib import Path
from typing import Any

import click

from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import DEFAULT_MAX_TURNS
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.engine.words import shown
from boardkit.games.registry import ALL_LEAFLETS, load
from boardkit.server.notebooks import bundled_notebooks, copy_notebooks

GAMES_BY_SLUG = {leaflet.slug: game for game, leaflet in ALL_LEAFLETS.items()}
INTERRUPTED = 130  # the exit status by which a shell knows of a Ctrl-C

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on this port. Without it, a free one is found.",
)
no_browser_option = click.option(
    "--no-browser", is_flag=True, help="Print the address without opening it."
)
notebooks_option = click.option(
    "--notebooks",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Use your own copy of the notebooks, such as the one that `boardkit lab` makes.",
)
data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, file_okay=False, readable=False),
    metavar="FOLDER",
    help="Keep saved work here, and not in your usual data folder.",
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
@notebooks_option
@data_option
@click.pass_context
def main(context: click.Context, /, **options: Any) -> None:
    """Learn probability with dice board games. With no command, start the app."""
    if context.invoked_subcommand is None:
        context.forward(app)
    elif any(value is not None and value is not False for value in options.values()):
        raise click.UsageError(f"Put the options after '{context.invoked_subcommand}'.")


@main.command()
@port_option
@no_browser_option
@notebooks_option
@data_option
def app(port: int | None, no_browser: bool, notebooks: Path | None, data: Path | None) -> None:
    """Play the games in your browser."""
    from boardkit.server.app import serve_app

    serve_app(notebooks or bundled_notebooks(), port=port, open_browser=not no_browser, data=data)


@main.command()
@port_option
@no_browser_option
@click.option(
    "--host",
    default="0.0.0.0",
    metavar="ADDRESS",
    help="Listen on this one of the computer's addresses, and not on all of them.",
)
@data_option
@click.option(
    "--pupils",
    type=click.IntRange(1, 64),
    default=30,
    metavar="N",
    show_default=True,
    help="How many devices to get ready for. More can still join.",
)
@notebooks_option
def classroom(no_browser: bool, notebooks: Path | None, **options: Any) -> None:
    """Let a class join from their own devices, over the local network."""
    from boardkit.server.classroom.serving import serve_classroom

    serve_classroom(notebooks or bundled_notebooks(), open_browser=not no_browser, **options)


@main.command()
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option(
    "--class-list",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Names, or your platform's roster.",
)
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A .csv or .xlsx file to write.",
)
@click.option(
    "--count",
    type=click.Choice(["first", "best", "last"]),
    help="Which attempt counts. Without it, the first of a quiz and the best of anything else.",
)
@notebooks_option
def marks(
    files: tuple[Path, ...],
    class_list: Path | None,
    out: Path,
    count: str | None,
    notebooks: Path | None,
) -> None:
    """Mark homework, from pupils' files, a zip of them, or a form's spreadsheet."""
    from boardkit.teacher.collecting.terminal import write_marks

    for line in write_marks(files, class_list, out, notebooks or bundled_notebooks(), count or ""):
        click.echo(line, color=False)  # A form's cell could hold a terminal's escape codes.


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
@notebooks_option
def pack(folder: Path, notebooks: Path | None) -> None:
    """Write worksheets, lesson plans, boards and rules to FOLDER, for printing."""
    from boardkit.lessons.printing.pack import write_pack

    pages = write_pack((notebooks or bundled_notebooks()) / "lessons", folder)
    click.echo(f"Wrote {len(pages)} pages. Open {folder / 'index.html'} in a browser.")


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--lesson", metavar="NAME", help="For a .zip: a lesson's name, or a set's file.")
@notebooks_option
def site(folder: Path, lesson: str | None, notebooks: Path | None) -> None:
    """Write the app and the lessons as static files, which run in a visitor's own browser.

    FOLDER can go on any file host. A name that ends in .html gives one file, to open anywhere.
    One that ends in .zip gives a SCORM 1.2 package of one lesson, for Moodle or Canvas.
    """
    from boardkit.site.build import write_site
    from boardkit.site.packages import write_package

    is_zip = folder.suffix.lower() == ".zip"
    if is_zip and lesson is None:
        raise BoardkitError("A .zip holds one lesson or set. Say which, as in --lesson two-dice.")
    if lesson is not None:
        if not is_zip:
            raise BoardkitError("--lesson makes a package, so give a name that ends in .zip.")
        if advice := write_package(notebooks or bundled_notebooks(), folder, lesson):
            click.echo(advice, err=True)
        click.echo(f"Wrote {folder}. Upload it to your school's platform as a SCORM package.")
        return
    page = write_site(notebooks or bundled_notebooks(), folder)
    advice = "Open it in a browser." if page == folder else "Put the folder on any file host."
    click.echo(f"Wrote {page}. {advice}")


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
    click.echo("If this is new to you, start with engine-tour.ipynb.")
    serve_lab(folder, port=port, open_browser=not no_browser)


@main.command()
@click.argument("game", type=click.Choice(list(GAMES_BY_SLUG), case_sensitive=False))
@click.option("--bots", help="One for all, or as in red=greedy,yellow=random.")
@click.option("--games", default=1_000, show_default=True, help="How many games to play.")
@click.option("--seed", type=int, help="The same seed gives the same games.")
@click.option("--workers", default=1, show_default=True, help="How many cores to use.")
@click.option("--rotate", is_flag=True, help="Move the bots round one seat each game.")
@click.option("--max-turns", default=DEFAULT_MAX_TURNS, show_default=True, help="For each game.")
@click.option(
    "--rule",
    "house_rules",
    multiple=True,
    metavar="NAME=VALUE",
    help="A house rule, such as players=2 or die=1,1,1,1,1,3. Repeat it for more.",
)
@click.option("--start", metavar="FILE", help="Play on from where this saved game stands.")
@click.option("--format", "form", type=click.Choice(["table", "csv", "json"]), default="table")
@click.option("--progress/--no-progress", default=True, help="Show a long run's progress.")
def simulate(
    game: str,
    bots: str | None,
    house_rules: tuple[str, ...],
    start: str | None,
    form: str,
    **options: Any,
) -> None:
    """Let bots play many games, and report who won and how long it took."""
    from boardkit.sampling import simulation
    from boardkit.sampling.results import as_json, csv_pieces

    state = _first_state(GAMES_BY_SLUG[game], house_rules, start)
    seated = dict(map(_named, bots.split(","))) if bots and "=" in bots else bots
    results = simulation.simulate(state.rules, bots=seated, start=state, **options)
    if form == "csv":
        for text in csv_pieces(results):
            click.echo(text, nl=False)
    else:
        click.echo(as_json(results) if form == "json" else results)
    if results.interrupted:
        click.echo(f"Interrupted: only {results.games:,} games were played.", err=True)
        raise SystemExit(INTERRUPTED)


def _first_state(game: type[Rules], house_rules: tuple[str, ...], saved: str | None) -> State:
    if saved is None:
        return game(**{name: _value(name, text) for name, text in map(_named, house_rules)}).start()
    if house_rules:
        raise BoardkitError("A saved game brings its own house rules, so leave out --rule.")
    state = load(saved).state
    if not isinstance(state.rules, game):
        raise BoardkitError(f"{saved} is a game of {state.rules.title}, so name that game.")
    if state.is_over:
        raise BoardkitError(f"The game in {saved} is over. Save one that is still going on.")
    return state


def _named(setting: str) -> tuple[str, str]:
    name, equals, value = setting.partition("=")
    if not equals:
        raise BoardkitError(
            f"{shown(setting)} needs a name and a value, "
            "as in --rule players=2 or --bots red=greedy,yellow=random."
        )
    return name.strip().replace("-", "_"), value.strip()


def _value(name: str, text: str) -> Any:
    """Read a house rule's value as Python would, or else as plain text. Nothing is run."""
    try:
        value = ast.literal_eval({"true": "True", "false": "False"}.get(text, text))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        value = text
    if name != "die":
        return value
    return Die(value) if isinstance(value, int) else Die(weights=value)
