"""From the words of a call to its command, and from whatever goes wrong to a message."""

import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, NoReturn

from fsmcheck import __version__
from fsmcheck.checking.settings import Settings, known_language, settings_for
from fsmcheck.cli import streams
from fsmcheck.errors import InputError, UsageError
from fsmcheck.language import is_language, say, speaking
from fsmcheck.reports.finding import format_finding
from fsmcheck.reports.formats import failure_report
from fsmcheck.reports.terminal import harmless, paint_for

WRONG_CALL = 2
INTERRUPTED = 130
BROKEN_PIPE = 141

# Without a width, argparse imports `shutil` and its compressors on every start to find one.
_FORMATTER = partial(RawDescriptionHelpFormatter, width=79)


class Program(NamedTuple):
    name: str
    commands: Mapping[str, str]
    default: str  # the module that runs when no command is named
    fixed: Mapping[str, object] = {}  # arguments that no flag sets

    def run(self, argv: Sequence[str] | None) -> int:
        streams.prepare()
        command, words = self._split(list(sys.argv[1:] if argv is None else argv))
        report_format = _value_of("--format", words) if command == self.default else None
        with ExitStack() as language:  # Kept open, so that failures are told in the language too.
            try:
                code = self._run(command, words, language)
                sys.stdout.flush()
                return code
            except BrokenPipeError:
                streams.abandon_output()
                return BROKEN_PIPE
            except KeyboardInterrupt:
                _tell(UsageError(say("Stopped.")), report_format)
                return INTERRUPTED
            except Exception as error:
                _tell(error, report_format)
                return WRONG_CALL

    def _split(self, words: list[str]) -> tuple[str, list[str]]:
        """The command, which only `--lang` may come before, and the other words."""
        first = words[0] if words else ""
        at = 2 if first == "--lang" else 1 if first.startswith("--lang=") else 0
        word = words[at] if at < len(words) else None
        # Checking needs no command, but people write one: `fsmcheck check game.py`.
        if word in self.commands or (word == self.default and not Path(self.default).exists()):
            return words[at], words[:at] + words[at + 1 :]
        return self.default, words

    def _run(self, command: str, words: list[str], language: ExitStack) -> int:
        if (asked := _value_of("--lang", words)) and is_language(asked):
            language.enter_context(speaking(asked))
        module = import_module(f"fsmcheck.cli.{command}")
        parser = self._parser(command)
        module.configure(parser)
        if not words and command == self.default:
            parser.print_help(sys.stderr)
            return WRONG_CALL
        # Python's intermixed parsing is slower, and loses the `--` that marks file names.
        has_flags = "--" not in words and any(word.startswith("-") for word in words)
        parse = parser.parse_intermixed_args if has_flags else parser.parse_args
        try:
            arguments = parse(words, Namespace(program=self.name, **self.fixed))
        except SystemExit:  # after --help or --version
            return 0
        arguments.settings = self.fixed.get("settings") or _settings(arguments)
        arguments.lang = known_language(arguments.lang or arguments.settings.lang)
        language.enter_context(speaking(arguments.lang))
        code: int = module.run(arguments)
        return code

    def _parser(self, command: str) -> ArgumentParser:
        parser = _Parser(prog=self.name, allow_abbrev=False, formatter_class=_FORMATTER)
        if command == self.default:
            listing = "".join(f"\n  {name:<12}{what}" for name, what in self.commands.items())
            parser.description = "Check that a game's state machine matches its transition table."
            parser.epilog = f"other commands ({self.name} COMMAND --help):{listing}"
            parser.add_argument("--version", action="version", version=f"fsmcheck {__version__}")
        else:
            what = self.commands[command]
            parser.prog = f"{self.name} {command}"
            parser.description = f"{what[0].upper()}{what[1:]}."
        parser.add_argument("--lang", help="the language to write in, such as en, tr, nl or de")
        return parser


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        advice = say("To see how to call it, run `{command} --help`.", command=self.prog)
        raise UsageError(f"{message}\n{advice}")


def _settings(arguments: Namespace) -> Settings:
    """Those of the first script to check, if the command has one, else those of this folder."""
    if getattr(arguments, "isolated", False):
        return Settings()
    return settings_for(getattr(arguments, "scripts", [Path()])[0])


def _value_of(flag: str, words: list[str]) -> str | None:
    """A flag's value, even from a call that is too wrong to parse."""
    value = None
    for word, following in zip(words, [*words[1:], None], strict=False):
        if word == flag:
            value = following
        elif word.startswith(f"{flag}="):
            value = word.partition("=")[2]
    return value


def _tell(error: Exception, report_format: str | None) -> None:
    message = _describe(error)
    if isinstance(error, InputError):
        shown = "\n\n".join(format_finding(f, paint_for(sys.stderr)) for f in error.findings)
    else:
        shown = "\n".join(map(harmless, f"fsmcheck: {message}".split("\n")))
    with suppress(OSError):  # With nowhere to write, the exit code must tell.
        print(shown, file=sys.stderr)
    try:
        sys.stdout.write(failure_report(report_format, message))
        sys.stdout.flush()
    except OSError:
        streams.abandon_output()


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename is not None:
        return say("{file} cannot be used: {reason}", file=error.filename, reason=error.strerror)
    if isinstance(error, UsageError | InputError | OSError):
        return str(error)
    return say(
        "This is a fault in fsmcheck, not in your files. Please report it: {error}",
        error=repr(error),
    )
