"""Run boardkit from this folder, with nothing installed but Python.

python run.py          start the app
python run.py lab      any other arguments go to the `boardkit` command
python run.py test     run the tests; further arguments go to pytest
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = VENV / "boardkit-installed.txt"
# With --prefer-binary, an older release that is ready to use beats one that needs a compiler.
PIP = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
NOT_FOR_THIS_COMPUTER = (
    "has no ready-made version for this computer and this Python. "
    "If Python is very new, install the one before it, delete .venv and retry."
)
# What pip says, and what that means. The first match counts: with no network, it also says
# that it found no version.
CAUSES = [
    (r"No space left|not enough space|quota exceeded", "The disk is full. Free 2 GB, and retry."),
    (r"Long Path|too long", "This folder's path is too long. Move it nearer the top of the drive."),
    (
        r"Permission denied|Access is denied|Read-only file|WinError (5|32)\]",
        "A file could not be written. Stop any boardkit that is running, "
        "or move this folder to one of your own.",
    ),
    (r"Failed (?:building wheel for|to build) '?([\w.-]+)", r"\1 " + NOT_FOR_THIS_COMPUTER),
    (r"CERTIFICATE_VERIFY_FAILED", "The network's filter is in the way. Try another network."),
    (
        r"ConnectionError|ProxyError|Timeout(Error)?\(|timed out|[Cc]onnection broken",
        "The packages could not be downloaded. Check the internet connection.",
    ),
    (r"No matching distribution found for ([\w.-]+)", r"\1 " + NOT_FOR_THIS_COMPUTER),
    (r"(?s).*Collecting ([\w.-]+).*subprocess-exited-with-error", r"\1 " + NOT_FOR_THIS_COMPUTER),
    (r"No module named pip", ".venv is incomplete. Delete it, and retry."),
]


def install(target):
    """Install `target` into .venv, unless that was done for this folder and pyproject.toml."""
    digest = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    receipt = RECEIPT.read_text().split() if RECEIPT.exists() and PYTHON.exists() else []
    if receipt in ([digest, target], [digest, ".[test]"]):
        return
    print("Installing boardkit into .venv. The first time takes a few minutes.", flush=True)
    if not receipt and subprocess.call([sys.executable, "-m", "venv", VENV], cwd=ROOT) != 0:
        sys.exit(
            "Could not make .venv, for the reason above. Check that you can write to this folder. "
            "On Debian or Ubuntu, install python3-venv first."
        )
    status, output = run_and_listen([*PIP, "-e", target])
    if status != 0:
        sys.exit(f"Could not install boardkit. {cause_in(output)}")
    make_link_relative()
    RECEIPT.write_text(f"{digest} {target}")


def run_and_listen(command):
    """Show a command's output as it comes, and return its exit status and that output."""
    output = b""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        for line in process.stdout:
            sys.stdout.buffer.write(line)
            sys.stdout.buffer.flush()
            output += line
    return process.returncode, output.decode(errors="replace")


def cause_in(output):
    for pattern, cause in CAUSES:
        match = re.search(pattern, output)
        if match:
            return match.expand(cause)
    return "pip's reason is just above."


def make_link_relative():
    """On Windows, Python may misread a .pth file that spells out a folder such as Zoë's."""
    for link in VENV.glob("[Ll]ib/**/site-packages/*boardkit.pth"):
        link.unlink()  # Windows refuses to write over a hidden file.
        link.write_text(os.path.relpath(ROOT, link.parent))


def hand_over(*arguments):
    """Give way to the Python in .venv, so that Ctrl-C and the exit status are its own."""
    command = [str(PYTHON), "-P", *arguments]  # -P: import nothing from the current folder
    # Python skips the .pth file that leads here if it is hidden, as it is in an iCloud folder.
    paths = [str(ROOT), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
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
