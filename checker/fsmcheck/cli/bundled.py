"""The command line of a bundle: `python check.pyz game.py`."""

import os
import sys
from argparse import ArgumentParser, Namespace

from fsmcheck.checking.batch import Request, check_paths
from fsmcheck.checking.garbage import collect_seldom
from fsmcheck.checking.settings import Settings
from fsmcheck.cli import COMMANDS, check
from fsmcheck.cli.dispatch import Program
from fsmcheck.reports.progress import show_progress
from fsmcheck.tables import parse_table


def main(table_text: str, table_name: str, language: str) -> int:
    program = Program(
        f"python {os.path.basename(sys.argv[0])}",
        {"explain": COMMANDS["explain"]},
        default="bundled",
        fixed={"settings": Settings(lang=language), "assignment": (table_text, table_name)},
    )
    collect_seldom()
    return program.run(None)


def configure(parser: ArgumentParser) -> None:
    check.add_scripts(parser)


def run(arguments: Namespace) -> int:
    # Isolated, so that a student sees what `fsmcheck grade` will see.
    table = parse_table(*arguments.assignment)
    request = Request(arguments.scripts, table, strict=arguments.strict, isolated=True)
    return check.report(check_paths(request, show_progress), arguments)
