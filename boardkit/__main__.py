"""`python -m boardkit` is the same as `boardkit`."""

from boardkit.cli import main

main(prog_name="boardkit")
