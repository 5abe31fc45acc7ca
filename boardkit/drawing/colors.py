"""The palette, which drawing shares with the style sheets."""

import re
from importlib.resources import files

SHEETS = files("boardkit.drawing") / "static"
TOKENS = (SHEETS / "tokens.css").read_text(encoding="utf-8")
HUES: dict[str, str] = dict(re.findall(r"--bk-(\w+): (#\w{6});", TOKENS.partition("}")[0]))
INK, PAPER, WHITE, BLACK = (HUES[it] for it in ("ebony", "ivory", "white", "black"))
