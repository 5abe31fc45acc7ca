"""A folder of students' bots, a file for each. One bad file keeps no other out."""

import builtins
import inspect
import io
import sys
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from charset_normalizer import from_bytes

from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import as_path
from boardkit.engine.rules import Bot
from boardkit.engine.words import listed
from boardkit.sampling.time_limit import TooSlow, time_limit

SECONDS_TO_LOAD = 10.0
ENDINGS = (".py", ".py.txt", ".ipynb")  # Notepad adds .txt, and a notebook is handed in by mistake


def bot_files(folder: object) -> dict[str, Path]:
    """Each file by its bot's name. A course site may put each student's in a folder of its own."""
    root = as_path(folder)
    if not root.is_dir():
        raise BoardkitError(
            f"There is no folder {root.absolute()}. "
            "Give a folder of .py files, or a list such as [my_bot, 'greedy']."
        )
    files: dict[str, Path] = {}
    for file in sorted([*root.glob("*"), *root.glob("*/*")]):
        path = file.relative_to(root)
        ending = next((it for it in ENDINGS if file.name.lower().endswith(it)), None)
        if (
            ending
            and not file.is_dir()
            and not any(it.startswith((".", "__")) for it in path.parts)
        ):
            whole = path.as_posix().encode(errors="replace").decode()
            name = whole[: -len(ending)]
            files[whole if name in files or ending == ".ipynb" else name] = file
    return files


def load_bots(files: dict[str, Path]) -> tuple[dict[str, Bot], dict[str, str]]:
    """The bots by name, and why each other file has none."""
    bots, faults, helpers = {}, {}, set[Path]()
    for name, file in files.items():
        modules: dict[Path, ModuleType] = {}
        try:
            with time_limit(SECONDS_TO_LOAD), redirect_stdout(io.StringIO()):
                bots[name] = _bot_in(_run(file, modules))
            helpers |= {at for at, it in modules.items() if at != file and "bot" not in vars(it)}
        except _NoBot as fault:
            faults[name] = str(fault)
        except TooSlow:
            faults[name] = f"took over {SECONDS_TO_LOAD:g} seconds to load"
        except SystemExit:
            faults[name] = "called exit(), which raises SystemExit, as it loaded"
        except Exception as error:
            faults[name] = f"raised {type(error).__name__} as it loaded: {str(error)[:200]}"
            faults[name] = faults[name].removesuffix(": ")
    for name, file in files.items():
        if file in helpers and "/" in name:  # In a student's own folder, it is part of their bot.
            bots.pop(name, None)
            faults.pop(name, None)
    return bots, faults


class _NoBot(Exception):
    pass


def _run(file: Path, modules: dict[Path, ModuleType]) -> ModuleType:
    """Not `import`, which refuses "Ada's bot.py", and would miss a file that is handed in again."""
    if file.suffix.lower() == ".ipynb":
        raise _NoBot("is a notebook, and a bot must be in a .py file")
    encodings = ["utf_8", "utf_16", "cp1252"]
    text = from_bytes(file.read_bytes(), cp_isolation=encodings, threshold=100).best()
    if text is None:
        raise _NoBot("is not plain text")

    def import_beside(name: str, *rest: Any, **keywords: Any) -> ModuleType:
        """Not through sys.path, since two students may each have a helper.py."""
        beside = file.parent / f"{name}.py"
        if name in sys.stdlib_module_names or name == "boardkit" or not beside.is_file():
            return __import__(name, *rest, **keywords)
        return modules.get(beside) or _run(beside, modules)

    module = modules[file] = ModuleType(f"bot in {file}")
    own = {"__import__": import_beside, "input": _refuse_input}
    vars(module).update(__file__=str(file), __builtins__=vars(builtins) | own)
    sys.modules[module.__name__] = module  # where a dataclass looks for it
    exec(compile(str(text), str(file), "exec"), vars(module))
    return module


def _refuse_input(prompt: object = "") -> str:
    raise EOFError("nobody can answer input() in a tournament")


def _bot_in(module: ModuleType) -> Bot:
    """The function named `bot`, or else the only one that looks like a bot."""
    names = vars(module)
    own = {
        name: list(inspect.signature(it).parameters)
        for name, it in names.items()
        if inspect.isfunction(it) and it.__module__ == module.__name__
    }
    found = (
        (["bot"] if callable(names.get("bot")) else [])
        or [name for name, takes in own.items() if takes == ["state", "rng"]]
        or [name for name, takes in own.items() if len(takes) == 2]
    )
    if not found:
        raise _NoBot("has no function bot(state, rng)")
    if len(found) > 1:
        raise _NoBot(f"has {listed(found)}, and the one that plays must be named bot")
    bot: Bot = names[found[0]]
    return bot
