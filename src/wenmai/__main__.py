"""`python -m wenmai` is the `wenmai` command."""

from wenmai.cli import main

main(prog_name="wenmai")
