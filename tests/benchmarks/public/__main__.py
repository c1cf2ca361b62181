"""The checker on public games, against their labels. The games are read and never run."""

import argparse
import hashlib
import json
import sys
import traceback
from pathlib import Path, PurePosixPath

from fsmcheck.checking.launcher import check_as_started
from fsmcheck.checking.script import Options
from tests.benchmarks.figures import describe, share, show
from tests.benchmarks.public.marking import Mark, mark_flags, mark_machine

LABELS = Path(__file__).parent
MARKERS = {"machines": mark_machine, "flags": mark_flags}


def read_labels(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def script_of(label, folder):
    """The labelled script, or None, with a word on why, where the folder lacks it."""
    path = folder / label["id"] / PurePosixPath(label["path"]).name
    if not path.is_file():
        print(f"{label['id']}: left out, {path} is missing")
    elif hashlib.sha256(path.read_bytes()).hexdigest() != label["sha256"]:
        print(f"{label['id']}: left out, {path} is not the file that was labelled")
    else:
        return path
    return None


def judge(kind, label, script, details):
    try:
        result = check_as_started(script, None, Options())
    except Exception:
        print(
            f"{label['id']}: CRASH\n{traceback.format_exc()}"
            if details
            else f"{label['id']}: CRASH"
        )
        return Mark(right=False, crashed=True)
    mark = MARKERS[kind](label, result)
    shown = [f for f in result.findings if f.severity == "error" or f.rule == "cannot-analyze"]
    if details and (mark.remarks or shown):
        print(f"{label['id']}: {'right' if mark.right else 'MISS'}  {script}")
        for line in [*mark.remarks, *map(describe, shown)]:
            print(f"    {line}")
    return mark


def show_machines(marks):
    marks = [mark for _, mark in marks]
    show("machines exactly right", share(sum(m.right for m in marks), len(marks)), "90%")
    show("key edges exactly right", share(sum(m.keys_right for m in marks), len(marks)))
    silent = sum(not (m.right or m.said_unsure or m.crashed) for m in marks)
    show("wrong without cannot-analyze", share(silent, len(marks)), "5%")


def show_flags(marks):
    guilty = [mark for label, mark in marks if label["flags_antipattern"]]
    innocent = [mark for label, mark in marks if not label["flags_antipattern"]]
    show("boolean-flags found", share(sum(mark.right for mark in guilty), len(guilty)), "90%")
    alarms = sum(not (mark.right or mark.crashed) for mark in innocent)
    show("boolean-flags false alarms", share(alarms, len(innocent)), "none")


def measure(name, labels, options):
    """Print one batch's figures. Returns whether every script was there."""
    print(f"\n{name}")
    kind = name.split("-")[0]
    found = [(label, path) for label in labels if (path := script_of(label, options.folder))]
    details = options.details or options.only
    marks = [(label, judge(kind, label, script, details)) for label, script in found]
    (show_machines if kind == "machines" else show_flags)(marks)
    show("crashes", str(sum(mark.crashed for _, mark in marks)), "none")
    show("missed", " ".join(label["id"] for label, mark in marks if not mark.right) or "none")
    return len(found) == len(labels)


def chosen_batches(options):
    for kind in options.kind:
        for path in sorted(LABELS.glob(f"{kind}-*.jsonl")):
            if options.only:
                labels = [label for label in read_labels(path) if label["id"] in options.only]
            else:
                labels = read_labels(path) if int(path.stem.split("-")[1]) in options.batch else []
            if labels:
                yield path.stem, labels


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.public", description=__doc__)
    parser.add_argument("folder", type=Path, help="holds each script as ID/FILE_NAME")
    # A batch gives a first-try figure only once, so none but the first is run unasked.
    parser.add_argument("--batch", type=int, nargs="+", default=[0], metavar="N", help="default: 0")
    parser.add_argument("--kind", nargs="+", choices=list(MARKERS), default=list(MARKERS))
    parser.add_argument("--details", action="store_true", help="list each miss and each error")
    parser.add_argument("--only", nargs="+", metavar="ID", help="these scripts, from any batch")
    options = parser.parse_args()
    complete = [measure(name, labels, options) for name, labels in chosen_batches(options)]
    if not complete:
        parser.error("no labels match")
    sys.exit(0 if all(complete) else 1)


if __name__ == "__main__":
    main()
