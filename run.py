"""Run boardkit from this folder, with nothing installed but Python.

python run.py          start the app
python run.py lab      any other arguments go to the `boardkit` command
python run.py test     run the tests; further arguments go to pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = VENV / "boardkit-installed.txt"


def install(target):
    """Install `target` into .venv, unless that was done for this folder and pyproject.toml."""
    digest = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    receipt = RECEIPT.read_text().split() if RECEIPT.exists() and PYTHON.exists() else []
    if receipt in ([digest, target], [digest, ".[test]"]):
        return
    print("Installing boardkit into .venv. The first time takes a few minutes.", flush=True)
    if not receipt:
        set_up(
            [sys.executable, "-m", "venv", VENV],
            "Could not make .venv. On Debian or Ubuntu, install python3-venv first.",
        )
    set_up(
        [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "-e", target],
        "Could not install boardkit. Check the internet connection, or delete .venv and retry.",
    )
    RECEIPT.write_text(f"{digest} {target}")


def set_up(command, advice):
    if subprocess.call(command, cwd=ROOT) != 0:
        sys.exit(advice)


def hand_over(*arguments):
    """Give way to the Python in .venv, so that Ctrl-C and the exit status are its own."""
    command = [str(PYTHON), *arguments]
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"  # for `!pip`
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. There Ctrl-C reaches both, and this one just waits.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must run on any Python 3)
        sys.exit(f"boardkit needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install(".[test]")
        os.chdir(ROOT)
        hand_over("-m", "pytest", *arguments[1:])
    else:
        install(".")
        hand_over("-m", "boardkit", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run it again to finish installing.")
