"""The parts of other libraries that we lean on, though their makers do not promise them.

docs/architecture.md lists each with its one module. A test here fails by name when one goes.
"""

import ast
import inspect
import random
import re
from fractions import Fraction
from functools import reduce
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import pytest
from jupyter_core.paths import jupyter_path

ROOT = Path(__file__).parents[1]
SOURCES = {
    path.relative_to(ROOT / "boardkit").as_posix(): path.read_text(encoding="utf-8")
    for path in ROOT.glob("boardkit/**/*.py")
}
PUBLIC_DESPITE_THE_UNDERSCORE = {"_replace", "_asdict", "_fields", "_exit", "_esm"}


def found(path):
    module, _, names = path.partition(":")
    return reduce(getattr, filter(None, names.split(".")), import_module(module))


def exists(path):
    return lambda name: hasattr(found(path), name)


def is_used_by(path):
    """For a field, or for a method that we override and the library must still call."""
    return lambda name: re.search(rf"\.{name}\b", inspect.getsource(found(path)))


def numba_takes(option):
    pytest.importorskip("numba").njit(**{option: option != "_nrt"})(lambda: 1).compile(())
    return True


def numba_names_its_cache_by(name):
    pytest.importorskip("numba")
    function = found("boardkit.games.wahoo.simulator:_play_games")
    return getattr(function.py_func, name) in function._cache._cache_file._index_name


def choices_go_through(name):
    rigged = type("Rigged", (random.Random,), {name: lambda self, count: count - 1})
    return rigged().choice(range(10**9)) == 10**9 - 1


def ipykernel_does_without(name):
    source = (files("ipykernel") / "debugger.py").read_text(encoding="utf-8")
    return re.search(rf"try:.*from {name}\b.*except ImportError", source, re.S)


def anywidget_waits(call):
    return "AbortSignal.timeout(2e3)" in (files("anywidget") / "nbextension/index.js").read_text(
        "utf-8"
    )


def pages_use(name):
    folders = ("labextensions/@jupyter-widgets", "voila/templates/base/static")
    homes = (Path(home) for folder in folders for home in jupyter_path(folder))
    return any(name.encode() in it.read_bytes() for home in homes for it in home.rglob("*.js"))


def canvases_use(name):
    homes = map(Path, jupyter_path("nbextensions/ipycanvas"))
    return any(f"this.{name}(".encode() in it.read_bytes() for h in homes for it in h.glob("*.js"))


