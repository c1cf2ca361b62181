"""Build the index, in one walk over each module."""

import ast
from collections.abc import Callable
from typing import Any

from fsmcheck.analysis.frameworks import CURRENT_VIEW
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.linker import Occurrences, link
from fsmcheck.analysis.program import Program
from fsmcheck.analysis.scopes import Scope, Write, WriteKind
from fsmcheck.analysis.syntax import Comprehension, FunctionNode, children, last_name, text_of

_MUTATORS = frozenset(
    "append appendleft extend insert remove pop popleft clear add discard update setdefault "
    "sort reverse rotate".split()
)
_MUTATING_FUNCTIONS = frozenset({"shuffle", "heappush", "heappop", "heapify", "insort"})


def build_index(program: Program) -> Index:
    index = Index(program)
    walker = _Walker(index)
    for name, source in program.modules.items():
        walker.module(name, source.tree)
    link(index, walker.found)
    return index


class _Walker:
    scope: Scope  # where names are looked up
    host: Scope  # where statements and calls belong: the same, but for comprehensions
    statement: ast.stmt

    def __init__(self, index: Index) -> None:
        self.index = index
        self.found = Occurrences()
        self.loop: ast.stmt | None = None

    def module(self, name: str, tree: ast.Module) -> None:
        self.scope = self.host = self.index.scopes[tree] = Scope(tree, name, None)
        self.index.modules[name] = self.scope
        self.scope.body = tree.body
        self.block(tree.body, None)

    def block(self, statements: list[ast.stmt], parent: ast.stmt | None) -> None:
        index, host = self.index, self.host
        for statement in statements:
            self.statement = statement
            index.parent[statement] = parent
            index.scope_of[statement] = host
            host.statements.append(statement)
            _VISITORS.get(type(statement), _Walker.parts)(self, statement)

    def visit(self, node: ast.AST) -> None:
        if type(node) is ast.Name:
            self.found.name_reads.append((node, self.statement, self.scope))
        elif type(node) is not ast.Constant:
            _VISITORS.get(type(node), _Walker.parts)(self, node)

    def parts(self, node: ast.AST) -> None:
        for child in children(node):
            self.visit(child)

    def sequence(self, node: ast.Tuple | ast.List) -> None:
        for element in node.elts:
            self.visit(element)

    def expression(self, node: ast.Expr) -> None:
        self.visit(node.value)

    def bind(self, name: str, kind: WriteKind, target: ast.AST, value: ast.expr | None) -> None:
        write = Write(kind, target, value, self.statement, self.host)
        self.found.name_writes.append((name, write, self.scope))

    def bind_global(self, name: str, target: ast.AST, value: ast.expr | None) -> None:
        write = Write("assign", target, value, self.statement, self.host)
        self.found.name_writes.append((name, write, self.scope.module))

    def target(self, node: ast.expr, kind: WriteKind, value: ast.expr | None) -> None:
        if isinstance(node, ast.Name):
            self.bind(node.id, kind, node, value)
        elif isinstance(node, (ast.Tuple, ast.List)):
            values = value.elts if isinstance(value, (ast.Tuple, ast.List)) else []
            paired = kind == "assign" and len(values) == len(node.elts)
            for number, part in enumerate(node.elts):
                self.target(part, kind if paired else "part", values[number] if paired else value)
        elif isinstance(node, ast.Starred):
            self.target(node.value, "part", value)
        elif isinstance(node, ast.Subscript) and _is_globals(node.value) and last_name(node):
            self.parts(node)
            self.bind_global(last_name(node), node, value)
        elif isinstance(node, (ast.Attribute, ast.Subscript)):
            self.parts(node)
            if name := last_name(node):
                write = Write(kind, node, value, self.statement, self.host)
                self.found.attribute_writes.append((name, write))
            if isinstance(node, ast.Attribute):
                self.index.holders.add(node.value)
            else:
                if name:
                    self.index.records.add(node.value)
                parts = (node.slice,) if value is None else (node.slice, value)
                self.found.mutations.append((node.value, self.statement, parts, name))

    def assign(self, node: ast.Assign) -> None:
        self.visit(node.value)
        for target in node.targets:
            self.target(target, "assign", node.value)

    def annotated(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.visit(node.value)
        if node.value or self.scope.is_class:
            self.target(node.target, "assign" if node.value else "other", node.value)

    def augmented(self, node: ast.AugAssign) -> None:
        self.visit(node.value)
        self.visit(node.target)
        self.target(node.target, "update", node.value)

    def named(self, node: ast.NamedExpr) -> None:
        self.visit(node.value)
        inner, self.scope = self.scope, self.host
        self.target(node.target, "assign", node.value)
        self.scope = inner

    def delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            if isinstance(target, ast.Subscript):
                self.visit(target.value)
                self.found.mutations.append((target.value, node, (), ""))

    def branch(self, node: ast.If) -> None:
        self.index.branches.append(node)
        self.visit(node.test)
        self.block(node.body, node)
        self.block(node.orelse, node)

    def repeat(self, node: ast.While | ast.For | ast.AsyncFor) -> None:
        if isinstance(node, ast.While):
            self.index.branches.append(node)
            self.visit(node.test)
        else:
            self.visit(node.iter)
            self.target(node.target, "part", node.iter)
        outer, self.loop = self.loop, node
        self.block(node.body, node)
        self.loop = outer
        self.block(node.orelse, node)

    def jump(self, node: ast.Break | ast.Continue) -> None:
        if self.loop:
            self.index.jumps.setdefault(self.loop, []).append(node)

    def leave(self, node: ast.Return | ast.Raise) -> None:
        if isinstance(node, ast.Return):
            self.host.returns.append(node)
        else:
            self.index.raises.append(node)
        self.parts(node)

    def give(self, node: ast.Yield | ast.YieldFrom) -> None:
        self.host.yields.append((node, self.statement))
        self.parts(node)

    def attempt(self, node: ast.Try) -> None:
        self.block(node.body, node)
        for handler in node.handlers:
            self.statement = node
            if handler.type:
                self.visit(handler.type)
            if handler.name:
                self.bind(handler.name, "other", handler, None)
            self.block(handler.body, node)
        self.block(node.orelse, node)
        self.block(node.finalbody, node)

    def managed(self, node: ast.With | ast.AsyncWith) -> None:
        for item in node.items:
            self.visit(item.context_expr)
            if item.optional_vars:
                self.target(item.optional_vars, "other", None)
        self.block(node.body, node)

    def match(self, node: ast.Match) -> None:
        self.index.branches.append(node)
        self.visit(node.subject)
        for case in node.cases:
            self.statement = node
            self.visit(case.pattern)
            if case.guard:
                self.visit(case.guard)
            self.block(case.body, node)

    def capture(self, node: ast.MatchAs | ast.MatchStar) -> None:
        self.parts(node)
        if node.name and isinstance(self.statement, ast.Match):
            self.bind(node.name, "part", node, self.statement.subject)

    def declare(self, node: ast.Global | ast.Nonlocal) -> None:
        self.scope.outer_names.update(dict.fromkeys(node.names, node))

    def bring_in(self, node: ast.Import | ast.ImportFrom) -> None:
        self.found.imports.append((node, self.scope))

    def attribute(self, node: ast.Attribute) -> None:
        self.visit(node.value)
        self.index.holders.add(node.value)
        self.found.attribute_reads.append((node.attr, node, self.statement))

    def subscript(self, node: ast.Subscript) -> None:
        self.parts(node)
        if name := text_of(node.slice):
            self.index.records.add(node.value)
            self.found.attribute_reads.append((name, node, self.statement))
        else:
            self.index.lookups.append((node.value, node.slice, self.statement))

    def mapping(self, node: ast.Dict) -> None:
        self.parts(node)
        for key, value in zip(node.keys, node.values, strict=True):
            if key and (name := text_of(key)):
                self.entry(name, key, value)

    def entry(self, name: str, target: ast.AST, value: ast.expr) -> None:
        self.found.entries.append((name, Write("entry", target, value, self.statement, self.host)))

    def compare(self, node: ast.Compare) -> None:
        self.index.comparisons.append((node, self.statement))
        self.visit(node.left)
        for operand in node.comparators:
            self.visit(operand)

    def combine(self, node: ast.BoolOp) -> None:
        if isinstance(node.op, ast.Or):
            self.index.alternatives.append((node, self.statement))
        for operand in node.values:
            self.visit(operand)

    def call(self, node: ast.Call) -> None:
        callee, statement, name = node.func, self.statement, last_name(node.func)
        self.index.calls[callee] = (node, statement)
        self.host.calls.append(node)
        self.visit(callee)
        for argument in node.args:
            self.visit(argument)
        for keyword in node.keywords:
            self.visit(keyword.value)
            if keyword.arg and name in ("dict", "SimpleNamespace"):
                self.entry(keyword.arg, keyword, keyword.value)
            elif keyword.arg and name == "update" and _is_globals(getattr(callee, "value", None)):
                self.bind_global(keyword.arg, keyword, keyword.value)
        if name in _MUTATING_FUNCTIONS and node.args:
            self.found.mutations.append((node.args[0], statement, (), ""))
        elif isinstance(callee, ast.Attribute):
            if name in _MUTATORS and (name != "update" or node.args or node.keywords):
                self.found.mutations.append((callee.value, statement, tuple(node.args), ""))
            elif name in ("get", "index") and node.args:
                self.index.lookups.append((callee.value, node.args[0], statement))
            elif name == "show_view" and (node.args or node.keywords):
                view = node.args[0] if node.args else node.keywords[0].value
                write = Write("assign", node, view, statement, self.host)
                self.found.attribute_writes.append((CURRENT_VIEW, write))
        elif attribute := self.index.attribute_named_by(node):
            if name == "getattr":
                self.found.attribute_reads.append((attribute, node, statement))
            else:
                write = Write("assign", node, node.args[-1], statement, self.host)
                self.found.attribute_writes.append((attribute, write))

    def comprehension(self, node: Comprehension) -> None:
        outer = self.scope
        self.visit(node.generators[0].iter)
        self.scope = Scope(node, outer.name, outer)
        for number, generator in enumerate(node.generators):
            if number:
                self.visit(generator.iter)
            self.target(generator.target, "part", generator.iter)
            for test in generator.ifs:
                self.visit(test)
        for part in (node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,):
            self.visit(part)
        self.scope = outer

    def define(self, node: FunctionNode | ast.ClassDef) -> None:
        outer = (self.scope, self.host, self.statement, self.loop)
        scope = self.index.scopes[node] = Scope(node, getattr(node, "name", "lambda"), self.scope)
        scope.statement = self.statement
        if isinstance(node, ast.Lambda):
            scope.body = [ast.copy_location(ast.Return(node.body), node.body)]
        else:
            scope.body = node.body
            scope.decorators = tuple(last_name(getattr(d, "func", d)) for d in node.decorator_list)
            for part in (*node.decorator_list, *getattr(node, "bases", ())):
                self.visit(part)
            self.bind(node.name, "definition", node, None)
        defaults = {} if isinstance(node, ast.ClassDef) else parameter_defaults(node.args)
        for default in filter(None, defaults.values()):
            self.visit(default)
        self.scope, self.host, self.loop = scope, scope, None
        for parameter, value in defaults.items():
            self.bind(parameter.arg, "parameter", parameter, value)
        self.block(scope.body, self.statement if scope.is_class else None)
        self.scope, self.host, self.statement, self.loop = outer


def _is_globals(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Call) and last_name(node.func) == "globals"


def parameter_defaults(arguments: ast.arguments) -> dict[ast.arg, ast.expr | None]:
    """Every parameter, with its default if it has one."""
    positional = [*arguments.posonlyargs, *arguments.args]
    found: dict[ast.arg, ast.expr | None] = dict.fromkeys(positional)
    if not (arguments.defaults or arguments.kwonlyargs or arguments.vararg or arguments.kwarg):
        return found
    found.update(zip(positional[::-1], arguments.defaults[::-1], strict=False))
    found.update(zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True))
    found.update(dict.fromkeys(filter(None, (arguments.vararg, arguments.kwarg))))
    return found


