"""Running statements. Each takes the worlds that reach it, and returns those that go on."""

import ast
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Any

from fsmcheck.analysis.focus import starts_boolean
from fsmcheck.analysis.interpreter.branches import branch
from fsmcheck.analysis.interpreter.changes import after_pause
from fsmcheck.analysis.interpreter.comparing import contents
from fsmcheck.analysis.interpreter.conditions import remembering
from fsmcheck.analysis.interpreter.exceptions import raise_statement, try_statement
from fsmcheck.analysis.interpreter.expressions import operate
from fsmcheck.analysis.interpreter.memory import CROWD
from fsmcheck.analysis.interpreter.mutating import call_box_method, refill
from fsmcheck.analysis.interpreter.objects import defined_value, read_variable, write_variable
from fsmcheck.analysis.interpreter.one_click import notes_second_button
from fsmcheck.analysis.interpreter.recording import record_action, share_changes
from fsmcheck.analysis.interpreter.registering import hand_over
from fsmcheck.analysis.interpreter.repeating import for_loop, while_loop
from fsmcheck.analysis.interpreter.run import Frame, Run
from fsmcheck.analysis.interpreter.splitting import as_booleans, with_known
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import ASSIGNMENTS, elements, last_name, place_in, words
from fsmcheck.analysis.values import FALSE, NONE, TRUE, UNKNOWN, Arguments, Box, Function, Value
from fsmcheck.analysis.worlds import OF_SPEED, Kind, Outcomes, World

Executor = Callable[[Run, Any, list[World]], list[World]]


def execute(run: Run, block: list[ast.stmt], worlds: list[World]) -> list[World]:
    plan = run.plans.get(id(block))
    if plan is None:
        plan = run.plans[id(block)] = _plan(run, block)
    for statement, executor, expired in plan:
        if len(worlds) == 1:
            worlds = executor(run, statement, worlds)
        elif worlds:
            worlds = _by_cause(run, statement, executor, worlds)
        run.steps_left -= len(worlds)
        if expired:
            worlds = [run.memory.drop(world, expired) for world in worlds]
        if len(worlds) > 1:
            worlds = run.merge(share_changes(run, worlds) if len(worlds) > CROWD else worlds)
    return worlds


def _plan(run: Run, block: list[ast.stmt]) -> list[tuple[ast.stmt, Executor, list[Symbol]]]:
    plan: list[tuple[ast.stmt, Executor, list[Symbol]]] = []
    lost = run.one(_lost_remakes, run)
    for statement in (line for line in block if line not in lost):
        if statement in run.slice.marks:
            plan.append((statement, _note_action, []))
        if statement in run.slice.movers:
            plan.append((statement, _note_move, []))
        is_taught = statement in run.slice.lessons
        if is_taught and not isinstance(statement, ASSIGNMENTS):
            plan.append((statement, _learn, []))  # first, as it may leave the block
        if statement in run.slice.kept and type(statement) in _EXECUTORS:
            executor = _look if statement in run.slice.only_looks else _EXECUTORS[type(statement)]
            plan.append((statement, executor, run.expiring.get(statement, [])))
        if is_taught and isinstance(statement, ASSIGNMENTS):
            plan.append((statement, _learn, []))
        if statement in run.slice.pauses:
            plan.append((statement, _note_pause, []))
        if run.index.is_endless(statement):
            break  # the slice may have left it out
    return plan


def _lost_remakes(run: Run) -> set[ast.stmt]:
    """They are not run, or they would count as a restart."""
    if run.state_symbol is None or run.state_symbol.scope is not None:
        return set()
    from fsmcheck.analysis import remakes  # most scripts start sooner without

    index, state = run.index, run.state_symbol
    dropped = remakes.dropped_remakes(index, state)
    run.facts.dropped |= dropped
    return {
        *remakes.lost_remakes(index, state),
        *remakes.calls_on_throwaways(index, state),
        *(index.calls[call.func][1] for call in dropped),
    }


def _by_cause(
    run: Run, statement: ast.stmt, executor: Executor, worlds: list[World]
) -> list[World]:
    """A statement puts the cause back when it ends, so it takes one cause at a time."""
    run.spend(len(worlds))
    groups: dict[object, list[World]] = {}
    for world in worlds:
        groups.setdefault(world.cause, []).append(world)
    if len(groups) == 1:
        return executor(run, statement, worlds)
    return [after for some in groups.values() for after in executor(run, statement, some)]


def _note_action(run: Run, node: ast.stmt, worlds: list[World]) -> list[World]:
    name, frame = run.slice.marks[node], run.frame
    return [record_action(run, world, name, frame.call, frame.cause) for world in worlds]


def _note_move(run: Run, node: ast.stmt, worlds: list[World]) -> list[World]:
    """What a test does once it holds is not what makes it hold."""
    holding = {c.node for c in worlds[0].cause if c.truth and c.node and c.names}
    moves = {
        move
        for move in run.slice.movers[node]
        if move.kind in OF_SPEED or holding.isdisjoint((*move.tests, move.gate))
    }
    return [w.tracing(w.trace._replace(moves=w.trace.moves | moves)) for w in worlds]


