"""Go through the table's functions, and mark the rows whose calls are wrong as failed."""

from fsmcheck.matching.actions import Actions, Skipped, Unheeded
from fsmcheck.matching.calls.moving import Moving
from fsmcheck.matching.calls.record import Record
from fsmcheck.matching.calls.running import not_running, running_elsewhere
from fsmcheck.matching.calls.staying import Staying
from fsmcheck.matching.judgement import Judgement


def judge_calls(record: Record, judgement: Judgement) -> Actions:
    actions = Actions()
    actions.called = {function for _, function in record.calls}
    unnamed = [row for row, status in judgement.status.items() if status in ("assumed", "unknown")]
    for row in record.table.rows:
        if not (row.do or row.avoid) or judgement.status.get(row) not in ("verified", "assumed"):
            continue
        ways = [arrow.way for arrow in judgement.met_by.get(row, ())]
        calls = Moving(record, row, ways, unnamed) if ways else Staying(record, row)
        undone = [fault for function in row.do if (fault := calls.undone(function))]
        if undone and not ways and any(doubt.source is None for doubt in record.analysis.doubts):
            judgement.status[row] = "unknown"  # the call may be in what could not be followed
            continue
        stray = [(call, function) for function in row.avoid if (call := calls.stray(function))]
        actions.skipped += [fault for fault in undone if isinstance(fault, Skipped)]
        actions.unheeded += [fault for fault in undone if isinstance(fault, Unheeded)]
        for call_of_function in stray:
            actions.not_avoided.setdefault(call_of_function, []).append(row)
        if undone or stray:
            judgement.status[row] = "failed"
    actions.not_running = not_running(record)
    actions.running_elsewhere = running_elsewhere(record)
    return actions