_VISITORS: dict[type, Callable[[_Walker, Any], None]] = {
    ast.Assign: _Walker.assign,
    ast.AnnAssign: _Walker.annotated,
    ast.AugAssign: _Walker.augmented,
    ast.NamedExpr: _Walker.named,
    ast.Expr: _Walker.expression,
    ast.Tuple: _Walker.sequence,
    ast.List: _Walker.sequence,
    ast.Delete: _Walker.delete,
    ast.If: _Walker.branch,
    ast.Match: _Walker.match,
    ast.Attribute: _Walker.attribute,
    ast.Subscript: _Walker.subscript,
    ast.Dict: _Walker.mapping,
    ast.Compare: _Walker.compare,
    ast.BoolOp: _Walker.combine,
    ast.Call: _Walker.call,
    **dict.fromkeys((ast.While, ast.For, ast.AsyncFor), _Walker.repeat),
    **dict.fromkeys((ast.Break, ast.Continue), _Walker.jump),
    **dict.fromkeys((ast.Return, ast.Raise), _Walker.leave),
    **dict.fromkeys((ast.Yield, ast.YieldFrom), _Walker.give),
    **dict.fromkeys((ast.Try, getattr(ast, "TryStar", ast.Try)), _Walker.attempt),
    **dict.fromkeys((ast.With, ast.AsyncWith), _Walker.managed),
    **dict.fromkeys((ast.MatchAs, ast.MatchStar), _Walker.capture),
    **dict.fromkeys((ast.Global, ast.Nonlocal), _Walker.declare),
    **dict.fromkeys((ast.Import, ast.ImportFrom), _Walker.bring_in),
    **dict.fromkeys(Comprehension.__args__, _Walker.comprehension),
    **dict.fromkeys((*FunctionNode.__args__, ast.ClassDef), _Walker.define),
}
