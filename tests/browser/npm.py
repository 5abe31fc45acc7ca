"""Other projects' scripts, which tests fetch once."""

import shutil
import subprocess
from functools import cache

import platformdirs


@cache
def npm_file(package, version, name):
    folder = platformdirs.user_cache_path("boardkit", appauthor=False) / f"{package}-{version}"
    path = folder / "node_modules" / package / name
    if not path.exists():
        install = ["install", "--ignore-scripts", "--no-audit", "--prefix", folder]
        subprocess.run([shutil.which("npm"), *install, f"{package}@{version}"], check=True)
    return path.read_text(encoding="utf-8")
