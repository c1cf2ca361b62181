"""A script with its table, and the truth about them. The same seed gives the same sample."""

from dataclasses import dataclass
from random import Random

from tests.generator.faults import FAULTS, Fault
from tests.generator.plans import Plan, draw_plan
from tests.generator.styles import LITERALS, Style, draw_style
from tests.generator.tables import write_table
from tests.generator.writing.script import Script, write_script
from tests.generator.writing.slips import Slip

ATTEMPTS = 2000


@dataclass(frozen=True)
class Sample:
    name: str
    style: Style
    plan: Plan  # what the script was written from, with the fault if that is one of the machine
    script: Script
    table: str | None  # None for a rule that is shown without a table
    rule: str | None = None  # the one rule that must be reported
    strict: bool = False  # whether that takes `--strict`

    @property
    def tolerated(self):
        """Rules that may be reported although they are not the fault."""
        literals = {"bare-string"} if self.style.spelling in LITERALS else set()
        return literals | ({"no-table"} if self.table is None else set())

    def save(self, folder):
        """Write the script, its module and its table into `folder`. Returns the script's path."""
        folder.mkdir(parents=True, exist_ok=True)
        files = {f"{name}.py": text for name, text in self.script.modules.items()}
        files[f"{self.name}.py"] = self.script.text
        if self.table is not None:
            files[f"{self.name}.yaml"] = self.table
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
        return folder / f"{self.name}.py"


def right_sample(seed, size=None, **fixed):
    """A script that meets its table. `fixed` pins axes of the style: `framework="pygame"`."""
    rng, name = Random(f"right {seed}"), f"right_{seed}"
    style = draw_style(rng, **fixed)
    plan = draw_plan(rng, style, size)
    script = write_script(name, plan, style, Slip())
    return Sample(name, style, plan, script, write_table(plan))


def faulty_sample(seed, rule, **fixed):
    """A script whose only mistake is one that `rule` names."""
    rng, fault = Random(f"{rule} {seed}"), FAULTS[rule]
    name = f"{rule.replace('-', '_')}_{seed}"
    for _ in range(ATTEMPTS):
        style = draw_style(rng, **fixed | fault.style)
        right = draw_plan(rng, style)
        plans = list(fault.plans(right, style))
        if not plans:
            continue
        plan = rng.choice(plans)
        slip = _choose_slip(rng, rule, name, plan, style) if fault.slip else Slip()
        script = slip and write_script(name, plan, style, slip)
        # The place may be in a test that the writer then leaves out, for an `else`.
        if script and not (fault.slip and script == write_script(name, plan, style, Slip())):
            return Sample(name, style, plan, script, _table(fault, right, plan), rule, fault.strict)
    raise ValueError(f"No script with {fixed} has room for {rule}.")


def _choose_slip(rng, rule, name, plan, style):
    """Write the script once to count the places for the slip, and pick one of them."""
    counter = Slip(rule)
    write_script(name, plan, style, counter)
    return Slip(rule, rng.randrange(counter.places)) if counter.places else None


def _table(fault: Fault, right, changed):
    if fault.table == "none":
        return None
    return write_table(changed if fault.table == "changed" else right)
