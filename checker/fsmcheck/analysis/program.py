"""A script together with the local modules that it imports."""

import ast
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from fsmcheck.analysis.frameworks import FRAMEWORKS
from fsmcheck.analysis.syntax import blocks
from fsmcheck.findings import Place
from fsmcheck.source import Source, parse_script

MAIN = "__main__"
_MOST_MODULES = 100

Reader = Callable[[Path], bytes]


class Moved(NamedTuple):
    shown: Place  # where a finding points
    call: Place


class Program:
    """Raises InputError where the script, or a module of it, cannot be parsed."""

    def __init__(self, script: Path, read: Reader, *, keeps_shared_steps: bool = False) -> None:
        self.keeps_shared_steps = keeps_shared_steps
        self.has_shared_steps = False  # a `game_over()` with several calls was copied to each
        self._folders = [script.parent]
        self._read = read
        self.main = parse_script(script, read)
        self.script_name = script.stem
        self.modules: dict[str, Source] = {}  # each after those it imports; the script is last
        self.imported_from: dict[ast.ImportFrom, str] = {}  # relative names made absolute
        self.entries_of = ""  # `ROOMS`, once `ROOMS["hall"]` has been respelt as the state "hall"
        self.setter = ""  # `go`, once each `go(PLAY)` has been respelt as an assignment
        self.moved: dict[ast.AST, Moved] = {}  # a setter's lines, copied to its calls
        self.revision = 0  # how often the syntax trees have been changed
        self._tried = {script.stem}
        self._source_of: dict[ast.AST, Source] | None = None
        if "sys.path" in self.main.text:
            from fsmcheck.analysis.search_path import added_folders  # seldom needed

            self._folders += [script.parent.joinpath(*f) for f in added_folders(self.main.tree)]
        self._load_imports(self.main, "")
        self.modules[MAIN] = self.main

    def forget_nodes(self) -> None:
        """To be called once the syntax trees have been changed."""
        self._source_of = None
        self.revision += 1

    def source_of(self, node: ast.AST) -> Source:
        if self._source_of is None:
            others = [source for source in self.modules.values() if source is not self.main]
            self._source_of = {part: s for s in others for part in ast.walk(s.tree)}
        return self._source_of.get(node, self.main)

    def place(self, node: ast.AST) -> Place:
        moved = self.moved.get(node)
        return moved.shown if moved else self.source_of(node).place(node)

    def text(self, node: ast.AST) -> str:
        """The code of `node`, as it is written if it fits on one line."""
        place = self.place(node)
        if moved := self.moved.get(node):
            line = self.line_at(place) if moved.shown != moved.call else ""
        elif place.line and getattr(node, "end_lineno", None) == place.line:
            line = self.source_of(node).lines[place.line - 1]
        else:
            line = ""
        if not line:
            return ast.unparse(node).partition("\n")[0]
        return line[place.column - 1 : place.column - 1 + place.width]

    def line_at(self, place: Place) -> str:
        for source in self.modules.values():
            if source.path == place.file and place.line <= len(source.lines):
                return source.lines[place.line - 1]
        return ""

    def _load_imports(self, source: Source, package: str) -> None:
        for statement in _imports(source):
            if isinstance(statement, ast.Import):
                names = [alias.name for alias in statement.names]
            else:
                module = self.imported_from[statement] = _absolute(statement, package)
                names = [module, *(f"{module}.{a.name}".lstrip(".") for a in statement.names)]
            for name in names:
                self._load(name)

    def _load(self, name: str) -> None:
        top = name.partition(".")[0]
        if name in self._tried or top in FRAMEWORKS or top in sys.stdlib_module_names:
            return
        self._tried.add(name)
        if not name or name.endswith("*") or len(self.modules) >= _MOST_MODULES:
            return
        for path, package in self._places_for(name):
            if self._exists(path):
                source = parse_script(path, self._read)
                self._load_imports(source, package)
                self.modules[name] = source
                return

    def _places_for(self, module: str) -> Iterator[tuple[Path, str]]:
        """Each file that it may be, with the package that it is then in."""
        for folder in self._folders:
            base = folder.joinpath(*module.split("."))
            yield base.with_name(f"{base.name}.py"), module.rpartition(".")[0]
            yield base / "__init__.py", module

    def _exists(self, path: Path) -> bool:
        try:
            return bool(self._read(path).strip())
        except OSError:
            return False


def _imports(source: Source) -> Iterator[ast.Import | ast.ImportFrom]:
    left = source.text.count("import")  # nearly always at the top, so the search can stop early
    waiting = source.tree.body[::-1]
    while waiting and left:
        statement = waiting.pop()
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            left -= 1
            yield statement
        elif not isinstance(statement, (ast.Assign, ast.Expr)):
            for block in blocks(statement):
                waiting.extend(block[::-1])


def _absolute(statement: ast.ImportFrom, package: str) -> str:
    parts = package.split(".") if statement.level else []
    parts = parts[: max(0, len(parts) - statement.level + 1)]
    return ".".join(part for part in (*parts, statement.module) if part)
