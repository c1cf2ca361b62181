"""Read `.cases` files: small scripts, several to a file, each with its right verdict.

A case begins with `[case what it shows]`. A section's text follows its heading, on the same line
or below it. A case gives only the sections in which it differs from `defaults.cases`.

    [names] [setup]       the states and the state variable; then anything else before the loop
    [keydown] [event]     what a pygame loop does with a key press; with any event
    [frame]               what it does on each frame
    [script]              a whole script, in place of the five above
    [file NAME]           a local module
    [table]               YAML, `none`, or the name of a case in `defaults.cases`
    [options]             `strict`, `no-comments`, and rules to switch off

A finding is expected by `# expect: RULE` on the line that causes it, and no others may appear.

    [anywhere]            rules expected at no particular line, such as for what the script lacks
    [rows] [score]        each row's status, and a number or `none`; with a table and no
                          finding, they must be `verified` and 1 unless given
    [edges]               the whole machine, as `menu>play play>over`
    [says]                words that the findings must hold
    [never]               words that they must not
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from textwrap import indent

_HEADING = re.compile(
    r"^\[(case .+|file \S+|names|setup|keydown|event|frame|script|table|options"
    r"|anywhere|rows|score|edges|says|never)\] ?",
    re.MULTILINE,
)
_GAME = """\
import pygame
{names}
{setup}
running = True
while running:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            running = False
        if event.type == pygame.KEYDOWN:
{keydown}
{event}
{frame}
    pygame.display.flip()
"""
_DEPTHS = {"names": 0, "setup": 0, "keydown": 3, "event": 2, "frame": 1}


@dataclass(frozen=True)
class Case:
    name: str
    sections: dict[str, str]

    def text(self, section):
        return self.sections.get(section, _defaults()["game"].get(section, ""))

    def words(self, section):
        return self.text(section).split()

    @property
    def table(self):
        text = self.text("table")
        if text == "none":
            return None
        return _defaults()[text]["table"] if text in _defaults() else text

    @property
    def files(self):
        parts = {part: indent(self.text(part), "    " * depth) for part, depth in _DEPTHS.items()}
        files = {"game.py": self.text("script") or _GAME.format(**parts)}
        for heading, text in self.sections.items():
            if heading.startswith("file "):
                files[heading.removeprefix("file ")] = text
        return files


def read_cases(path):
    _, *pieces = _HEADING.split(path.read_text(encoding="utf-8"))
    cases = []
    for heading, text in zip(pieces[::2], pieces[1::2], strict=True):
        if heading.startswith("case "):
            cases.append(Case(heading.removeprefix("case "), {}))
        else:
            assert heading not in cases[-1].sections, f"{cases[-1].name}: [{heading}] twice"
            cases[-1].sections[heading] = text.strip("\n")
    return cases


@cache
def _defaults():
    cases = read_cases(Path(__file__).with_name("defaults.cases"))
    return {case.name: case.sections for case in cases}
