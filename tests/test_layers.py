"""Imports point one way. The contracts are in pyproject.toml."""

import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parent.parent


def test_the_import_contracts_hold():
    lint = "from importlinter.cli import lint_imports_command as lint; lint()"
    result = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", lint, "--no-cache"],
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_engine_imports_only_the_standard_library():
    # A contract can forbid only the packages that it lists, so ask import-linter's graph.
    graph = grimp.build_graph("boardkit", include_external_packages=True, cache_dir=None)
    # Die.times names its type for completion, under TYPE_CHECKING.
    graph.remove_import(importer="boardkit.engine.dice", imported="boardkit.games.draws")
    engine = {"boardkit.engine"} | graph.find_descendants("boardkit.engine")
    imported = set().union(*map(graph.find_modules_directly_imported_by, engine))
    assert imported - engine - sys.stdlib_module_names == set()


def test_shared_layers_reach_the_games_through_the_registry():
    graph = grimp.build_graph("boardkit", cache_dir=None)
    games = filter(graph.find_children, graph.find_children("boardkit.games"))
    inside = {module for game in games for module in (game, *graph.find_descendants(game))}
    importers = set().union(*map(graph.find_modules_that_directly_import, inside))
    # A pupil's own game may be a race, so the package for those knows that one game.
    assert {it for it in importers - inside if not it.startswith("boardkit.lessons.designs.")} == {
        "boardkit",
        "boardkit.games.registry",
        "boardkit.lessons.cut_down",
    }


def test_only_annotations_import_in_a_circle():
    graph = grimp.build_graph("boardkit", exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)  # or CycleError