def _learn(run: Run, node: ast.stmt, worlds: list[World]) -> list[World]:
    return [reduce(World.taught, run.slice.lessons[node], world) for world in worlds]


def _note_pause(run: Run, node: ast.stmt, worlds: list[World]) -> list[World]:
    return list(map(after_pause, worlds))


def _look(run: Run, node: ast.stmt, worlds: list[World]) -> list[World]:
    """Code that tests the state and changes nothing, as drawing does, runs once for each state."""
    for world in worlds:
        if (node, world.state) not in run.looked_at:
            run.looked_at.add((node, world.state))
            _EXECUTORS[type(node)](run, node, [world])
    return worlds


def _expression(run: Run, node: ast.Expr, worlds: list[World]) -> list[World]:
    if run.one(_only_makes_coroutine, run, node):
        code, is_async = ast.unparse(node), isinstance(run.frame.scope.node, ast.AsyncFunctionDef)
        run.facts.slips[node] = f"await {code}" if is_async else f"asyncio.run({code})"
        return worlds
    return [after.because(w.cause) for w in worlds for after, _ in run.evaluate(node.value, w)]


def _only_makes_coroutine(run: Run, node: ast.Expr) -> bool:
    callee = getattr(node.value, "func", node)
    symbol = run.index.symbols.get(callee)
    if not (symbol and symbol.definitions and len(symbol.writes) == len(symbol.definitions)):
        return False
    is_own = symbol.scope or last_name(getattr(callee, "value", None)) == "self"
    return bool(is_own) and all(
        isinstance(f.node, ast.AsyncFunctionDef) and not f.decorators for f in symbol.definitions
    )


def _assign(run: Run, node: ast.Assign | ast.AnnAssign, worlds: list[World]) -> list[World]:
    if node.value is None:
        return worlds
    if type(node.value) is ast.Tuple and (singles := run.one(_one_by_one, node)):
        for single in singles:
            worlds = _assign(run, single, worlds)
        return worlds
    results = []
    for world in worlds:
        for after, value in _assigned_values(run, node, node.value, world):
            value = remembering(run, value, node.value)
            if value is TRUE and notes_second_button(run, after, node):
                continue
            if value in (TRUE, FALSE) and isinstance(node.value, (ast.Call, ast.Name)):
                after = with_known(run, after, node.value, value is TRUE)  # `ok = try_move()`
            assigned = [after]
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                assigned = [a for w in assigned for a in run.assign(target, value, w)]
            results += [w.because(world.cause) for w in assigned]
    return results


def _one_by_one(node: ast.Assign | ast.AnnAssign) -> list[ast.Assign]:
    """`left, right = tapped(A), tapped(D)` as two, so that neither recalls the other's key."""
    if not isinstance(node, ast.Assign) or len(node.targets) > 1:
        return []
    targets, values = elements(node.targets[0]), elements(node.value)
    names = {target.id for target in targets if isinstance(target, ast.Name)}
    are_tests = all(isinstance(value, (ast.Call, ast.BoolOp, ast.Compare)) for value in values)
    if not (are_tests and len(names) == len(values) and names.isdisjoint(words(node.value))):
        return []
    return [ast.Assign([target], value) for target, value in zip(targets, values, strict=False)]


def _assigned_values(run: Run, node: ast.stmt, value: ast.expr, world: World) -> Outcomes:
    """Under `if not game_over:`, `game_over = lives <= 0` is a test and a step.

    So it is anywhere, unless the way back also goes through `lives` alone, which is not followed.
    """
    if node in run.one(_writes_of_boolean_state, run):
        if run.one(_is_set_in_play, run) or any(c.kind is Kind.STATE for c in world.cause):
            return as_booleans(*run.test(value, world))
    outcomes = run.evaluate(value, world)
    if (change := world.trace.change) and change.read not in world.cause:
        if isinstance(value, ast.Call) and run.one(_only_hands_state_back, run, value):
            return [(after.without(change.read), result) for after, result in outcomes]
    return outcomes


def _only_hands_state_back(run: Run, call: ast.Call) -> bool:
    """`state = check(state)`, where that is returned if nothing happens, and never looked at."""
    index, functions = run.index, run.index.callees(call)
    given = {a for a in call.args if index.symbols.get(a) is run.state_symbol}
    copies = [p for f in functions for p in f.parameters if given & {*index.arguments_for(p, call)}]
    behind = index.parts_behind([function.node for function in functions])
    is_asked = run.state_symbol in map(index.symbols.get, behind)
    reads = [read for copy in copies for read in copy.reads]
    is_returned = all(type(line) is ast.Return and line.value is node for node, line in reads)
    return bool(reads) and is_returned and not is_asked


def _is_set_in_play(run: Run) -> bool:
    writes = run.state_symbol.writes[1:] if run.state_symbol else ()
    return any(isinstance(write.value, ast.Constant) for write in writes)


