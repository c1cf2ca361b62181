"""From the candidates to the answer."""

import ast
from collections import Counter

from fsmcheck.analysis.flags.clash import Setting, find_clash
from fsmcheck.analysis.flags.innocence import is_innocent
from fsmcheck.analysis.flags.model import FlagValue, PhaseFlags
from fsmcheck.analysis.flags.phases import find_phase
from fsmcheck.analysis.flags.roles import Role
from fsmcheck.analysis.flags.survey import Survey
from fsmcheck.analysis.flags.swaps import find_relay
from fsmcheck.analysis.index import Index
from fsmcheck.analysis.scopes import Symbol
from fsmcheck.analysis.syntax import position


def judge(index: Index, booleans: list[Symbol], is_expected: bool) -> PhaseFlags | None:
    survey = Survey(index, booleans)
    suspects = [Role(survey, flag) for flag in booleans if not is_innocent(survey, flag)]
    roles = find_phase(survey, suspects)
    if is_expected and not roles:
        roles = find_relay(survey, suspects)
    if not roles:
        return None
    if len(set(map(_name, roles))) < len(roles):  # each level has a `game_over` of its own
        [(home, _)] = Counter(role.flag.scope for role in roles).most_common(1)
        others = [flag for flag in booleans if flag.scope is home]
        return judge(index, others, is_expected) if len(others) < len(booleans) else None
    clash = find_clash(survey, roles)
    example = min(roles, key=lambda role: (role.in_play.value, not role.sides[True].has_message))
    roles.sort(key=lambda role: position(_first_mention(role)))
    return PhaseFlags(
        names=tuple(map(_name, roles)),
        node=_first_mention(roles[0]),
        meaningless=(_flag_value(clash.first), _flag_value(clash.second)),
        key=clash.key,
        example=_name(example),
    )


def _first_mention(role: Role) -> ast.AST:
    """In the set-up rather than in a function that happens to stand above it."""
    changes = set(role.changes)
    return min(role.flag.writes, key=lambda w: (w in changes, position(w.target))).target


def _name(role: Role) -> str:
    reads = (read.node for read in role.flag.reads)
    written = (
        ast.unparse(node) for node in reads if isinstance(node, (ast.Attribute, ast.Subscript))
    )
    return next(written, role.flag.name)


def _flag_value(setting: Setting) -> FlagValue:
    role, side = setting
    writes = [] if side.value == role.start else role.writes_of(side) or role.changes
    return FlagValue(_name(role), side.value, writes[0].statement if writes else None)
