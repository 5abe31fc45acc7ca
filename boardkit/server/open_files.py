"""Making sure of enough open files for a class. Every socket counts as one."""

import sys
from contextlib import suppress
from dataclasses import replace

from boardkit.server.pages import Limits

WANTED = 4096  # macOS starts a program with 256
FOR_A_PAGE = 32  # its kernel's channels, and the six connections that a browser opens
FOR_THE_REST = 160  # the server itself, the teacher's page, and those who are turned away


def within_open_files(limits: Limits) -> Limits:
    """Raise the system's limit. If it stays too low, say so, and allow fewer pages."""
    files = _raise_limit()
    pages = max(1, (files - FOR_THE_REST) // FOR_A_PAGE)
    if pages >= limits.pages:
        return limits
    print(
        f"Warning: this computer lets boardkit open only {files} files, so it takes {pages} "
        f"devices at a time, and not {limits.pages}. Ask whoever looks after it to raise "
        f"the limit on open files (ulimit -n) to {WANTED}.",
        flush=True,
    )
    return replace(limits, pages=pages)


def _raise_limit() -> int:
    """Return how many files we may count on."""
    if sys.platform == "win32":  # which does not count sockets as files
        return WANTED
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return WANTED
    # macOS calls its hard limit infinite and yet refuses large numbers, so find out by asking.
    for files in range(WANTED, soft, -1):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
            return files
    return soft