CANVAS, RENDERER = "ipycanvas.canvas", "voila.notebook_renderer:NotebookRenderer"
KERNELS = "jupyter_server.services.kernels"
PARTS = {
    "widgets/board/canvas.py": {
        "_CanvasManager": exists(CANVAS),
        "_canvas_manager": exists(f"{CANVAS}:Canvas"),
        "_current_canvas": is_used_by(f"{CANVAS}:_CanvasManager"),
        "_commands_cache": is_used_by(f"{CANVAS}:_CanvasManager"),
        "_buffers_cache": is_used_by(f"{CANVAS}:_CanvasManager"),
    },
    "widgets/ui.py": {"_dom_classes": exists("ipywidgets:DOMWidget")},
    "widgets/outputs.py": {"_instances": exists("ipywidgets.widgets.widget")},
    "server/voila/quiet_comm.py": {
        "create_comm": is_used_by("ipywidgets:Widget.open"),
        "publish_msg": is_used_by("comm.base_comm:BaseComm"),
        "handle_control_comm_opened": exists("ipywidgets:Widget"),
        "_handle_control_comm_msg": is_used_by("ipywidgets:Widget.handle_control_comm_opened"),
        "_model_name": exists("ipywidgets:Output"),
    },
    "site/runtime/notebook.py": {
        "create_comm": is_used_by("ipywidgets:Widget.open"),
        "publish_msg": is_used_by("comm.base_comm:BaseComm"),
    },
    "site/runtime/stand_ins.py": {"commands_to_buffer": exists(CANVAS)},
    "server/voila/rendering.py": {
        "load_notebook": is_used_by(RENDERER),
        "generate_content_generator": exists(RENDERER),
        "get_page_config": exists("voila.utils"),
        "traitlet_config": is_used_by("voila.handler:VoilaHandler"),
    },
    "server/voila/application.py": {
        "init_handlers": is_used_by("voila.app:Voila"),
        "setup_template_dirs": is_used_by("voila.app:Voila"),
        "voila_jinja2_env": lambda name: name in inspect.getsource(found("voila.app:Voila")),
        "VoilaKernelWebsocketHandler": exists("voila.app"),
    },
    "server/voila/sockets.py": {
        "deserialize_msg_from_ws_v1": exists(f"{KERNELS}.connection.base"),
        "deserialize_binary_message": exists(f"{KERNELS}.connection.base"),
    },
    "server/voila/kernel_managers.py": {
        "start_watching_activity": is_used_by(f"{KERNELS}.kernelmanager"),
    },
    "server/voila/lean_kernel.py": {"debugpy": ipykernel_does_without},
    "server/voila/template/time_limits.js": {"timeout": anywidget_waits, "Control comm": pages_use},
    "server/voila/template/widget_manager.js": {
        "jupyterapp": pages_use,
        "_create_comm": pages_use,
        "_handle_comm_msg": pages_use,
    },
    "widgets/static/browser.js": {"processCommand": canvases_use},
    "sampling/compiled.py": {
        "_nrt": numba_takes,
        "no_cfunc_wrapper": numba_takes,
        "no_cpython_wrapper": numba_takes,
        "__qualname__": numba_names_its_cache_by,
    },
    "envs.py": {
        "_was_dead_step": exists("pettingzoo:AECEnv"),
        "_accumulate_rewards": exists("pettingzoo:AECEnv"),
        "_cumulative_rewards": is_used_by("pettingzoo:AECEnv"),
        "_skip_agent_selection": is_used_by("pettingzoo:AECEnv"),
    },
    "odds/policy.py": {"_randbelow": choices_go_through},
    "odds/chance.py": {"from_float": lambda name: f"self.{name}(" in inspect.getsource(Fraction)},
}
EACH = [(module, name) for module, names in PARTS.items() for name in names]


@pytest.mark.parametrize(("module", "name"), EACH)
def test_the_library_still_has(module, name):
    assert PARTS[module][name](name), f"{name} has gone or changed. See boardkit/{module}."


@pytest.mark.parametrize(("module", "name"), EACH)
def test_it_is_in_one_module_and_listed(module, name):
    assert name in (ROOT / "boardkit" / module).read_text(encoding="utf-8")
    if name not in ("timeout", "__qualname__"):  # which have everyday uses too
        users = {it for it, text in SOURCES.items() if re.search(rf"\b{name}\b", text)}
        assert users == {it for it, listed in EACH if listed == name and it in SOURCES}
    rows = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").splitlines()
    assert any(f"`{module}`" in row and f"{name}`" in row for row in rows)


def test_no_other_private_name_is_read_or_imported():
    used, ours = set(), set()
    for node in (node for text in SOURCES.values() for node in ast.walk(ast.parse(text))):
        match node:
            case ast.Attribute(ctx=ast.Store(), value=ast.Name(id="self")):
                ours.add(node.attr)
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.Name(id=name):
                ours.add(name)
            case ast.Attribute(attr=name) | ast.keyword(arg=str(name)):
                used.add(name)
            case ast.ImportFrom(module=module) if not module.startswith("boardkit"):
                used.update(f"{it.name} " for it in node.names)  # never taken for one of ours
    private = {name.strip() for name in used - ours if re.fullmatch(r"_[^_].*[^_]", name)}
    assert private - PUBLIC_DESPITE_THE_UNDERSCORE - {name for _, name in EACH} == set()