def _writes_of_boolean_state(run: Run) -> set[ast.stmt]:
    """Those whose value is worked out."""
    if not (run.focus and starts_boolean(run.focus.symbol)) or run.focus.tested:
        return set()
    writes = (write for write in run.focus.symbol.writes if write.kind == "assign")
    worked_out = (w for w in writes if not isinstance(w.value, ast.Constant))
    return {w.statement for w in worked_out if getattr(w.statement, "value", None) is w.value}


def _update(run: Run, node: ast.AugAssign, worlds: list[World]) -> list[World]:
    results = []
    for world in worlds:
        for after, (old, change) in run.evaluate_all([node.target, node.value], world):
            if isinstance(old, Box) and isinstance(node.op, ast.Add):
                grown = call_box_method(run, after, old, "extend", Arguments((change,)), node)
                assigned = [w for w, _ in grown]
            else:
                after, value = operate(run, after, node.op, old, change, node)
                assigned = run.assign(node.target, value, after)
            results += [w.because(world.cause) for w in assigned]
    return results


def _delete(run: Run, node: ast.Delete, worlds: list[World]) -> list[World]:
    for target in node.targets:
        if isinstance(target, ast.Subscript):
            outcomes = [o for world in worlds for o in run.evaluate(target.value, world)]
            worlds = [
                after.because(worlds[0].cause)
                for world, value in outcomes
                for after in _without_item(run, world, value, target)
            ]
    return worlds


def _without_item(run: Run, world: World, box: Value, item: ast.Subscript) -> list[World]:
    if not isinstance(box, Box):
        return [world]
    items, place = contents(run, world, box), place_in(item.slice)
    if items and items.items and not (items.vague or box.is_dict) and place is not None:
        left = list(items.items)
        with suppress(IndexError):
            del left[place]
            return [refill(run, world, box, tuple(left))]
    run.memory.lose(box)
    return [world]


def _return(run: Run, node: ast.Return, worlds: list[World]) -> list[World]:
    for world in worlds:
        if node.value is None:
            run.frame.returned.append((world, NONE))
        else:
            outcomes = run.evaluate(node.value, world)
            run.frame.returned += [(w, remembering(run, v, node.value)) for w, v in outcomes]
    return []


def _jump(run: Run, node: ast.Break | ast.Continue, worlds: list[World]) -> list[World]:
    (run.frame.breaks if isinstance(node, ast.Break) else run.frame.continues).extend(worlds)
    return []


def _with(run: Run, node: ast.With, worlds: list[World]) -> list[World]:
    for item in node.items:
        worlds = [a.because(w.cause) for w in worlds for a, _ in run.evaluate(item.context_expr, w)]
        if item.optional_vars:
            worlds = [a for w in worlds for a in run.assign(item.optional_vars, UNKNOWN, w)]
    return run.execute(node.body, worlds)


def _import(run: Run, node: ast.ImportFrom, worlds: list[World]) -> list[World]:
    for symbol, source in run.index.copies.get(node, ()):
        original = run.index.symbols[source]
        if symbol in run.tracked and (original in run.memory.first or original is run.state_symbol):
            outcomes = [o for w in worlds for o in read_variable(run, w, original, source)]
            worlds = [a for w, v in outcomes for a in write_variable(run, w, symbol, v, node)]
    return worlds


def _class(run: Run, node: ast.ClassDef, worlds: list[World]) -> list[World]:
    outer = run.frame
    run.frame = Frame(run.index.scopes[node], outer.context, node, outer.cause)
    try:
        return run.execute(node.body, worlds)
    finally:
        run.frame = outer


def _function(run: Run, node: ast.FunctionDef, worlds: list[World]) -> list[World]:
    """A function is looked up where it is used. Only a decorator that registers it runs here."""
    scope = run.index.scopes[node]
    for decorator in node.decorator_list if not scope.is_method else ():
        results = []
        for after, callee in (o for world in worlds for o in run.evaluate(decorator, world)):
            given = Arguments((defined_value(run, scope, after),))
            if isinstance(callee, Function):
                results += [w for w, _ in run.call(callee, given, decorator, after)]
            elif last_name(getattr(decorator, "func", decorator)) in (
                "wraps",
                "cache",
                "lru_cache",
            ):
                results.append(after)
            else:
                results.append(hand_over(run, "", given, decorator, after))
        worlds = [world.because(worlds[0].cause) for world in results]
    return worlds


_EXECUTORS: dict[type, Executor] = {
    ast.Expr: _expression,
    ast.AugAssign: _update,
    ast.Delete: _delete,
    ast.Return: _return,
    ast.Raise: raise_statement,
    ast.For: for_loop,
    ast.While: while_loop,
    ast.ImportFrom: _import,
    ast.ClassDef: _class,
    **dict.fromkeys((ast.Assign, ast.AnnAssign), _assign),
    **dict.fromkeys((ast.If, ast.Match), branch),
    **dict.fromkeys((ast.Break, ast.Continue), _jump),
    **dict.fromkeys((ast.Try, getattr(ast, "TryStar", ast.Try)), try_statement),
    **dict.fromkeys((ast.With, ast.AsyncWith), _with),
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef), _function),
}
