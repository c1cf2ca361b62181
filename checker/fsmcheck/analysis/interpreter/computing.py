"""Working with plain numbers and texts, as far as they are known."""

from collections.abc import Callable

from fsmcheck.analysis.interpreter.run import Run
from fsmcheck.analysis.values import (
    FROM_INPUT,
    KEY,
    TEXT,
    UNKNOWN,
    Arguments,
    Const,
    Items,
    Reading,
    Signal,
    TextForm,
    Value,
    boolean,
    text_in,
)

_PURE: dict[str, Callable[..., object]] = {
    f.__name__: f for f in (str, int, abs, min, max, ord, chr, divmod)
}

_TEXT_METHODS = (
    "lower upper strip lstrip rstrip casefold title capitalize startswith endswith replace".split()
)
_TEXT_QUESTIONS = "split rsplit partition find isdigit removeprefix removesuffix".split()

_FORMS: dict[str, TextForm] = {
    "lower": "lower",
    "casefold": "lower",
    "upper": "upper",
    "title": "",
    "capitalize": "",
}


def call_pure(run: Run, name: str, arguments: Arguments) -> Value | None:
    """`str`, `int` and the like. None for any other function."""
    if name in ("float", "eval") and getattr(arguments.get(0), "kind", "") == "typed":
        name = "int"  # all three give 1 for "1"
    if name not in _PURE:
        return None
    if arguments.named:
        return UNKNOWN  # `key=` or `base=`
    first = arguments.get(0)
    if name == "int" and isinstance(first, Signal):
        return first
    if not isinstance(first, Reading):
        return compute(run, _PURE[name], *arguments.positional)
    if name == "int" or (name == "str" and first.form == "number"):
        return _in_form(run, first, "number" if name == "int" else "")
    if name == "chr" and first is KEY:
        return TEXT
    return first if name in ("str", "chr") else FROM_INPUT


def compute(run: Run, function: Callable[..., object], *values: Value) -> Value:
    if not all(isinstance(value, Const) for value in values):
        hides = any(isinstance(v, Reading) or getattr(v, "hides_input", False) for v in values)
        return FROM_INPUT if hides else UNKNOWN
    try:
        result = function(*(value.value for value in values if isinstance(value, Const)))
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return UNKNOWN
    if isinstance(result, (list, tuple)):  # of `split`
        return run.items(tuple(map(run.computed, result)))
    if isinstance(result, bool):
        return boolean(result)
    if isinstance(result, int) and abs(result) < 100_000:
        return run.computed(result)
    is_text = isinstance(result, str) and len(result) < 200 and " object at " not in result
    return run.computed(result) if is_text else UNKNOWN


def call_text_method(run: Run, text: Value, name: str, arguments: Arguments) -> Value:
    if isinstance(text, Reading):
        if name in _FORMS:
            return _in_form(run, text, _FORMS[name])
        given = [text_in(value) for value in arguments.positional]
        same = name in _TEXT_METHODS and given in ([], [" ", ""])  # the second takes spaces out
        return text if same else FROM_INPUT if text.kind in ("text", "typed") else UNKNOWN
    if name == "format" and (pattern := text_in(text)) and not {*pattern} & {*":.["}:
        return compute(run, str.format, text, *arguments.positional)  # plain fields, so no width
    if text_in(text) is None or arguments.named or name not in _TEXT_METHODS + _TEXT_QUESTIONS:
        return UNKNOWN
    options = arguments.get(0) if len(arguments.positional) == 1 else None
    if name.endswith("with") and isinstance(options, Items) and not options.vague:
        return compute(run, lambda t, *ends: getattr(t, name)(ends), text, *options.items)
    return compute(run, getattr(str, name), text, *arguments.positional)


def _in_form(run: Run, text: Reading, form: TextForm) -> Reading:
    if text.kind not in ("typed", "text"):
        return text
    return run.one(Reading, text.kind, text.mask, text.site, form)
